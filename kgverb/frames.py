"""A frame is one sentence to be written, without its values; an engine writes its templates."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from kgverb.facts import Kind

MAX_ITEMS = 5
JOINER = -1  # the item of a part that belongs to the sentence itself


class Role(StrEnum):
    OPENING = "opening"  # X (born 1949) is an American singer.
    APPOSITION = "apposition"  # X, a Greek philosopher, was born in Athens.  (claims neither life nor death)
    REPUTE = "repute"  # X is known as a Greek philosopher.  (likewise)
    LATER = "later"  # He was born in Long Branch and educated at Freehold High School.
    SHORT = "short"  # American singer (born 1949)
    RELATIVE = "relative"  # which was founded in 1850


class Shape(StrEnum):
    """What an item's facts are like, as far as that limits its phrases."""

    PLAIN = "plain"
    NAMED = "named"  # plain, but its values have no adjective
    DATED = "dated"  # goes on, and is said with its start
    FORMER = "former"  # has ended, or held at a past date
    UNDATED = "undated"  # can end, and may have
    RECORDED = "recorded"  # a figure that changes, with no date
    NEUTRAL = "neutral"  # about a person who may be alive or dead
    PARTIAL = "partial"  # only some of the values are named
    FORMER_PARTIAL = "former_partial"
    NEUTRAL_PARTIAL = "neutral_partial"


PARTIAL_SHAPES = (Shape.PARTIAL, Shape.FORMER_PARTIAL, Shape.NEUTRAL_PARTIAL)


class Item(NamedTuple):
    slot: str
    shape: Shape = Shape.PLAIN


class Frame(NamedTuple):
    kind: Kind
    role: Role
    items: tuple[Item, ...]
    # For each item, the item whose value it is about, or -1 for the subject. Empty if all are -1.
    links: tuple[int, ...] = ()


class Part(NamedTuple):
    """One item's phrase, or joining words, in the tokens that docs/phrasebook.md lists."""

    item: int
    tokens: tuple[str, ...]


class Template(NamedTuple):
    parts: tuple[Part, ...]  # each item's gap stands in exactly one
    score: float  # the engine's log probability, rounded
    engine: str


class Engine(Protocol):
    def write(self, frames: Sequence[Frame]) -> list[tuple[Template, ...]]:
        """Each frame's templates, best first, whatever else is in the batch; none if it must be split."""
