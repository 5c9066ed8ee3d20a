"""The precision of distant supervision, on Re-DocRED's development set: ``python -m benchmarks.aligner``.

Each document is read as a lead, whose facts are the relations that the annotators gave its subject. A gap is
right if they gave its sentence as evidence of that relation; one with no evidence at all is not judged.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from benchmarks.data import DATA
from benchmarks.tables import table
from kgverb.model import Model
from kgverb.training.corpus import CorpusSentence, build_corpus
from kgverb.training.leads import Lead, LeadFact, adjective_of
from kgverb.training.mentions import Matcher, bare_names, tokenise
from kgverb.training.vetting import Vetter


class Document(NamedTuple):
    lead: Lead
    evidence: dict[LeadFact, set[int]]  # the lead's sentences that state each fact


def read_documents(data_folder: Path) -> dict[str, Document]:
    """By title."""
    raws = orjson.loads(gzip.decompress((data_folder / "text" / "redocred-dev.json.gz").read_bytes()))
    return {document.lead.title: document for document in map(_read_document, raws) if document}


def _read_document(raw: dict[str, Any]) -> Document | None:
    """None if no annotated entity has the title's name."""
    names = [[mention["name"] for mention in mentions] for mentions in raw["vertexSet"]]
    title = set(tokenise(bare_names(raw["title"])[-1]))
    subjects = (n for n, spelt in enumerate(names) if any(title <= set(tokenise(name)) for name in spelt))
    if (subject := next(subjects, None)) is None:
        return None
    is_person = raw["vertexSet"][subject][0]["type"] == "PER"
    lead = Lead(raw["title"], is_person, tuple(" ".join(words) for words in raw["sents"]), ())
    # kgverb may cut one of the annotators' sentences in two.
    origins = [
        number
        for number, paragraph in enumerate(lead.paragraphs)
        for _ in lead._replace(paragraphs=(paragraph,)).sentences()
    ]
    evidence = defaultdict(set)
    for label in raw["labels"]:
        if label["h"] == subject:
            fact = LeadFact(label["r"], max(names[label["t"]], key=len))
            evidence[fact] |= {own for own, theirs in enumerate(origins) if theirs in label["evidence"]}
    return Document(lead._replace(facts=tuple(evidence)), evidence)


def judge(sentence: CorpusSentence, document: Document) -> Iterator[bool]:
    for gap in sentence.gaps:
        facts = [fact for fact in document.lead.facts if fact.predicate == gap.predicate]
        mentions = Matcher([fact.label for fact in facts], adjective_of).find(tokenise(gap.words))
        stating = set().union(*(document.evidence[facts[n]] for found in mentions for n in found.values))
        if stating:
            yield sentence.number in stating


def main() -> None:
    documents = read_documents(DATA)
    corpus = build_corpus(document.lead for document in documents.values())
    vetter = Vetter(Model().phrasebook)
    sets = {
        "all": corpus,
        "about people": [sentence for sentence in corpus if sentence.is_person],
        "that pass the phrase check": [sentence for sentence in corpus if any(vetter.divide([sentence]))],
    }
    rows = []
    for name, sentences in sets.items():
        verdicts = [right for sentence in sentences for right in judge(sentence, documents[sentence.title])]
        counts = len(sentences), sum(len(sentence.gaps) for sentence in sentences), len(verdicts)
        rows.append([name, *(f"{count:,}" for count in counts), f"{sum(verdicts) / len(verdicts):.1%}"])
    print(f"{len(documents)} documents have their subject annotated\n")
    print(table(["sentences", "count", "gaps", "judged", "precision"], rows))


if __name__ == "__main__":
    main()
