"""What the sources that run SPARQL share: batches, and fetching in parts what is too much at once."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from kgverb.errors import SourceError
from kgverb.sources.protocols import MAX_INCOMING, MAX_VALUES, Source, Unfetchable
from kgverb.sources.sparql import Select, build, build_around, is_askable, unite, write, write_all
from kgverb.sources.terms import TYPE, Literal, PathTriples, Row, Term, Triple, Triples, spellings, term_text

MAX_ROWS = 60_000  # of one reply
MAX_NODE_ROWS = 500_000  # about one node, once its crowded predicates are cut down
_MAX_NODES = 2000  # in one request; Virtuoso takes 4,094
_MAX_BRANCHES = 50  # subqueries in one request
_GROWTH = 1.15  # of a batch after a success, so that about one request in nine fails
_QUICK_SECONDS = 10  # a batch that takes longer is too near a time-out to grow


class Incomplete(SourceError):
    """A query gave no whole answer, but a smaller one might."""


class TooManyRows(Incomplete):
    pass


class QuerySource(ABC):
    name: str  # for messages
    other_half: Source | None = None

    def __init__(self) -> None:
        self._batch_sizes: dict[str, float] = {}

    @abstractmethod
    def run(self, select: Select) -> list[Row]:
        """All the rows, from one request, or Incomplete."""

    def page(self, select: Select) -> list[Row]:
        """All the rows, which are distinct, in as many requests as it takes."""
        return self.run(select)

    def run_or_page(self, select: Select) -> list[Row]:
        return self.run(select)

    def fetch(self, query: str, nodes: Iterable[Term], **lists: Iterable[Term]) -> Triples:
        parts = {name: write_all(filter(is_askable, terms)) for name, terms in lists.items()}

        def select_for(some: Sequence[str]) -> Select:
            return build_around(query, some, **parts)

        iris = sorted(node for node in set(nodes) if isinstance(node, str) and is_askable(node))
        return PathTriples(self._in_batches(query, iris, select_for, self._fetch_crowded, _MAX_NODES))

    def incoming(
        self, nodes: Iterable[str], prefix: str = "", without: Collection[str] = ()
    ) -> Mapping[str, Sequence[tuple[str, str]]]:
        parts = {"prefix": write(Literal(prefix)), "conditions": _excluding(without)}

        def select_for(some: Sequence[str]) -> Select:
            return unite(
                build("source/incoming", node=write(node), limit=MAX_INCOMING + 1, **parts) for node in some
            )

        found: dict[str, list[tuple[str, str]]] = {node: [] for node in nodes}
        iris = sorted(filter(is_askable, found))
        rows = self._in_batches("incoming", iris, select_for, self._fetch_pointers, _MAX_BRANCHES)
        for subject, predicate, node in sorted(_triples(rows)):
            found[term_text(node)].append((subject, predicate))
        return found

    def find(self, pattern: str, values: Collection[Term], examples: Collection[str] = ()) -> list[Triple]:
        selects = [build("source/example", predicate=write(predicate)) for predicate in examples]
        if values:
            written = write_all(spelling for value in values for spelling in spellings(value))
            selects.append(build("source/find", values=written, pattern=write(Literal(pattern))))
        return _triples(self._insist(unite(selects)))

    def subjects(self, without: Collection[str], pattern: str) -> Iterable[str]:
        select = build("source/subjects", pattern=write(Literal(pattern)), conditions=_excluding(without))
        return (str(row[0]) for row in self.run_or_page(select))

    def _in_batches(
        self,
        name: str,
        nodes: Sequence[str],
        select_for: Callable[[Sequence[str]], Select],
        fetch_alone: Callable[[Select, str], list[Row]],
        largest: int,
    ) -> Iterable[Row]:
        """Batches shrink fast after a failure and grow slowly again; their size is kept for the next call."""
        done = 0
        while done < len(nodes):
            size = self._batch_sizes.get(name, largest)
            some = nodes[done : done + int(size)]
            start = time.monotonic()
            try:
                yield from self._run_limited(select_for(some), MAX_ROWS, self.run)
                if time.monotonic() - start < _QUICK_SECONDS:
                    self._batch_sizes[name] = min(largest, size * _GROWTH)
            except Incomplete:
                self._batch_sizes[name] = max(1, len(some) // 3)
                if len(some) > 1:
                    continue
                yield from fetch_alone(select_for(some), some[0])
            done += len(some)

    def _fetch_crowded(self, select: Select, node: str) -> list[Row]:
        """One node's rows, with only the first values of each predicate that has too many."""
        filters = []
        for (predicate,) in self._insist(build("source/crowded", node=write(node), limit=MAX_VALUES)):
            names = {"node": write(node), "predicate": write(str(predicate))}
            for (last,) in self._insist(build("source/cutoff", limit=MAX_VALUES, **names)):
                if last is not None:
                    cutoff = write(Literal(term_text(last)))
                    filters.append(build("source/first", cutoff=cutoff, **names).body)
        with _blaming(node):
            return self._run_limited(select, MAX_NODE_ROWS, self.page, "".join(filters))

    def _fetch_pointers(self, select: Select, node: str) -> list[Row]:
        """What points at one node. A hub may have more than the server can sort in time."""
        self.find("", (), [TYPE])  # if even this fails, the fault is the server's
        with _blaming(node):
            return self._insist(select)

    def _insist(self, select: Select) -> list[Row]:
        """The rows of a query that cannot be divided by its nodes."""
        return self.run_or_page(select.within("source/distinct"))

    def _run_limited(
        self, select: Select, limit: int, run: Callable[[Select], list[Row]], filters: str = ""
    ) -> list[Row]:
        rows = run(select.within("source/limited", filter=filters, limit=limit + 1))
        if len(rows) > limit:
            raise TooManyRows(f"{self.name} has more than {limit:,} rows for one query")
        return rows


@contextmanager
def _blaming(node: str) -> Iterator[None]:
    """A node that is too much for a server that otherwise answers fails alone, and the run goes on."""
    try:
        yield
    except TooManyRows:
        raise Unfetchable(f"{node} has more than {MAX_NODE_ROWS:,} triples around it", node) from None
    except Incomplete as error:
        raise Unfetchable(f"{node} cannot be fetched: {error}", node) from None


def _excluding(predicates: Collection[str]) -> str:
    return f"&& ?p NOT IN ({write_all(sorted(predicates), ', ')})" if predicates else ""


def _triples(rows: Iterable[Row]) -> list[Triple]:
    return list({(str(s), str(p), o) for s, p, o in rows if o is not None})
