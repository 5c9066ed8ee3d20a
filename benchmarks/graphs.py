"""Describes every entity of both Wikidata graphs, and checks what can be checked without reading.

python -m benchmarks.graphs
"""

import gzip
import re
from collections import Counter
from statistics import mean
from unittest import mock

import pyoxigraph

from benchmarks.data import DATA
from benchmarks.draw import sayable
from kgverb import Description, Verbalizer
from kgverb.facts import Date, Entity, Quantity, label_of
from kgverb.model import Model
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.syntax import Joiner
from kgverb.surface.ngrams import load_ngrams, tokenize
from kgverb.training.planned_frames import is_unseen

GRAPHS = ("wikidata.nt.gz", "wikidata-truthy.nt.gz")
RAW = re.compile(r"\b[QP]\d+\b|https?://|genid|[{}]|<[a-z_]+>")


def describe(entities, **settings):
    return Verbalizer(sample=True, **settings).say([entity.iri for entity in entities], entities)


def described(results):
    return [result for result in results if isinstance(result, Description)]


def has_labelled_fact(entity, verbalizer):
    facts = [fact for fact in sayable(entity, verbalizer) if fact.predicate.label and not fact.blocked]
    return any(label_of(fact.value) or isinstance(fact.value, Date | Quantity) for fact in facts)


def has_raw_id(result, entity):
    """A label may itself look like an id, as that of the protein P53 does."""
    labels = " ".join([entity.label or "", *(label_of(fact.value) for fact in entity.facts)])
    return any(found not in labels for found in RAW.findall(result.text))


def unsplit_share(entities, verbalizer):
    """Of the planned sentences, those for whose own frame the network has a template."""
    frames = [message.frame for entity in entities for message in verbalizer.planner.plan(entity).messages]
    templates = verbalizer.writer.cache.get(frames)
    return mean(bool(templates[frame]) for frame in frames)


def check(graph, entities):
    unseen = [entity for entity in entities if is_unseen(entity.iri)]
    for length in ("paragraph", "full"):
        verbalizer = Verbalizer(sample=True, length=length)
        pairs = list(zip(entities, describe(entities, length=length), strict=True))
        silent = [(entity, result) for entity, result in pairs if not isinstance(result, Description)]
        unsaid = [str(result) for entity, result in silent if has_labelled_fact(entity, verbalizer)]
        raw = sum(has_raw_id(result, entity) for entity, result in pairs if isinstance(result, Description))
        print(
            f"{graph}, {length}: {len(pairs):,} entities; {raw} with a raw id; "
            f"{unsplit_share(entities, verbalizer):.1%} of sentences from the LPN, unsplit "
            f"({unsplit_share(unseen, verbalizer):.1%} for entities whose plans it never saw); "
            f"{len(silent)} with nothing to say, {len(unsaid)} of them with a labelled fact"
        )
    print("  their reasons:", dict(Counter(message.partition("left out: ")[2][:-1] for message in unsaid)))


def check_people(entities):
    verbalizer = Verbalizer(sample=True)
    rows = (DATA / "graphs" / "wikidata-entities.tsv").read_text(encoding="utf-8").splitlines()
    ids = {row.split()[0] for row in rows if row.endswith("\tperson")}
    people = [entity for entity in entities if entity.iri.rpartition("/")[2] in ids]
    rich = described(describe([person for person in people if len(sayable(person, verbalizer)) >= 6]))
    slots = mean(sentence.template.count("<") for result in rich for sentence in result.sentences)
    print(
        f"people: {len(described(describe(people)))} of {len(people)} described; "
        f"{unsplit_share(people, verbalizer):.1%} unsplit; {slots:.2f} slots a sentence, given six facts"
    )


def compare_with_joiner(entities):
    """The same plans, written by the network and by joining each slot's commonest phrase."""
    model, ngrams = Model(), load_ngrams(SHIPPED_MODEL)
    results = {"LPN": described(describe(entities))}
    verbalizer = Verbalizer(sample=True)
    joiner = Joiner(model.phrasebook)
    with mock.patch.object(verbalizer.writer, "cache") as cache:
        cache.get = lambda frames: {frame: joiner.write([frame])[0] for frame in frames}
        results["commonest phrases"] = described(verbalizer.say([each.iri for each in entities], entities))
    for name, texts in results.items():
        sentences = [sentence for result in texts for sentence in result.sentences]
        words = [tokenize(sentence.text) for sentence in sentences]
        score = sum(map(ngrams.score, words)) / sum(map(len, words))
        templates = len({sentence.template for sentence in sentences})
        print(f"{name}: {templates:,} distinct templates; n-gram log score {score:.3f} a word")
    changed = mean(one.text != other.text for one, other in zip(*results.values(), strict=True))
    print(f"  {changed:.0%} of descriptions differ")


def compare_short(entities):
    query = 'SELECT ?s ?o { ?s <http://schema.org/description> ?o FILTER(lang(?o) = "en") }'
    store = pyoxigraph.Store()
    with gzip.open(DATA / "graphs" / GRAPHS[0]) as file:
        store.load(file, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    theirs = {row["s"].value: row["o"].value for row in store.query(query)}
    shorts = described(describe(entities, length="short"))
    lengths = [len(result.text.split()) for result in shorts]
    pairs = [(words(result.text), words(theirs[result.id])) for result in shorts if result.id in theirs]
    print(
        f"short: {mean(2 <= length <= 12 for length in lengths):.1%} of {len(shorts):,} have 2 to 12 words "
        f"({lengths.count(1)} have one); beside {len(pairs):,} of the graph's own, "
        f"word precision {mean(len(ours & its) / len(ours) for ours, its in pairs):.2f}, "
        f"recall {mean(len(ours & its) / len(its) for ours, its in pairs if its):.2f}"
    )


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def main():
    for graph in GRAPHS:
        verbalizer = Verbalizer(graph=DATA / "graphs" / graph)
        entities = [
            each for each in verbalizer.read(list(verbalizer.source.subjects())) if type(each) is Entity
        ]
        check(graph, entities)
        compare_with_joiner(entities)
        if graph == GRAPHS[0]:
            check_people(entities)
            compare_short(entities)


if __name__ == "__main__":
    main()
