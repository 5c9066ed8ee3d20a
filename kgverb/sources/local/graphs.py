"""Reads an rdflib Graph or Dataset through ``triples()``, which is ten times faster than its SPARQL."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import rdflib

from kgverb.errors import InputError
from kgverb.sources.ids import PREFIXES
from kgverb.sources.incoming import first_pointers
from kgverb.sources.local.faults import bad_query, no_graph
from kgverb.sources.protocols import NO_SELECT, Source
from kgverb.sources.terms import Edges, Literal, Row, Term, Triple, Triples, is_blank, make_literal, spellings

Pattern = tuple[Any, Any, Any]


class GraphSource:
    other_half: Source | None = None

    def __init__(self, graph: rdflib.Graph, named_graphs: Sequence[str] = ()) -> None:
        self._graph = graph
        self._parts = [rdflib.Graph(graph.store, rdflib.URIRef(iri)) for iri in named_graphs]
        if named_graphs:
            present = {str(part.identifier) for part in graph.store.contexts()}
            if missing := [iri for iri in named_graphs if iri not in present]:
                raise no_graph(missing[0])

    def match(self, pattern: Pattern) -> Iterator[Pattern]:
        if isinstance(self._graph, rdflib.ConjunctiveGraph) and not self._parts:
            # A Dataset's own triples() sees only its default graph.
            return (triple for triple, _ in self._graph.store.triples(pattern, None))
        return (triple for part in self._parts or [self._graph] for triple in part.triples(pattern))

    def fetch(self, query: str, nodes: Iterable[Term], **lists: Iterable[Term]) -> Triples:
        return _LazyTriples(self)

    def incoming(
        self, nodes: Iterable[str], prefix: str = "", without: Collection[str] = ()
    ) -> Mapping[str, Sequence[tuple[str, str]]]:
        def pairs(node: str) -> Iterator[tuple[str, str]]:
            triples = self.match((None, None, _to_rdflib(node)))
            return ((str(s), str(p)) for s, p, _ in triples if isinstance(s, rdflib.URIRef))

        return {node: first_pointers(pairs(node), prefix, without) for node in nodes}

    def find(self, pattern: str, values: Collection[Term], examples: Collection[str] = ()) -> list[Triple]:
        triples = [
            (s, p, o)
            for value in values
            for spelling in spellings(value)
            for s, p, o in self.match((None, None, _to_rdflib(spelling)))
            if isinstance(s, rdflib.URIRef) and re.search(pattern, p, re.IGNORECASE)
        ]
        for predicate in examples:
            triples += islice(self.match((None, rdflib.URIRef(predicate), None)), 1)
        return list({(str(s), str(p), _from_rdflib(o)) for s, p, o in triples})

    def subjects(self, without: Collection[str], pattern: str) -> Iterable[str]:
        triples = self.match((None, None, None))
        iris = {str(s) for s, p, _ in triples if isinstance(s, rdflib.URIRef) and str(p) not in without}
        return filter(re.compile(pattern).search, iris)

    def select(self, query: str) -> tuple[list[str], list[Row]]:
        graph = self._graph
        if self._parts:
            graph = rdflib.graph.ReadOnlyGraphAggregate(self._parts)
        elif isinstance(graph, rdflib.Dataset):
            graph = rdflib.Dataset(graph.store, default_union=True)
        try:
            result = graph.query(query, initNs={**PREFIXES, **dict(self._graph.namespaces())})
        except Exception as error:  # rdflib raises bare Exceptions, as for an unknown prefix
            raise bad_query(error) from None
        if result.type != "SELECT":
            raise InputError(NO_SELECT)
        variables = result.vars or []
        rows = [[row.get(variable) for variable in variables] for row in result.bindings]
        return list(map(str, variables)), [[None if t is None else _from_rdflib(t) for t in r] for r in rows]


class _LazyTriples:
    """Lives for one fetch, so that a later change to the graph is seen."""

    def __init__(self, source: GraphSource) -> None:
        self._source = source
        self._edges: dict[Term, Edges] = {}

    def about(self, node: Term) -> Edges:
        if isinstance(node, Literal):
            return {}
        if node not in self._edges:
            edges: dict[str, set[Term]] = {}
            for _, predicate, value in self._source.match((_to_rdflib(node), None, None)):
                edges.setdefault(str(predicate), set()).add(_from_rdflib(value))
            self._edges[node] = edges
        return self._edges[node]


def _to_rdflib(term: Term) -> rdflib.term.Identifier:
    if isinstance(term, Literal):
        return rdflib.Literal(term.text, lang=term.language or None, datatype=term.datatype or None)
    return rdflib.BNode(term[2:]) if is_blank(term) else rdflib.URIRef(term)


def _from_rdflib(term: Any) -> Term:
    if isinstance(term, rdflib.Literal):
        return make_literal(str(term), term.datatype and str(term.datatype), term.language)
    return f"_:{term}" if isinstance(term, rdflib.BNode) else str(term)
