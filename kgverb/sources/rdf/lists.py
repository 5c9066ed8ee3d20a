"""RDF's lists and containers, whose items are values of the predicate that leads to them."""

import re
from typing import NamedTuple

from kgverb.sources.protocols import bounded
from kgverb.sources.terms import RDF, TYPE, Edges, Term, Triples, is_blank

MAX_DEPTH = 3  # of blank nodes inside one another, as queries/rdf/entities.rq fetches them

_FIRST, _REST, _NIL = RDF + "first", RDF + "rest", RDF + "nil"
_MEMBER = re.compile(re.escape(RDF) + r"_\d+")


class Reach(NamedTuple):
    """A value, and how many levels of blank nodes every source gives from it on."""

    term: Term
    depth: int

    def edges(self, triples: Triples) -> Edges:
        return triples.about(self.term) if self.depth and is_blank(self.term) else {}


def members(term: Term, triples: Triples) -> list[Reach]:
    """The items of a list or a container that is an entity's value; any other value stands for itself."""
    whole = Reach(term, MAX_DEPTH)
    edges = whole.edges(triples)
    if _FIRST in edges:
        return [Reach(item, 1) for item in bounded(_items(term, triples))]
    # Of an rdf:Alt, only one item holds.
    if any(map(_MEMBER.fullmatch, edges)) and RDF + "Alt" not in edges.get(TYPE, ()):
        items = {item for predicate in edges if _MEMBER.fullmatch(predicate) for item in edges[predicate]}
        return [Reach(item, MAX_DEPTH - 1) for item in bounded(items)]
    return [] if term == _NIL else [whole]


def _items(head: Term, triples: Triples) -> set[Term]:
    """A list may run in a circle."""
    seen, waiting, items = {head}, [head], set[Term]()
    while waiting:
        edges = triples.about(waiting.pop())
        items.update(edges.get(_FIRST, ()))
        waiting += set(edges.get(_REST, ())) - seen
        seen.update(edges.get(_REST, ()))
    return items
