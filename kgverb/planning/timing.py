"""When a claim's facts hold, and so the tense and shape in which they are said."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache

from kgverb.facts import Absent, Date, Fact, Kind, Quantity, Rank, Thing, label_of
from kgverb.frames import Item, Shape
from kgverb.messages import Entry, Listing, Tense
from kgverb.planning.claims import FURTHER_SLOTS, Claim
from kgverb.planning.dates import Day, first_day
from kgverb.planning.lives import Life, lies_ahead
from kgverb.planning.states import (
    doubted_countries,
    doubted_regions,
    is_bygone_standing,
    is_long_gone,
    seems_gone,
)
from kgverb.planning.subjects import Profile
from kgverb.planning.values import undated
from kgverb.records import record
from kgverb.slots.matching import is_encyclopedic
from kgverb.slots.phrasebook import Phrasebook, Position, claims_life
from kgverb.tables import read_toml

_PLANNING = read_toml("english/planning.toml")
_ENDS_WITH_VALUE = frozenset(_PLANNING["ends_with_value"])
_STATE_SLOTS = frozenset(_PLANNING["state_slots"])
_PLACING = frozenset(_PLANNING["placing_slots"])
_REGION_SLOTS = frozenset(_PLANNING["region_slots"])
_ONE_AT_A_TIME = frozenset(_PLANNING["one_at_a_time"])
_SELDOM_SEVERAL = frozenset(_PLANNING["seldom_several"])
_CHANGING_FIGURES = frozenset(_PLANNING["changing_figures"])
_TIMELESS = frozenset(_PLANNING["timeless_slots"])
_SERIAL = frozenset(_PLANNING["serial_slots"])
_NUMBER = re.compile(r"\d{1,4}")
_STATISTICS = tuple(_PLANNING["statistics"])
_FOLDED = frozenset(_PLANNING["folded_slots"])
_RECENT = 20  # years
_LAST = (10**12, 0, 0)


class Status(IntEnum):
    """In the order in which they are said."""

    CURRENT = 0
    SINCE = 1  # current, with a start
    OPEN = 2  # it has held, and may still
    FORMER = 3


# Python 3.11 is slow to look up an enum's member, and every fact's status needs several.
_CURRENT, _SINCE, _OPEN, _FORMER = Status
_PREFERRED, _UNKNOWN_END, _GOING = Rank.PREFERRED, Absent.UNKNOWN, Life.GOING


@record
class _Rivals:
    """What a claim's other facts tell of each one."""

    has_preferred: bool
    latest_start: Day | None
    doubted: Collection[str]  # the labels of values that may have ended


