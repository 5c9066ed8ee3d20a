"""From the object of a triple to facts: a literal, a named node, or a node that is only its parts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from kgverb.facts import Absent, Date, Detail, Fact, Predicate, Quantity, Text, Thing, Value
from kgverb.slots.open import open_slot, words_of
from kgverb.sources.iris import capitalise
from kgverb.sources.literals import parse_date, parse_number
from kgverb.sources.meant import lower_case, read_literal, read_thing
from kgverb.sources.protocols import bounded
from kgverb.sources.rdf.classes import most_specific
from kgverb.sources.rdf.lists import Reach
from kgverb.sources.rdf.neighbours import Amount, Neighbour, examine
from kgverb.sources.rdf.roles import Parts, Roles, choose, values_of
from kgverb.sources.senses import Sense
from kgverb.sources.terms import Edges, Literal, Term, Triples, is_blank
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")["structures"]
_PLACE_LABEL = re.compile(_TABLE["place_labels"])
_ROLE_CLASS = re.compile(_TABLE["role_classes"])
_PERIOD_CLASS = re.compile(_TABLE["period_classes"])
_CONTACT = re.compile(r"(?:mailto|tel):([^?%]+)")
_PROPER_SORTS = ("person", "place", "name")
_NOUN_SLOTS = ("open_noun", "open_plural")
_DATE_ROLES = {"start", "end"}
_UNSAID_ROLES = {"type", "comment", "period"}
_UNNAMED = Thing("", None)


class Objects:
    """Reads the objects of one fetch. ``inner_sense`` gives None for a predicate that is not to be said."""

    def __init__(
        self,
        triples: Triples,
        neighbours: Mapping[str, Neighbour],
        roles: Roles,
        inner_sense: Callable[[str], Sense | None],
    ) -> None:
        self._triples, self._neighbours, self._roles = triples, neighbours, roles
        self._inner_sense = inner_sense
        self._known: dict[tuple[Sense, Reach], list[Fact]] = {}

    def facts(self, sense: Sense, reach: Reach) -> list[Fact]:
        term = reach.term
        if isinstance(term, Literal):
            values = (read_literal(item, sense) for item in _items(term, sense))
            return [Fact(sense.predicate, value) for value in values if value is not None]
        if not is_blank(term):
            contact = _CONTACT.fullmatch(term)
            value = Text(contact[1]) if contact else _value(self._neighbours[term], sense)
            return [Fact(sense.predicate, value or Thing(term, None))]
        # Blank nodes may be shared, so that there are far more ways to them than triples.
        if (sense, reach) not in self._known:
            facts = self._blank_facts(sense, term, reach) or [Fact(sense.predicate, _UNNAMED)]
            self._known[sense, reach] = list(dict.fromkeys(facts))
        return self._known[sense, reach]

    def _blank_facts(self, sense: Sense, term: str, reach: Reach) -> list[Fact]:
        edges = reach.edges(self._triples)
        parts = self._with_period(self._roles.parts(edges), reach.depth - 1)
        node = examine(term, parts, None, lambda iri: self._neighbours[iri].thing)

        def inner(predicate: str, as_sense: Sense) -> Iterator[Fact]:
            for value in bounded(edges[predicate]):
                if value != term:
                    yield from self.facts(as_sense, Reach(value, reach.depth - 1))

        if filler := self._filler(sense, node, edges, parts):
            post = choose(parts, "post")
            details = (Detail("as", Thing("", lower_case(post)), is_needed=False),) if post else ()
            return [_dated(replace(fact, details=details), parts) for fact in inner(filler, sense)]
        if pair := _named_value(node, parts, sense):
            return [pair]
        if value := _value(node, sense):
            fact = Fact(sense.predicate, value)
            return [fact if node.thing.label else _dated(fact, parts, has_moment=True)]
        if _is_of_place(sense) and (links := [p for p in edges if "address_link" in self._roles.of(p)]):
            return list(inner(min(links), sense))
        if sense.is_mapped:
            return []  # its slot would claim of the parts what holds of the whole
        if "amount" in parts and (node.is_amount or "currency" in parts):
            return []  # its number means nothing apart from its other parts
        classes = most_specific([self._neighbours[iri].thing for iri in node.classes])
        # Not "its review is a review".
        stem = words_of(sense.predicate.label or "").removesuffix("s")
        nouns = [noun.label for noun in classes[:1] if not stem.endswith((noun.label or "").lower())]

        def nested(predicates: Iterable[str]) -> Iterator[Fact]:
            for predicate in predicates:
                part = self._inner_sense(predicate)
                if part and (label := _nested_label(sense.predicate.label, part.predicate.label)):
                    yield from inner(
                        predicate, part._replace(predicate=Predicate(sense.predicate.iri, label))
                    )

        dates = [p for p in edges if self._roles.of(p).keys() & _DATE_ROLES]
        others = [p for p in edges if p not in dates and not self._roles.of(p).keys() & _UNSAID_ROLES]
        if dates and not others and all(map(_PERIOD_CLASS.fullmatch, node.classes)):
            return list(nested(dates))
        facts = [*(Fact(sense.predicate, Thing("", noun)) for noun in nouns), *nested(others)]
        return [_dated(fact, parts) for fact in facts]

    def _filler(self, sense: Sense, node: Neighbour, edges: Edges, parts: Parts) -> str | None:
        """The predicate with the real value, in a node that only qualifies it as schema.org's Role does."""
        is_role = any(map(_ROLE_CLASS.fullmatch, node.classes))
        if not is_role and (node.thing.label or not parts.keys() & _DATE_ROLES):
            return None
        if sense.predicate.iri in edges:
            return sense.predicate.iri
        fillers = [predicate for predicate in edges if "filler" in self._roles.of(predicate)]
        is_plain = is_role or not node.classes
        return fillers[0] if len(fillers) == 1 and sense.sort != "person" and is_plain else None

    def _with_period(self, parts: Parts, depth: int) -> Parts:
        """With the start and end that OWL-Time keeps further in: in an interval, and there in instants."""

        def inside(term: Term, depth: int) -> Parts:
            return self._roles.parts(Reach(term, max(depth, 0)).edges(self._triples))

        periods = values_of(parts, "period")
        holder, depth = (inside(periods[0], depth), depth - 1) if len(periods) == 1 else (parts, depth)
        return parts | {
            role: [values_of(inside(term, depth), "instant") or [term] for term in values_of(holder, role)]
            for role in _DATE_ROLES & holder.keys()
        }


