"""The DBpedia dialect: plain RDF whose IRIs are page titles, and which says most things twice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from kgverb.facts import Date, Entity, Fact, Kind, Predicate, Quantity, Text, Thing, Value, identify
from kgverb.slots.open import words_of
from kgverb.sources.dbpedia.taxa import is_taxon, with_parent
from kgverb.sources.ids import DBO, DBP, DBPEDIA
from kgverb.sources.iris import local_name, readable_name, unescape
from kgverb.sources.literals import parse_date
from kgverb.sources.meant import lower_case
from kgverb.sources.ordering import order_facts
from kgverb.sources.protocols import Redirect
from kgverb.sources.rdf.dialect import PlainRdf
from kgverb.sources.rdf.neighbours import Neighbour, examine
from kgverb.sources.terms import LABEL, SAME_AS, TYPE, Edges, Literal, Term, Triples, is_blank, is_iri
from kgverb.sources.texts import choose_label, english_texts, is_english
from kgverb.surface.adjectives import is_country
from kgverb.tables import read_toml

_FOAF = "http://xmlns.com/foaf/0.1/"
_REDIRECT = DBO + "wikiPageRedirects"
_SUMMARIES = ("http://purl.org/dc/elements/1.1/description", "http://purl.org/dc/terms/description")
_NEARBY = (LABEL, _FOAF + "gender", *(DBO + name for name in ("deathDate", "dissolutionDate")))
_REGIONS = tuple(DBO + name for name in ("country", "isPartOf", "subdivision"))

_TABLE = read_toml("dialects/dbpedia.toml")
_METADATA, _LAYOUT, _DEBRIS, _QUALIFIER, _SUMMARY = (
    re.compile(_TABLE[name]) for name in ("page_metadata", "layout", "debris", "qualifier", "summary")
)
_BY_CLASS = {
    name: {DBO + each: slot for classes, slot in slots.items() for each in classes.split()}
    for name, slots in _TABLE["by_class"].items()
}
_ONE_PLACE = ("place_of_birth", "place_of_death", "place_of_formation")
_NOT_AN_ARTICLE = re.compile(r"(Category|Template|File|Wikipedia):|Lists?_of_|.*__\w*\d+$")


class DBpedia(PlainRdf):
    ignored_pointers = (
        SAME_AS,
        _FOAF + "primaryTopic",
        *(f"{DBO}wikiPage{name}" for name in ("WikiLink", "Redirects", "Disambiguates")),
    )

    def subjects(self, iris: Sequence[str]) -> Iterable[str]:
        articles = [iri for iri in iris if self._spelt(iri) and not iri.startswith((DBO, DBP))]
        triples = self._source.fetch("dbpedia/neighbours", articles, predicates=[_REDIRECT])
        return [iri for iri in articles if _REDIRECT not in triples.about(iri)]

    def _fetch_entities(self, iris: Sequence[str]) -> Triples:
        return self._source.fetch("dbpedia/entities", iris, metadata=[Literal(_METADATA.pattern)])

    def _edges(self, triples: Triples, iri: str) -> Edges:
        kept = {
            predicate: [term for term in terms if _is_kept(predicate, term)]
            for predicate, terms in triples.about(iri).items()
            if not _is_metadata(predicate)
        }
        return {predicate: terms for predicate, terms in kept.items() if terms}

    def _redirect(self, edges: Edges) -> Redirect | None:
        targets = sorted(filter(is_iri, edges.get(_REDIRECT, ())))
        return Redirect(targets[0]) if targets else None

    def _spelt(self, iri: str) -> str | None:
        if not iri.startswith(DBPEDIA):
            return readable_name(iri) if iri.startswith((DBO, DBP)) else None
        title = iri.removeprefix(DBPEDIA)
        return None if _NOT_AN_ARTICLE.match(title) else _unqualified(unescape(title)) or None

    def _predicate(self, iri: str, label: str | None) -> Predicate:
        name = local_name(iri)
        if not iri.startswith((DBO, DBP)):
            return super()._predicate(iri, label)
        predicate = self._senses.named(iri, _TABLE["labels"].get(name, name))
        if iri.startswith(DBP) and (twin := self._senses.of(Predicate(DBO + name, None)).slot):
            return self._senses.meaning(predicate, twin)
        return predicate

    def _hides(self, predicate: str) -> bool:
        name = local_name(predicate)
        if predicate.startswith(DBP) and not self._senses.of(Predicate(predicate, name)).is_mapped:
            twin = self._senses.of(Predicate(DBO + name, None))
            if twin.is_hidden or (_LAYOUT.fullmatch(words_of(name)) and name not in _TABLE["not_layout"]):
                return True
        return _is_metadata(predicate) or super()._hides(predicate)

    def _look_up(self, iris: list[str]) -> dict[str, Neighbour]:
        predicates = (*self._senses.mapping.label_predicates, *_NEARBY, *_REGIONS)
        triples = self._source.fetch("dbpedia/neighbours", iris, predicates=filter(is_iri, predicates))

        def neighbour(iri: str) -> Neighbour:
            spelt, edges = self._spelt(iri), self._edges(triples, iri)
            if not spelt or not iri.startswith(DBPEDIA):  # a class's label adds nothing to its name
                return Neighbour(Thing(iri, spelt))
            parts = self._roles.parts(
                {predicate: edges[predicate] for predicate in predicates if predicate in edges}
            )
            parts["region"] = [list(edges[predicate]) for predicate in _REGIONS if predicate in edges]
            thing = examine(iri, parts, spelt, lambda other: Thing(other, self._spelt(other))).thing
            return Neighbour(replace(thing, label=_unqualified(thing.label or spelt)), is_labelled=True)

        return {iri: neighbour(iri) for iri in iris}

    def _revised(self, entity: Entity, edges: Edges) -> Entity:
        facts = [self._for_class(_tidied(fact, edges), edges) for fact in self._once(entity.facts)]
        comments = [fact for fact in entity.comments if fact.predicate.iri not in _SUMMARIES]
        if entity.kind is Kind.PERSON:
            facts = self._with_summary(facts, entity.comments)
        elif is_taxon(entity.kind, edges):
            facts = with_parent(entity.iri, facts, self._senses)
        return replace(
            entity, label=self._title(entity, edges), facts=order_facts(facts), comments=tuple(comments)
        )

    def _for_class(self, fact: Fact, edges: Edges) -> Fact:
        """A book is "by" its writer, but a film is not."""
        slots = _BY_CLASS.get(local_name(fact.predicate.iri), {})
        slot = next((slot for iri, slot in slots.items() if iri in edges.get(TYPE, ())), None)
        if slot is None or fact.is_incoming:
            return fact
        return replace(fact, predicate=self._senses.meaning(fact.predicate, slot))

    def _title(self, entity: Entity, edges: Edges) -> str | None:
        """The page's title, and not the infobox's names: "Sloan, Andrew Scott"."""
        is_titled = LABEL in edges or edges.keys() & self._senses.mapping.label_predicates
        title = entity.label if is_titled else self._spelt(entity.iri) or entity.label
        name = (title or "").partition(", ")[0]
        if entity.kind is Kind.PLACE and name == choose_label(edges.get(_FOAF + "name", ())):
            return name  # "Saint-Raphaël, Var"
        return title and _unqualified(title)

    def _once(self, facts: Sequence[Fact]) -> Iterator[Fact]:
        """Without the raw infobox's repeats of the ontology's facts, or the ontology's own twins."""
        mapped = [fact for fact in facts if not fact.predicate.iri.startswith(DBP)]
        meanings = {self._meaning(fact) for fact in mapped}
        values = {(fact.is_incoming, _words(fact.value)) for fact in mapped}
        said = set()
        for fact in sorted(facts, key=lambda fact: fact.predicate.iri.startswith(DBP)):
            meaning, words = self._meaning(fact), _words(fact.value)
            if fact.predicate.iri.startswith(DBP):
                is_linked = isinstance(fact.value, Thing) and fact.value.iri.startswith(DBPEDIA)
                is_repeat = (fact.is_incoming, words) in values and not self._senses.of(fact.predicate).slot
                if is_repeat or (meaning in meanings and (not is_linked or meaning[1] in _ONE_PLACE)):
                    continue
            if (meaning, words) not in said:
                said.add((meaning, words))
                yield fact

    def _meaning(self, fact: Fact) -> tuple[bool, str]:
        return fact.is_incoming, self._senses.of(fact.predicate).slot or local_name(fact.predicate.iri)

    def _with_summary(self, facts: list[Fact], comments: Sequence[Fact]) -> list[Fact]:
        """A person's short description, "Italian composer", tells more than the ontology's class."""
        summaries = [fact for fact in comments if fact.predicate.iri in _SUMMARIES]
        slots = {self._senses.of(fact.predicate).slot for fact in facts if not fact.is_incoming}
        if len(summaries) != 1 or slots & {"occupation", "citizenship"}:
            return facts
        text = identify(summaries[0].value)
        if not _SUMMARY.fullmatch(text):
            return facts
        noun = Fact(self._senses.meaning(summaries[0].predicate, "occupation"), Thing("", lower_case(text)))
        return [noun, *(fact for fact in facts if fact.predicate.iri != TYPE)]


