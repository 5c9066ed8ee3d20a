"""What a subject's classes and slots tell of its kind."""

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from kgverb.facts import Kind
from kgverb.planning.signs import FactsBySlot, dates_of
from kgverb.slots.matching import GENDER
from kgverb.tables import read_toml

_CLASS_VOTES = 3  # a class tells a kind better than a slot does
_KINDS = read_toml("english/kinds.toml")
_KIND_OF_NOUN = {noun: Kind(kind) for kind, nouns in _KINDS["class_nouns"].items() for noun in nouns.split()}
_KIND_OF_SLOT = {slot: Kind(kind) for kind, slots in _KINDS["slots"].items() for slot in slots.split()}
_PREPOSITION = re.compile(r" (?:of|in|for|by|with|from|on|to|at|that) | \(")


def kind_of(classes: list[str], facts: FactsBySlot) -> Kind:
    votes = Counter(_KIND_OF_SLOT[slot] for slot in facts if slot in _KIND_OF_SLOT)
    for label in classes:
        if kind := kind_of_class(label):
            votes[kind] += _CLASS_VOTES
    if "subclass_of" in facts and not dates_of(facts, "point_in_time", "start_time", "end_time"):
        del votes[Kind.EVENT]  # a kind of event is not over
    if not classes and (noun := implied_noun(facts)):
        return Kind(_KINDS["implied_nouns"][noun]["kind"])
    if not votes:
        return Kind.PLACE if "located_in" in facts and not classes else Kind.CONCEPT
    # A university is often also a "university building", and a tie must not depend on the facts' order.
    return max(votes, key=lambda kind: (votes[kind], kind is not Kind.STRUCTURE, kind))


@lru_cache(2**14)
def kind_of_class(label: str) -> Kind | None:
    words = head_phrase(label).lower().split()
    if ending := _KINDS["class_endings"].get(" ".join(words[-2:])):
        return Kind(ending)
    return _KIND_OF_NOUN.get(words[-1]) if words else None


def head_phrase(label: str) -> str:
    """A class's label up to its first preposition: "city" of "city in the United States"."""
    return _PREPOSITION.split(label, maxsplit=1)[0]


def noun_for(kind: Kind) -> str:
    return _KINDS["nouns"][kind]


def implied_noun(slots: Collection[str]) -> str | None:
    """A noun that is true of whatever has these slots, for a subject with no class."""
    if "date_of_birth" not in slots and GENDER not in slots:
        for noun, signs in _KINDS["implied_nouns"].items():
            if all(any(slot in slots for slot in choices.split()) for choices in signs["slots"]):
                return noun
    return None


def genre_ending(noun: str) -> str:
    """The last word of a genre that says more than an implied noun."""
    return _KINDS["implied_nouns"].get(noun, {}).get("genre", noun)


@lru_cache(2**14)
def marks_of_class(label: str) -> frozenset[str]:
    marks = ("ended", "fictional", "housekeeping", "recurring")
    return frozenset(mark for mark in marks if re.search(_KINDS[f"{mark}_class"], label))


def is_housekeeping(label: str) -> bool:
    """Whether a class is one of a wiki's own pages."""
    return "housekeeping" in marks_of_class(label)


def is_past_class(label: str) -> bool:
    return "ended" in marks_of_class(label)


def is_fictional_class(label: str) -> bool:
    return "fictional" in marks_of_class(label)
