"""Applies the table of qualifiers, which says how each changes its statement."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from kgverb.facts import Absent, Date, Detail, Fact, Precision, Quantity, Thing, Value, identify
from kgverb.sources.ids import WIKIDATA
from kgverb.tables import read_toml

Rule = dict[str, Any]

_MAX_VARIANTS = 20  # facts from one statement, which has one for each point in time and each detail
_WHOLE_TITLE = re.compile(r"[A-Z].* (?:of|for|to) ")  # "Prime Minister of Sweden" needs no "of"


class Qualifier(NamedTuple):
    key: str  # of its property: the id on Wikidata, the label in lower case on any other Wikibase
    label: str | None
    value: Value | None  # None if it cannot be read


@cache
def _rules() -> dict[str, list[Rule]]:
    rules = defaultdict(list)
    for rule in read_toml("english/qualifiers.toml")["rule"]:
        for key in keys_of(rule["qualifiers"]):
            rules[key].append({**rule, "on": keys_of(rule.get("on", {}))})
    return dict(rules)


def keys_of(properties: dict[str, str]) -> frozenset[str]:
    return frozenset((*properties, *map(str.lower, properties.values())))


def qualify(fact: Fact, key: str, qualifiers: Iterable[Qualifier], subject: str) -> list[Fact]:
    """The facts of one statement of the property ``key``."""
    roles: dict[str, list[Value]] = defaultdict(list)
    details: dict[tuple[str, bool], set[Value]] = defaultdict(set)
    reasons = []
    for qualifier in qualifiers:
        value = qualifier.value
        rule = _find_rule(qualifier, key)
        if value is Absent.NONE and rule["role"] != "end":
            continue
        if rule["role"] == "blocking":
            # A nominee who is the subject herself takes nothing away.
            if not (isinstance(value, Thing) and value.iri == subject):
                reasons.append(rule["reason"])
        elif rule["role"] == "detail":
            details[rule["preposition"], rule.get("is_needed", False)].add(value or Absent.UNKNOWN)
        else:
            roles[rule["role"]].append(value or Absent.UNKNOWN)

    value, is_circa = fact.value, "circa" in roles
    if "bound" in roles and not _is_within(roles["bound"], value):
        reasons.append("only bounds are known for its date")
    if is_circa and isinstance(value, Date | Quantity):
        value, is_circa = replace(value, is_circa=True), False
    starts, ends, points = (_dates(roles[role], is_circa) for role in ("start", "end", "when"))
    if is_circa and not (starts or ends or points):
        reasons.append("hedged")
    choices = [_details(value, *kind, values) for kind, values in sorted(details.items())]
    if any(detail and not _name(detail.value) for choice in choices for detail in choice):
        reasons.append("a qualifier that it needs has no label")

    start, end = _span(starts, ends, [*roles["end"], *roles["ended"]])
    blocked = min(reasons, default=fact.blocked)
    times: Sequence[Date | None] = [*points] or [None]
    variants = islice(product(times, product(*choices)), _MAX_VARIANTS)
    return [
        Fact(fact.predicate, value, fact.rank, start, end, when, tuple(filter(None, said)), blocked)
        for when, said in variants
    ]


def _find_rule(qualifier: Qualifier, key: str) -> Rule:
    for rule in _rules().get(qualifier.key, ()):
        if (not rule["on"] or key in rule["on"]) and _has_value(rule, qualifier.value):
            return rule
    return {
        "role": "blocking",
        "reason": f"qualified by {qualifier.label or qualifier.key or 'something unknown'}",
    }


def _has_value(rule: Rule, value: Value | None) -> bool:
    if "values" not in rule:
        return True
    if isinstance(value, Thing):
        return value.label in rule["values"] or value.iri.removeprefix(WIKIDATA) in rule["values"]
    return value is not None and identify(value) in rule["values"]


def _is_within(bounds: Sequence[Value], value: Value) -> bool:
    """Whether the value is a date so vague that it is true wherever between the bounds the event lies."""
    if not isinstance(value, Date) or value.precision > Precision.YEAR:
        return False
    return value.precision < Precision.YEAR or (
        len(bounds) > 1 and all(isinstance(bound, Date) and bound.year == value.year for bound in bounds)
    )


def _dates(values: Sequence[Value], is_circa: bool) -> list[Date]:
    dates = {
        replace(value, is_circa=True) if is_circa else value for value in values if isinstance(value, Date)
    }
    return sorted(dates, key=repr) if len(dates) > 1 else list(dates)


def _span(
    starts: Sequence[Date], ends: Sequence[Date], signs_of_end: Sequence[Value]
) -> tuple[Date | None, Date | Absent | None]:
    if len(starts) > 1 or len(ends) > 1:
        # Several periods in one statement cannot be paired, and the last may still go on.
        return None, Absent.UNKNOWN if len(ends) >= len(starts) else None
    start = starts[0] if starts else None
    if ends:
        return start, ends[0]
    if signs_of_end:
        return start, Absent.NONE if Absent.NONE in signs_of_end else Absent.UNKNOWN
    return start, None


def _details(said: Value, preposition: str, is_needed: bool, values: set[Value]) -> Sequence[Detail | None]:
    """One choice for each fact to be made, where None is the fact alone."""
    title = _name(said)
    if is_needed and preposition == "of" and _WHOLE_TITLE.match(title):
        return [None]
    choices = [
        None if _name(value) and _name(value) in title else Detail(preposition, value, is_needed)
        for value in sorted(values, key=repr)
        if is_needed or _name(value)
    ]
    return choices or [None]


def _name(value: Value) -> str:
    return value.label or "" if isinstance(value, Thing) else ""