@lru_cache(2**14)
def _is_metadata(predicate: str) -> bool:
    return bool(_METADATA.search(predicate))


def _unqualified(title: str) -> str:
    """Without the brackets that only tell Wikipedia's pages apart."""
    name, _, bracketed = title.rpartition(" (")
    return name if name and is_country(bracketed.removesuffix(")")) else _QUALIFIER.sub("", title)


def _is_kept(predicate: str, term: Term) -> bool:
    """As queries/dbpedia/entities.rq does."""
    if isinstance(term, Literal):
        return is_english(term) and term.language != "mul"
    return not is_blank(term) and (predicate != TYPE or term.startswith(DBO))


def _words(value: Value) -> str:
    label = value.label if isinstance(value, Thing) else None
    return (label or identify(value)).casefold()


def _tidied(fact: Fact, edges: Edges) -> Fact:
    predicate, value = fact.predicate.iri, fact.value
    match value:
        case Text(text) if predicate == DBO + "conservationStatus":
            systems = english_texts(edges.get(predicate + "System", ()))
            if text in _TABLE["iucn"] and systems and all(s.lower().startswith("iucn") for s in systems):
                return replace(fact, value=Thing(text, _TABLE["iucn"][text]))
            return replace(fact, blocked="a code")
        case Text(text):
            return replace(fact, value=Text(_DEBRIS.sub("", text)))
        case Thing("", str(label)):
            return replace(fact, value=Thing("", _DEBRIS.sub("", label)))
        case Quantity() if predicate == DBO + "populationTotal":
            return replace(fact, when=_one_date(edges.get(DBO + "populationAsOf", ())))
        case Quantity(unit=None) if predicate.startswith(DBP) or _is_measured(edges.get(predicate, ())):
            return replace(fact, value=replace(value, is_unit_known=False))
    return fact


def _is_measured(terms: Iterable[Term]) -> bool:
    """The ontology's counts are integers. Its other numbers have a unit, which the triples do not give."""
    return any(isinstance(term, Literal) and term.datatype.endswith(("double", "float")) for term in terms)


def _one_date(terms: Iterable[Term]) -> Date | None:
    dates = {parse_date(term.text) for term in terms if isinstance(term, Literal)}
    return dates.pop() if len(dates) == 1 else None
