"""Induces a grammar from a user's triples and texts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kgverb.errors import InputError
from kgverb.grammar.rules import Grammar, State, Words
from kgverb.grammar.storage import LEARNED_FILE, save_grammar
from kgverb.grammar.verbs import finite_positions, is_content, state_of_phrase
from kgverb.model import Model
from kgverb.pairs import Pair
from kgverb.planning.triples import TriplePlanner
from kgverb.slots.matching import SlotMap
from kgverb.training.induction.alignment import Aligner
from kgverb.training.induction.doubts import UNUSABLE, Doubts, stems
from kgverb.training.induction.examples import read_texts
from kgverb.training.induction.extraction import Analysis, analyse, extract
from kgverb.training.induction.lexicon import Lexicon, read_lexicon
from kgverb.training.induction.tagging import learn_verbs
from kgverb.training.induction.trees import Example, Leaf, Node, Tree

_TIMES_TO_LEARN = 2  # that unknown words must be a concept's, before they join the lexicon


class Parsed(NamedTuple):
    texts: list[list[list[Example]]]  # for each pair and each of its texts, the sentences
    verbs: frozenset[str]
    trees: dict[Example, Tree]


def train_grammar(pairs: Sequence[Pair], folder: Path, lexicon: Path | None = None) -> None:
    """Adds a learned grammar to a model folder."""
    save_grammar(
        induce(pairs, read_lexicon(lexicon) if lexicon else {}, Model(folder)), folder / LEARNED_FILE
    )


def align(examples: Sequence[Example], verbs: frozenset[str]) -> dict[Example, Tree]:
    """Each example's Viterbi tree, after training on them all."""
    shared = {example: _with_root(_without_names(example), verbs) for example in examples}
    aligner = Aligner(map(shared.__getitem__, examples))
    aligner.train()
    trees = aligner.trees()
    return {example: trees[alike] for example, alike in shared.items() if alike in trees}


def _with_root(example: Example, verbs: frozenset[str]) -> Example:
    """A concept whose words are the sentence's first finite verb heads the sentence."""
    finite = finite_positions(example.words, verbs)
    events = [
        (node.anchor, number)
        for number, node in enumerate(example.nodes)
        if node.is_open and node.anchor is not None
        if state_of_phrase(example.words[node.anchor].split(), verbs).verbs
        if not finite or node.anchor <= finite[0]
    ]
    return example._replace(root=min(events)[1]) if events else example


def _without_names(example: Example) -> Example:
    """Sentences that differ only in their names are aligned once."""
    nodes = tuple(node if node.is_open else Node("", node.anchor) for node in example.nodes)
    return example._replace(nodes=nodes, is_partial=False)


def parse(pairs: Sequence[Pair], lexicon: Lexicon, model: Model) -> Parsed:
    texts = list(read_texts(pairs, lexicon, TriplePlanner(SlotMap(model.phrasebook), model)))
    examples = [example for own in texts for text in own for example in text]
    phrases = [phrase for own in lexicon.values() for phrase in own]
    verbs = learn_verbs([example.words for example in dict.fromkeys(examples)], phrases)
    if not (trees := align(examples, verbs)):
        raise InputError("no text names both the subject and the object of any of its triples")
    return Parsed(texts, verbs, trees)


def induce(pairs: Sequence[Pair], lexicon: Lexicon, model: Model) -> Grammar:
    return read_off(parse(pairs, lexicon, model), lexicon)


def read_off(parsed: Parsed, lexicon: Lexicon) -> Grammar:
    _, verbs, trees = parsed
    texts = [text for own in parsed.texts for text in own]
    counts = Counter(example for text in texts for example in text)
    analyses = {
        example: analyse(example, tree, verbs, partial(_state, example, verbs))
        for example, tree in trees.items()
    }
    # A text in which some triple was not found says it in words that would be taken for another's.
    sure = {edge.relation for example in analyses if not example.is_partial for edge in example.edges}
    doubts = Doubts(
        (
            (use, counts[example])
            for example, analysis in analyses.items()
            for use in analysis.uses
            if not (example.is_partial and use.relation in sure)
        ),
        verbs,
    )
    grammar = extract(
        ((analysis, counts[example]) for example, analysis in analyses.items()), doubts.is_usable
    )
    grammar.verbs = verbs
    grammar.lexicon = _expand(lexicon, analyses, counts)
    grammar.positions = _positions(texts)
    return grammar


def _state(example: Example, verbs: frozenset[str], leaf: Leaf, words: Words) -> State:
    return state_of_phrase(words, verbs) if example.nodes[leaf.node].is_open else State(words[0])


def _expand(lexicon: Lexicon, analyses: dict[Example, Analysis], counts: Counter[Example]) -> Lexicon:
    """The given phrases, with those that the trees give the concepts."""
    seen: Counter[tuple[str, Words]] = Counter()
    known = set()
    for example, analysis in analyses.items():
        for leaf, words in analysis.leaves:
            concept, anchor, is_open, _ = example.nodes[leaf.node]
            if is_open and "{its}" not in words:
                seen[concept, words] += counts[example]
                if anchor is not None and leaf.end - leaf.start == 1:
                    known.add((concept, words))
    expanded: Lexicon = defaultdict(
        Counter, {concept: Counter(phrases) for concept, phrases in lexicon.items()}
    )
    for (concept, words), count in seen.items():
        if count >= _TIMES_TO_LEARN or (concept, words) in known:
            expanded[concept][words] += count
    # Where a text says "glucose" for a monomer, it knows more than its triples do.
    owned = {words for concept, own in expanded.items() for words in own if _echoes(words, concept)}
    for concept, own in expanded.items():
        for words in list(own):
            if not UNUSABLE.isdisjoint(words) or (words in owned and not _echoes(words, concept)):
                del own[words]
    return expanded


def _echoes(words: Words, concept: str) -> bool:
    return not stems(concept).isdisjoint(stems(" ".join(filter(is_content, words))))


def _positions(texts: list[list[Example]]) -> dict[str, float]:
    places = defaultdict(list)
    for text in texts:
        for number, example in enumerate(text if len(text) > 1 else ()):
            for edge in example.edges:
                places[edge.relation].append(number / (len(text) - 1))
    return {relation: round(fmean(found), 2) for relation, found in places.items()}
