"""What a predicate that is given as a plain string may mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Predicate
from kgverb.slots.matching import SlotMap
from kgverb.slots.open import words_of
from kgverb.sources.ids import DBO

LEARNED_PREFIX = "learned_"  # of the slots that a user's texts taught

_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://\S*[/#]|[a-z]+:)([^\s/#:]+)/?")
_CAMEL_CASE = re.compile(r"[a-z]+(?:[A-Z][a-z]+)+")
_KIND_OF_VALUE = {"person": Kind.PERSON, "place": Kind.PLACE}


class Sense(NamedTuple):
    """What the phrasebook knows of a predicate, whatever its subject."""

    words: str
    learned: str | None  # the slot that the user's texts taught
    predicate: Predicate  # as the slot map knows it otherwise
    usual: str | None  # the likeliest slot of that
    kinds: frozenset[Kind]  # of the subjects that it has a slot for
    value_kind: Kind | None
    is_single: bool  # only one value can be true
    is_dated: bool  # its slot or its label asks for a date


def predicate_of(text: str) -> Predicate:
    """A predicate given as a name, or as an IRI whose end is its name."""
    return Predicate(text, found[1] if (found := _IRI.fullmatch(text)) else text)


@lru_cache(2**16)
def predicate_words(text: str) -> str:
    """What all spellings of a predicate share: "birth place"."""
    return words_of(predicate_of(text).label or "")


class Senses:
    def __init__(self, slots: SlotMap) -> None:
        self._slots, self._unmapped = slots, SlotMap(slots.book)

    def find(self, text: str) -> Sense:
        book, predicate, words = self._slots.book, predicate_of(text), predicate_words(text)
        meaning = self._slots.meaning(predicate)
        # A user's mapping comes first; then what the texts taught, even of an IRI that kgverb knows.
        is_mapped = meaning != self._unmapped.meaning(predicate)
        by_name = () if is_mapped else self._unmapped.meaning(Predicate("", words)).slots
        learned = next((name for name in by_name if name.startswith(LEARNED_PREFIX)), None)
        if _CAMEL_CASE.fullmatch(text) and all(name == learned for name in meaning.slots):
            predicate = Predicate(DBO + text, text)  # a single word could mean anything
        usual = self._usual_slots(predicate)
        tables = [book.tables[name] for name in (learned, *usual[:1]) if name]
        if learned:
            kinds = [kind for kind in Kind if book.slot(learned, kind)]
        else:
            kinds = [kind for name in usual for kind in Kind if kind in book.tables[name].get("kinds", Kind)]
        values = [table.get("value") for table in tables]
        ends = {words.partition(" ")[0], words.rpartition(" ")[2]}
        return Sense(
            words,
            learned,
            predicate,
            usual[0] if usual else None,
            frozenset(kinds or Kind),
            next((_KIND_OF_VALUE[value] for value in values if value in _KIND_OF_VALUE), None),
            is_single=any(table.get("count") == "single" for table in tables),
            is_dated="date" in values or bool(ends & {"year", "date"}),
        )

    def _usual_slots(self, predicate: Predicate) -> list[str]:
        meaning, tables = self._slots.meaning(predicate), self._slots.book.tables
        names = () if meaning.is_reversed else meaning.slots
        return [name for name in names if name in tables and not name.startswith(LEARNED_PREFIX)]
