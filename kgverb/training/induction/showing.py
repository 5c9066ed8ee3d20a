"""Shows the Viterbi trees of chosen examples."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kgverb.errors import InputError
from kgverb.model import Model
from kgverb.pairs import Pair
from kgverb.training.induction.learned import Parsed, parse
from kgverb.training.induction.lexicon import read_lexicon
from kgverb.training.induction.trees import Example, draw


def show_trees(pairs: Sequence[Pair], numbers: Sequence[int], lexicon: Path | None) -> str:
    """Aligns all the pairs, and draws those of these numbers, counted from 1."""
    if max(numbers) > len(pairs):
        raise InputError(f"there is no example {max(numbers)}: the file has {len(pairs):,}")
    parsed = parse(pairs, read_lexicon(lexicon) if lexicon else {}, Model())
    return "\n\n".join(
        "\n".join([text, *_lines(sentences, parsed)])
        for number in numbers
        for text, sentences in zip(pairs[number - 1].refs, parsed.texts[number - 1], strict=True)
    )


def _lines(sentences: Sequence[Example], parsed: Parsed) -> Iterator[str]:
    if not sentences:
        yield "(no sentence names both ends of a triple)"
    for sentence in sentences:
        tree = parsed.trees.get(sentence)
        yield from draw(tree, sentence) if tree else ["(a sentence fits no tree of its triples)"]