class Timing:
    """The status of each fact of one claim."""

    def __init__(self, claim: Claim, profile: Profile, today: Day) -> None:
        self._claim, self._profile, self._today = claim, profile, today
        self._is_changing = claim.slot.time == "changing"
        # As they are before the opening takes any. Most claims are never said, so the rest waits.
        self._facts, self._withheld = claim.facts, tuple(claim.withheld)
        self._rivals: _Rivals | None = None

    def _find_rivals(self) -> _Rivals:
        is_one_at_a_time = self._claim.meaning in _ONE_AT_A_TIME and self._profile.kind is not Kind.CONCEPT
        facts = (*self._facts, *self._withheld) if self._is_changing or is_one_at_a_time else ()
        starts, has_preferred = [], False
        for fact in facts:
            has_preferred |= fact.rank is _PREFERRED
            if fact.start:
                starts.append(first_day(fact.start))
        self._rivals = _Rivals(has_preferred, max(starts) if starts else None, self._find_doubted())
        return self._rivals

    def _find_doubted(self) -> Collection[str]:
        meaning, facts, profile = self._claim.meaning, self._facts, self._profile
        if meaning in _STATE_SLOTS and profile.life is Life.GOING:
            countries = [
                label
                for fact in facts
                if is_long_gone(label := label_of(fact.value)) or not self._has_ended(fact)
            ]
            return doubted_countries(countries, profile.classes)
        if meaning in _REGION_SLOTS and profile.life is Life.GOING:
            regions = [label_of(fact.value) for fact in facts if not (fact.start or fact.end)]
            if profile.has_past_countries and meaning == "located_in":
                return regions  # they may be of any age
            return doubted_regions(regions, meaning, profile.kind, profile.classes)
        if meaning == "instance_of" and profile.life is Life.GOING:
            return set(filter(is_bygone_standing, (label_of(fact.value) for fact in facts)))
        if meaning in _SELDOM_SEVERAL and len(facts) > 1:
            standing = {label_of(fact.value) for fact in facts if not self._has_ended(fact)}
            return standing if len(standing) > 1 else ()
        return ()

    def status(self, fact: Fact) -> Status:
        if self._claim.slot.time == "event":
            return _CURRENT
        if self._has_ended(fact):
            return _FORMER
        if fact.rank is _PREFERRED or fact.end is not None:  # it is confirmed
            return _SINCE if self._is_changing and fact.start else _CURRENT
        if self._is_changing:
            return _SINCE if fact.start and not self._is_doubted(fact) else _OPEN
        needs_value = self._claim.meaning in _ENDS_WITH_VALUE and self._profile.life is _GOING
        return _OPEN if self._is_doubted(fact) or (needs_value and seems_gone(fact.value)) else _CURRENT

    def is_current(self, fact: Fact) -> bool:
        return self.status(fact) <= _SINCE

    def _is_doubted(self, fact: Fact) -> bool:
        rivals = self._rivals or self._find_rivals()
        # A later start beside an open one often means only that nobody has entered the end.
        if fact.start and rivals.latest_start and first_day(fact.start) < rivals.latest_start:
            return True
        return rivals.has_preferred or (label_of(fact.value) in rivals.doubted if rivals.doubted else False)

    def is_recent(self, fact: Fact) -> bool:
        """Whether a measure of a subject that still exists was taken lately."""
        return self._profile.life is Life.GOING and bool(
            fact.when and self._today[0] - fact.when.year <= _RECENT
        )

    def _has_ended(self, fact: Fact) -> bool:
        if (fact.when and not (fact.start and fact.end is None)) or fact.end is _UNKNOWN_END:
            return True
        if type(fact.end) is Date and first_day(fact.end) <= self._today:
            return True
        if not (self._is_changing or self._claim.meaning in _ENDS_WITH_VALUE):
            return False
        life, kind = self._profile.life, self._profile.kind
        may_go_on = life is _GOING or (life is Life.UNKNOWN and kind is not Kind.PERSON)
        if not (may_go_on and type(value := fact.value) is Thing):
            return False
        return value.has_ended or (self._claim.meaning in _PLACING and is_long_gone(value.label or ""))

    def entries(self, facts: Sequence[Fact], unsaid: Sequence[Fact], book: Phrasebook) -> list[Entry]:
        """An entry for each status among ``facts``. One that has ``unsaid`` facts too is partial."""
        if self._profile.life is not Life.GOING or self._claim.slot.time == "event":
            return [self._timeless(facts, bool(unsaid) or self._claim.is_cut, book)]
        groups: dict[Status, list[Fact]] = {}
        for fact in facts:
            groups.setdefault(self.status(fact), []).append(fact)
        partial = set(Status) if self._claim.is_cut else set(map(self.status, unsaid))
        if Status.OPEN in partial:
            partial.add(Status.CURRENT)  # what is left unsaid may still hold
        # They are only those who have died: "its mayors have included".
        is_sample = any(not (fact.end or fact.when) for fact in groups.get(Status.FORMER, ()))
        is_person = self._profile.kind is Kind.PERSON
        if is_sample and not (is_person or self._has_verb()):
            groups.setdefault(Status.OPEN, [])
        if Status.OPEN in groups:
            if Status.CURRENT in groups and self._claim.slot.name in _FOLDED:
                groups[Status.OPEN][:0] = groups.pop(Status.CURRENT)
            self._fold_latest(groups)
            groups[Status.OPEN] = [undated(fact) for fact in groups[Status.OPEN]]
            if partial:
                partial.add(Status.OPEN)  # the perfect covers all time
            # But what is gone with its value is plainly past: "has been in France and was in Prussia".
            is_one_list = not self._has_verb() or (is_sample and self._claim.meaning not in _ENDS_WITH_VALUE)
            if (partial if is_person else is_one_list) or self._claim.slot.name in _SERIAL:
                # "has played for teams including A (1990–1995) and B" is true of both.
                former = groups.pop(Status.FORMER, ())
                groups[Status.OPEN] += [fact if type(fact.end) is Date else undated(fact) for fact in former]
                if len(former) == 1:  # after the last name, a lone date could seem to be everyone's
                    groups[Status.OPEN].sort(key=lambda fact: fact.end is None)
        ended = groups.get(Status.FORMER, ())
        if (is_sample or (len(ended) > 1 and len(groups) > 1)) and not self._has_verb():
            partial.add(Status.FORMER)  # "its mayors were" would leave today's out
        if partial & {Status.CURRENT, Status.SINCE}:
            partial |= {Status.CURRENT, Status.SINCE}
        return [self._entry_for(status, groups[status], status in partial) for status in sorted(groups)]

    def _fold_latest(self, groups: dict[Status, list[Fact]]) -> None:
        """A town's latest twin is no more certain than its others, and needs no sentence of its own."""
        latest = groups.get(Status.SINCE, ())
        is_one_of_many = self._profile.kind is not Kind.PERSON and self._claim.slot.value != "person"
        if latest and is_one_of_many and all(fact.rank is not Rank.PREFERRED for fact in latest):
            groups[Status.OPEN] += map(undated, groups.pop(Status.SINCE))

    def _has_verb(self) -> bool:
        return Position.VERB in self._claim.slot.positions

    def _entry_for(self, status: Status, facts: list[Fact], is_partial: bool) -> Entry:
        if status is Status.FORMER:
            return self._entry(Shape.FORMER_PARTIAL if is_partial else Shape.FORMER, Tense.PAST, facts)
        if status is Status.OPEN:
            return self._entry(Shape.PARTIAL if is_partial else Shape.UNDATED, Tense.PERFECT, facts)
        if status is Status.SINCE and not is_partial:
            return self._entry(Shape.DATED, Tense.PERFECT, [replace(fact, end=None) for fact in facts])
        is_statistic = self._claim.label.endswith(_STATISTICS) and type(facts[0].value) is Quantity
        is_figure = (is_statistic or self._claim.slot.name in _CHANGING_FIGURES) and is_encyclopedic(
            facts[0].predicate
        )
        shape = Shape.PARTIAL if is_partial else Shape.RECORDED if is_figure else Shape.PLAIN
        return self._entry(shape, Tense.PRESENT, [*map(undated, facts)])

    def _timeless(self, facts: Sequence[Fact], is_partial: bool, book: Phrasebook) -> Entry:
        """One entry, for a past event or for a subject that may be gone."""
        facts = [self._with_past_dates(fact) for fact in facts]
        slot = self._claim.slot
        is_one_time = slot.topic == "honours" or (slot.topic, slot.time) == ("relations", "event")
        if is_one_time or slot.name in _PLANNING["starting_slots"]:
            # "was made a Fellow in 1781", not "from 1781"
            facts = [
                replace(fact, start=None, when=fact.start) if fact.start and not fact.end else fact
                for fact in facts
            ]
        is_dated = any(fact.start or type(fact.end) is Date for fact in facts)
        is_event, life = self._claim.slot.time == "event", self._profile.life
        if life is Life.UNKNOWN and self._profile.kind is Kind.EVENT:
            life = Life.ENDED  # what a war has done so far is told in the past
        if is_dated or (not is_event and any(map(self._has_ended, facts))):
            return self._entry(Shape.FORMER_PARTIAL if is_partial else Shape.FORMER, Tense.PAST, facts)
        if life is Life.UNKNOWN and self._claim.label and not is_event and len(facts) == 1 and not is_partial:
            return self._entry(Shape.PLAIN, Tense.PRESENT, facts)  # not "her ages include 41"
        if life is Life.UNKNOWN and not is_event and self._profile.kind is not Kind.PERSON:
            if self._claim.meaning in _TIMELESS:
                return self._entry(Shape.PARTIAL if is_partial else Shape.PLAIN, Tense.PRESENT, facts)
            # "has bordered" is true of a state that is gone, and of one that is not.
            return self._entry(Shape.PARTIAL if is_partial else Shape.UNDATED, Tense.PERFECT, facts)
        if life is Life.UNKNOWN and not (is_event and not is_partial):
            is_partial |= self._claim.meaning in _PLANNING["burying_slots"]
            shape = Shape.NEUTRAL_PARTIAL if is_partial else Shape.NEUTRAL
            is_neutral = is_worded_neutrally(Item(self._claim.slot.name, shape), self._profile.kind, book)
            # "his countries of citizenship have included Prussia"
            is_past = self._claim.meaning in _ENDS_WITH_VALUE and any(
                getattr(f.value, "has_ended", False) for f in facts
            )
            tense = Tense.PERFECT if self._is_changing or is_past else Tense.PRESENT
            return self._entry(shape, tense if is_neutral else Tense.PAST, facts)
        tense = Tense.PRESENT if is_event and is_partial and life is Life.GOING else Tense.PAST
        return self._entry(Shape.PARTIAL if is_partial else Shape.PLAIN, tense, facts)

    def _with_past_dates(self, fact: Fact) -> Fact:
        return replace(fact, end=None) if lies_ahead(fact.end, self._today) else fact

    def _entry(self, shape: Shape, tense: Tense, facts: Sequence[Fact]) -> Entry:
        claim = self._claim
        if len(facts) > 1 and any(_beginning(fact) is not _LAST for fact in facts):
            facts = sorted(facts, key=_beginning)
        elif len(facts) > 1 and claim.listing is Listing.AND and all(map(_number, facts)):
            facts = sorted(facts, key=_number)
        # Not "has been also a colony".
        name = (
            claim.meaning if tense is Tense.PERFECT and claim.slot.name in FURTHER_SLOTS else claim.slot.name
        )
        return Entry(Item(name, shape), tuple(facts), tense, claim.listing, claim.label, claim.slot.value)


def _beginning(fact: Fact) -> Day:
    date = fact.start or fact.when or fact.end
    return first_day(date) if type(date) is Date else _LAST


def _number(fact: Fact) -> int:
    """The year or ordinal that starts a name, as in "2014 World Cup"; else 0."""
    found = type(fact.value) is Thing and _NUMBER.match(fact.value.label or "")
    return int(found[0]) if found else 0


@lru_cache(2**14)
def is_worded_neutrally(item: Item, kind: Kind, book: Phrasebook) -> bool:
    """Whether the item's phrases tell nothing of its subject's being alive."""
    return not any(map(claims_life, book.phrases(item, kind)))
