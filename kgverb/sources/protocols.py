"""What a source and a dialect are, and the limits that make every source give the same entities."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from kgverb.errors import SourceError
from kgverb.facts import Entity
from kgverb.sources.terms import Row, Term, Triple, Triples, term_text

MAX_VALUES = 1000  # of one predicate of one node
MAX_INCOMING = 30  # triples that point at one node
MAX_REDIRECTS = 5
NO_SELECT = "the query must be a SELECT"


class Unfetchable(SourceError):
    """The source answers, but cannot give the triples around this one node."""

    def __init__(self, message: str, node: str = "") -> None:
        super().__init__(message)
        self.node = node


class Source(Protocol):
    """Where triples come from. It knows nothing of their meaning."""

    other_half: "Source | None"  # where the rest is, if the graph is split between two endpoints

    def fetch(self, query: str, nodes: Iterable[Term], **lists: Iterable[Term]) -> Triples:
        """The triples that ``queries/<query>.rq`` selects around ``nodes``, whole, or a SourceError.

        The query selects paths, ``?s ?p ?o [?p2 ?o2 [?p3 ?o3 ...]]``, from ``VALUES ?s { $nodes }``. Any
        other ``$name`` is one of ``lists``, written with spaces between. Blank nodes are not sent.

        A graph in memory ignores the query and shows all its triples. So a dialect must itself skip
        whatever its query leaves out, and take the values of ``nodes`` through ``bounded``.
        """

    def incoming(
        self, nodes: Iterable[str], prefix: str = "", without: Collection[str] = ()
    ) -> Mapping[str, Sequence[tuple[str, str]]]:
        """For each node, the first MAX_INCOMING + 1 (subject IRI, predicate) pairs that point at it.

        The predicates start with ``prefix`` and are not in ``without``.
        """

    def find(self, pattern: str, values: Collection[Term], examples: Collection[str] = ()) -> list[Triple]:
        """The triples with an IRI subject, a predicate that ``pattern`` is found in, and one of ``values``.

        The pattern ignores letter case. The same request adds any one triple of each of ``examples``.
        """

    def subjects(self, without: Collection[str], pattern: str) -> Iterable[str]:
        """Each IRI in which ``pattern`` is found and that has a predicate not in ``without``, once."""

    def select(self, query: str) -> tuple[list[str], list[Row]]:
        """The variables and rows of a user's SELECT."""


class Redirect(NamedTuple):
    """An entity that lives on under another IRI."""

    target: str


class Dialect(Protocol):
    """What the triples of one family of graphs mean. It is built as ``Dialect(source, settings)``."""

    def read(self, iris: Sequence[str]) -> Mapping[str, Entity | Redirect]:
        """The entities that exist among ``iris``, in at most two fetches. The caller follows redirects."""

    def subjects(self, iris: Sequence[str]) -> Iterable[str]:
        """Those of ``iris`` to describe when all are: no statement, value, property or compound node."""


def bounded(values: Collection[Term]) -> Collection[Term]:
    """The values that every source is sure to give. If there are more, the predicate is truncated."""
    return values if len(values) <= MAX_VALUES else sorted(values, key=term_text)[:MAX_VALUES]
