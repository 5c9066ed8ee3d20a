"""The order of an entity's facts, which must not depend on the source."""

from collections.abc import Iterable

from kgverb.facts import Fact, identify


def order_facts(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The distinct facts, by direction, predicate and value."""
    groups: dict[tuple[bool, str, str], list[Fact]] = {}
    for fact in facts:
        groups.setdefault((fact.is_incoming, fact.predicate.iri, identify(fact.value)), []).append(fact)
    ordered: list[Fact] = []
    for key in sorted(groups):
        group = groups[key]
        ordered += group if len(group) == 1 else _distinct(group)
    return tuple(ordered)


def _distinct(facts: list[Fact]) -> list[Fact]:
    """Facts that differ at most in their qualifiers. This is slow, but they are few."""
    by_text = {repr(fact): fact for fact in facts}
    return [by_text[text] for text in sorted(by_text)]
