"""Facts of plain RDF that the subject's class, or another of its facts, gives another meaning."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from kgverb.facts import Date, Fact, Kind, Quantity, Thing
from kgverb.sources.countries import with_inner_countries_as_regions
from kgverb.sources.iris import local_name
from kgverb.sources.meant import unit_named
from kgverb.sources.rdf.classes import kind_of
from kgverb.sources.rdf.neighbours import Neighbour
from kgverb.sources.rdf.roles import Parts, values_of
from kgverb.sources.senses import Senses
from kgverb.sources.terms import term_text
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")["context"]
_TERM_CLASSES = frozenset(_TABLE["term_classes"].split())
_RECORD, _CALLED_OFF, _PRIZE = (re.compile(_TABLE[name]) for name in ("record", "called_off", "prize"))
_LIFE_DATES = _TABLE["life_dates"]
_MONEY_SLOTS = frozenset(_TABLE["money_slots"].split())
_EVENT_SLOTS = frozenset(_TABLE["event_slots"].split())


class Context:
    """What is known of one subject."""

    def __init__(
        self, parts: Parts, classes: Collection[Thing], neighbours: Mapping[str, Neighbour], senses: Senses
    ) -> None:
        self._neighbours, self._senses = neighbours, senses
        self._classes = [thing.iri for thing in classes]
        self.kind = kind_of(classes)
        self._is_term = not _TERM_CLASSES.isdisjoint(self._classes)
        self._is_called_off = any(
            _CALLED_OFF.fullmatch(term_text(term)) for term in values_of(parts, "status")
        )
        currencies = {unit_named(local_name(term_text(term))) for term in values_of(parts, "currency")}
        self._currency = currencies.pop() if len(currencies) == 1 else None

    def read(self, facts: list[Fact]) -> list[Fact]:
        kept = [self._read(fact) for fact in facts if not (self._is_term and self._is_of_record(fact))]
        return with_inner_countries_as_regions(kept, self._senses)

    def _is_of_record(self, fact: Fact) -> bool:
        """A thesaurus's entry for barley was created in 2009, but barley was not."""
        return bool(_RECORD.fullmatch(fact.predicate.iri)) and not self._senses.rule(fact.predicate)

    def _read(self, fact: Fact) -> Fact:
        slot, value = self._senses.of(fact.predicate).slot, fact.value
        if slot in _MONEY_SLOTS and self._currency and isinstance(value, Quantity) and not value.unit:
            return replace(fact, value=replace(value, unit=self._currency, is_unit_known=True))
        if self.kind is Kind.PERSON and isinstance(value, Date) and fact.predicate.label in _LIFE_DATES:
            meant = self._senses.meaning(fact.predicate, _LIFE_DATES[fact.predicate.label])
            return replace(fact, predicate=meant)
        if slot in _EVENT_SLOTS and self._is_called_off and not fact.is_incoming:
            return replace(fact, blocked="the event was called off")
        if slot == "award" and isinstance(value, Thing) and self._is_backwards(fact, value):
            winner = self._senses.meaning(fact.predicate, "winner")
            return replace(fact, is_incoming=False) if fact.is_incoming else replace(fact, predicate=winner)
        return fact

    def _is_backwards(self, fact: Fact, other: Thing) -> bool:
        """No prize receives a person: such a graph means "awarded to"."""
        classes = self._neighbours[other.iri].classes if other.iri in self._neighbours else ()
        giver, taker = (classes, self._classes) if fact.is_incoming else (self._classes, classes)
        is_agent = kind_of([Thing(iri, None) for iri in taker]) in (Kind.PERSON, Kind.ORGANISATION)
        return is_agent and any(map(_PRIZE.fullmatch, giver)) and not self._senses.rule(fact.predicate)
