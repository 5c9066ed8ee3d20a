"""Countries by their names, adjectives and codes."""

from dataclasses import replace
from functools import cache

from kgverb.facts import Thing
from kgverb.tables import read_rows, read_toml

_WITHIN = read_toml("dialects/values.toml")["countries_within"]


@cache
def _adjectives() -> dict[str, str]:
    return {place: adjective for place, adjective in read_rows("english/demonyms.tsv")}


@cache
def _by_adjective() -> dict[str, list[str]]:
    countries: dict[str, list[str]] = {}
    for place, adjective in _adjectives().items():
        if not is_country(adjective):  # "New Zealand" is its own adjective
            countries.setdefault(adjective, []).append(place)
    return countries


def is_country(name: str | None) -> bool:
    return name in _adjectives()


def lies_within(country: Thing, other: Thing) -> bool:
    """As England does in the United Kingdom, though both are countries."""
    is_known = country.label in _WITHIN and _WITHIN[country.label] == other.label
    return is_known or any(region.iri == other.iri for region in country.broader)


def from_nationality(thing: Thing, label: str) -> Thing:
    """Nobody is "a citizen of French"."""
    adjective = label.removesuffix(" people")
    for word in (adjective, adjective.removesuffix("s")):
        if countries := _by_adjective().get(word):
            return Thing(thing.iri or label, countries[0] if len(countries) == 1 else None, demonym=word)
    return thing if adjective == label else replace(thing, label=None)


def from_code(text: str) -> str:
    """The name for an ISO code; any other text stays as it is.

    >>> from_code("NO"), from_code("Norge")
    ('Norway', 'Norge')
    """
    if len(text) != 2 or not text.isupper():
        return text
    from babel import Locale

    return Locale("en").territories.get(text, text)
