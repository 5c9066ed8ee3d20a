"""The order of an entity's facts, which must not depend on the source."""

from collections.abc import Iterable
from itertools import chain

from kgverb.facts import Fact, identify

_Key = tuple[bool, str, str]


def order_facts(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The distinct facts, by direction, predicate and value."""
    firsts: dict[_Key, Fact] = {}
    rivals: dict[_Key, list[Fact]] = {}
    for fact in facts:
        key = fact.is_incoming, fact.predicate.iri, identify(fact.value)
        if (first := firsts.setdefault(key, fact)) is not fact:
            rivals.setdefault(key, [first]).append(fact)
    if not rivals:
        return tuple(map(firsts.__getitem__, sorted(firsts)))
    groups = (_distinct(rivals[key]) if key in rivals else [firsts[key]] for key in sorted(firsts))
    return tuple(chain.from_iterable(groups))


def _distinct(facts: list[Fact]) -> list[Fact]:
    """Facts that differ at most in their qualifiers. This is slow, but they are few."""
    by_text = {repr(fact): fact for fact in facts}
    return [by_text[text] for text in sorted(by_text)]
