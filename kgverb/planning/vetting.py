"""From an entity's facts to the claims that can truthfully be made."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from kgverb.facts import (
    Absent,
    Date,
    Entity,
    Fact,
    Kind,
    Predicate,
    Quantity,
    Rank,
    Thing,
    Value,
    label_of,
)
from kgverb.planning.claims import Claim, Omissions, has_right_type
from kgverb.planning.classes import class_wording, head_phrase, is_housekeeping, is_type_class
from kgverb.planning.dates import Day, first_day, last_day
from kgverb.planning.filters import PredicateFilter
from kgverb.planning.lives import Life, lies_ahead
from kgverb.planning.objections import UNFIT, Objections, has_own_objections, with_sayable_details
from kgverb.planning.subjects import Profile
from kgverb.planning.values import (
    best_ranked,
    merge_repeats,
    one_for_each_unit,
    the_earliest,
    the_latest,
    the_one,
    undated,
)
from kgverb.slots.matching import GENDER, HIDDEN, SlotMap, is_encyclopedic
from kgverb.slots.open import words_of
from kgverb.slots.phrasebook import Slot
from kgverb.tables import read_toml

CONFLICTING = "conflicting values"
_PLANNING = read_toml("english/planning.toml")
_OBVIOUS_CLASS = re.compile(_PLANNING["obvious_classes"])
_SENSITIVE_LABEL = re.compile(_PLANNING["sensitive_labels"])
_ENDING_WITH_SUBJECT = frozenset(["instance_of", *_PLANNING["head_counts"]])
_NAME_SLOTS = frozenset(_PLANNING["name_slots"])
_DATELESS = frozenset(_PLANNING["dateless_slots"])
_ONCE_ENDED = _PLANNING["once_ended"]
_UPCOMING = _PLANNING["upcoming"]
_AROUND_TITLES = '"“”.'
_CHOOSERS = {"single": the_one, "earliest": the_earliest, "latest": the_latest}
_CUT_BY_REJECTS = frozenset(_PLANNING["cut_by_rejects"])
_VALUE = attrgetter("value")
_STALE = 25  # years, after which a dated figure tells less than an undated one


@lru_cache(2**14)
def _has_sensitive_label(predicate: Predicate) -> bool:
    return bool(_SENSITIVE_LABEL.search(words_of(predicate.label or "")))


@lru_cache(2**14)
def _goes_without_saying(label: str, is_of_page: bool) -> bool:
    return bool(_OBVIOUS_CLASS.match(label)) or (not is_of_page and is_housekeeping(label))


@lru_cache(2**12)
def _takes_any_thing(slot: Slot) -> bool:
    is_special = slot.ends or slot.name in _NAME_SLOTS or has_own_objections(slot)
    return has_right_type(Thing("", ""), slot) and not is_special


class Vetter:
    """Vets one entity's facts."""

    def __init__(
        self,
        entity: Entity,
        profile: Profile,
        slots: SlotMap,
        only: PredicateFilter,
        exclude: PredicateFilter,
        today: Day,
        may_repeat_name: bool = False,
    ) -> None:
        self._entity, self._profile, self._slots = entity, profile, slots
        self._only, self._exclude, self._today = only, exclude, today
        self._spaced_name = _spaced((entity.label or "").casefold())
        self._is_asked = only.is_set  # the user has named the predicates to say
        self._is_filtered = only.is_set or exclude.is_set
        self._may_repeat_name = may_repeat_name or only.is_set
        self._objections = Objections(entity.label or "", profile, today, only.is_set, self._may_repeat_name)
        self._guards_privacy = (
            profile.kind is Kind.PERSON and profile.life is not Life.ENDED and not only.is_set
        )
        self._claims: dict[tuple[Slot, str], Claim] = {}
        self.omissions = Omissions()
        self.obvious_classes: list[Fact] = []

    def claims(self, facts: Iterable[Fact]) -> list[Claim]:
        by_predicate: dict[tuple[Predicate, bool], list[Fact]] = {}
        predicate, is_incoming, group = None, False, list[Fact]()
        for fact in facts:
            if fact.predicate is not predicate or fact.is_incoming != is_incoming:  # they come in runs
                predicate, is_incoming = key = fact.predicate, fact.is_incoming
                group = by_predicate.setdefault(key, [])
            group.append(fact)
        for (predicate, is_incoming), group in by_predicate.items():
            if not self._is_filtered or self.is_asked_for(predicate):
                self._add_predicate(predicate, is_incoming, group)
        for claim in self._claims.values():
            if len(claim.facts) > 1 or claim.withheld:
                self._settle(claim)
        return self._without_reversed_dates([claim for claim in self._claims.values() if claim.facts])

    def _without_reversed_dates(self, claims: list[Claim]) -> list[Claim]:
        """Of a beginning that comes after the end, nobody can tell which is wrong."""
        if self._profile.life is not Life.ENDED or self._profile.kind is Kind.PERSON:
            return claims
        dates = {claim.meaning: value for claim in claims if type(value := claim.facts[0].value) is Date}
        for start, end in _PLANNING["bounds"].items():
            if start in dates and end in dates and last_day(dates[end]) < first_day(dates[start]):
                wrong = [claim for claim in claims if claim.meaning in (start, end)]
                self.omissions.add((fact for claim in wrong for fact in claim.facts), CONFLICTING)
                claims = [claim for claim in claims if claim not in wrong]
        return claims

    def is_asked_for(self, predicate: Predicate) -> bool:
        if self._exclude.is_set and self._exclude.matches(predicate):
            return False
        return not self._is_asked or self._only.matches(predicate)

    def _add_predicate(self, predicate: Predicate, is_incoming: bool, facts: list[Fact]) -> None:
        kind = self._profile.kind
        slot, label = self._slots.find(predicate, kind, is_incoming, map(_VALUE, facts))
        if slot is None:
            meant = self._slots.meaning(predicate).slots
            if HIDDEN in meant or (GENDER in meant and not self._is_asked):
                return
            slot, label = self._slots.open(predicate, kind, is_incoming, [*map(_VALUE, facts)])
        if slot is None:
            self.omissions.add(facts, "predicate without a label")
        elif label and not is_incoming and self._is_misused(predicate):
            self.omissions.add(facts, "no phrase fits the subject")
        elif self._guards_privacy and (slot.sensitive or (label and _has_sensitive_label(predicate))):
            self.omissions.add(facts, "sensitive")
        elif slot.name in _UPCOMING and (planned := self._as_planned(slot, facts)):
            self._claim(planned, planned.name, "", facts[0]).facts += facts
        elif not label and (fitting := self._fitting_all(facts, slot)):
            self._claim(fitting, slot.name, "", facts[0]).facts += facts
        else:
            for fact in facts:
                self._add_fact(fact, slot, label)

    def _fitting_all(self, facts: list[Fact], slot: Slot) -> Slot | None:
        """The one slot that says all these facts as they are: most are so plain as to need no vetting."""
        if not _takes_any_thing(slot) or not (labels := self._objections.plain_labels(facts)):
            return None
        fitting = self._for_class(slot)
        for label in labels if fitting.rejects else ():
            if self._slots.accepting(fitting, self._profile.kind, label) is not fitting:
                return None
        return None if fitting.sensitive else fitting

    def _as_planned(self, slot: Slot, facts: list[Fact]) -> Slot | None:
        """The slot for a subject whose own date is still to come."""
        is_ahead = self._profile.life is Life.GOING and all(
            lies_ahead(fact.value, self._today) and not fact.blocked and fact.rank is not Rank.DEPRECATED
            for fact in facts
        )
        return self._slots.book.slot(_UPCOMING[slot.name], self._profile.kind) if is_ahead else None

    def _is_misused(self, predicate: Predicate) -> bool:
        """A firm's property on a person, or the reverse, is nearly always a statement entered backwards."""
        meaning, book = self._slots.meaning(predicate), self._slots.book
        if self._is_asked or not meaning.slots or meaning.phrase or not is_encyclopedic(predicate):
            return False
        is_for_people = all(book.tables.get(name, {}).get("kinds") == [Kind.PERSON] for name in meaning.slots)
        is_person = self._profile.kind is Kind.PERSON
        return not (meaning.is_reversed or self._profile.is_fictional) and is_person != is_for_people

    def _add_fact(self, fact: Fact, slot: Slot, label: str) -> None:
        value = fact.value
        if fact.details and slot.name == "instance_of" and head_phrase(label_of(value)) != label_of(value):
            # A "unit of time" of astronomy is a unit of time.
            fact = replace(fact, details=tuple(each for each in fact.details if each.preposition != "of"))
        # What ends an inception is only the building work, and not the subject.
        if (slot.name in _DATELESS and fact.end is None) or (fact.end and slot.name == "inception"):
            fact = undated(fact)
        if reason := self._objections.why_untrue(fact):
            self.omissions.add((fact,), reason)
            return
        if reason := self._objections.why_unsayable(fact, slot, label):
            self.omissions.add((fact,), reason)
            self._claim(self._for_class(slot), slot.name, label, fact).withheld.append(fact)
            return
        if slot.name == "instance_of" and not self._is_asked:
            if _goes_without_saying(label_of(value), self._profile.is_housekeeping):
                self.obvious_classes.append(fact)
                return
            fact, slot = self._as_class(fact, slot)
            value = fact.value
        elif slot.ends and self._profile.life is Life.GOING and self._profile.kind is Kind.PLACE:
            self.omissions.add((fact,), CONFLICTING)
            return
        is_name = slot.name in _NAME_SLOTS and not self._may_repeat_name
        if is_name and _spaced(label_of(value).casefold()) in self._spaced_name:
            self.omissions.add((fact,), "part of the name")
            self._claim(slot, slot.name, label, fact).is_cut |= slot.count == "several"
            return
        fitting: Slot | None
        if has_right_type(value, slot):
            fitting = self._for_class(slot)
            if fitting.rejects or type(value) is Quantity:
                fitting = self._accepting(fitting, value)
            if fact.end and slot.name in _ONCE_ENDED and fact.end is not Absent.NONE:
                fitting = self._slots.book.slot(_ONCE_ENDED[slot.name], self._profile.kind)
            if fact.when or fact.start:
                fitting = self._in_lifetime(fact, fitting)
                fact = undated(fact) if slot.time == "event" and _names_its_year(fact) else fact
        else:
            fitting, label = self._slots.open(fact.predicate, self._profile.kind, fact.is_incoming, (value,))
        if fitting is None or (fitting.sensitive and self._guards_privacy):
            self.omissions.add((fact,), UNFIT if fitting is None else "sensitive")
            if slot.name in _CUT_BY_REJECTS:
                self._claim(self._for_class(slot), slot.name, "", fact).is_cut = True
        else:
            self._claim(fitting, fitting.name if label else slot.name, label, fact).facts.append(
                with_sayable_details(fact)
            )

    def _as_class(self, fact: Fact, slot: Slot) -> tuple[Fact, Slot]:
        """A class in plain words, and the slot that says it."""
        label = label_of(fact.value)
        words = class_wording(label)
        if words == f"{head_phrase(words)} of {self._entity.label}":
            words = head_phrase(words)  # Varnia is no "monarchy of Varnia"
        if type(fact.value) is Thing and words != label:
            fact = replace(fact, value=replace(fact.value, label=words))
        if words in _PLANNING["bare_classes"]:
            fact = replace(fact, details=())
        elif fact.details:  # a "city of Argentina" is a city
            details = (
                each._replace(is_needed=each.is_needed and each.preposition != "of") for each in fact.details
            )
            fact = replace(fact, details=tuple(details))
        is_wider_people = self._profile.is_people and label[:1].isupper()
        if is_wider_people or (self._profile.is_type and not is_type_class(label)):
            return fact, self._slots.book.slot("subclass_of", self._profile.kind) or slot
        return fact, slot

    def _claim(self, slot: Slot, meaning: str, label: str, fact: Fact) -> Claim:
        if (claim := self._claims.get((slot, label))) is None:
            claim = self._claims[slot, label] = Claim(slot, meaning, label, [], [])
        if self._entity.truncated and fact.predicate.iri in self._entity.truncated:
            claim.is_cut = True
        return claim

    def _for_class(self, slot: Slot) -> Slot:
        return (
            self._slots.for_class(slot, self._profile.kind, self._profile.classes) if slot.for_class else slot
        )

    def _accepting(self, slot: Slot, value: Value) -> Slot | None:
        """The slot, or the first after it whose phrases fit the value."""
        if type(value) is Quantity and slot.value == "number" and not value.amount:
            return None
        return self._slots.accepting(slot, self._profile.kind, label_of(value)) if slot.rejects else slot

    def _in_lifetime(self, fact: Fact, slot: Slot | None) -> Slot | None:
        """The slot, or what stands for it if the fact dates from after the subject's end."""
        death, date = self._profile.death, fact.when or fact.start
        if slot and death and date and first_day(date) > death and slot.topic != "death":
            if self._profile.kind is not Kind.PERSON:
                return None if slot.name in _ENDING_WITH_SUBJECT else slot
            return self._slots.book.slot(_PLANNING["posthumous"].get(slot.name, ""), self._profile.kind)
        return slot

    def _settle(self, claim: Claim) -> None:
        facts = claim.facts
        # An open slot's figures for several years are one figure, like a population's.
        is_figure = claim.label and all(type(fact.value) is Quantity for fact in facts)
        is_one = is_figure and (len(facts) == 1 or any(f.when or is_encyclopedic(f.predicate) for f in facts))
        count = "latest" if is_one else claim.slot.count
        if count == "several":
            claim.facts = merge_repeats(facts)
            if claim.meaning in _PLANNING["alternatives"]:
                claim.facts = one_for_each_unit(claim.facts)
                self.omissions.add(facts[len(claim.facts) :], "superseded")
            return
        rivals = best_ranked(facts)
        if count == "latest" and self._profile.life is Life.GOING:
            rivals = self._without_stale(rivals)
        is_outranked = any(fact.rank is Rank.PREFERRED for fact in claim.withheld) and all(
            fact.rank is not Rank.PREFERRED for fact in facts
        )
        is_outranked |= claim.slot.ends and count == "latest" and _has_later_date(claim.withheld, facts)
        one = _CHOOSERS[count](rivals) if rivals and not is_outranked else None
        claim.facts, claim.withheld, claim.is_cut = [one] if one else [], [], False
        if one or is_outranked:
            self.omissions.add(facts[bool(one) :], "superseded")
        else:
            self.omissions.add(facts, CONFLICTING)

    def _without_stale(self, figures: list[Fact]) -> list[Fact]:
        fresh = [fact for fact in figures if not fact.when or self._today[0] - fact.when.year <= _STALE]
        return fresh if len(fresh) == 1 else figures


def _has_later_date(some: Sequence[Fact], others: Sequence[Fact]) -> bool:
    ends = [last_day(fact.value) for fact in others if type(fact.value) is Date]
    return bool(ends) and any(type(fact.value) is Date and first_day(fact.value) > max(ends) for fact in some)


def _spaced(name: str) -> str:
    return f" {name.strip(_AROUND_TITLES).replace(',', '')} "


def _names_its_year(fact: Fact) -> bool:
    """As in "the 1972 Summer Olympics (1972)"."""
    return bool(
        fact.when and not (fact.start or fact.end) and str(fact.when.year) in label_of(fact.value).split()
    )
