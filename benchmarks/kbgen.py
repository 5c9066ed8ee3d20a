"""The grammar engine on KBGen, by cross-validation: python -m benchmarks.kbgen [--samples N]

A fold's lexicon and n-grams come from the other folds alone. The challenge gave words for every concept, so one
more row has the concepts' words of all the examples; the relations' words are never given.
"""

import argparse
import shutil
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.data import DATA
from kgverb.grammar.generation import Generator
from kgverb.grammar.judging import Scorer, Weights
from kgverb.grammar.nodes import bonds, concept_of, listed, siblings
from kgverb.grammar.rules import Context, Grammar, Wording
from kgverb.model import Model
from kgverb.planning.graphs import GraphPlanner
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.matching import SlotMap
from kgverb.surface.ngrams import FILE_NAME, Ngrams, load_ngrams
from kgverb.training.induction.examples import Reader
from kgverb.training.induction.learned import align, find_verbs, induce
from kgverb.training.induction.lexicon import lexicon_of
from kgverb.training.induction.trees import Branch, walk
from kgverb.training.kbgen import KbgenExample, read_examples
from kgverb.training.metrics import bleu
from kgverb.training.ngrams import build_ngrams
from kgverb.writer import Writer

FOLDS = 10
SEED = 0
WHOLE = "whole system"


class Uncounted(Scorer):
    """The wordings that were seen in a like context, and a concept's phrases, are all as likely."""

    def __init__(self, grammar: Grammar, ngrams: Ngrams) -> None:
        lexicon = {concept: Counter(list(phrases)) for concept, phrases in grammar.lexicon.items()}
        super().__init__(replace(grammar, lexicon=lexicon), ngrams, Weights(rules=0.0))

    def shares(self, relation: str, context: Context) -> Counter[Wording]:
        return Counter(list(super().shares(relation, context)))


class Uniform(Uncounted):
    """All of a relation's wordings are as likely, in any context. The filters stay."""

    def shares(self, relation: str, context: Context) -> Counter[Wording]:
        return Counter({wording: 1 for wording, _ in self.grammar.rules[relation]})


def write_fold(
    train: list[KbgenExample], test: list[KbgenExample], folder: Path
) -> dict[str, list[list[str]]]:
    """Each system's sentences for each test example."""
    pairs = [example.pair for example in train]
    shutil.copytree(SHIPPED_MODEL, folder, ignore=shutil.ignore_patterns("lpn.*", FILE_NAME))
    build_ngrams((text for pair in pairs for text in pair.refs), folder)
    model = Model(folder)
    slots, ngrams, writer = SlotMap(model.phrasebook), load_ngrams(folder), Writer(model, "grammar", "en-US")
    grammar = induce(pairs, lexicon_of(train), model)
    scorers = {
        WHOLE: Scorer(grammar, ngrams),
        "uniform rule weights": Uniform(grammar, ngrams),
        "uniform within a rule's contexts": Uncounted(grammar, ngrams),
        "no language model": Scorer(grammar, ngrams, Weights(fluency=0.0)),
        "with every concept's words": Scorer(induce(pairs, lexicon_of(train + test), model), ngrams),
        "no learned grammar": None,
    }
    written = {}
    for name, scorer in scorers.items():
        planner = GraphPlanner(slots, model, scorer and Generator(scorer))
        texts = writer.write([planner.plan(example.pair.triples) for example in test])
        written[name] = [[sentence.text for sentence in sentences] for sentences in texts]
    return written


def cross_validate(examples: list[KbgenExample]) -> dict[str, dict[str, list[str]]]:
    outputs: dict[str, dict[str, list[str]]] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as folder:
        for fold in range(FOLDS):
            test = examples[fold::FOLDS]
            train = [example for example in examples if example not in test]
            for system, texts in write_fold(train, test, Path(folder) / str(fold)).items():
                outputs[system].update(zip((example.name for example in test), texts, strict=True))
    return outputs


def compare_alignments(examples: list[KbgenExample]) -> Counter[str]:
    """Counts the triples whose words are those of the set's own alignments, commas and articles apart."""

    def plain(words: list[str]) -> list[str]:
        return [
            word for word in " ".join(words).lower().split() if word not in (",", "a", "an", "{a}", "the")
        ]

    lexicon = lexicon_of(examples)
    read = [
        next(iter(Reader(example.pair.triples, lexicon, {}).read(example.pair.refs[0])), None)
        for example in examples
    ]
    sentences = list(filter(None, read))
    trees = align(sentences, find_verbs(sentences, lexicon))
    counts: Counter[str] = Counter(
        sentences=len(examples), parsed=sum(sentence in trees for sentence in read)
    )
    for example, sentence in zip(examples, read, strict=True):
        branches = (
            [tree for tree in walk(trees[sentence]) if isinstance(tree, Branch)] if sentence in trees else []
        )
        found = defaultdict(list)
        for tree in branches:
            subject, relation, value = sentence.edges[tree.edge]
            key = sentence.nodes[subject].concept, relation, sentence.nodes[value].concept
            found[key] += [word for piece in tree.pieces for word in sentence.words[piece]]
        # Triples with the same ends are one edge, and so are those whose objects are listed.
        for group in siblings(list(bonds(example.pair.triples))):
            phrases = (
                phrase for triple in listed(group).triples for phrase in example.relation_words[triple]
            )
            keys = {(concept_of(bond.subject), bond.relation, concept_of(bond.object)) for bond in group}
            wanted, given = (
                plain(list(dict.fromkeys(phrases))),
                plain([w for key in keys for w in found[key]]),
            )
            is_same = sentence in trees and Counter(wanted) == Counter(given)
            counts["said" if wanted else "unsaid"] += 1
            counts["said alike" if wanted else "unsaid alike"] += is_same
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=10, help="outputs to print, drawn at random")
    samples = parser.parse_args().samples
    examples = read_examples(DATA / "bench" / "kbgen.tar.gz")
    Random(SEED).shuffle(examples)
    outputs = cross_validate(examples)
    references = [example.pair.refs for example in examples]
    print(f"{len(examples)} examples, {FOLDS} folds\n\n| system | BLEU | first sentence alone | sentences |")
    print("| --- | --- | --- | --- |")
    for system, texts in outputs.items():
        said = [texts[example.name] for example in examples]
        whole, first = (bleu([" ".join(text[:end]) for text in said], references).value for end in (None, 1))
        print(f"| {system} | {whole:.1f} | {first:.1f} | {sum(map(len, said)) / len(said):.2f} |")
    counts = compare_alignments(examples)
    print(f"\nParsed {counts['parsed']} of {counts['sentences']} sentences.")
    print(f"Relations' phrases aligned as the set aligns them: {counts['said alike']} of {counts['said']}.")
    print(
        f"Relations with no phrase of their own, left so: {counts['unsaid alike']} of {counts['unsaid']}.\n"
    )
    for example in Random(SEED).sample(examples, samples):
        print(
            f"{example.name}: {' '.join(outputs[WHOLE][example.name])}\n  reference: {example.pair.refs[0]}"
        )


if __name__ == "__main__":
    main()
