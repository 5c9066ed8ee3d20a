"""Holds files in memory as a table of each node's edges, which is read many times faster than by SPARQL."""

import gc
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import pyoxigraph
from pyoxigraph import BlankNode, NamedNode

from kgverb.sources.incoming import first_pointers
from kgverb.sources.local.faults import no_graph, no_triples
from kgverb.sources.local.files import load_files
from kgverb.sources.protocols import Source
from kgverb.sources.terms import Edges, Row, Term, Triple, Triples, is_blank, make_literal

_NO_EDGES: Edges = {}


class MemorySource:
    other_half: Source | None = None

    def __init__(self, paths: Sequence[Path], named_graphs: Sequence[str] = ()) -> None:
        self._paths, self._named_graphs = paths, named_graphs
        self._edges: dict[Any, dict[str, Any]] = {}
        self._bearers: dict[str, Mapping[Term, list[str]]] = {}
        self._unseen_graphs = set(named_graphs)
        with _collector_paused():
            load_files(paths, self._load)
        if self._unseen_graphs:
            raise no_graph(min(self._unseen_graphs))
        if not self._edges:
            raise no_triples(paths)

    def about(self, node: Term) -> Edges:
        return self._edges.get(node, _NO_EDGES)

    def fetch(self, query: str, nodes: Iterable[Term], **lists: Iterable[Term]) -> Triples:
        return self

    def incoming(
        self, nodes: Iterable[str], prefix: str = "", without: Collection[str] = ()
    ) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {node: first_pointers(self._pointers.get(node, ()), prefix, without) for node in nodes}

    def find(self, pattern: str, values: Collection[Term], examples: Collection[str] = ()) -> list[Triple]:
        predicates = filter(re.compile(pattern, re.IGNORECASE).search, self._predicates)
        triples = {(s, p, o) for p in predicates for o in values for s in self._bearers_of(p).get(o, ())}
        for predicate in self._predicates.intersection(examples):
            subject = next(s for s, edges in self._edges.items() if predicate in edges)
            triples.add((subject, predicate, next(iter(self._edges[subject][predicate]))))
        return list(triples)

    def subjects(self, without: Collection[str], pattern: str) -> Iterable[str]:
        ignored, fitting = set(without), filter(re.compile(pattern).search, self._edges)
        return [s for s in fitting if not (ignored.issuperset(self._edges[s]) or is_blank(s))]

    def select(self, query: str) -> tuple[list[str], list[Row]]:
        from kgverb.sources.local.store import StoreSource

        store = pyoxigraph.Store()
        load_files(self._paths, store.load)
        return StoreSource(store, self._named_graphs).select(query)

    @cached_property
    def _predicates(self) -> set[str]:
        return set(chain.from_iterable(self._edges.values()))

    @cached_property
    def _pointers(self) -> Mapping[str, list[tuple[str, str]]]:
        pointers = defaultdict(list)
        with _collector_paused():
            for subject, edges in self._edges.items():
                for predicate, values in () if is_blank(subject) else edges.items():
                    for value in values:
                        if isinstance(value, str):
                            pointers[value].append((subject, predicate))
        return pointers

    def _bearers_of(self, predicate: str) -> Mapping[Term, list[str]]:
        if predicate not in self._bearers:
            bearers = defaultdict(list)
            with _collector_paused():
                for subject, edges in self._edges.items():
                    if predicate in edges and not is_blank(subject):
                        for value in edges[predicate]:
                            bearers[value].append(subject)
            self._bearers[predicate] = bearers
        return self._bearers[predicate]

    def _load(self, file: Any, format: pyoxigraph.RdfFormat, **options: Any) -> None:
        quads: Iterable[Any] = pyoxigraph.parse(file, format, rename_blank_nodes=True, **options)
        if self._named_graphs:
            quads = filter(self._is_wanted, quads)
        terms, table = _Terms(), self._edges
        last_subject, edges = None, {}
        for quad in quads:
            if (subject := quad.subject) != last_subject:
                last_subject, edges = subject, table.setdefault(terms[subject], {})
            predicate, value = terms[quad.predicate], terms[quad.object]
            # Most predicates have one value, and a tuple is a quarter of the size of a set.
            if (values := edges.get(predicate)) is None:
                edges[predicate] = (value,)
            elif type(values) is tuple:
                edges[predicate] = {values[0], value}
            else:
                values.add(value)

    def _is_wanted(self, quad: pyoxigraph.Quad) -> bool:
        name = getattr(quad.graph_name, "value", None)
        self._unseen_graphs.discard(name)
        return name in self._named_graphs


class _Terms(dict[Any, Any]):
    """One copy of each of the parser's terms, as ours."""

    def __missing__(self, parsed: Any) -> Term:
        term: Term
        if type(parsed) is NamedNode:
            term = parsed.value
        elif type(parsed) is pyoxigraph.Literal:
            term = make_literal(parsed.value, self[parsed.datatype], parsed.language)
        else:  # a quoted triple is as nameless as a blank node
            term = str(parsed if type(parsed) is BlankNode else BlankNode())
        self[parsed] = term
        return term


@contextmanager
def _collector_paused() -> Iterator[None]:
    """It would go over a growing table, which has no cycles, again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
