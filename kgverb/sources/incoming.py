"""The triples that point at an entity, as many of them as are read."""

from collections.abc import Collection, Iterable, Sequence
from heapq import nsmallest
from typing import NamedTuple

from kgverb.sources.protocols import MAX_INCOMING, Source


class Pointers(NamedTuple):
    pairs: Sequence[tuple[str, str]]  # subject and predicate
    truncated: frozenset[str]  # the predicates that may have more


def first_pointers(
    pairs: Iterable[tuple[str, str]], prefix: str, without: Collection[str]
) -> list[tuple[str, str]]:
    """What ``Source.incoming`` gives of all the pairs that point at a node."""
    wanted = {pair for pair in pairs if pair[1].startswith(prefix) and pair[1] not in without}
    return nsmallest(MAX_INCOMING + 1, wanted)


def read_incoming(
    source: Source, iris: Iterable[str], prefix: str = "", without: Collection[str] = ()
) -> dict[str, Pointers]:
    pointers = {}
    for iri, pairs in source.incoming(iris, prefix, without).items():
        truncated = frozenset(predicate for _, predicate in pairs if len(pairs) > MAX_INCOMING)
        if others := [pair for pair in pairs[:MAX_INCOMING] if pair[0] != iri]:
            pointers[iri] = Pointers(others, truncated)
    return pointers
