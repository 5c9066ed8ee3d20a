"""Which Wikibase a graph holds, and the IRIs of its properties."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kgverb.sources.ids import WIKIDATA
from kgverb.sources.terms import LABEL, Literal, Term, Triple
from kgverb.tables import read_toml

ONTOLOGY = "http://wikiba.se/ontology#"
RANK = ONTOLOGY + "rank"
STUB = "http://wikiba.se/queryService#subgraph"  # the entity is in the other half of a split graph
FREEBASE_ID = "http://www.wikidata.org/prop/direct/P646"

TABLE = read_toml("dialects/wikibase.toml")

# How a property is linked to each of its predicates, and where Wikibase puts those by default.
_PATHS = {
    "directClaim": "prop/direct/",
    "claim": "prop/",
    "statementProperty": "prop/statement/",
    "statementValue": "prop/statement/value/",
    "qualifier": "prop/qualifier/",
    "qualifierValue": "prop/qualifier/value/",
    "novalue": "prop/novalue/",
}
_ENTITY = re.compile(r"(.+[/#:])([QP][1-9]\d*)")
_PROPERTY = re.compile(r"P\d+")
_NO_PROPERTY = "P0"

# What one request asks for, to tell whether a graph is a Wikibase and which.
SURVEY_EXAMPLES = (RANK, *(ONTOLOGY + link for link in _PATHS))
SURVEY_LABELS = tuple(Literal(label, "", "en") for _, *labels in TABLE["roles"].values() for label in labels)


@dataclass(frozen=True)
class Vocabulary:
    base: str  # of its entities
    prefixes: Mapping[str, str]  # of each form of predicate, by the link that names it
    roles: Mapping[str, str]  # the property that plays each role of the table
    has_statements: bool

    @property
    def is_wikidata(self) -> bool:
        return self.base == WIKIDATA

    def predicate(self, link: str, role: str) -> str:
        return self.prefixes[link] + self.roles.get(role, _NO_PROPERTY)

    def form_of(self, iri: Term) -> tuple[str, str]:
        """A predicate's link and property: "directClaim" and "P26" for wdt:P26. Both are empty for others."""
        for link, prefix in self.prefixes.items():
            if isinstance(iri, str) and iri.startswith(prefix) and _PROPERTY.fullmatch(iri, len(prefix)):
                return link, iri[len(prefix) :]
        return "", ""


class Survey:
    """What the triples that answer SURVEY_EXAMPLES and SURVEY_LABELS show."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._triples = sorted(triples, key=str)
        self.has_statements = any(predicate == RANK for _, predicate, _ in self._triples)
        bases = [
            base_of(subject) if predicate != RANK else subject.rpartition("statement/")[0]
            for subject, predicate, _ in self._triples
            if predicate in SURVEY_EXAMPLES
        ]
        self._bases = [base for base in bases if base]
        self.is_wikibase = bool(bases)
        self.base = self._bases[0] if self._bases else WIKIDATA  # of an id given as Q42

    def holds(self, base: str) -> bool:
        return base in self._bases

    def vocabulary(self, base: str) -> Vocabulary:
        prefixes = {link: base.removesuffix("entity/") + path for link, path in _PATHS.items()}
        roles = {role: names[0] for role, names in TABLE["roles"].items()} if base == WIKIDATA else {}
        for subject, predicate, value in self._triples:
            name = subject.removeprefix(base)
            if base_of(subject) != base or not name.startswith("P"):
                continue
            if isinstance(value, str) and value.endswith(name) and predicate in SURVEY_EXAMPLES:
                prefixes[predicate.removeprefix(ONTOLOGY)] = value.removesuffix(name)
            elif predicate == LABEL and isinstance(value, Literal):
                for role, (_, *labels) in TABLE["roles"].items():
                    if value.text in labels:
                        roles.setdefault(role, name)
        return Vocabulary(base, prefixes, roles, self.has_statements)


def base_of(iri: str) -> str | None:
    """The IRI without its id, if that has the form of an item's or a property's."""
    match = _ENTITY.fullmatch(iri)
    return match[1] if match else None
