"""The stages joined: what the commands and the plugins call."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from kgverb import __version__
from kgverb.batch.streaming import stream
from kgverb.errors import AmbiguousName, EntityError, NothingToSay
from kgverb.facts import Entity, Fact, identify
from kgverb.model import load_model
from kgverb.planning.planner import Plan, Planner
from kgverb.planning.salience import Salience
from kgverb.results import Description, Failure, Sentence, Span
from kgverb.settings import Settings
from kgverb.slots.mapping import Mapping
from kgverb.slots.matching import SlotMap
from kgverb.sources.reader import Reader
from kgverb.writer import Writer

if TYPE_CHECKING:
    from kgverb.planning.graphs import GraphPlanner
    from kgverb.planning.triples import TriplePlanner

Triples = Sequence[Sequence[str]]

_TRIPLE_SETS_AT_ONCE = 1024
_MOST_NAMESAKES = 10
_QUOTED = re.compile('["“]([^"“”]+)["”]')


class Verbalizer:
    """Describes entities from one source in one style. It takes the fields of ``Settings`` as keywords.

    >>> str(Verbalizer(sample=True, length="short").describe("Q1225"))
    'American singer and songwriter (born 1949)'
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = chosen = Settings(**settings)
        self.today = datetime.date.today()
        self._model = load_model(chosen.model)
        self._mapping = Mapping.load(chosen.mapping) if chosen.mapping else Mapping()
        self.slots = SlotMap(self._model.phrasebook, self._mapping)
        self.writer = Writer(self._model, chosen.engine, chosen.locale, chosen.candidates)
        self.source = Reader(chosen)

    @cached_property
    def signature(self) -> str:
        """All that could change a text, beside the graph."""
        names = ("engine", "length", "locale", "only", "exclude", "incoming", "dialect", "named_graph")
        fields = {
            "version": __version__,
            "model": self._model.hash,
            **{name: getattr(self.settings, name) for name in names},
            "mapping": self._mapping.digest,
            "year": self.today.year,
        }
        return "|".join(
            f"{name}:{','.join(value) if isinstance(value, tuple) else value}"
            for name, value in fields.items()
            if value
        )

    def describe(self, id: str) -> Description:
        """Raises ``EntityError`` if this entity cannot be described, and ``SourceError`` if none can."""
        self.source.forget()
        (result,) = self._describe(self.read([id]), self.planner)
        if isinstance(result, EntityError):
            raise result
        return result

    def describe_many(self, ids: Iterable[str]) -> Iterator[Description | Failure]:
        """One result for each id, in order, as they are ready."""
        self.source.forget()
        return stream(
            [ids] if isinstance(ids, str) else ids, self.read, self.say, is_remote=self.source.is_remote
        )

    def read(self, ids: Sequence[str]) -> list[Entity | EntityError]:
        """The half of ``describe_many`` that uses the source."""
        entities = self.source.read([str(id) for id in ids])
        return [self._listing(found) if isinstance(found, AmbiguousName) else found for found in entities]

    def say(
        self, ids: Sequence[str], entities: Sequence[Entity | EntityError]
    ) -> list[Description | Failure]:
        """The half that does not."""
        return [
            Failure(str(id), result.kind, str(result)) if isinstance(result, EntityError) else result
            for id, result in zip(ids, self._describe(entities, self.planner), strict=True)
        ]

    def verbalize(self, triples: Triples) -> Description:
        """Says each of the triples once.

        >>> str(Verbalizer().verbalize([["Ada Lovelace", "birthPlace", "London"]]))
        'Ada Lovelace was born in London.'
        """
        return next(self.verbalize_many([triples]))

    def verbalize_many(self, triple_sets: Iterable[Triples]) -> Iterator[Description]:
        remaining = iter(triple_sets)
        while texts := [
            self._triple_planner.plan(triples) for triples in islice(remaining, _TRIPLE_SETS_AT_ONCE)
        ]:
            for messages, sentences in zip(texts, self.writer.write(texts), strict=True):
                name = (messages[0].subject.thing.label or "") if messages else ""
                yield Description(name, name, _joined(sentences), tuple(sentences), (), self.signature)

    @cached_property
    def _salience(self) -> Salience:
        return Salience.load(self._model)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.slots, self._salience, self.settings, self.today)

    @cached_property
    def _triple_planner(self) -> "TriplePlanner | GraphPlanner":
        if self.settings.engine == "grammar":
            from kgverb.planning.graphs import GraphPlanner

            return GraphPlanner(self.slots, self._model)
        from kgverb.planning.triples import TriplePlanner

        return TriplePlanner(self.slots, self._model)

    def _describe(
        self, entities: Sequence[Entity | EntityError], planner: Planner
    ) -> list[Description | EntityError]:
        plans = [planner.plan(entity) for entity in entities if isinstance(entity, Entity)]
        written = zip(plans, self.writer.write([plan.messages for plan in plans]), strict=True)
        return [
            self._description(each, *next(written)) if isinstance(each, Entity) else each for each in entities
        ]

    def _description(
        self, entity: Entity, plan: Plan, sentences: list[Sentence]
    ) -> Description | EntityError:
        sentences += map(_quoted, plan.quotes)
        if not sentences:
            reasons = ", ".join(dict.fromkeys(omission.reason for omission in plan.omitted))
            asked = f" of {', '.join(self.settings.only)}" if self.settings.only else ""
            left_out = f" (left out: {reasons})" if reasons else ""
            return NothingToSay(f"{entity.iri} has no fact{asked} to say{left_out}")
        return Description(
            entity.iri,
            entity.label or "",
            _joined(sentences),
            tuple(sentences),
            plan.omitted,
            self.signature,
            plan.is_housekeeping,
            entity.is_redirected,
        )

    def _listing(self, error: AmbiguousName) -> AmbiguousName:
        """The same error, with a short description of each entity that the name fits."""
        settings = replace(self.settings, length="short", only=())
        matches = error.matches[:_MOST_NAMESAKES]
        results = self._describe(
            self.source.read(matches), Planner(self.slots, self._salience, settings, self.today)
        )
        listed = [
            f"{iri} ({result})" if isinstance(result, Description) else iri
            for iri, result in zip(matches, results, strict=True)
        ]
        more = ["and more"] if len(error.matches) > len(matches) else []
        return AmbiguousName(f"{error}: {'; '.join(listed + more)}", error.matches)


def _joined(sentences: Iterable[Sentence]) -> str:
    return " ".join([sentence.text for sentence in sentences])


def _quoted(fact: Fact) -> Sentence:
    words = identify(fact.value)
    bare = quoted[1] if (quoted := _QUOTED.fullmatch(words)) else words
    text = f"“{bare}”"
    return Sentence(text, "“<comment>”", "quotation", (Span(fact.predicate.iri, words, 1, len(text) - 1),))


def describe(id: str, **settings: Any) -> Description:
    """Describes one entity. For more, make a ``Verbalizer``, which reads a file only once.

    >>> describe("Q1225", sample=True).label
    'Bruce Springsteen'
    """
    return Verbalizer(**settings).describe(id)
