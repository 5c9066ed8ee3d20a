"""RDF terms as plain Python values, the same from every source."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeGuard

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
TYPE = RDF + "type"
LABEL = RDFS + "label"
ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"
SAME_AS = "http://www.w3.org/2002/07/owl#sameAs"

# SPARQL has no way to write these inside <...>, and expands \u escapes before it parses.
_WRITABLE_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\\ud800-\udfff]*')


class Literal(NamedTuple):
    text: str
    datatype: str = ""  # a full IRI; empty for a string, tagged or not
    language: str = ""  # in lower case


# A node is a str: an IRI, or "_:" and a blank node's label, which holds within one fetch only.
Term = str | Literal

Triple = tuple[str, str, Term]
Row = Sequence[Term | None]

# A node's values by predicate, in no order and without duplicates.
Edges = Mapping[str, Collection[Term]]


class Triples(Protocol):
    """What a source gives back: at least the triples that were asked for."""

    def about(self, node: Term) -> Edges:
        """The triples whose subject is ``node``; empty if there are none, as for a literal."""


class PathTriples:
    """The triples of rows ``s p o p2 o2 p3 o3 ...``, each a path that may end early."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._edges: dict = {}
        for row in rows:
            for step in range(1, len(row), 2):
                value = row[step + 1]
                if value is None:
                    break
                edges = self._edges.get(row[step - 1])
                if edges is None:
                    self._edges[row[step - 1]] = {row[step]: {value}}
                elif row[step] in edges:
                    edges[row[step]].add(value)
                else:
                    edges[row[step]] = {value}

    def about(self, node: Term) -> Edges:
        return self._edges.get(node) or {}


def make_literal(text: str, datatype: str | None, language: str | None) -> Literal:
    """A literal in its one spelling: servers and parsers differ on xsd:string and on a tag's case."""
    if language:
        return Literal(text, "", language.lower())
    return Literal(text, "" if datatype in (None, XSD + "string") else str(datatype))


def spellings(term: Term) -> tuple[Term, ...]:
    """The terms to look for: rdflib and Virtuoso tell "a" from "a"^^xsd:string."""
    if isinstance(term, Literal) and not term.datatype and not term.language:
        return term, Literal(term.text, XSD + "string")
    return (term,)


def is_blank(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("_:")


def is_iri(term: Term | None) -> TypeGuard[str]:
    """Whether ``term`` is an IRI that a query can hold."""
    return isinstance(term, str) and _WRITABLE_IRI.fullmatch(term) is not None


def term_text(term: Term) -> str:
    """SPARQL's STR(), by which values are put in order."""
    return term if isinstance(term, str) else term.text
