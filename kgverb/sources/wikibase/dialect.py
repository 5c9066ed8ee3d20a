"""Turns one Wikibase's statements into entities."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kgverb.facts import Entity, Fact, Predicate, Value
from kgverb.settings import Settings
from kgverb.sources.incoming import read_incoming
from kgverb.sources.ordering import order_facts
from kgverb.sources.protocols import Redirect, Source
from kgverb.sources.terms import LABEL, SAME_AS, Edges, Literal, Term, Triples
from kgverb.sources.texts import choose_label
from kgverb.sources.wikibase.qualifiers import Qualifier, keys_of, qualify
from kgverb.sources.wikibase.statements import Claims, Measure, Snak, StatementReader
from kgverb.sources.wikibase.things import Mention, Things, redirect_of
from kgverb.sources.wikibase.vocabulary import STUB, TABLE, Vocabulary

_SAID_TYPES = frozenset(TABLE["said_types"])
_NAMING_KEYS = keys_of(TABLE["names"])
_IDENTIFIER_LABEL = re.compile(r"\bID\b|\bidentifier$")  # for a graph that gives no datatypes


class Property(NamedTuple):
    predicate: Predicate
    key: str  # how the tables know it
    is_said: bool
    has_names: bool  # its values are proper names


class Wikibase:
    def __init__(self, source: Source, settings: Settings, vocabulary: Vocabulary) -> None:
        self._source, self._vocabulary, self._wants_incoming = source, vocabulary, settings.incoming
        self._statements = StatementReader(vocabulary)
        self._things = Things(vocabulary, self._fetch)

    def subjects(self, iris: Sequence[str]) -> Iterable[str]:
        return (iri for iri in iris if iri.startswith(self._vocabulary.base + "Q"))

    def read(self, iris: Sequence[str]) -> Mapping[str, Entity | Redirect]:
        base, direct = self._vocabulary.base, self._vocabulary.prefixes["directClaim"]
        pointing = read_incoming(self._source, iris, direct) if self._wants_incoming else {}
        others = {other for pointers in pointing.values() for other, _ in pointers.pairs}
        triples = self._fetch(
            "wikibase/statements" if self._vocabulary.has_statements else "wikibase/truthy",
            [*iris, *others],
            direct=[Literal(direct + "P")],
            claim=[Literal(self._vocabulary.prefixes["claim"] + "P")],
        )
        claims = {iri: self._statements.read(triples.about(iri), triples) for iri in {*iris, *others}}
        incoming = {
            iri: [(other, _pointing_at(iri, claims[other])) for other in {s for s, _ in pointers.pairs}]
            for iri, pointers in pointing.items()
        }
        wanted = [*map(claims.__getitem__, iris), *(some for pairs in incoming.values() for _, some in pairs)]
        builder = _FactBuilder(self._vocabulary, self._things.get(_mentioned(wanted, base) | others))

        found: dict[str, Entity | Redirect] = {}
        for iri in iris:
            edges = triples.about(iri)
            if SAME_AS in edges and (target := redirect_of(edges, base)):
                found[iri] = Redirect(target)
                continue
            facts = builder.facts(iri, claims[iri])
            truncated = {direct + name for name in claims[iri].truncated if builder.property(name).is_said}
            for other, some in incoming.get(iri, ()):
                facts += builder.incoming_facts(other, some)
            if iri in pointing:
                truncated |= pointing[iri].truncated
            if facts or LABEL in edges:
                label = self._label(edges, claims[iri])
                found[iri] = Entity(iri, label, order_facts(facts), truncated=frozenset(truncated))
        return found

    def _label(self, edges: Edges, claims: Claims) -> str | None:
        superclass = self._vocabulary.roles.get("superclass")
        return choose_label(
            edges.get(LABEL, ()), superclass not in claims.truthy and superclass not in claims.full
        )

    def _fetch(self, query: str, nodes: Sequence[str], **lists: Iterable[Term]) -> Triples:
        """Wikidata is split in two. An item of the other half leaves a stub only if it is mentioned."""
        triples = self._source.fetch(query, nodes, **lists)
        if (other_half := self._source.other_half) is None:
            return triples
        elsewhere = {node for node in nodes if STUB in triples.about(node) or not triples.about(node)}
        return _Joined(triples, other_half.fetch(query, elsewhere, **lists)) if elsewhere else triples


class _Joined(NamedTuple):
    first: Triples
    second: Triples

    def about(self, node: Term) -> Edges:
        first, second = self.first.about(node), self.second.about(node)
        return {p: {*first.get(p, ()), *second.get(p, ())} for p in (*first, *second)}


def _pointing_at(iri: str, claims: Claims) -> Claims:
    truthy: dict[str, list[Snak]] = {name: [iri] for name, snaks in claims.truthy.items() if iri in snaks}
    full = {name: [s for s in statements if s.value == iri] for name, statements in claims.full.items()}
    return Claims(truthy, {name: statements for name, statements in full.items() if statements}, [])


def _mentioned(all_claims: Iterable[Claims], base: str) -> set[str]:
    """The IRIs of the properties, items and units."""
    names: set[str] = set()
    snaks: list[Snak | None] = []
    for claims in all_claims:
        names.update(claims.truthy, claims.full)
        for some in claims.truthy.values():
            snaks += some
        for statements in claims.full.values():
            for statement in statements:
                snaks.append(statement.value)
                for name, snak in statement.qualifiers:
                    names.add(name)
                    snaks.append(snak)
    items = {snak for snak in snaks if type(snak) is str}
    return items | {snak.unit for snak in snaks if type(snak) is Measure} | {base + name for name in names}


class _FactBuilder:
    """Makes the facts of one batch, once all that they mention is known."""

    def __init__(self, vocabulary: Vocabulary, mentions: Mapping[str, Mention]) -> None:
        self._vocabulary, self._mentions = vocabulary, mentions
        self._properties: dict[str, Property] = {}

    def property(self, name: str) -> Property:
        if name not in self._properties:
            thing, _, datatype = self._mentions[self._vocabulary.base + name]
            key = name if self._vocabulary.is_wikidata else (thing.label or "").lower()
            is_said = datatype in _SAID_TYPES if datatype else not _IDENTIFIER_LABEL.search(thing.label or "")
            predicate = Predicate(self._vocabulary.prefixes["directClaim"] + name, thing.label)
            self._properties[name] = Property(predicate, key, is_said, key in _NAMING_KEYS)
        return self._properties[name]

    def facts(self, subject: str, claims: Claims) -> list[Fact]:
        facts: list[Fact] = []
        for name, snaks in claims.truthy.items():
            predicate, _, is_said, has_names = self.property(name)
            for snak in snaks if is_said else ():
                facts.append(Fact(predicate, self._value(snak, has_names)))
        for name, statements in claims.full.items():
            predicate, key, is_said, has_names = self.property(name)
            for snak, rank, qualifiers in statements if is_said else ():
                blocked = self._flaw(snak) if isinstance(snak, Measure) else None
                fact = Fact(predicate, self._value(snak, has_names), rank, blocked=blocked)
                facts += qualify(fact, key, self._qualifiers(qualifiers), subject) if qualifiers else (fact,)
        return facts

    def incoming_facts(self, other: str, claims: Claims) -> list[Fact]:
        thing = self._mentions[other].as_name
        return [replace(fact, value=thing, is_incoming=True) for fact in self.facts(other, claims)]

    def _flaw(self, measure: Measure) -> str | None:
        if not self._mentions[measure.unit].thing.label:
            return "unit without a label"
        return None if measure.quantity.amount else "zero, or too small to be read exactly"

    def _qualifiers(self, snaks: Iterable[tuple[str, Snak | None]]) -> Iterator[Qualifier]:
        for name, snak in snaks:
            predicate, key, is_said, has_names = self.property(name)
            if is_said:
                yield Qualifier(key, predicate.label, None if snak is None else self._value(snak, has_names))

    def _value(self, snak: Snak, is_name: bool) -> Value:
        if type(snak) is str:
            mention = self._mentions[snak]
            return mention.as_name if is_name else mention.thing
        if isinstance(snak, Measure):
            unit = self._mentions[snak.unit].thing.label
            return replace(snak.quantity, unit=unit, is_unit_known=unit is not None)
        return snak  # type: ignore[return-value]  # the only str left is Absent
