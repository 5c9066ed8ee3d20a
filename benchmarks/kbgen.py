"""The grammar engine on KBGen, by repeated cross-validation: ``python -m benchmarks.kbgen``.

A fold's lexicon and n-grams come from the other folds alone. The challenge gave words for every concept, so
one more row has the concepts' words of all the examples. The relations' words are never given.
"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import click

from benchmarks.data import DATA
from benchmarks.tables import table
from kgverb.grammar.generation import Generator
from kgverb.grammar.judging import Scorer, Shares, Weights
from kgverb.grammar.nodes import bonds, concept_of, listed, siblings
from kgverb.grammar.rules import Context, Grammar
from kgverb.model import Model
from kgverb.planning.graphs import GraphPlanner
from kgverb.slots.matching import SlotMap
from kgverb.surface.ngrams import Ngrams, load_ngrams
from kgverb.training.induction.learned import induce, parse
from kgverb.training.induction.lexicon import lexicon_of
from kgverb.training.induction.trees import Branch, Example, Tree, walk
from kgverb.training.kbgen import KbgenExample, read_examples
from kgverb.training.metrics import bleu
from kgverb.training.ngrams import build_ngrams
from kgverb.writer import Writer

FOLDS = 10
WHOLE = "whole system"

Texts = dict[str, list[str]]  # each example's sentences, by its name


class Uncounted(Scorer):
    """The wordings that were seen in a like context, and a concept's phrases, are all as likely."""

    def __init__(self, grammar: Grammar, ngrams: Ngrams) -> None:
        lexicon = {concept: Counter(list(phrases)) for concept, phrases in grammar.lexicon.items()}
        super().__init__(replace(grammar, lexicon=lexicon), ngrams, Weights(rules=0.0))

    def shares(self, relation: str, context: Context) -> Shares:
        return dict.fromkeys(super().shares(relation, context), 1.0)


class Uniform(Uncounted):
    """All of a relation's wordings are as likely, in any context. The filters stay."""

    def shares(self, relation: str, context: Context) -> Shares:
        return {wording: 1.0 for wording, _ in self.grammar.rules[relation]}


def train_systems(
    train: list[KbgenExample], test: list[KbgenExample], model: Model
) -> dict[str, Scorer | None]:
    pairs = [example.pair for example in train]
    with tempfile.TemporaryDirectory() as folder:
        build_ngrams((text for pair in pairs for text in pair.refs), Path(folder))
        ngrams = load_ngrams(Path(folder))
    grammar = induce(pairs, lexicon_of(train), model)
    return {
        WHOLE: Scorer(grammar, ngrams),
        "uniform rule weights": Uniform(grammar, ngrams),
        "uniform, but only in a rule's own contexts": Uncounted(grammar, ngrams),
        "no language model": Scorer(grammar, ngrams, Weights(fluency=0.0)),
        "no learned grammar": None,
        "whole, with every concept's words": Scorer(induce(pairs, lexicon_of(train + test), model), ngrams),
    }


def cross_validate(examples: list[KbgenExample], seed: int, model: Model) -> dict[str, Texts]:
    shuffled = Random(seed).sample(examples, len(examples))
    slots, writer = SlotMap(model.phrasebook), Writer(model, "grammar", "en-US")
    outputs: dict[str, Texts] = defaultdict(dict)
    for test in (shuffled[fold::FOLDS] for fold in range(FOLDS)):
        train = [example for example in shuffled if example not in test]
        for system, scorer in train_systems(train, test, model).items():
            planner = GraphPlanner(slots, model, scorer and Generator(scorer))
            texts = writer.write([planner.plan(example.pair.triples) for example in test])
            for example, sentences in zip(test, texts, strict=True):
                outputs[system][example.name] = [sentence.text for sentence in sentences]
    return outputs


def _plain(words: Iterable[str]) -> Counter[str]:
    every = " ".join(words).lower().split()
    return Counter(word for word in every if word not in (",", "a", "an", "{a}", "the"))


def _relation_words(sentence: Example, tree: Tree) -> dict[tuple[str, str, str], list[str]]:
    found = defaultdict(list)
    for branch in (branch for branch in walk(tree) if isinstance(branch, Branch)):
        subject, relation, value = sentence.edges[branch.edge]
        key = sentence.nodes[subject].concept, relation, sentence.nodes[value].concept
        found[key] += [word for piece in branch.pieces for word in sentence.words[piece]]
    return found


def compare_alignments(examples: list[KbgenExample], model: Model) -> Counter[str]:
    """Counts the relations whose words are those of the set's own alignments, commas and articles apart."""
    texts, _, trees = parse([example.pair for example in examples], lexicon_of(examples), model)
    counts: Counter[str] = Counter()
    for example, (text,) in zip(examples, texts, strict=True):
        found = _relation_words(text[0], trees[text[0]]) if text and text[0] in trees else {}
        counts["parsed"] += bool(found)
        # Triples with the same ends are one relation, and so are those whose objects are listed.
        for group in siblings(list(bonds(example.pair.triples))):
            triples = listed(group).triples
            wanted = _plain({phrase for triple in triples for phrase in example.relation_words[triple]})
            keys = {(concept_of(bond.subject), bond.relation, concept_of(bond.object)) for bond in group}
            is_same = bool(found) and wanted == _plain(word for key in keys for word in found.get(key, ()))
            counts["said" if wanted else "unsaid"] += 1
            counts["said alike" if wanted else "unsaid alike"] += is_same
    return counts


def score(texts: Texts, examples: list[KbgenExample], sentences: int | None = None) -> float:
    said = [" ".join(texts[example.name][:sentences]) for example in examples]
    return bleu(said, [example.pair.refs for example in examples]).value


@click.command()
@click.option("--repeats", default=5, show_default=True, help="Random divisions into folds.")
@click.option("--samples", default=10, show_default=True, help="Outputs to print, drawn at random.")
def main(repeats: int, samples: int) -> None:
    """Score the whole system and its ablations, and compare its alignments with the set's own."""
    examples, model = read_examples(DATA / "bench" / "kbgen.tar.gz"), Model()
    runs = [cross_validate(examples, seed, model) for seed in range(repeats)]
    rows = []
    for system in runs[0]:
        scores = [score(run[system], examples) for run in runs]
        wins = sum(score(run[WHOLE], examples) > own for run, own in zip(runs, scores, strict=True))
        first = fmean(score(run[system], examples, 1) for run in runs)
        spread = f"{fmean(scores):.1f} ({min(scores):.1f} to {max(scores):.1f})"
        rows.append([system, spread, f"{first:.1f}", f"{wins} of {repeats}" if system != WHOLE else ""])
    print(f"{len(examples)} examples, {FOLDS} folds, {repeats} repeats\n")
    print(table(["system", "BLEU", "first sentence alone", "repeats that the whole system wins"], rows))
    counts = compare_alignments(examples, model)
    print(f"\nParsed {counts['parsed']} of {len(examples)} sentences.")
    print(f"Relations' phrases aligned as the set aligns them: {counts['said alike']} of {counts['said']}.")
    print(f"Relations with no phrase of their own, left so: {counts['unsaid alike']} of {counts['unsaid']}.")
    for example in Random(0).sample(examples, samples):
        print(f"\n{example.name}: {' '.join(runs[0][WHOLE][example.name])}")


if __name__ == "__main__":
    main()