def _items(literal: Literal, sense: Sense) -> list[Literal]:
    """Keywords come as one string."""
    if sense.slot != "keyword":
        return [literal]
    return [literal._replace(text=text) for text in literal.text.split(",")]


def _named_value(node: Neighbour, parts: Parts, sense: Sense) -> Fact | None:
    """schema.org's PropertyValue, whose name is the real predicate."""
    if not node.thing.label or not any(iri.endswith("PropertyValue") for iri in node.classes):
        return None
    named = Sense(Predicate(sense.predicate.iri, lower_case(node.thing.label)))
    value = node.amount and _measured(node.amount, named)
    return Fact(named.predicate, value or _UNNAMED) if "amount" in parts else None


def _value(node: Neighbour, sense: Sense) -> Value | None:
    if node.thing.label:
        return read_thing(node.thing if node.is_labelled else _cased(node, sense), sense)
    if node.amount:
        return _measured(node.amount, sense)
    if node.address and (node.is_address or _is_of_place(sense)):
        return replace(node.thing, label=node.address, broader=())
    return None


def _cased(node: Neighbour, sense: Sense) -> Thing:
    """An IRI in lower case may spell a name, as ex:alice does, or a word, as ex:red does."""
    spelt = node.thing.label or ""
    name = capitalise(spelt)
    if name != spelt and (node.classes or sense.sort in _PROPER_SORTS or lower_case(name) == name):
        return replace(node.thing, label=name)
    return node.thing


def _measured(amount: Amount, sense: Sense) -> Value | None:
    if amount.unit or not amount.is_unit_known:
        return parse_number(amount.literal.text, amount.unit, amount.is_unit_known)
    return read_literal(amount.literal, sense)


def _is_of_place(sense: Sense) -> bool:
    return sense.sort == "place" or bool(_PLACE_LABEL.fullmatch(words_of(sense.predicate.label or "")))


@lru_cache(2**12)
def _nested_label(outer: str | None, inner: str | None) -> str | None:
    """ "engine power" for the power of an engine. Only nouns join so."""
    if not outer or not inner:
        return None
    (outer_slot, first), (inner_slot, second) = open_slot(outer), open_slot(inner)
    if outer_slot not in _NOUN_SLOTS or inner_slot not in _NOUN_SLOTS:
        return None
    return second if second.startswith(f"{first} ") else f"{first} {second}"


def _dated(fact: Fact, parts: Parts, has_moment: bool = False) -> Fact:
    def date(role: str) -> Date | None:
        terms = values_of(parts, role)
        return parse_date(terms[0].text) if len(terms) == 1 and isinstance(terms[0], Literal) else None

    if not parts.keys() & {"when", *_DATE_ROLES}:
        return fact
    end = date("end") or (Absent.UNKNOWN if "end" in parts else None)
    when = date("when") if has_moment and isinstance(fact.value, Quantity) else None
    return replace(fact, start=date("start") or fact.start, end=end or fact.end, when=when or fact.when)
