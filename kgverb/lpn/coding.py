"""Turns frames and templates into the network's numbers, and back.

One of the network's words is a run of the phrasebook's tokens: all that a phrase has before its gap (a
prefix), all that it has after it (a suffix), or the joining words between two phrases.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

from kgverb.facts import Kind
from kgverb.frames import JOINER, Frame, Item, Part, Role, Shape
from kgverb.slots.phrasebook import Phrasebook, is_gap
from kgverb.slots.syntax import Token

END = "<end>"
# A word's places are bits: before the gap of item i (1 << i), after it (1 << i + SUFFIX_SHIFT), or anywhere.
SUFFIX_SHIFT = 16
ANYWHERE = 1 << 2 * SUFFIX_SHIFT
UNKNOWN = "<unknown>"


class Vocabulary(NamedTuple):
    features: list[str]  # UNKNOWN first
    words: list[str]  # END first, then the joiners
    n_joiners: int = 0


class Coded(NamedTuple):
    """A frame as the network reads it, with the columns of one of its templates if it is to be learned."""

    features: Sequence[Sequence[int]]
    words: Sequence[int] = ()
    places: Sequence[int] = ()
    target: Sequence[int] = ()


def _runs(parts: Iterable[Part]) -> Iterator[Token]:
    for part in parts:
        for is_value, tokens in groupby(part.tokens, is_gap):
            yield part.item if is_value else " ".join(tokens)


def _phrase_words(item: Item, kind: Kind, book: Phrasebook) -> set[str]:
    parts = (Part(0, phrase.tokens) for phrase in book.phrases(item, kind))
    return {run for run in _runs(parts) if isinstance(run, str)}


def _header_features(kind: Kind, role: Role, n_items: int) -> tuple[str, ...]:
    return f"kind:{kind}", f"role:{role}", f"size:{n_items}"


def _item_features(item: Item, kind: Kind, book: Phrasebook) -> tuple[str, ...]:
    positions = sorted({phrase.position for phrase in book.phrases(item, kind)})
    return f"slot:{item.slot}", f"shape:{item.shape}", f"positions:{'+'.join(positions)}"


def collect_vocabulary(sentences: Iterable[tuple[Frame, Sequence[Part]]], book: Phrasebook) -> Vocabulary:
    headers: set[str] = set()
    items: set[tuple[Item, Kind]] = set()
    distinct_parts: set[Part] = set()
    for frame, parts in sentences:
        headers.update(_header_features(frame.kind, frame.role, len(frame.items)))
        items.update((item, frame.kind) for item in frame.items)
        distinct_parts.update(parts)
    features = headers.union(*(_item_features(item, kind, book) for item, kind in items))
    joiners = {" ".join(part.tokens) for part in distinct_parts if part.item == JOINER}
    words = {run for run in _runs(distinct_parts) if isinstance(run, str)}
    # Also those of phrases too rare to be in any sentence, so that only a later edit brings an unknown word.
    for kind, shape in product(Kind, Shape):
        words.update(*(_phrase_words(Item(slot.name, shape), kind, book) for slot in book.slots(kind)))
    words -= joiners
    return Vocabulary([UNKNOWN, *sorted(features)], [END, *sorted(joiners), *sorted(words)], len(joiners))


class Coder:
    """What the vocabulary lacks is left out, so the phrasebook may have changed since it was made."""

    def __init__(self, vocabulary: Vocabulary, book: Phrasebook) -> None:
        self.book = book
        self._feature_ids = {feature: number for number, feature in enumerate(vocabulary.features)}
        self._word_ids = {word: number for number, word in enumerate(vocabulary.words)}
        self._tokens = [word.split() for word in vocabulary.words]
        self._shared_places = dict.fromkeys(range(1 + vocabulary.n_joiners), ANYWHERE)
        self._items: dict[tuple[Item, Kind], tuple[list[int], dict[int, int]]] = {}
        self.knows = cache(self._knows)

    def _knows(self, item: Item, kind: Kind) -> bool:
        """Whether the network can write all of an item's phrases."""
        return _phrase_words(item, kind, self.book) <= self._word_ids.keys()

    def _number(self, features: Iterable[str]) -> list[int]:
        return [self._feature_ids.get(feature, 0) for feature in features]

    def code_header(self, kind: Kind, role: Role, n_items: int) -> list[int]:
        return self._number(_header_features(kind, role, n_items))

    def code_item(self, item: Item, kind: Kind) -> tuple[list[int], dict[int, int]]:
        """An item's features, and the places of its words if it were its frame's first."""
        if (item, kind) not in self._items:
            places: dict[int, int] = {}
            for phrase in self.book.phrases(item, kind):
                gap = next(index for index, token in enumerate(phrase.tokens) if is_gap(token))
                # In a list, a phrase may leave out the words that it shares with the one before.
                runs = [(phrase.tokens[start:gap], 1) for start in range(gap)]
                for tokens, place in [*runs, (phrase.tokens[gap + 1 :], 1 << SUFFIX_SHIFT)]:
                    if word := self._word_ids.get(" ".join(tokens)):
                        places[word] = places.get(word, 0) | place
            self._items[item, kind] = self._number(_item_features(item, kind, self.book)), places
        return self._items[item, kind]

    def code(self, frame: Frame, parts: Sequence[Part] = ()) -> Coded:
        features = [self.code_header(frame.kind, frame.role, len(frame.items))]
        places = dict(self._shared_places)
        for index, item in enumerate(frame.items):
            item_features, item_places = self.code_item(item, frame.kind)
            features.append(item_features)
            for word, place in item_places.items():
                places[word] = places.get(word, 0) | place << index
        words = list(places)
        target = [
            run if isinstance(run, int) else len(frame.items) + words.index(self._word_ids[run])
            for run in ([*_runs(parts), END] if parts else ())
        ]
        return Coded(features, words, list(places.values()), target)

    def read(self, coded: Coded, columns: Iterable[int]) -> list[Token]:
        """The tokens of a template that the network wrote, each gap as its item's number."""
        n_items = len(coded.features) - 1
        tokens: list[Token] = []
        for column in columns:
            if column < n_items:
                tokens.append(column)
            elif column > n_items:
                tokens += self._tokens[coded.words[column - n_items]]
        return tokens
