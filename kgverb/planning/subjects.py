"""What a subject is: its kind, whether it still exists, and how to refer to it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from kgverb.facts import Absent, Date, Entity, Fact, Kind, Predicate, Rank, Text, Thing, Value
from kgverb.messages import Subject, Tense
from kgverb.planning.dates import Day, first_day, last_day
from kgverb.planning.names import short_name
from kgverb.planning.states import exists_today, may_be_gone
from kgverb.slots.matching import GENDER, SlotMap, is_encyclopedic
from kgverb.tables import read_toml

LONGEST_LIFE = 115  # years
_LONG_LIFE = 100  # past this, a birth date is no sign of life: the graph may only lack the death
_LONGEST_EVENT = 30  # years for which one with a start and no end may be going on
_LATELY = 15  # years within which a head count shows that a place or a body still exists
_CLASS_VOTES = 3  # a class tells a kind better than a slot does

_KINDS = read_toml("english/kinds.toml")
_PLANNING = read_toml("english/planning.toml")
_KIND_OF_NOUN = {noun: Kind(kind) for kind, nouns in _KINDS["class_nouns"].items() for noun in nouns.split()}
_KIND_OF_SLOT = {slot: Kind(kind) for kind, slots in _KINDS["slots"].items() for slot in slots.split()}
_PRONOUNS = {gender: pronoun for pronoun, genders in _KINDS["pronouns"].items() for gender in genders}
_PREPOSITION = re.compile(r" (?:of|in|for|by|with|from|on|to|at|that) | \(")

_YEAR = re.compile(r"\b[12]\d{3}\b")

FactsBySlot = dict[str, list[Fact]]


class Life(Enum):
    GOING = auto()
    ENDED = auto()
    UNKNOWN = auto()  # a person with no sign of life or death, or a body that may be gone


@dataclass(frozen=True, slots=True)
class Profile:
    kind: Kind
    life: Life
    subject: Subject
    classes: tuple[str, ...] = ()
    birth: Day | None = None  # the first day on which a person may have been born
    death: Day | None = None  # the last day on which a person may have died
    is_housekeeping: bool = False
    is_fictional: bool = False


def label_of(value: Value) -> str:
    """The words of a thing or a text; empty for any other value."""
    if type(value) is Thing:
        return value.label or ""
    return value.text if type(value) is Text else ""


def head_phrase(label: str) -> str:
    """A class's label up to its first preposition: "city" of "city in the United States"."""
    return _PREPOSITION.split(label, maxsplit=1)[0]


def pronoun_of(gender: str | None) -> str:
    return _PRONOUNS.get((gender or "").lower(), "they")


def noun_for(kind: Kind) -> str:
    return _KINDS["nouns"][kind]


@lru_cache(2**14)
def kind_of_class(label: str) -> Kind | None:
    words = head_phrase(label).lower().split()
    if ending := _KINDS["class_endings"].get(" ".join(words[-2:])):
        return Kind(ending)
    return _KIND_OF_NOUN.get(words[-1]) if words else None


@lru_cache(2**14)
def _marks_of_class(label: str) -> frozenset[str]:
    marks = ("ended", "fictional", "housekeeping", "recurring")
    return frozenset(mark for mark in marks if re.search(_KINDS[f"{mark}_class"], label))


def is_housekeeping(label: str) -> bool:
    """Whether a class is one of a wiki's own pages."""
    return "housekeeping" in _marks_of_class(label)


def is_past_class(label: str) -> bool:
    return "ended" in _marks_of_class(label)


def is_fictional_class(label: str) -> bool:
    return "fictional" in _marks_of_class(label)


def profile(entity: Entity, slots: SlotMap, today: Day, is_excluded: Callable[[Predicate], bool]) -> Profile:
    """Reads every sign, also those that will not be said."""
    facts = _facts_by_slot(entity, slots)
    classes = _labels(facts, "instance_of")
    marks = frozenset().union(*map(_marks_of_class, classes))
    is_page = "housekeeping" in marks and all(map(is_housekeeping, classes))
    kind = Kind.CONCEPT if is_page else entity.kind or _kind(classes, facts)
    life = _life(entity, kind, facts, marks, slots, today)
    deaths = _dates(facts, "date_of_death")
    genders = (fact for fact in facts.get(GENDER, ()) if not is_excluded(fact.predicate))
    pronoun = _pronoun(genders) if kind is Kind.PERSON else "it"
    name = entity.label or _PLANNING["unnamed_subject"].format(noun_for(kind))
    names = _labels(facts, "family_name"), _labels(facts, "given_name")
    subject = Subject(
        Thing(entity.iri, name, broader=tuple([Thing("", label) for label in classes])),
        pronoun,
        Tense.PAST if life is Life.ENDED else Tense.PRESENT,
        short_name=short_name(name, *names) if kind is Kind.PERSON else "",
        # "They" for one person of unknown gender reads as several, and so only the name is clear.
        has_pronoun=pronoun != "they",
    )
    forms = _labels(facts, "form_of_work")
    birth = min(map(first_day, _dates(facts, "date_of_birth")), default=None)
    death = max(map(last_day, deaths), default=None)
    return Profile(kind, life, subject, (*classes, *forms), birth, death, is_page, "fictional" in marks)


