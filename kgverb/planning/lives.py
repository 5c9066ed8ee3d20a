"""Whether a subject still exists, which decides the tense of all that is said of it."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from kgverb.facts import Date, Entity, Fact, Kind, Value, label_of
from kgverb.planning.dates import Day, first_day, last_day
from kgverb.planning.signs import FactsBySlot, all_dates, dates_of, labels_of
from kgverb.planning.states import exists_today, has_long_ended, is_long_gone, may_be_gone
from kgverb.slots.matching import SlotMap, is_encyclopedic
from kgverb.tables import read_toml

LONGEST_LIFE = 115  # years
_LONG_LIFE = 100  # past this, a birth date is no sign of life: the graph may only lack the death
_LONGEST_EVENT = 30  # years for which one with a start and no end may be going on
_CAREER = 30  # years
_LATELY = 15  # years within which a head count shows that a place or a body still exists
_KINDS = read_toml("english/kinds.toml")
_PLANNING = read_toml("english/planning.toml")
_YEAR = re.compile(r"\b[12]\d{3}\b")


class Life(Enum):
    GOING = auto()
    ENDED = auto()
    UNKNOWN = auto()  # a person with no sign of life or death, or a body that may be gone


def life_of(
    entity: Entity, kind: Kind, facts: FactsBySlot, marks: frozenset[str], slots: SlotMap, today: Day
) -> Life:
    if "fictional" in marks:
        return Life.GOING  # told in the present, whatever the story
    if entity.has_ended or ("ended" in marks and not _has_outlived_its_class(facts, marks, today)):
        return Life.ENDED
    if kind is Kind.PLACE and _is_counted_long_after_its_end(facts):
        return Life.GOING
    endures = kind is Kind.WORK and (
        "enduring" in marks or not facts.keys().isdisjoint(_KINDS["enduring_slots"])
    )
    for name, group in facts.items():
        slot = None if endures and name == "end_time" else slots.book.slot(name, kind)
        if slot and slot.ends and not all(lies_ahead(fact.value, today) for fact in group):
            return Life.ENDED
    if kind is Kind.PERSON:
        return _life_by_age(facts, today[0])
    if kind is Kind.EVENT:
        if "lasting" in marks and _may_go_on(entity.label or "", facts):
            return Life.UNKNOWN
        return Life.ENDED if _is_over(entity.label or "", facts, "recurring" in marks, today) else Life.GOING
    if kind is not Kind.PLACE and _have_all_ended(facts.get("instance_of", ()), today):
        return Life.ENDED if kind is Kind.CONCEPT else Life.UNKNOWN
    return _life_by_ties(entity.label or "", kind, facts, marks, today)


def _life_by_ties(name: str, kind: Kind, facts: FactsBySlot, marks: frozenset[str], today: Day) -> Life:
    """For a subject with no end of its own: by its successors and its states."""
    has_successor = any(slot in facts for slot in _KINDS["successor_slots"].get(kind, ()))
    classes = labels_of(facts, "instance_of")
    if "replaced_by" in facts and kind is Kind.ORGANISATION and not _is_counted_lately(facts, today):
        return Life.ENDED
    countries = [fact.value for fact in facts.get("country", ())]
    is_stateless = bool(countries) and all(map(_is_gone, countries))
    if "money" in marks and (is_stateless or has_successor or "followed_by" in facts):
        return Life.ENDED
    is_transient = is_stateless and "transient" in marks and "town" not in marks
    is_old_state = kind is Kind.PLACE and is_long_gone(name) and "town" not in marks
    if is_old_state or (is_transient and all(map(has_long_ended, countries))):
        return Life.ENDED
    is_doubtful = (
        is_transient
        or (is_stateless and kind is Kind.ORGANISATION)
        or (has_successor and not exists_today(name))
        or (kind is Kind.PLACE and may_be_gone(name, classes))
    )
    return Life.UNKNOWN if is_doubtful and not _is_counted_lately(facts, today) else Life.GOING


def _is_gone(value: Value) -> bool:
    return getattr(value, "has_ended", False) or is_long_gone(label_of(value))


def _have_all_ended(facts: Sequence[Fact], today: Day) -> bool:
    return bool(facts) and all(type(fact.end) is Date and last_day(fact.end) < today for fact in facts)


def _has_outlived_its_class(facts: FactsBySlot, marks: frozenset[str], today: Day) -> bool:
    """A town may be classed as the historical state that it once was."""
    return "living" in marks or ("town" in marks and "twin_town" in facts) or _is_counted_lately(facts, today)


def _is_counted_long_after_its_end(facts: FactsBySlot) -> bool:
    """Then what ended was only its first form, such as a free city's."""
    ends = dates_of(facts, "dissolved") if "dissolved" in facts else ()
    counts = (fact.when for fact in facts.get("population", ()) if fact.when)
    return bool(ends) and any(all(when.year - end.year > LONGEST_LIFE for end in ends) for when in counts)


