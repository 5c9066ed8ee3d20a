"""Induces the grammar that joins a phrasebook's phrases, from sentences that pass the phrase check.

The phrasebook is the lexicon: a phrase is a known word, tied to its slot. The joining words are unknown, and
the relation between the subject and a phrase is the sentence's role. So no rule can add a claim of its own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from kgverb.facts import Kind
from kgverb.frames import JOINER, Frame, Item, Part
from kgverb.grammar.engine import SUBJECT_FORMS
from kgverb.grammar.graphs import Edge
from kgverb.grammar.phrases import Variant, variants
from kgverb.grammar.rules import State, Words
from kgverb.grammar.storage import VETTED_FILE, save_grammar
from kgverb.slots.phrasebook import Phrasebook, Position
from kgverb.training.induction.alignment import Aligner
from kgverb.training.induction.extraction import analyse, extract
from kgverb.training.induction.trees import Example, Leaf, Node


def induce_vetted(
    sentences: Iterable[tuple[Frame, tuple[Part, ...]]], book: Phrasebook, folder: Path
) -> None:
    """Writes a model folder's grammar.json."""
    examples: Counter[Example] = Counter()
    phrases: Counter[tuple[str, Words]] = Counter()

    @cache
    def variants_of(item: Item, kind: Kind) -> list[Variant]:
        return [variant for phrase in book.phrases(item, kind) for variant in variants(phrase)]

    for (frame, parts), count in Counter(sentences).items():
        used = dict(_identify(frame, parts, variants_of))
        if len(used) < len(frame.items):
            continue  # a phrase is shortened in a way that the engine could not repeat
        examples[_example(frame, parts, used)] += count
        for item, variant in used.items():
            phrases[frame.items[item].slot, variant.phrase.tokens] += count
    aligner = Aligner(examples.elements())
    aligner.train()
    analyses = (
        (analyse(example, tree, frozenset(), partial(_state, example)), examples[example])
        for example, tree in aligner.trees().items()
    )
    grammar = extract(analyses, lambda use: True)
    for (slot, tokens), count in phrases.items():
        grammar.lexicon[slot][tokens] = count
    save_grammar(grammar, folder / VETTED_FILE)


def _identify(
    frame: Frame, parts: tuple[Part, ...], variants_of: Callable[[Item, Kind], list[Variant]]
) -> Iterator[tuple[int, Variant]]:
    """Which variant each item's part is. "born in _" may be several, which its neighbours tell apart."""
    before = None
    for place, (item, tokens) in enumerate(parts):
        if item != JOINER:
            is_joined = place > 0 and parts[place - 1].item == JOINER
            fitting = [
                variant
                for variant in variants_of(frame.items[item], frame.kind)
                if variant.words == tokens
                and variant.can_follow(before)
                and not (variant.is_merged and is_joined)
            ]
            if not fitting:
                return
            before = max(
                fitting, key=lambda v: (len(v.omitted), (v.phrase.position is Position.FRONT) == (place == 0))
            )
            yield item, before


def _example(frame: Frame, parts: tuple[Part, ...], used: dict[int, Variant]) -> Example:
    """Each phrase is one word here, its form, so that sentences which are joined alike are aligned once."""
    words = [word for item, tokens in parts for word in (tokens if item == JOINER else [used[item].form])]
    words = words[:-1] if words[-1] == "." else words
    if words[0] != "{subject}":
        words.insert(0, "")
    forms = {variant.form for variant in used.values()}
    phrases = [Node(word, place) for place, word in enumerate(words) if word in forms]
    subject = Node(SUBJECT_FORMS[tuple(words[0].split())], 0)
    edges = tuple(Edge(0, frame.role.value, node) for node in range(1, len(phrases) + 1))
    return Example(tuple(words), (subject, *phrases), edges)


def _state(example: Example, leaf: Leaf, words: Words) -> State:
    return State(example.nodes[leaf.node].concept)
