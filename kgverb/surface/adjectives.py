"""Adjectives of nationality. They come from the graph or from a table, and are never made up."""

import re
from functools import cache, lru_cache

from kgverb.facts import Thing
from kgverb.tables import read_rows, read_toml

_TABLE = read_toml("english/adjectives.toml")
_SHAPE = re.compile(_TABLE["shape"])


@cache
def _listed() -> dict[str, str]:
    adjectives = {row[0]: row[1] for row in read_rows("english/demonyms.tsv")}
    adjectives.update((state, word) for word, states in _TABLE["states"].items() for state in states)
    return {place.lower().removeprefix("the "): word for place, word in adjectives.items()}


def adjective(thing: Thing) -> str | None:
    """The adjective of a country, if it has one.

    >>> adjective(Thing("", "Netherlands", demonym="Dutchman")), adjective(Thing("", "Duchy of Varnia"))
    ('Dutch', None)
    """
    label = thing.label or ""
    if label in _TABLE["namesakes"] and _lies_in(thing, _TABLE["namesakes"][label]):
        return None
    return _adjective(label, thing.demonym)


@lru_cache(2**14)
def _adjective(label: str, demonym: str | None) -> str | None:
    if label in _TABLE["fixed"]:
        return _TABLE["fixed"][label] or None
    if demonym and _SHAPE.fullmatch(demonym):
        return demonym
    return _listed().get(label.lower().removeprefix("the "))


def adjective_of_people(name: str) -> str | None:
    """
    >>> [adjective_of_people(name) for name in ("Greeks", "Jewish people", "Poles")]
    ['Greek', 'Jewish', None]
    """
    word = name.removesuffix(" people").removesuffix("s")
    return word if word != name and _SHAPE.fullmatch(word) else None


@cache
def nationalities() -> frozenset[str]:
    return frozenset(_listed().values())


@lru_cache(2**14)
def is_country(name: str | None) -> bool:
    return adjective(Thing("", name)) is not None


def _lies_in(thing: Thing, regions: list[str]) -> bool:
    return any(region.label in regions or _lies_in(region, regions) for region in thing.broader)
