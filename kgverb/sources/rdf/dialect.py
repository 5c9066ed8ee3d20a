"""The dialect of any RDF: common vocabularies by their tables, and all else by its names."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from kgverb.facts import Entity, Fact, Predicate, Text, Thing
from kgverb.settings import Settings
from kgverb.slots.open import words_of
from kgverb.sources.incoming import Pointers, read_incoming
from kgverb.sources.iris import capitalise, local_name, readable_name
from kgverb.sources.memo import Memo
from kgverb.sources.ordering import order_facts
from kgverb.sources.protocols import MAX_VALUES, Redirect, Source, bounded
from kgverb.sources.rdf.classes import most_specific
from kgverb.sources.rdf.context import Context
from kgverb.sources.rdf.lists import Reach, members
from kgverb.sources.rdf.neighbours import Neighbour, examine
from kgverb.sources.rdf.objects import Objects
from kgverb.sources.rdf.places import sort_places
from kgverb.sources.rdf.roles import Parts, Roles, choose, edges_of, values_of
from kgverb.sources.senses import Sense, Senses
from kgverb.sources.terms import RDFS, SAME_AS, TYPE, Edges, Literal, Term, Triples, is_blank, is_iri
from kgverb.sources.texts import english_texts
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")
_HIDDEN_NAMESPACES = tuple(_TABLE["hidden_namespaces"].split())
_HIDDEN_LABEL = re.compile(_TABLE["hidden_labels"])
_SCHEMA_CLASS = re.compile(_TABLE["schema_classes"])
_LABELS = {
    namespace + name: words
    for namespaces, labels in _TABLE["labels"].items()
    for namespace in namespaces.split()
    for name, words in labels.items()
}
_TWINS = {
    namespace + one: namespace + other
    for namespace, pairs in _TABLE["twins"].items()
    for pair in pairs
    for one, other in (pair, pair[::-1])
}
_ROLE_SLOTS = _TABLE["role_slots"]
_SUPERCLASS = RDFS + "subClassOf"
_WORDING_ROLES = {"name", "alias", "comment"}  # their texts are not facts
_EXAMPLE = Predicate(TYPE, "example", "example")
_INSTANCE_OF = Predicate(TYPE, "type")


@dataclass(slots=True)
class _Node:
    """An entity's triples, before its values have names."""

    iri: str
    edges: Edges
    values: dict[str, list[Reach]] = field(default_factory=dict)  # by predicate
    pointers: Pointers | None = None


