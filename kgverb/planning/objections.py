"""Why a fact cannot be said: it is untrue, or no words would say it truly."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kgverb.facts import (
    Absent,
    Date,
    Fact,
    Kind,
    Quantity,
    Rank,
    Thing,
    Value,
    label_of,
)
from kgverb.planning.claims import CLASS_SLOTS
from kgverb.planning.classes import head_phrase
from kgverb.planning.dates import Day, first_day, last_day
from kgverb.planning.subjects import Profile
from kgverb.slots.matching import is_encyclopedic
from kgverb.slots.phrasebook import Slot
from kgverb.surface.counting import MASS, is_adjectival
from kgverb.surface.inflection import head_noun, is_plural
from kgverb.tables import read_toml

UNFIT = "no phrase fits the value"
# Python 3.11 is slow to look up an enum's member.
_DEPRECATED, _NO_VALUE, _UNKNOWN_VALUE = Rank.DEPRECATED, Absent.NONE, Absent.UNKNOWN
_SAME_NAME = "same name as the subject"
_PLANNING = read_toml("english/planning.toml")
_WIKI_PAGE = re.compile(_PLANNING["wiki_page"])
_SUBTOPIC = re.compile(f"^{_PLANNING['subtopic']}")
_UNSINGULAR = frozenset(_PLANNING["collective_classes"])
_PROPER_SLOTS = frozenset(_PLANNING["proper_slots"])
_NO_CLASS = re.compile(_PLANNING["no_class"])


def has_own_objections(slot: Slot) -> bool:
    return slot.name in CLASS_SLOTS or slot.name in _PROPER_SLOTS


class Objections:
    """Those to the facts of one subject. ``is_asked``: the user has named the predicates to say."""

    def __init__(
        self, name: str, profile: Profile, today: Day, is_asked: bool, may_repeat_name: bool
    ) -> None:
        self._profile, self._today, self._may_repeat_name = profile, today, may_repeat_name
        self._name = name.casefold()
        self._own_names = (self._name, f"{self._name} languages")
        is_body = profile.kind in (Kind.PLACE, Kind.STRUCTURE, Kind.ORGANISATION)
        self._wants_names = is_body and not (is_asked or name.islower())

    def plain_labels(self, facts: Sequence[Fact]) -> list[str] | None:
        """The facts' labels, if all are unqualified things that no objection below could concern."""
        labels = []
        for fact in facts:
            value = fact.value
            if type(value) is not Thing or not value.label or fact.rank is _DEPRECATED:
                return None
            if fact.start or fact.end or fact.when or fact.details or fact.blocked:
                return None
            labels.append(value.label)
        words = "|".join(labels)
        return None if ":" in words or "#" in words or self._name in words.casefold() else labels

    def why_untrue(self, fact: Fact) -> str | None:
        if fact.rank is _DEPRECATED:
            return "deprecated"
        if fact.value is _NO_VALUE:
            return str(_NO_VALUE)
        for date in (fact.value, fact.start, fact.when):
            if type(date) is Date:
                if first_day(date) > self._today:
                    return "still to come"
                if self._profile.birth and last_day(date) < self._profile.birth:
                    return "dated before the birth"
        return None

    def why_unsayable(self, fact: Fact, slot: Slot, label: str) -> str | None:
        value = fact.value
        if fact.blocked:
            return fact.blocked
        if value is _UNKNOWN_VALUE:
            return str(value)
        if type(value) is Quantity:
            if value.unit and value.unit.casefold() == self._name:
                return _SAME_NAME
            lacks_unit = not value.is_unit_known and slot.value != "number" and "number" not in label
            lacks_unit |= slot.value == "measure" and not value.unit and is_encyclopedic(fact.predicate)
            return "unit unknown" if lacks_unit else None
        if type(value) is not Date:
            if not (words := label_of(value)):
                return "value without a label"
            if (
                (":" in words or "#" in words)
                and _WIKI_PAGE.match(words)
                and not self._profile.is_housekeeping
            ):
                return "wiki housekeeping"
            if self._name in words.casefold() and self._repeats_name(words, slot):
                return _SAME_NAME
            if (
                slot.name in CLASS_SLOTS
                and type(value) is Thing
                and not _can_be_class(words, slot, self._profile.kind)
            ):
                return UNFIT
            if (
                slot.name in _PROPER_SLOTS
                and words.islower()
                and self._wants_names
                and is_encyclopedic(fact.predicate)
            ):
                return UNFIT
        return _why_details_fail(fact, slot) if fact.details else None

    def _repeats_name(self, words: str, slot: Slot) -> bool:
        if slot.name == "subclass_of" and words == f"{self._name}s":
            return True
        is_same = _SUBTOPIC.sub("", words.casefold()) in self._own_names and not self._may_repeat_name
        # A film may be called by the place that it comes from.
        return is_same and not (self._profile.kind is Kind.WORK and slot.value == "place")


@lru_cache(2**14)
def _can_be_class(label: str, slot: Slot, kind: Kind) -> bool:
    """Not "is an erudite", nor "is elite troops", nor "is asset management"."""
    has_no_singular = is_plural(label) and head_noun(label).lower() in _UNSINGULAR
    has_no_singular |= kind is Kind.ORGANISATION and head_noun(label) in MASS
    return not (
        is_adjectival(label) or _NO_CLASS.search(label) or (has_no_singular and slot.name == "instance_of")
    )


def _why_details_fail(fact: Fact, slot: Slot) -> str | None:
    needed = [detail for detail in fact.details if detail.is_needed]
    if not all(_is_sayable(detail.value) for detail in needed):
        return "qualifier without a label"
    words = label_of(fact.value)
    if needed and slot.name in CLASS_SLOTS and head_phrase(words) != words:
        return UNFIT  # not "a type of unit of time of astronomy"
    return None


def _is_sayable(value: Value) -> bool:
    return isinstance(value, Date | Quantity) or bool(label_of(value))


def with_sayable_details(fact: Fact) -> Fact:
    """Without a second detail that is not needed: it would seem to be about the first."""
    if not fact.details:
        return fact
    sayable = [detail for detail in fact.details if _is_sayable(detail.value)]
    return replace(fact, details=tuple([each for each in sayable if each.is_needed or each is sayable[0]]))
