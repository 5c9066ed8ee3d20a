"""The order of an entity's facts, which must not depend on the source."""

from collections.abc import Iterable

from kgverb.facts import Fact, identify


def order_facts(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The distinct facts, by direction, predicate and value."""
    by_key: dict[tuple, Fact] = {}
    tied = set()
    for fact in facts:
        key = (fact.is_incoming, fact.predicate.iri, identify(fact.value))
        if (first := by_key.setdefault(key, fact)) is not fact:
            by_key[*key, repr(first)] = first
            by_key[*key, repr(fact)] = fact
            tied.add(key)
    return tuple([by_key[key] for key in sorted(by_key) if key not in tied])
