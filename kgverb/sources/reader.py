"""From ids to entities: the one door to the sources."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from threading import Lock

from kgverb.errors import AmbiguousName, EntityError, InputError, InvalidId, NotFound
from kgverb.facts import Entity
from kgverb.settings import Settings
from kgverb.sources.dialects import Dialects
from kgverb.sources.ids import FREEBASE, Id, IdKind, looks_mistyped, parse_id, spell_name
from kgverb.sources.opening import fingerprint, is_rdflib, is_remote, open_source
from kgverb.sources.protocols import MAX_REDIRECTS, Redirect, Source, Unfetchable
from kgverb.sources.terms import Literal, Term, is_blank, is_iri, term_text
from kgverb.sources.wikibase.vocabulary import FREEBASE_ID, base_of

_NAME_LANGUAGES = ("en", "mul", "", "en-us", "en-gb")
_LOOKUPS_PER_REQUEST = 50
_MAX_MATCHES_READ = 30  # a name with more is ambiguous without a look at them


class Reader:
    """Reads entities from the source that ``settings`` name. Nothing is opened until it is needed.

    Several threads may read at once.

    >>> entity, error = Reader(Settings(sample=True)).read(["Q1225", "Q12x"])
    >>> entity.label, error.kind
    ('Bruce Springsteen', 'invalid_id')
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._opening = Lock()
        self._source: Source | None = None
        self._known: Dialects | None = None

    @property
    def is_remote(self) -> bool:
        return is_remote(self._settings)

    @property
    def fingerprint(self) -> str:
        """Changes with the files' content or the endpoint's address."""
        return fingerprint(self._settings)

    @property
    def _dialects(self) -> Dialects:
        with self._opening:
            self._source = self._source or open_source(self._settings)
            self._known = self._known or Dialects(self._source, self._settings)
            return self._known

    def forget(self) -> None:
        """Drops the labels remembered from an rdflib graph, which its owner may have changed since."""
        if is_rdflib(self._settings) and not self.is_remote:
            with self._opening:
                self._known = None

    def read(self, ids: Iterable[str]) -> list[Entity | EntityError]:
        """An entity or an error for each id, in order. A source that fails raises SourceError."""
        texts = [str(given) for given in ids]
        valid: dict[str, Id] = {}
        found: dict[str, Entity | EntityError] = {}
        for text in texts:
            try:
                valid[text] = parse_id(text)
            except InvalidId as error:
                found[text] = error.with_traceback(None)
        found |= self._look_up(valid)
        # Outside a Wikibase, "p53" or "Q10" may well be a name.
        names = {
            text: Id(IdKind.NAME, text.strip())
            for text, id in valid.items()
            if id.kind is IdKind.ITEM and isinstance(found[text], NotFound)
        }
        if names and not self._dialects.is_wikibase:
            named = self._look_up(names).items()
            found.update((text, one) for text, one in named if isinstance(one, Entity | AmbiguousName))
        return [found[text] for text in texts]

    def subjects(self) -> list[str]:
        """The IRIs of everything that can be described, in order."""
        return sorted(self._dialects.subjects())

    def select(self, query: str) -> list[str]:
        """The values of a SELECT's first variable, as ids."""
        variables, rows = self._dialects.source.select(query)
        if not variables:
            raise InputError("the query selects no variable")
        return [_as_id(row[0]) for row in rows]

    def _look_up(self, ids: Mapping[str, Id]) -> dict[str, Entity | EntityError]:
        if not ids:
            return {}
        matches = self._resolve(list(dict.fromkeys(ids.values())))
        found = self._read(
            {iri for iris in matches.values() if len(iris) <= _MAX_MATCHES_READ for iri in iris}
        )
        return {text: _choose(id, matches[id], found) for text, id in ids.items()}

    def _resolve(self, ids: Sequence[Id]) -> dict[Id, list[str]]:
        """The IRIs that each id may stand for."""
        dialects = self._dialects
        sought = [
            id
            for id in ids
            if id.kind is IdKind.NAME or (id.kind is IdKind.MID and not dialects.is_known_freebase)
        ]
        bearers: dict[str, set[str]] = defaultdict(set)
        for start in range(0, len(sought), _LOOKUPS_PER_REQUEST):
            some = sought[start : start + _LOOKUPS_PER_REQUEST]
            has_names = any(id.kind is IdKind.NAME for id in some)
            pattern = f"^{FREEBASE_ID}$" + (f"|{dialects.roles.name_pattern}" if has_names else "")
            for subject, link, value in dialects.find(pattern, {term for id in some for term in _terms(id)}):
                if link == FREEBASE_ID or (has_names and dialects.roles.is_name(link)):
                    bearers[term_text(value)].add(subject)
        return {id: _iris(id, bearers, dialects) for id in ids}

    def _read(self, iris: set[str], hops: int = 0) -> dict[str, Entity | EntityError]:
        try:
            found = self._dialects.read(iris) if iris else {}
        except Unfetchable as error:
            if error.node not in iris:
                raise
            return {error.node: EntityError(str(error))} | self._read(iris - {error.node}, hops)
        entities: dict[str, Entity | EntityError] = {
            iri: entity for iri, entity in found.items() if isinstance(entity, Entity)
        }
        targets = {iri: redirect.target for iri, redirect in found.items() if isinstance(redirect, Redirect)}
        if targets and hops < MAX_REDIRECTS:
            reached = entities | self._read(set(targets.values()) - entities.keys(), hops + 1)
            for iri, target in targets.items():
                if end := reached.get(target):
                    entities[iri] = replace(end, is_redirected=True) if isinstance(end, Entity) else end
        return entities


