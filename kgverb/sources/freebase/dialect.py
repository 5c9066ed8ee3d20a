"""The Freebase dialect: the dump's form, as its mirrors serve it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from kgverb.facts import Entity, Fact, Kind, Predicate, Quantity, Text, Thing, identify
from kgverb.settings import Settings
from kgverb.sources.countries import with_inner_countries_as_regions
from kgverb.sources.freebase.compounds import READINGS, Compounds, Node, parts_of
from kgverb.sources.ids import FREEBASE
from kgverb.sources.incoming import Pointers, read_incoming
from kgverb.sources.iris import local_name
from kgverb.sources.literals import parse_literal, parse_number
from kgverb.sources.meant import lower_case, read_literal, read_thing
from kgverb.sources.memo import Memo
from kgverb.sources.ordering import order_facts
from kgverb.sources.protocols import MAX_VALUES, Redirect, Source, bounded
from kgverb.sources.senses import Sense, Senses
from kgverb.sources.terms import LABEL, TYPE, Edges, Literal, Term, Triples, is_iri
from kgverb.sources.texts import choose_label, english_texts
from kgverb.tables import read_rows, read_toml

NAME = FREEBASE + "type.object.name"
_TYPE = FREEBASE + "type.object.type"
_ALIAS = FREEBASE + "common.topic.alias"
_DESCRIPTION = FREEBASE + "common.topic.description"
_REPLACED_BY = FREEBASE + "dataworld.gardening_hint.replaced_by"
_GENDER = FREEBASE + "people.person.gender"
_REGION = FREEBASE + "location.location.containedby"
_SUPERCLASS = FREEBASE + "people.profession.specialization_of"
_ENDS = (
    FREEBASE + "people.deceased_person.date_of_death",
    FREEBASE + "location.dated_location.date_dissolved",
)
_ENDED_TYPES = (FREEBASE + "people.deceased_person", FREEBASE + "business.defunct_company")

_TABLE = read_toml("dialects/freebase.toml")
_HIDDEN_DOMAINS = frozenset(_TABLE["hidden_domains"].split())
_HOUSEKEEPING = re.compile(_TABLE["housekeeping"])
_PATTERNS = {
    "housekeeping": [Literal(_HOUSEKEEPING.pattern)],
    "compounds": [Literal(f"/({'|'.join(map(local_name, READINGS))})$")],
}
_TYPES = {
    FREEBASE + name: (rank, Kind(kind), Thing(FREEBASE + name, words[0]) if words else None)
    for rank, (name, kind, *words) in enumerate(read_rows("dialects/freebase-types.tsv"))
}
_WIDE_TYPES = {FREEBASE + name: slot for name, slot in _TABLE["wide_places"].items()}
_TOPIC = re.compile(re.escape(FREEBASE) + r"(m|g|en)\.")


class Freebase:
    def __init__(self, source: Source, settings: Settings) -> None:
        self._source = source
        self._has_incoming = settings.incoming
        self._senses = Senses(settings)
        self._labels = (*self._senses.mapping.label_predicates, NAME, LABEL)
        self._things: Memo[str, Thing] = Memo()
        self._nearby: Memo[str, Thing] = Memo()
        self._wide_places: dict[str, str] = {}  # the countries and continents seen, with their slots
        self.sense = lru_cache(2**14)(self._sense)

    def read(self, iris: Sequence[str]) -> Mapping[str, Entity | Redirect]:
        triples = self._source.fetch("freebase/entities", iris, **_PATTERNS)
        topics = {iri: _Topic(iri, triples, self) for iri in iris if triples.about(iri)}
        pointers = read_incoming(self._source, topics, FREEBASE) if self._has_incoming else {}
        wanted = {iri for topic in topics.values() for iri in topic.mentions()}
        wanted.update(subject for some in pointers.values() for subject, _ in some.pairs)
        things = self._things.get(wanted, self._look_up)
        return {iri: self._entity(topic, things, pointers.get(iri)) for iri, topic in topics.items()}

    def subjects(self, iris: Sequence[str]) -> Iterable[str]:
        topics = [iri for iri in iris if _TOPIC.match(iri) or not iri.startswith(FREEBASE)]
        triples = self._source.fetch("freebase/subjects", topics, predicates=self._labels)
        return [iri for iri in topics if self._name(triples.about(iri))]

    def _sense(self, iri: str) -> Sense | None:
        """None for a property that is not said."""
        name = iri.removeprefix(FREEBASE)
        words = re.sub("_s$", "", local_name(name).rpartition(".")[2]).replace("_", " ")
        predicate = self._senses.named(iri, _TABLE["labels"].get(name, words))
        sense = self._senses.of(predicate)
        is_own = iri.startswith(FREEBASE) and name.partition(".")[0] not in _HIDDEN_DOMAINS
        if sense.is_hidden or iri in (_TYPE, TYPE) or _HOUSEKEEPING.search(iri):
            return None
        return sense if is_own or sense.is_mapped else None

    def _inner_sense(self, predicate: str) -> Sense | None:
        sense = self.sense(predicate)
        return sense if sense and not self._senses.is_withheld(sense.predicate) else None

    def _name(self, edges: Edges) -> str | None:
        for predicate in self._labels:
            if predicate in edges and (label := choose_label(edges[predicate], predicate != LABEL)):
                return label
        return None

    def _look_up(self, iris: list[str]) -> dict[str, Thing]:
        predicates = (*self._labels, _GENDER, _REGION, _SUPERCLASS, *_ENDS)
        triples = self._source.fetch("freebase/things", iris, predicates=predicates, types=_WIDE_TYPES)

        def name_all(iris: list[str]) -> dict[str, Thing]:
            return {iri: Thing(iri, choose_label(triples.about(iri).get(NAME, ()))) for iri in iris}

        def linked(terms: Iterable[Term]) -> list[Thing]:
            iris = sorted(filter(is_iri, terms))
            return list(map(self._nearby.get(iris, name_all).__getitem__, iris)) if iris else []

        def thing(iri: str) -> Thing:
            edges = triples.about(iri)
            for wide, slot in _WIDE_TYPES.items():
                if wide in edges.get(_TYPE, ()):
                    self._wide_places[iri] = slot
            genders = [gender.label for gender in linked(edges.get(_GENDER, ()))]
            return Thing(
                iri,
                self._name(edges),
                gender=genders[0].lower() if len(genders) == 1 and genders[0] else None,
                has_ended=any(end in edges for end in _ENDS),
                broader=tuple(linked([*edges.get(_REGION, ()), *edges.get(_SUPERCLASS, ())])),
            )

        return {iri: thing(iri) for iri in iris}

    def _entity(
        self, topic: "_Topic", things: Mapping[str, Thing], pointers: Pointers | None
    ) -> Entity | Redirect:
        edges = topic.edges
        label = self._name(edges)
        if not label and (targets := sorted(filter(is_iri, edges.get(_REPLACED_BY, ())))):
            return Redirect(targets[0])
        facts = [fact for sense, terms in topic.direct for fact in _direct_facts(sense, terms, things)]
        if _REGION in edges:
            facts = [self._placed(fact) if fact.predicate.iri == _REGION else fact for fact in facts]
        facts = with_inner_countries_as_regions(facts, self._senses)
        compounds = Compounds(things, self._inner_sense)
        for sense, nodes in topic.compounds:
            facts += compounds.read(sense, nodes) or [Fact(sense.predicate, Thing("", None))]
        types = {*edges.get(_TYPE, ()), *edges.get(TYPE, ())}
        _, kind, noun = min((_TYPES[iri] for iri in types if iri in _TYPES), default=(0, None, None))
        if noun and not (noun.label in _TABLE["vague_classes"] and self._has_class(facts)):
            facts.append(Fact(Predicate(_TYPE, "type"), noun))
        if label and noun and noun.label in _TABLE["common_classes"]:
            label = lower_case(label)
        truncated = {predicate for predicate, terms in edges.items() if len(terms) > MAX_VALUES}
        if pointers:
            facts += self._incoming_facts(pointers, set(topic.mentions()), things)
            truncated |= pointers.truncated
        description = Predicate(_DESCRIPTION, "description")
        return Entity(
            topic.iri,
            label,
            order_facts(facts),
            kind,
            has_ended=any(ended in types for ended in _ENDED_TYPES),
            aliases=tuple(
                alias for alias in self._texts(edges, Predicate(_ALIAS, "alias")) if alias != label
            ),
            comments=tuple(Fact(description, Text(text)) for text in self._texts(edges, description)),
            truncated=frozenset(truncated),
        )

    def _has_class(self, facts: list[Fact]) -> bool:
        classes = (fact.value for fact in facts if self._senses.of(fact.predicate).slot == "instance_of")
        return any(isinstance(noun, Thing) and noun.label for noun in classes)

    def _placed(self, fact: Fact) -> Fact:
        """Freebase has a town in its county, its country and its continent by one property."""
        slot = self._wide_places.get(identify(fact.value))
        return replace(fact, predicate=self._senses.meaning(fact.predicate, slot)) if slot else fact

    def _incoming_facts(
        self, pointers: Pointers, said: Collection[str], things: Mapping[str, Thing]
    ) -> Iterator[Fact]:
        """Without compound nodes, which have no name, or the reverse twins of the topic's own facts."""
        for subject, predicate in pointers.pairs:
            if subject not in said and things[subject].label and (sense := self.sense(predicate)):
                yield Fact(sense.predicate, things[subject], is_incoming=True)

    def _texts(self, edges: Edges, predicate: Predicate) -> tuple[str, ...]:
        if predicate.iri not in edges or self._senses.is_withheld(predicate):
            return ()
        return english_texts(bounded(edges[predicate.iri]))


