"""DBpedia's predicates, in whatever graph they are used, give one place as several, one inside another."""

import re
from dataclasses import replace

from kgverb.facts import Fact, Rank, Thing
from kgverb.sources.ids import DBO, DBP, DBPEDIA
from kgverb.sources.senses import Senses
from kgverb.surface.adjectives import is_country
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/dbpedia.toml")
_ONE_SPOT, _WHEREABOUTS = (
    {namespace + name for namespace in (DBO, DBP) for name in _TABLE["places"][group].split()}
    for group in ("one_spot", "whereabouts")
)
_REGION = re.compile(_TABLE["places"]["region"])


def sort_places(facts: list[Fact], senses: Senses) -> list[Fact]:
    """One predicate's facts, with what tells their narrow places from their wide ones."""
    predicate = facts[0].predicate.iri
    if predicate not in _ONE_SPOT and predicate not in _WHEREABOUTS:
        return facts
    places = [fact.value for fact in facts if isinstance(fact.value, Thing) and fact.value.label]
    if predicate in _ONE_SPOT:
        narrowest = _narrowest(places)
        return [replace(fact, rank=Rank.PREFERRED) if fact.value is narrowest else fact for fact in facts]
    by_name = {place.label: place for place in places}
    return [_placed(fact, by_name, senses) for fact in facts]


def _narrowest(places: list[Thing]) -> Thing | None:
    """All such places are true, so a wrong guess costs only detail."""
    around = {region.iri for place in places for region in place.broader}
    named_around = {region for place in places for region in _regions_named(place)}

    def width(place: Thing) -> tuple[object, ...]:
        name, comma, _ = (place.label or "").partition(", ")
        is_around = place.iri in around or place.label in named_around
        return is_around, is_country(place.label), bool(_REGION.fullmatch(name)), not comma, name, place.iri

    return min(places, key=width, default=None)


def _regions_named(place: Thing) -> list[str]:
    """Ohio, of "Oberlin, Ohio"."""
    return (place.label or "").split(", ")[1:]


def _placed(fact: Fact, by_name: dict[str | None, Thing], senses: Senses) -> Fact:
    place = fact.value
    if not isinstance(place, Thing):
        return fact
    # Only Wikipedia's titles tell one Georgia from the other.
    if place.iri.startswith(DBPEDIA) and is_country(place.label):
        return replace(fact, predicate=senses.meaning(fact.predicate, "country"))
    if _REGION.fullmatch(place.label or "") and senses.of(fact.predicate).slot == "country":
        return replace(fact, predicate=senses.meaning(fact.predicate, "located_in"))
    around = [by_name[name] for name in _regions_named(place) if name in by_name]
    return replace(fact, value=replace(place, broader=(*place.broader, *around)))
