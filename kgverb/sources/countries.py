"""Countries by their names, adjectives and codes."""

from dataclasses import replace
from functools import cache

from kgverb.facts import Fact, Thing
from kgverb.sources.senses import Senses
from kgverb.surface.adjectives import is_country
from kgverb.tables import read_rows, read_toml

_WITHIN = read_toml("dialects/values.toml")["countries_within"]
_SLOT_OF_INNER = {"country": "located_in", "citizenship": "origin"}


@cache
def _by_adjective() -> dict[str, list[str]]:
    countries: dict[str, list[str]] = {}
    for place, word in read_rows("english/demonyms.tsv"):
        if not is_country(word):  # "New Zealand" is its own adjective
            countries.setdefault(word, []).append(place)
    return countries


def with_inner_countries_as_regions(facts: list[Fact], senses: Senses) -> list[Fact]:
    """Nothing is "in England and the United Kingdom", and nobody "English and British"."""
    countries = [
        (number, slot, fact.value)
        for number, fact in enumerate(facts)
        if (slot := senses.of(fact.predicate).slot) in _SLOT_OF_INNER
        and type(fact.value) is Thing
        and not fact.is_incoming
    ]
    names = {(slot, country.label) for _, slot, country in countries if country.label}
    revised = facts.copy()
    for number, slot, country in countries:
        outer = {_WITHIN.get(country.label), *(region.label for region in country.broader)} - {country.label}
        if any((slot, name) in names for name in outer):
            fact = facts[number]
            revised[number] = replace(fact, predicate=senses.meaning(fact.predicate, _SLOT_OF_INNER[slot]))
    return revised


def from_nationality(thing: Thing, label: str) -> Thing:
    """Nobody is "a citizen of French"."""
    people = label.removesuffix(" people")
    for word in (people, people.removesuffix("s")):
        if countries := _by_adjective().get(word):
            return Thing(thing.iri or label, countries[0] if len(countries) == 1 else None, demonym=word)
    return thing if people == label else replace(thing, label=None)


def from_code(text: str) -> str:
    """The name for an ISO code; any other text stays as it is.

    >>> from_code("NO"), from_code("Norge")
    ('Norway', 'Norge')
    """
    if len(text) != 2 or not text.isupper():
        return text
    from babel import Locale

    return Locale("en").territories.get(text, text)
