"""Runs the queries on an embedded Oxigraph store."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from pyoxigraph import NamedNode, QueryResultsFormat, QuerySolutions, Store

from kgverb.errors import InputError
from kgverb.sources.ids import PREFIXES
from kgverb.sources.local.faults import bad_query, no_graph
from kgverb.sources.protocols import NO_SELECT
from kgverb.sources.querying import QuerySource
from kgverb.sources.sparql import Select
from kgverb.sources.terms import XSD, Literal, Row, Term, make_literal

_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r"}


class StoreSource(QuerySource):
    """``rebuild`` gives a fresh store, for when one on disk turns out to be damaged."""

    name = "the graph"

    def __init__(
        self, store: Store, named_graphs: Sequence[str] = (), rebuild: Callable[[], Store] | None = None
    ) -> None:
        super().__init__()
        self._store = store
        self._rebuild = rebuild
        self._dataset: dict[str, Any] = {"use_default_graph_as_union": True}
        if named_graphs:
            graphs = [NamedNode(iri) for iri in named_graphs]
            if missing := [graph for graph in graphs if not store.contains_named_graph(graph)]:
                raise no_graph(missing[0].value)
            self._dataset = {"default_graph": graphs, "named_graphs": graphs}

    def run(self, select: Select) -> list[Row]:
        variables, rows = self._query(str(select))
        if tuple(variables) == select.variables:
            return rows
        columns = [variables.index(variable) for variable in select.variables]
        return [[row[column] for column in columns] for row in rows]

    def select(self, query: str) -> tuple[list[str], list[Row]]:
        try:
            return self._query(query, prefixes=PREFIXES)
        except (SyntaxError, OSError, RuntimeError) as error:
            raise bad_query(error) from None

    def _query(self, query: str, **options: Any) -> tuple[list[str], list[Row]]:
        try:
            solutions = self._store.query(query, **self._dataset, **options)
            if not isinstance(solutions, QuerySolutions):
                raise InputError(NO_SELECT)
            # Several times faster than a Python object for each term.
            table = solutions.serialize(format=QueryResultsFormat.TSV) or b""
        except (OSError, RuntimeError):
            rebuild, self._rebuild = self._rebuild, None
            if rebuild is None:
                raise
            self._store = rebuild()
            return self._query(query, **options)
        head, _, body = table.decode().partition("\n")
        variables = [name[1:] for name in head.split("\t")]
        terms = map(_Terms().__getitem__, body.replace("\n", "\t").split("\t")[:-1])
        return variables, list(zip(*[terms] * len(variables), strict=True))


class _Terms(dict[str, Term | None]):
    """The term of each TSV cell, parsed when it is first met."""

    def __missing__(self, cell: str) -> Term | None:
        term: Term | None
        if cell.startswith("<"):
            term = cell[1:-1]
        elif cell.startswith('"'):
            text, _, tail = cell[1:].rpartition('"')
            if "\\" in text:
                text = _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text)
            if tail.startswith("@"):
                term = make_literal(text, None, tail[1:].partition("--")[0])
            else:
                term = make_literal(text, tail[3:-1] or None, None)
        elif not cell or cell.startswith("_:"):
            term = cell or None
        else:
            term = Literal(cell, XSD + _bare_datatype(cell))
        self[cell] = term
        return term


def _bare_datatype(cell: str) -> str:
    if cell in ("true", "false"):
        return "boolean"
    return "double" if "e" in cell.lower() else "decimal" if "." in cell else "integer"
