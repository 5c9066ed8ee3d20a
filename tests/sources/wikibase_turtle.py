"""Writes small graphs in Wikibase's RDF form."""

from itertools import count
from typing import NamedTuple

WD = "http://www.wikidata.org/entity/"
GREGORIAN, JULIAN, NO_UNIT = (f"<{WD}{id}>" for id in ("Q1985727", "Q1985786", "Q199"))
UNKNOWN = "<http://www.wikidata.org/.well-known/genid/0a1b2c3d>"
NO_VALUE = None

_PATHS = {
    "wd": "entity/",
    "wds": "entity/statement/",
    "wdv": "value/",
    "wdt": "prop/direct/",
    "p": "prop/",
    "ps": "prop/statement/",
    "psv": "prop/statement/value/",
    "pq": "prop/qualifier/",
    "pqv": "prop/qualifier/value/",
    "wdno": "prop/novalue/",
}
_numbers = count()


class Rich(NamedTuple):
    """A value that has a node of its own."""

    plain: str
    node: str


def time(day, precision=11, calendar=GREGORIAN):
    plain = f'"{day}T00:00:00Z"^^xsd:dateTime'
    return Rich(
        plain,
        f"wikibase:timeValue {plain} ; wikibase:timePrecision {precision} ;"
        f" wikibase:timeCalendarModel {calendar}",
    )


def year(number):
    return time(f"{number}-01-01", 9)


def amount(number, unit=NO_UNIT):
    plain = f'"{number}"^^xsd:decimal'
    return Rich(plain, f"wikibase:quantityAmount {plain} ; wikibase:quantityUnit {unit}")


def labels(**names):
    return "".join(f'wd:{id} rdfs:label "{name}"@en .\n' for id, name in names.items())


def definition(id, label, datatype="WikibaseItem"):
    return (
        f'wd:{id} rdfs:label "{label}"@en ; wikibase:propertyType wikibase:{datatype} ;'
        f" wikibase:directClaim wdt:{id} ; wikibase:claim p:{id} ; wikibase:statementProperty ps:{id} ;"
        f" wikibase:statementValue psv:{id} ; wikibase:qualifier pq:{id} ;"
        f" wikibase:qualifierValue pqv:{id} .\n"
    )


def statement(subject, property, value, rank="Normal", **qualifiers):
    node = f"wds:{subject}-{next(_numbers)}"
    lines = [f"wd:{subject} p:{property} {node}", f"{node} wikibase:rank wikibase:{rank}Rank"]
    if rank != "Deprecated" and value is not NO_VALUE:
        lines.append(f"wd:{subject} wdt:{property} {getattr(value, 'plain', value)}")
    for prefix, name, snak in [("ps", property, value), *(("pq", *pair) for pair in qualifiers.items())]:
        if snak is NO_VALUE:
            lines.append(f"{node} a wdno:{name}")
            continue
        lines.append(f"{node} {prefix}:{name} {getattr(snak, 'plain', snak)}")
        if isinstance(snak, Rich):
            inner = f"wdv:v{next(_numbers)}"
            lines += [f"{node} {prefix}v:{name} {inner}", f"{inner} {snak.node}"]
    return "".join(f"{line} .\n" for line in lines)


def write_graph(path, *parts, root="http://www.wikidata.org/"):
    prefixes = {
        **{prefix: root + tail for prefix, tail in _PATHS.items()},
        "wikibase": "http://wikiba.se/ontology#",
        "owl": "http://www.w3.org/2002/07/owl#",
        "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
        "skos": "http://www.w3.org/2004/02/skos/core#",
        "xsd": "http://www.w3.org/2001/XMLSchema#",
    }
    head = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
    path.write_text(head + "".join(parts), encoding="utf-8")
    return path