class PlainRdf:
    ignored_pointers: Collection[str] = (SAME_AS, RDFS + "domain", RDFS + "range")

    def __init__(self, source: Source, settings: Settings) -> None:
        self._source = source
        self._has_incoming = settings.incoming
        self._senses = Senses(settings)
        self._roles = Roles(self._senses)
        self._neighbours: Memo[str, Neighbour] = Memo()
        self._is_hidden = lru_cache(2**14)(self._hides)

    def read(self, iris: Sequence[str]) -> Mapping[str, Entity | Redirect]:
        triples = self._fetch_entities(iris)
        pointers = read_incoming(self._source, iris, "", self.ignored_pointers) if self._has_incoming else {}
        nodes = [_Node(iri, self._edges(triples, iri), pointers=pointers.get(iri)) for iri in iris]
        nodes = [node for node in nodes if triples.about(node.iri) or node.pointers]
        wanted = {iri for node in nodes for iri in self._gather(node, triples)}
        neighbours = self._neighbours.get(wanted, self._look_up)
        objects = Objects(triples, neighbours, self._roles, partial(self._inner_sense, neighbours))
        return {
            node.iri: self._redirect(node.edges) or self._entity(node, neighbours, objects) for node in nodes
        }

    def subjects(self, iris: Sequence[str]) -> Iterable[str]:
        return [
            iri
            for iri, node in self._neighbours.get(iris, self._look_up).items()
            if node.thing.label
            and not node.is_address
            and not any(map(_SCHEMA_CLASS.fullmatch, node.classes))
        ]

    # What another dialect may do otherwise.

    def _fetch_entities(self, iris: Sequence[str]) -> Triples:
        return self._source.fetch("rdf/entities", iris)

    def _edges(self, triples: Triples, iri: str) -> Edges:
        return edges_of(iri, triples)

    def _redirect(self, edges: Edges) -> Redirect | None:
        return None

    def _spelt(self, iri: str) -> str | None:
        return readable_name(iri)

    def _predicate(self, iri: str, label: str | None) -> Predicate:
        spelt = local_name(iri) if readable_name(iri) else None
        predicate = self._senses.named(iri, _LABELS.get(iri) or label or spelt)
        slots = [_ROLE_SLOTS[role] for role in self._roles.of(iri) if role in _ROLE_SLOTS]
        return self._senses.meaning(predicate, slots[0]) if slots else predicate

    def _revised(self, entity: Entity, edges: Edges) -> Entity:
        return entity

    def _look_up(self, iris: list[str]) -> dict[str, Neighbour]:
        nearby = (*self._roles.common_names, _SUPERCLASS)
        triples = self._source.fetch(
            "rdf/neighbours", iris, roles=[Literal(self._roles.pattern)], nearby=nearby
        )

        @lru_cache(len(iris))
        def named(iri: str) -> Thing:
            edges = triples.about(iri)
            parts = self._roles.parts(
                {predicate: edges[predicate] for predicate in nearby if predicate in edges}
            )
            parents = sorted(filter(is_iri, values_of(parts, "superclass")))
            spelt = self._spelt(iri)
            label = choose(parts, "name") or (spelt and capitalise(spelt))
            return Thing(iri, label, broader=tuple(Thing(parent, None) for parent in parents))

        return {
            iri: examine(iri, self._roles.parts(edges_of(iri, triples)), self._spelt(iri), named)
            for iri in iris
        }

    def _hides(self, predicate: str) -> bool:
        """By its IRI alone, so that nothing is fetched about its values."""
        sense = self._senses.of(self._predicate(predicate, None))
        if sense.is_mapped:
            return sense.is_hidden
        label = words_of(local_name(predicate))
        return predicate.startswith(_HIDDEN_NAMESPACES) or bool(_HIDDEN_LABEL.fullmatch(label))

    # The reading itself.

    def _gather(self, node: _Node, triples: Triples) -> Iterator[str]:
        """Notes the node's values, and gives every IRI whose name they may need."""
        for predicate, terms in node.edges.items():
            if self._is_hidden(predicate):
                continue
            yield predicate
            node.values[predicate] = [reach for term in bounded(terms) for reach in members(term, triples)]
            yield from _reachable(node.values[predicate], triples)
        for pair in node.pointers.pairs if node.pointers else ():
            yield from pair

    def _sense(self, neighbours: Mapping[str, Neighbour], predicate: str) -> Sense | None:
        if self._is_hidden(predicate):
            return None
        own = neighbours[predicate]
        sense = self._senses.of(self._predicate(predicate, own.thing.label if own.is_labelled else None))
        return None if sense.is_hidden else sense

    def _inner_sense(self, neighbours: Mapping[str, Neighbour], predicate: str) -> Sense | None:
        sense = self._sense(neighbours, predicate)
        return sense if sense and not self._senses.is_withheld(sense.predicate) else None

    def _entity(self, node: _Node, neighbours: Mapping[str, Neighbour], objects: Objects) -> Entity:
        parts = self._roles.parts(node.edges)
        label = self._own_label(node.iri, parts)
        classes = [neighbours[term].thing for term, _ in node.values.get(TYPE, ()) if is_iri(term)]
        facts, comments = [], []
        for predicate, reaches in node.values.items():
            if not (sense := self._sense(neighbours, predicate)):
                continue
            if predicate == TYPE:
                facts += [Fact(_INSTANCE_OF, noun) for noun in most_specific(classes)]
                continue
            roles = self._roles.of(predicate)
            # An ontology's predicate may be a number whose label is "definition".
            if not roles and not sense.is_mapped and "comment" in self._roles.of(sense.predicate.label or ""):
                roles = {"comment": 0}
            if "comment" in roles:
                comments += [
                    Fact(sense.predicate, Text(text)) for text in english_texts(r.term for r in reaches)
                ]
            if roles.keys() & _WORDING_ROLES or ("title" in roles and choose(parts, "title") == label):
                reaches = [reach for reach in reaches if not isinstance(reach.term, Literal)]
            found = [fact for reach in reaches for fact in objects.facts(sense, reach)]
            facts += sort_places(found, self._senses) if len(found) > 1 else found
        truncated = {predicate for predicate, reaches in node.values.items() if len(reaches) >= MAX_VALUES}
        if node.pointers:
            facts += self._incoming_facts(node.pointers, node.edges, neighbours)
            truncated |= node.pointers.truncated
        aliases = tuple(alias for alias in english_texts(values_of(parts, "alias")) if alias != label)
        context = Context(parts, classes, neighbours, self._senses)
        entity = Entity(
            node.iri,
            label,
            order_facts(context.read(facts)),
            context.kind,
            aliases=aliases,
            comments=order_facts(comments),
            truncated=frozenset(truncated),
        )
        return self._revised(entity, node.edges)

    def _own_label(self, iri: str, parts: Parts) -> str | None:
        node = examine(iri, parts, self._spelt(iri), lambda other: Thing(other, None))
        label = node.thing.label
        return label if node.is_labelled else label and capitalise(label)

    def _incoming_facts(
        self, pointers: Pointers, edges: Edges, neighbours: Mapping[str, Neighbour]
    ) -> Iterator[Fact]:
        for subject, predicate in pointers.pairs:
            is_said = subject in edges.get(_TWINS.get(predicate, ""), ())
            if not is_said and (sense := self._sense(neighbours, predicate)):
                thing = neighbours[subject].thing
                if thing.label and not neighbours[subject].is_labelled:
                    thing = replace(thing, label=capitalise(thing.label))
                is_example = predicate == TYPE  # a class is no "type of" its members
                yield Fact(_EXAMPLE if is_example else sense.predicate, thing, is_incoming=not is_example)


def _reachable(reaches: Collection[Reach], triples: Triples) -> set[str]:
    """The IRIs at the values, or inside those that are blank nodes. Each level is walked once."""
    found: set[Term] = {reach.term for reach in reaches}
    level = {reach for reach in reaches if is_blank(reach.term)}
    while level:
        inside = [(reach.edges(triples), reach.depth - 1) for reach in level]
        level = {
            Reach(term, depth)
            for edges, depth in inside
            for terms in edges.values()
            for term in bounded(terms)
        }
        found.update((reach.term for reach in level), *(edges for edges, _ in inside))
    return {term for term in found if isinstance(term, str) and not is_blank(term)}
