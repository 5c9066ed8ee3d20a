"""The triples that point at an entity, as many of them as are read."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kgverb.sources.protocols import MAX_INCOMING, Source


class Pointers(NamedTuple):
    pairs: Sequence[tuple[str, str]]  # subject and predicate
    truncated: frozenset[str]  # the predicates that may have more


def read_incoming(
    source: Source, iris: Iterable[str], prefix: str = "", without: Collection[str] = ()
) -> dict[str, Pointers]:
    pointers = {}
    for iri, pairs in source.incoming(iris, prefix, without).items():
        truncated = frozenset(predicate for _, predicate in pairs if len(pairs) > MAX_INCOMING)
        if others := [pair for pair in pairs[:MAX_INCOMING] if pair[0] != iri]:
            pointers[iri] = Pointers(others, truncated)
    return pointers
