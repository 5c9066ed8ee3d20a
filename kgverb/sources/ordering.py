"""The order of an entity's facts, which must not depend on the source."""

from collections.abc import Iterable
from itertools import groupby

from kgverb.facts import Fact, identify


def order_facts(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The distinct facts, by direction, predicate and value."""
    ordered: list[Fact] = []
    for _, group in groupby(sorted(facts, key=_key), key=_key):
        tied = list(group)
        ordered += tied if len(tied) == 1 else sorted(set(tied), key=repr)
    return tuple(ordered)


def _key(fact: Fact) -> tuple[bool, str, str]:
    return fact.is_incoming, fact.predicate.iri, identify(fact.value)
