"""Freebase's compound nodes, each read as one fact with its qualifiers. Two nodes are never joined."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Absent, Date, Detail, Fact, Quantity, Thing, Value
from kgverb.sources.ids import FREEBASE
from kgverb.sources.literals import parse_date, parse_number
from kgverb.sources.meant import read_thing
from kgverb.sources.senses import Sense
from kgverb.sources.terms import Edges, Literal, Term, term_text
from kgverb.tables import read_rows, read_toml

_TABLE = read_toml("dialects/freebase.toml")
_DATE_ROLES = {part: role for role, parts in _TABLE["dates"].items() for part in parts.split()}
_UNIONS = _TABLE["unions"]
_WORK_AWARDS = {FREEBASE + name for name in _TABLE["personal_awards"]["properties"].split()}
_PERSONAL_AWARD = re.compile(_TABLE["personal_awards"]["pattern"])
_CURRENCY = "currency"
_ABSENT = {"has_value": Absent.UNKNOWN, "has_no_value": Absent.NONE}


class Reading(NamedTuple):
    """A row of freebase-compounds.tsv. A part is the end of a property of the node."""

    value: str
    details: tuple[tuple[str, str], ...]  # preposition and part
    extras: tuple[str, ...]


class Part(NamedTuple):
    predicate: str
    terms: list[Term]


Node = Mapping[str, Part]


def _read_table() -> dict[str, list[Reading]]:
    readings: dict[str, list[Reading]] = {}
    for name, value, *others in read_rows("dialects/freebase-compounds.tsv"):
        details = tuple((other.split(":")[0], other.split(":")[1]) for other in others if ":" in other)
        extras = tuple(other[1:] for other in others if other.startswith("+"))
        readings.setdefault(FREEBASE + name, []).append(Reading(value, details, extras))
    return readings


READINGS = _read_table()
_PARTS_READ = {
    predicate: {*_DATE_ROLES, *_ABSENT, _CURRENCY, _UNIONS["type"]}.union(
        *({value, *extras, *(part for _, part in details)} for value, details, extras in readings)
    )
    for predicate, readings in READINGS.items()
}


@lru_cache(2**12)
def _end_of(predicate: str) -> str:
    return predicate.rpartition(".")[2]


def parts_of(predicate: str, edges: Edges, subject: str) -> Node:
    """What is read of a node that ``predicate`` leads to, without its links back to the subject."""
    wanted = _PARTS_READ[predicate]
    return {
        part: Part(inner, terms)
        for inner, values in edges.items()
        if (part := _end_of(inner)) in wanted
        and (terms := sorted((term for term in values if term != subject), key=term_text))
    }


class Compounds:
    """``sense_of`` gives None for a property that is not to be said."""

    def __init__(self, things: Mapping[str, Thing], sense_of: Callable[[str], Sense | None]) -> None:
        self._things = things
        self._sense_of = sense_of

    def read(self, sense: Sense, nodes: Collection[Node]) -> list[Fact]:
        """The facts of one property's nodes."""
        predicate = sense.predicate.iri
        facts: list[Fact] = []
        for reading in READINGS[predicate]:
            for node in nodes:
                if reading.value in node:
                    facts += self._main_facts(self._union(sense, node, nodes), reading, node)
            if facts:
                break
        for node in nodes:
            facts += self._extra_facts(READINGS[predicate][0], node)
        return [_vetted_award(fact) for fact in facts] if predicate in _WORK_AWARDS else facts

    def _main_facts(self, sense: Sense, reading: Reading, node: Node) -> Iterator[Fact]:
        start, end, when = _dates(node) if len(node) > 1 else (None, None, None)
        details = tuple(
            Detail(preposition, values[0], is_needed=preposition == "of")
            for preposition, part in reading.details
            if part in node and len(values := self._inner_values(node[part])) == 1
        )
        for term in node[reading.value].terms:
            if (value := self._value(term, sense, node)) is not None:
                yield Fact(sense.predicate, value, start=start, end=end, when=when, details=details)

    def _extra_facts(self, reading: Reading, node: Node) -> Iterator[Fact]:
        for part in reading.extras:
            if part not in node or not (sense := self._sense_of(node[part].predicate)):
                continue
            values = self._inner_values(node[part])
            is_detail = any(part == detail for _, detail in reading.details)
            if not (is_detail and reading.value in node and len(values) == 1):
                yield from (Fact(sense.predicate, value) for value in values)

    def _inner_values(self, part: Part) -> list[Thing]:
        sense = self._sense_of(part.predicate)
        things = (self._things[term] for term in part.terms if isinstance(term, str))
        return [read_thing(thing, sense) for thing in things] if sense else []

    def _value(self, term: Term, sense: Sense, node: Node) -> Value | None:
        if isinstance(term, str):
            return read_thing(self._things[term], sense)
        return self._quantity(term, sense, node)

    def _quantity(self, literal: Literal, sense: Sense, node: Node) -> Quantity | None:
        currencies = self._labels(node, _CURRENCY)
        unit = currencies[0] if len(currencies) == 1 else sense.unit
        if unit:
            unit = _TABLE["currencies"].get(unit, unit)
        return parse_number(literal.text, unit, is_unit_known=bool(unit) or sense.sort == "number")

    def _labels(self, node: Node, part: str) -> list[str | None]:
        terms = node[part].terms if part in node else ()
        return [self._things[term].label for term in terms if isinstance(term, str)]

    def _union(self, sense: Sense, node: Node, nodes: Collection[Node]) -> Sense:
        """A partner is no spouse. A union of no type may be the one whose type a nameless node states."""
        if sense.predicate.iri != FREEBASE + _UNIONS["property"]:
            return sense
        types = self._labels(node, _UNIONS["type"]) or [
            label for other in nodes if len(other) == 1 for label in self._labels(other, _UNIONS["type"])
        ]
        is_marriage = all(label == _UNIONS["marriage"] for label in types)
        return sense if is_marriage else self._sense_of(FREEBASE + _UNIONS["otherwise"]) or sense


def _dates(node: Node) -> tuple[Date | None, Date | Absent | None, Date | None]:
    dates: dict[str, Date | None] = {}
    end: Absent | None = None
    for name, (_, terms) in node.items():
        if name in _DATE_ROLES and isinstance(terms[0], Literal):
            dates[_DATE_ROLES[name]] = parse_date(terms[0].text, terms[0].datatype, has_year_zero=True)
        elif name in _ABSENT and any(_DATE_ROLES.get(_end_of(term_text(term))) == "end" for term in terms):
            end = _ABSENT[name]
    if "end" in dates:
        end = Absent.UNKNOWN  # even if its date cannot be read
    return dates.get("start"), dates.get("end") or end, dates.get("when")


def _vetted_award(fact: Fact) -> Fact:
    """A film does not win "Best Actor"."""
    label = fact.value.label if isinstance(fact.value, Thing) else None
    return replace(fact, blocked="awarded to a person") if _PERSONAL_AWARD.search(label or "") else fact
