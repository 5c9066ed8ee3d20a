"""Which of a slot's values are true together: repeats, conflicts, and what one value implies of another."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import isclose
from typing import TypeVar

from kgverb.facts import Absent, Date, Fact, Quantity, Rank, Thing, Value, identify, label_of
from kgverb.planning.dates import are_compatible, first_day, last_day, reconcile
from kgverb.tables import read_toml

_ROUNDING = 1e-4
_CONVERTING = 0.02  # by how much one measure may differ between two units
_UNIT_SIZES = read_toml("english/planning.toml")["unit_sizes"]
_LONGEST_SYMBOL = 2  # letters, whose case matters
_NUMBERED_DISTRICT = re.compile(r"\d+\w\w (?:arrondissement|district) of (.+)")
_UNDATED = (-(10**12), 0, 0)
_Item = TypeVar("_Item")


def sameness(value: Value) -> object:
    """Equal for values that would read the same."""
    if type(value) is Date:
        return value.year, value.month, value.day, value.precision
    if type(value) is Quantity:
        return value.amount, value.unit
    words = label_of(value)
    return words if len(words) <= _LONGEST_SYMBOL else words.casefold()


def undated(fact: Fact) -> Fact:
    """The fact without its dates, for a sentence whose tense says enough."""
    if fact.start is None and fact.end is None and fact.when is None:
        return fact
    return replace(fact, start=None, end=None, when=None)


def others(items: Sequence[_Item], some: Sequence[_Item]) -> list[_Item]:
    """The items that are not these very objects."""
    ids = set(map(id, some))
    return [item for item in items if id(item) not in ids]


def merge_repeats(facts: Sequence[Fact]) -> list[Fact]:
    """One fact for each value: six terms in one parliament become one membership."""
    if len({sameness(fact.value) for fact in facts}) == len(facts):
        return list(facts)
    repeats: dict[object, list[Fact]] = {}
    for fact in facts:
        needed = fact.details and tuple(detail for detail in fact.details if detail.is_needed)
        repeats.setdefault((sameness(fact.value), needed), []).append(fact)
    return [terms[0] if len(terms) == 1 else _merged(terms) for terms in repeats.values()]


def one_for_each_unit(facts: Sequence[Fact]) -> list[Fact]:
    """Of amounts that differ only in their rounding, the finest."""
    kept: list[Fact] = []
    for fact in sorted(facts, key=lambda fact: -len(identify(fact.value))):
        if not any(_is_rounding(fact.value, other.value) for other in kept):
            kept.append(fact)
    return [fact for fact in facts if fact in kept]


def _is_rounding(rough: Value, fine: Value) -> bool:
    if type(rough) is not Quantity or type(fine) is not Quantity:
        return False
    is_same_unit = (rough.unit or "").casefold() == (fine.unit or "").casefold()
    return is_same_unit and isclose(rough.amount, fine.amount, rel_tol=_ROUNDING)


def _merged(terms: list[Fact]) -> Fact:
    dated = [term for term in terms if term.start or term.end or term.when] or terms
    if len(dated) < len(terms) and type(terms[0].value) is Thing and not any(t.start or t.end for t in dated):
        dated = [term for term in terms if not term.when]  # seen in one year, it may hold in others
    first = dated[0]
    shared = tuple(detail for detail in first.details if all(detail in term.details for term in dated))
    merged = replace(first, rank=max(term.rank for term in terms), details=shared)
    if len({(term.start, term.end, term.when) for term in dated}) == 1:
        return merged
    dated.sort(key=lambda term: first_day(term.start) if term.start else _UNDATED)
    if all(_follows(earlier, later) for earlier, later in pairwise(dated)):
        return replace(merged, start=dated[0].start, end=dated[-1].end, when=None)
    # With a gap between the terms, no one span is true.
    if dated[-1].start and dated[-1].end in (None, Absent.NONE):
        return replace(merged, start=dated[-1].start, end=dated[-1].end, when=None)
    is_over = all(term.when or term.end not in (None, Absent.NONE) for term in dated)
    return replace(merged, start=None, end=Absent.UNKNOWN if is_over else None, when=None)


def _follows(earlier: Fact, later: Fact) -> bool:
    """Whether the later term starts in the year, or the very winter, that the earlier ends."""
    if not (isinstance(earlier.end, Date) and earlier.start and later.start):
        return False
    if isinstance(later.end, Date) and last_day(later.end) < first_day(earlier.end):
        return False
    gap = later.start.year - earlier.end.year
    return gap <= 0 or (gap == 1 and (earlier.end.month, later.start.month) == (12, 1))


def _broader(thing: Thing) -> list[str]:
    names = []
    for parent in thing.broader:
        names.append(parent.iri or parent.label or "")
        if parent.broader:
            names += _broader(parent)
    return names


def implies(specific: Value, general: Value, are_nouns: bool) -> bool:
    """Whether a value makes another needless: Paris and France, "film actor" and "actor"."""
    return not implied_names(specific, are_nouns).isdisjoint(own_names(general, are_nouns))


def own_names(value: Value, are_nouns: bool) -> tuple[object, ...]:
    """By what another value can imply this one: its words, set apart in a tuple, and its identity."""
    label = label_of(value)
    words = (label.lower() if are_nouns else label,)
    return (words, value.iri or value.label) if type(value) is Thing else (words,)


@lru_cache(2**14)
def implied_names(value: Value, are_nouns: bool) -> frozenset[object]:
    """The ``own_names`` of all that a value implies."""
    names = _implied_words(label_of(value), are_nouns)
    return names.union(_broader(value)) if type(value) is Thing and value.broader else names


def _implied_words(label: str, are_nouns: bool) -> frozenset[object]:
    """Of "singer-songwriter" both halves; of "film actor" and "professor of law" their heads."""
    if not are_nouns:
        district = _NUMBERED_DISTRICT.match(label)
        return frozenset([(district[1],)] if district else ())
    label = label.lower()
    ends = (label[found.end() :] for found in re.finditer("[ -]", label))
    starts = (label[: found.start()] for found in re.finditer("-| of | in ", label))
    return frozenset([(words,) for words in (*ends, *starts) if words])


def best_ranked(facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.rank is Rank.PREFERRED] or list(facts)


def the_one(facts: Sequence[Fact]) -> Fact | None:
    """Where only one value can be true: the finest, or what the values share; None in a real conflict."""
    dates = [fact.value for fact in facts if isinstance(fact.value, Date)]
    if len(dates) == len(facts):
        date = reconcile(dates)
        if date is None:
            return None
        return replace(next(fact for fact in facts if _lexical(fact) == date.lexical), value=date)
    if _are_one_measure([fact.value for fact in facts]):
        return facts[0]
    for fact in facts:
        rest = (other.value for other in facts if sameness(other.value) != sameness(fact.value))
        if all(implies(fact.value, other, False) for other in rest):
            return fact
    return None


def _are_one_measure(values: Sequence[Value]) -> bool:
    """Whether amounts each have a unit of their own, and agree as far as those can be compared."""
    amounts = {value.unit: value.amount for value in values if type(value) is Quantity and value.unit}
    if len(amounts) < len(values):
        return False
    sizes = [float(amount) * _UNIT_SIZES[unit] for unit, amount in amounts.items() if unit in _UNIT_SIZES]
    return all(isclose(size, sizes[0], rel_tol=_CONVERTING) for size in sizes)


def _lexical(fact: Fact) -> str:
    return fact.value.lexical if isinstance(fact.value, Date) else ""


def the_earliest(facts: Sequence[Fact]) -> Fact | None:
    dated = [(fact.value, fact) for fact in facts if isinstance(fact.value, Date)]
    if not dated:
        return the_one(facts)
    earliest = min((date for date, _ in dated), key=last_day)
    return the_one([fact for date, fact in dated if are_compatible(date, earliest)])


def the_latest(facts: Sequence[Fact]) -> Fact | None:
    def moment(fact: Fact) -> tuple[bool, tuple[int, int, int]]:
        date = fact.when or fact.start or (fact.value if isinstance(fact.value, Date) else None)
        return fact.end in (None, Absent.NONE), first_day(date) if date else _UNDATED

    latest = max(map(moment, facts))
    return the_one([fact for fact in facts if moment(fact) == latest])
