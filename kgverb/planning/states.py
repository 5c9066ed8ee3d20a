"""Doubts about states, where a graph lists a town's countries of all ages without a date."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from kgverb.facts import Kind, Thing, Value
from kgverb.tables import read_rows, read_toml

_STATES = read_toml("english/states.toml")
_CONSTITUENT = frozenset(read_toml("english/planning.toml")["constituent_countries"])
_NAMED_PLACE = re.compile(r" (?:of|in) (?:the )?([A-Z].*)")


@cache
def _todays_states() -> frozenset[str]:
    names = [row[0] for row in read_rows("english/demonyms.tsv")] + _STATES["today"]
    return frozenset(name.removeprefix("The ") for name in names)


def exists_today(state: str) -> bool:
    return state.removeprefix("The ") in _todays_states()


def _is_sovereign(state: str) -> bool:
    return exists_today(state) and state not in _CONSTITUENT


@lru_cache(2**12)
def sounds_former(state: str) -> bool:
    """
    >>> sounds_former("Kingdom of Scotland"), sounds_former("United Kingdom")
    (True, False)
    """
    is_today = exists_today(state) or re.search(_STATES["region"], state)
    return not is_today and bool(re.search(_STATES["former"], state))


@lru_cache(2**12)
def is_long_gone(state: str) -> bool:
    """Whether a state ended before anyone now alive was grown.

    >>> is_long_gone("Kingdom of England"), is_long_gone("Soviet Union")
    (True, False)
    """
    return bool(re.search(_STATES["long_gone"], state))


def has_long_ended(state: Value) -> bool:
    """Whether the graph says that a state has ended, and its name that this was long ago."""
    if type(state) is not Thing or not state.has_ended:
        return False
    return is_long_gone(state.label or "") or state.label in _STATES["bygone_namesakes"]


def doubted_regions(regions: Sequence[str], slot: str, kind: Kind, classes: Sequence[str]) -> set[str]:
    """Those of undated regions that may be gone. A subject's only one must sound surely so."""
    doubted, are_neighbours = set(filter(sounds_former, regions)), slot == "borders"
    # What lies directly in a state has mostly left the province that is listed beside it.
    is_direct = slot == "located_in" and kind is Kind.PLACE and any(map(exists_today, regions))
    is_direct = is_direct and not any(_is_class("natural_class", label) for label in classes)
    if is_direct or (len(doubted) > 1 and not are_neighbours):  # a list of all ages
        return {region for region in regions if not exists_today(region)}
    is_lone = len(regions) == 1 and not are_neighbours
    return set() if doubted and is_lone and not re.search(_STATES["surely_former"], regions[0]) else doubted


def seems_gone(value: Value) -> bool:
    """Whether a value's classes are those of a past state or region."""
    if type(value) is not Thing or not value.classes or exists_today(value.label or ""):
        return False
    return any(_is_class("past_class", label) for label in value.classes)


@lru_cache(2**14)
def _is_class(sort: str, label: str) -> bool:
    return bool(re.search(_STATES[sort], label))


@lru_cache(2**12)
def is_bygone_standing(noun: str) -> bool:
    """
    >>> is_bygone_standing("state in the Confederation of the Rhine"), is_bygone_standing("city of Italy")
    (True, False)
    """
    return bool(re.search(_STATES["bygone_standing"], noun))


def may_be_gone(name: str, classes: Sequence[str]) -> bool:
    """Whether a subject is a state that may no longer exist."""
    if classes and all(_is_class("bygone_class", label) for label in classes):
        return True
    may_be_state = not classes or any(_is_class("state_class", label) for label in classes)
    return may_be_state and sounds_former(name)


@lru_cache(2**12)
def _state_of_class(label: str) -> str:
    found = _NAMED_PLACE.search(label)
    return (
        found[1] if found and re.search(_STATES["municipal_class"], label) and _is_sovereign(found[1]) else ""
    )


def doubted_countries(countries: Sequence[str], classes: Sequence[str]) -> set[str]:
    """Those of a subject's undated countries that it may no longer belong to."""
    todays = set(filter(exists_today, countries))
    if todays and any(_is_class("undivided_class", label) for label in classes):
        # A "comune of Italy" is in no other state, whichever the graph lists.
        if named := set(filter(None, map(_state_of_class, classes))):
            return {
                each
                for each in countries
                if each not in todays or not any(name in each or each in name for name in named)
            }
        if len(todays) > 1:
            return set(countries)
    return set(countries) - todays if todays or any(map(sounds_former, countries)) else set()
