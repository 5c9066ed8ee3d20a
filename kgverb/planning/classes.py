"""What a subject's classes and slots tell of its kind."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from kgverb.facts import Kind
from kgverb.planning.signs import FactsBySlot, dates_of
from kgverb.slots.matching import GENDER
from kgverb.tables import read_toml

_CLASS_VOTES = 3  # a class tells a kind better than a slot does
_KINDS = read_toml("english/kinds.toml")
_KIND_OF_NOUN = {noun: Kind(kind) for kind, nouns in _KINDS["class_nouns"].items() for noun in nouns.split()}
_KIND_OF_SLOT = {slot: Kind(kind) for kind, slots in _KINDS["slots"].items() for slot in slots.split()}
_MARKS = {key.removesuffix("_class"): pattern for key, pattern in _KINDS.items() if key.endswith("_class")}
_TELLING_SLOTS = frozenset(
    slot
    for signs in _KINDS["implied_nouns"].values()
    for group in (*signs.get("slots", ()), signs.get("unless", ""))
    for slot in group.split()
)
_PREPOSITION = re.compile(r" (?:of|in|for|by|with|from|on|to|at|that|within) | \(")


def kind_of(classes: list[str], facts: FactsBySlot, noun: str) -> Kind:
    """``noun`` is the implied one, if there is one."""
    if noun:
        return Kind(_KINDS["implied_nouns"][noun]["kind"])
    votes: dict[Kind, int] = {}
    for kind in filter(None, map(_KIND_OF_SLOT.get, facts)):
        votes[kind] = votes.get(kind, 0) + 1
    for kind in filter(None, map(kind_of_class, classes)):
        votes[kind] = votes.get(kind, 0) + _CLASS_VOTES
    if "subclass_of" in facts and not dates_of(facts, "point_in_time", "start_time", "end_time"):
        votes.pop(Kind.EVENT, None)  # a kind of event is not over
    if not votes:
        is_place = not classes and ("located_in" in facts or "demonym" in facts)
        return Kind.PLACE if is_place else Kind.CONCEPT
    # A university is often also a "university building", and a tie must not depend on the facts' order.
    return max(votes, key=lambda kind: (votes[kind], kind is not Kind.STRUCTURE, kind))


@lru_cache(2**14)
def kind_of_class(label: str) -> Kind | None:
    words = head_phrase(label).lower().split()
    if ending := _KINDS["class_endings"].get(" ".join(words[-2:])):
        return Kind(ending)
    return _KIND_OF_NOUN.get(words[-1]) if words else None


@lru_cache(2**14)
def head_phrase(label: str) -> str:
    """A class's label up to its first preposition: "city" of "city in the United States"."""
    return _PREPOSITION.split(label, maxsplit=1)[0]


def noun_for(kind: Kind) -> str:
    return _KINDS["nouns"][kind]


def implied_noun(name: str, slots: Collection[str]) -> str:
    """A noun that is true of whatever has this name and these slots, for a subject with no class."""
    if "date_of_birth" in slots or GENDER in slots:
        return ""
    return next(
        (noun for noun, fits in _nouns_for(_TELLING_SLOTS.intersection(slots)) if fits.search(name)), ""
    )


@lru_cache(2**12)
def _nouns_for(slots: frozenset[str]) -> list[tuple[str, re.Pattern[str]]]:
    """The nouns that these slots allow, each with the pattern that a name must fit."""
    return [
        (noun, re.compile(signs.get("name", "")))
        for noun, signs in _KINDS["implied_nouns"].items()
        if slots.isdisjoint(signs.get("unless", "").split())
        and not any(slots.isdisjoint(group.split()) for group in signs.get("slots", ()))
    ]


def genre_endings(noun: str) -> list[str]:
    """The last words of the genres that say more than an implied noun, best first."""
    return _KINDS["implied_nouns"].get(noun, {}).get("genres", [noun])


def forms_of_class(label: str) -> list[str]:
    """The last words of the genres that can stand for a work's class."""
    return [label, *_KINDS["class_forms"].get(label, ())]


def class_wording(label: str) -> str:
    return _KINDS["class_wordings"].get(label, label)


@lru_cache(2**14)
def marks_of_class(label: str) -> frozenset[str]:
    return frozenset(mark for mark, pattern in _MARKS.items() if re.search(pattern, label))


def is_housekeeping(label: str) -> bool:
    """Whether a class is one of a wiki's own pages."""
    return "housekeeping" in marks_of_class(label)


def is_past_class(label: str) -> bool:
    return "ended" in marks_of_class(label)


def is_type_class(label: str) -> bool:
    """Whether a class's members are kinds of things, as genres and professions are."""
    return "type" in marks_of_class(label)


def is_named_once(classes: Sequence[str]) -> bool:
    """Whether a subject's name cannot stand for "it": "The Mayor of Varn has been held by"."""
    return any("unrepeated" in marks_of_class(label) for label in classes)


def is_fictional_class(label: str) -> bool:
    return "fictional" in marks_of_class(label)