def _is_counted_lately(facts: FactsBySlot, today: Day) -> bool:
    dates = (fact.when for slot in _PLANNING["head_counts"] for fact in facts.get(slot, ()))
    return any(date and today[0] - date.year <= _LATELY for date in dates)


def _may_go_on(name: str, facts: FactsBySlot) -> bool:
    """Whether nothing dates a war, not even a side or a place that is gone."""
    values = [fact.value for slot in ("participant", "location", "country") for fact in facts.get(slot, ())]
    is_past = any(map(_is_gone, values))
    is_dated = is_past or "followed_by" in facts or _YEAR.search(name) or all_dates(facts)
    return "participant" in facts and not is_dated


def _is_over(name: str, facts: FactsBySlot, is_recurring: bool, today: Day) -> bool:
    """An event is past unless its dates, the year in its name, or its class say otherwise."""
    years = [int(year) for year in _YEAR.findall(name)]
    if is_recurring and not any(map(str.isdigit, name)) and "end_time" not in facts:
        return "point_in_time" in facts and "inception" not in facts
    if dates := dates_of(facts, "point_in_time", "end_time"):
        return max(map(last_day, dates)) < today
    if years:
        return max(years) < today[0]
    starts = dates_of(facts, "start_time", "inception")
    return not starts or today[0] - max(map(last_day, starts))[0] > _LONGEST_EVENT


def lies_ahead(value: Value | None, today: Day) -> bool:
    return isinstance(value, Date) and first_day(value) > today


def _shows_life(fact: Fact, year: int) -> bool:
    """What began lately does, and so does what began within a career and has not ended."""
    return bool(fact.start and year - fact.start.year <= (_LATELY if fact.end else _CAREER))


def _life_by_age(facts: FactsBySlot, year: int) -> Life:
    if births := dates_of(facts, "date_of_birth"):
        if year - max(map(last_day, births))[0] > LONGEST_LIFE:
            return Life.ENDED
        if year - min(map(first_day, births))[0] <= _LONG_LIFE:
            return Life.GOING
        if year - max(map(last_day, births))[0] > _LONG_LIFE:
            return Life.UNKNOWN  # else the date is too rough to tell: "in the 20th century"
    # Whatever a person did, they were born before it.
    elif any(year - last_day(date)[0] > LONGEST_LIFE for date in all_dates(facts)) or (
        (states := facts.get("citizenship")) and all(has_long_ended(fact.value) for fact in states)
    ):
        return Life.ENDED
    if any(_shows_life(fact, year) for group in facts.values() for fact in group if fact.start):
        return Life.GOING
    signs = (fact for slot in _PLANNING["signs_of_life"] for fact in facts.get(slot, ()))
    return Life.UNKNOWN if all(is_encyclopedic(fact.predicate) for fact in signs) else Life.GOING
