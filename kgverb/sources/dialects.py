"""Chooses the dialect of each entity, from its IRI and from what the graph holds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from kgverb.facts import Entity
from kgverb.settings import Settings
from kgverb.sources.ids import DBPEDIA, FREEBASE
from kgverb.sources.protocols import Dialect, Redirect, Source
from kgverb.sources.terms import ALIAS, LABEL, SAME_AS, Term, Triple, is_iri
from kgverb.sources.wikibase.dialect import Wikibase
from kgverb.sources.wikibase.vocabulary import SURVEY_EXAMPLES, SURVEY_LABELS, Survey, base_of

if TYPE_CHECKING:
    from kgverb.sources.rdf.roles import Roles

FREEBASE_NAME = FREEBASE + "type.object.name"

# Imported when they are first needed.
_CLASSES = {"freebase": "Freebase", "dbpedia": "DBpedia", "rdf": "PlainRdf"}
_SAYS_NOTHING = (LABEL, ALIAS, SAME_AS)
_ITEM = "[/#:]Q[1-9][0-9]*$"
_LABEL_PATTERN = "#label$"
_MAX_WIKIBASES = 16  # kept with their memos


class Dialects:
    """All of a source's dialects as one."""

    def __init__(self, source: Source, settings: Settings) -> None:
        self.source, self._settings = source, settings
        self._survey: Survey | None = None
        self._has_freebase = False
        self._dialects: dict[str, Dialect] = {}
        self._wikibases: dict[str, Dialect] = {}

    @property
    def survey(self) -> Survey:
        if self._survey is None:
            self.find(_LABEL_PATTERN, ())
        assert self._survey is not None
        return self._survey

    @property
    def is_wikibase(self) -> bool:
        """If so, only items count: not statement and value nodes, or the pages that sitelinks name."""
        return self._settings.dialect in (None, "wikibase") and self.survey.is_wikibase

    @property
    def is_known_freebase(self) -> bool:
        return self._settings.dialect == "freebase" or self._has_freebase

    @cached_property
    def roles(self) -> "Roles":
        """Tells the predicates of labels and aliases, in any dialect."""
        from kgverb.sources.rdf.roles import Roles
        from kgverb.sources.senses import Senses

        return Roles(Senses(self._settings))

    def find(self, pattern: str, values: Collection[Term]) -> list[Triple]:
        """Looks up names. The first time, the same request surveys the graph."""
        if self._survey is not None:
            return self.source.find(pattern, values)
        examples = (*SURVEY_EXAMPLES, FREEBASE_NAME)
        triples = self.source.find(f"{pattern}|{_LABEL_PATTERN}", {*values, *SURVEY_LABELS}, examples)
        self._has_freebase = any(predicate == FREEBASE_NAME for _, predicate, _ in triples)
        self._survey = Survey(triples)
        return [triple for triple in triples if triple[2] in values]

    def read(self, iris: Iterable[str]) -> Mapping[str, Entity | Redirect]:
        found: dict[str, Entity | Redirect] = {}
        for dialect, group in self._groups(iris):
            found.update(dialect.read(group))
            if doubted := self._doubted(dialect, group, found):
                found.update(self._named("rdf").read(doubted))
        return found

    def subjects(self) -> Iterator[str]:
        iris = self.source.subjects(_SAYS_NOTHING, _ITEM if self.is_wikibase else ":")
        for dialect, group in self._groups(filter(is_iri, iris)):
            yield from dialect.subjects(group)

    def _groups(self, iris: Iterable[str]) -> Iterable[tuple[Dialect, list[str]]]:
        groups = defaultdict(list)
        for iri in iris:
            groups[self._choose(iri)].append(iri)
        return groups.items()

    def _choose(self, iri: str) -> Dialect:
        chosen = self._settings.dialect
        if chosen in _CLASSES:
            return self._named(chosen)
        if not chosen and iri.startswith((FREEBASE, DBPEDIA)):
            return self._named("freebase" if iri.startswith(FREEBASE) else "dbpedia")
        base = base_of(iri)
        if base and (chosen or base.endswith("/entity/") or self.survey.holds(base)):
            return self._wikibase(base)
        return self._wikibase(self.survey.base) if chosen else self._named("rdf")

    def _doubted(self, dialect: Dialect, iris: Sequence[str], found: Mapping[str, object]) -> list[str]:
        """A plain graph may use Wikidata's IRIs with predicates of its own."""
        if self._settings.dialect or not isinstance(dialect, Wikibase) or self.survey.is_wikibase:
            return []
        return [iri for iri in iris if iri not in found or getattr(found[iri], "facts", None) == ()]

    def _named(self, name: str) -> Dialect:
        if name not in self._dialects:
            dialect = getattr(import_module(f"kgverb.sources.{name}.dialect"), _CLASSES[name])
            self._dialects[name] = dialect(self.source, self._settings)
        return self._dialects[name]

    def _wikibase(self, base: str) -> Dialect:
        dialect = self._wikibases.get(base)
        if dialect is None:
            if len(self._wikibases) >= _MAX_WIKIBASES:
                self._wikibases = {}
            dialect = self._wikibases[base] = Wikibase(
                self.source, self._settings, self.survey.vocabulary(base)
            )
        return dialect