class _Topic:
    """A topic's properties, before its values have names."""

    def __init__(self, iri: str, triples: Triples, dialect: Freebase) -> None:
        self.iri = iri
        self.edges = triples.about(iri)
        self.direct: list[tuple[Sense, list[Term]]] = []
        self.compounds: list[tuple[Sense, list[Node]]] = []
        for predicate, values in self.edges.items():
            if not (sense := dialect.sense(predicate)):
                continue
            terms = [term for term in bounded(values) if term != iri]
            if predicate in READINGS:
                # Simplified extracts link straight to the value.
                nodes = [term for term in terms if is_iri(term) and NAME not in triples.about(term)]
                if nodes:
                    self.compounds.append(
                        (sense, [parts_of(predicate, triples.about(n), iri) for n in nodes])
                    )
                terms = list(set(terms).difference(nodes))
            self.direct.append((sense, terms))

    def mentions(self) -> Iterator[str]:
        for _, terms in self.direct:
            yield from (term for term in terms if isinstance(term, str))
        for _, nodes in self.compounds:
            for node in nodes:
                yield from (term for part in node.values() for term in part.terms if isinstance(term, str))


def _direct_facts(sense: Sense, terms: list[Term], things: Mapping[str, Thing]) -> Iterator[Fact]:
    for term in terms:
        if isinstance(term, str):
            yield Fact(sense.predicate, read_thing(things[term], sense))
        elif not sense.unit and sense.sort == "any" and (number := _bare_number(term)):
            yield Fact(sense.predicate, number)
        elif (value := read_literal(term, sense, has_year_zero=True)) is not None:
            yield Fact(sense.predicate, value)


def _bare_number(literal: Literal) -> Quantity | None:
    """The dump leaves its numbers untyped, some mirrors type them, and neither gives their units."""
    value = parse_literal(literal)
    if literal.language or not isinstance(value, Text | Quantity):
        return None
    return parse_number(literal.text, is_unit_known=False)
