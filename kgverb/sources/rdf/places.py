"""DBpedia's predicates give a birthplace as several places, one inside another, in whatever graph they are used."""

import re
from dataclasses import replace

from kgverb.facts import Fact, Rank, Thing
from kgverb.surface.adjectives import adjective
from kgverb.tables import read_toml

ONTOLOGY = "http://dbpedia.org/ontology/"
INFOBOX = "http://dbpedia.org/property/"

_TABLE = read_toml("dialects/dbpedia.toml")
_NESTED = {namespace + name for namespace in (ONTOLOGY, INFOBOX) for name in _TABLE["nested_places"].split()}
_REGION = re.compile(_TABLE["region"])


def prefer_narrowest(facts: list[Fact]) -> list[Fact]:
    """One predicate's facts. All such places are true, so a wrong guess at the narrowest costs only detail."""
    if facts[0].predicate.iri not in _NESTED:
        return facts
    places = [fact.value for fact in facts if isinstance(fact.value, Thing) and fact.value.label]
    around = {region.iri for place in places for region in place.broader}

    def width(place: Thing) -> tuple[object, ...]:
        name, comma, _ = (place.label or "").partition(", ")
        is_around = place.iri in around or any((other.label or "").endswith(f", {name}") for other in places)
        is_country = adjective(Thing("", name)) is not None
        return is_around, is_country and not comma, bool(_REGION.fullmatch(name)), not comma, name, place.iri

    narrowest = min(places, key=width, default=None)
    return [replace(fact, rank=Rank.PREFERRED) if fact.value is narrowest else fact for fact in facts]