def _facts_by_slot(entity: Entity, slots: SlotMap) -> FactsBySlot:
    facts = defaultdict(list)
    for fact in entity.facts:
        if fact.rank is not Rank.DEPRECATED and fact.value is not Absent.NONE:
            meaning = slots.meaning(fact.predicate)
            if meaning.is_reversed == fact.is_incoming:
                for slot in meaning.slots:
                    facts[slot].append(fact)
    return facts


def _kind(classes: list[str], facts: FactsBySlot) -> Kind:
    votes = Counter(_KIND_OF_SLOT[slot] for slot in facts if slot in _KIND_OF_SLOT)
    for label in classes:
        if kind := kind_of_class(label):
            votes[kind] += _CLASS_VOTES
    if "subclass_of" in facts and not _dates(facts, "point_in_time", "start_time", "end_time"):
        del votes[Kind.EVENT]  # a kind of event is not over
    if not classes and (noun := implied_noun(facts)):
        return Kind(_KINDS["implied_nouns"][noun]["kind"])
    if not votes:
        return Kind.PLACE if "located_in" in facts and not classes else Kind.CONCEPT
    # A university is often also a "university building", and a tie must not depend on the facts' order.
    return max(votes, key=lambda kind: (votes[kind], kind is not Kind.STRUCTURE, kind))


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


def _dates(facts: FactsBySlot, *slots: str) -> list[Date]:
    return [fact.value for slot in slots for fact in facts.get(slot, ()) if isinstance(fact.value, Date)]


def _life(
    entity: Entity, kind: Kind, facts: FactsBySlot, marks: frozenset[str], slots: SlotMap, today: Day
) -> Life:
    if "fictional" in marks:
        return Life.GOING  # told in the present, whatever the story
    # A town may be classed as the historical state that it once was.
    if entity.has_ended or ("ended" in marks and not _is_counted_lately(facts, today)):
        return Life.ENDED
    for name, group in facts.items():
        slot = slots.book.slot(name, kind)
        if slot and slot.ends and not all(_lies_ahead(fact.value, today) for fact in group):
            return Life.ENDED
    if kind is Kind.PERSON:
        return _life_by_age(facts, today[0])
    if kind is Kind.EVENT:
        return Life.ENDED if _is_over(entity.label or "", facts, "recurring" in marks, today) else Life.GOING
    has_successor = any(slot in facts for slot in _KINDS["successor_slots"].get(kind, ()))
    name, classes = entity.label or "", _labels(facts, "instance_of")
    is_doubtful = (has_successor and not exists_today(name)) or (
        kind is Kind.PLACE and may_be_gone(name, classes)
    )
    return Life.UNKNOWN if is_doubtful and not _is_counted_lately(facts, today) else Life.GOING


def _is_counted_lately(facts: FactsBySlot, today: Day) -> bool:
    dates = (fact.when for slot in _PLANNING["head_counts"] for fact in facts.get(slot, ()))
    return any(date and today[0] - date.year <= _LATELY for date in dates)


def _all_dates(facts: FactsBySlot) -> list[Date]:
    dates = (
        date for group in facts.values() for fact in group for date in (fact.value, fact.start, fact.when)
    )
    return [date for date in dates if isinstance(date, Date)]


def _is_over(name: str, facts: FactsBySlot, is_recurring: bool, today: Day) -> bool:
    """An event is past unless its dates, the year in its name, or its class say otherwise."""
    years = [int(year) for year in _YEAR.findall(name)]
    if is_recurring and not any(map(str.isdigit, name)) and "end_time" not in facts:
        return "point_in_time" in facts and "inception" not in facts
    if dates := _dates(facts, "point_in_time", "end_time"):
        return max(map(last_day, dates)) < today
    if years:
        return max(years) < today[0]
    starts = _dates(facts, "start_time", "inception")
    return not starts or today[0] - max(map(last_day, starts))[0] > _LONGEST_EVENT


def _lies_ahead(value: Value, today: Day) -> bool:
    return isinstance(value, Date) and first_day(value) > today


def _life_by_age(facts: FactsBySlot, year: int) -> Life:
    if births := _dates(facts, "date_of_birth"):
        if year - max(map(last_day, births))[0] > LONGEST_LIFE:
            return Life.ENDED
        return Life.GOING if year - min(map(first_day, births))[0] <= _LONG_LIFE else Life.UNKNOWN
    # Whatever a person did, they were born before it.
    if any(year - last_day(date)[0] > LONGEST_LIFE for date in _all_dates(facts)):
        return Life.ENDED
    signs = (fact for slot in _PLANNING["signs_of_life"] for fact in facts.get(slot, ()))
    return Life.UNKNOWN if all(is_encyclopedic(fact.predicate) for fact in signs) else Life.GOING


def _pronoun(genders: Iterable[Fact]) -> str:
    current = [fact for fact in genders if fact.end in (None, Absent.NONE) and not fact.blocked]
    best = max((fact.rank for fact in current), default=None)
    pronouns = {pronoun_of(label_of(fact.value)) for fact in current if fact.rank == best}
    return pronouns.pop() if len(pronouns) == 1 else "they"


def _labels(facts: FactsBySlot, slot: str) -> list[str]:
    return [label for fact in facts.get(slot, ()) if (label := label_of(fact.value))]
