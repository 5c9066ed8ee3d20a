"""What is known of a node of plain RDF: its name, or the amount or address that it stands for."""

import re
from collections.abc import Callable
from typing import NamedTuple

from kgverb.facts import Thing
from kgverb.sources.countries import from_code
from kgverb.sources.iris import local_name
from kgverb.sources.meant import unit_named
from kgverb.sources.rdf.classes import is_person
from kgverb.sources.rdf.roles import Parts, choose, full_name, values_of
from kgverb.sources.terms import Literal, Term, is_blank, is_iri, term_text
from kgverb.sources.texts import clean_text
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")["structures"]
_AMOUNT_CLASS = re.compile(_TABLE["amount_classes"])
_ADDRESS_CLASS = re.compile(_TABLE["address_classes"])
_UNIT_WORDS = re.compile(r"[a-z]{3,}( [a-z]+)*")


class Amount(NamedTuple):
    literal: Literal
    unit: str | None
    is_unit_known: bool


class Neighbour(NamedTuple):
    thing: Thing
    is_labelled: bool = False  # its name is the graph's, not read from its IRI
    classes: tuple[str, ...] = ()
    amount: Amount | None = None
    address: str | None = None

    @property
    def is_address(self) -> bool:
        return any(map(_ADDRESS_CLASS.fullmatch, self.classes))

    @property
    def is_amount(self) -> bool:
        return any(map(_AMOUNT_CLASS.fullmatch, self.classes))


def examine(node: str, parts: Parts, spelt: str | None, nearby: Callable[[str], Thing]) -> Neighbour:
    """``spelt`` is the name that the node's IRI spells, and ``nearby`` names the IRIs among its values."""
    iri = "" if is_blank(node) else node
    if not parts:
        return Neighbour(Thing(iri, spelt))

    def words(term: Term) -> str | None:
        if isinstance(term, Literal):
            return clean_text(term.text)
        return nearby(term).label if is_iri(term) else None

    classes = tuple(sorted(filter(is_iri, values_of(parts, "type"))))
    label = _label(parts, spelt, classes)
    genders = set(map(words, values_of(parts, "gender")))
    broader = sorted(filter(is_iri, {*values_of(parts, "region"), *values_of(parts, "superclass")} - {node}))
    thing = Thing(
        iri,
        label or spelt,
        gender=((genders.pop() or "").lower() or None) if len(genders) == 1 else None,
        has_ended="death" in parts,
        broader=tuple(map(nearby, broader)),
    )
    address = None if thing.label else _address(parts, words)
    return Neighbour(thing, label is not None, classes, _amount(parts, classes, words), address)


def _label(parts: Parts, spelt: str | None, classes: tuple[str, ...]) -> str | None:
    if name := choose(parts, "name") or full_name(parts) or choose(parts, "name", is_proper_name=True):
        return name
    # A person's title is a job or an honorific.
    is_personal = "given" in parts or "family" in parts or any(map(is_person, classes))
    if not is_personal:
        return choose(parts, "title", is_proper_name=True)
    return None if spelt else choose(parts, "given") or choose(parts, "family")


def _amount(parts: Parts, classes: tuple[str, ...], words: Callable[[Term], str | None]) -> Amount | None:
    values = values_of(parts, "amount")
    # A car that has a value is not its value.
    if (
        len(values) != 1
        or not isinstance(values[0], Literal)
        or not all(map(_AMOUNT_CLASS.fullmatch, classes))
    ):
        return None
    units = sorted(values_of(parts, "unit"), key=term_text)
    if "currency" in parts and len(set(units)) > len(set(values_of(parts, "currency"))):
        return Amount(values[0], None, is_unit_known=False)  # a rate, such as dollars an hour
    spellings = [local_name(unit) for unit in units if is_iri(unit)] + [words(unit) or "" for unit in units]
    unit = next(filter(None, map(unit_named, spellings)), None)
    if not unit and units:
        unit = next((text for text in spellings[-len(units) :] if _UNIT_WORDS.fullmatch(text)), None)
    return Amount(values[0], unit, is_unit_known=bool(unit) or not units)


def _address(parts: Parts, words: Callable[[Term], str | None]) -> str | None:
    lines, countries = parts.get("address", []), parts.get("country", [])
    if any(len(terms) > 1 for terms in lines + countries):
        return None
    texts = [words(line) for (line,) in lines] + [from_code(words(country) or "") for (country,) in countries]
    return ", ".join(dict.fromkeys(filter(None, texts))) or None