def _iris(id: Id, bearers: Mapping[str, Collection[str]], dialects: Dialects) -> list[str]:
    match id.kind:
        case IdKind.ITEM:
            return [dialects.survey.base + id.text]
        case IdKind.IRI:
            return [id.text]
        case IdKind.MID:
            items = () if dialects.is_known_freebase else bearers.get(_as_path(id.text), ())
            return sorted(items) or [FREEBASE + id.text]
    for spellings in spell_name(id.text):
        named = (iri for spelling in spellings for iri in bearers.get(spelling, ()) if is_iri(iri))
        if iris := {iri for iri in named if not dialects.is_wikibase or base_of(iri)}:
            # A word such as "capital" names a property as well as an item.
            return sorted({iri for iri in iris if not _is_property(iri)} or iris)
    return [id.text] if is_iri(id.text) else []


def _terms(id: Id) -> list[Literal]:
    if id.kind is IdKind.MID:
        return [Literal(_as_path(id.text))]
    spellings = (spelling for spellings in spell_name(id.text) for spelling in spellings)
    return [Literal(spelling, "", language) for spelling in spellings for language in _NAME_LANGUAGES]


def _as_path(mid: str) -> str:
    return "/" + mid.replace(".", "/")


def _as_id(term: Term | None) -> str:
    """Nothing, which is no valid id, for a blank node or an unbound variable."""
    if term is None or is_blank(term):
        return ""
    return term_text(term)


def _is_property(iri: str) -> bool:
    base = base_of(iri)
    return base is not None and iri.startswith(base + "P")


def _choose(id: Id, iris: Sequence[str], found: Mapping[str, Entity | EntityError]) -> Entity | EntityError:
    if len(iris) == 1 and iris[0] in found:
        return found[iris[0]]
    if len(iris) <= _MAX_MATCHES_READ:
        # Redirects to one entity are one match.
        distinct: dict[str, Entity | EntityError] = {}
        for iri in iris:
            if entity := found.get(iri):
                target = entity.iri if isinstance(entity, Entity) else iri
                distinct[target] = found.get(target, entity) if target in iris else entity
        if len(distinct) == 1:
            return distinct.popitem()[1]
        iris = list(distinct)
    if iris:
        # Wikidata's older items, with the shorter ids, tend to be the better known.
        matches = tuple(sorted(iris, key=lambda iri: (len(iri), iri)))
        return AmbiguousName(f"{id.text!r} fits {len(matches)} entities", matches)
    if id.kind is not IdKind.NAME:
        return NotFound(f"{id.text} was not found")
    if looks_mistyped(id.text):
        return InvalidId(f"{id.text!r} is not a valid id, and nothing has that name")
    return NotFound(f"nothing named {id.text!r} was found; give an exact label, an id or a full IRI")
