"""Triples as a graph, the same in training and in generation."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Date, Quantity, Text, Thing
from kgverb.pairs import Triple, name_of, read_value

NAME, ADJECTIVE, LIST = "name", "adjective", "list"
LITERALS = ("date", "year", "number", "measure", "text")

_INSTANCE = re.compile(r" \(\d+\)$")


class Bond(NamedTuple):
    """The triples between two nodes. A tree has one edge there, so they are learned as one relation."""

    subject: str
    relation: str  # "agent & ^has-function", where ^ marks a triple that points the other way
    object: str
    triples: tuple[Triple, ...]
    others: tuple[str, ...] = ()  # the objects that are listed after the first, with a triple each


def bonds(triples: Iterable[Triple], known: Container[str] | None = None) -> Iterator[Bond]:
    """Where only some relations are ``known``, triples that make none of them together stay apart."""
    between: dict[frozenset[str], list[Triple]] = {}
    for triple in triples:
        between.setdefault(frozenset((name_of(triple.subject), name_of(triple.object))), []).append(triple)
    for parallel in between.values():
        together = _bond(sorted(parallel, key=lambda triple: triple.predicate))
        if known is None or together.relation in known:
            yield together
        else:
            yield from (_bond([triple]) for triple in parallel)


def _bond(triples: list[Triple]) -> Bond:
    subject, value = name_of(triples[0].subject), name_of(triples[0].object)
    relation = " & ".join("^" * (name_of(triple.subject) != subject) + triple.predicate for triple in triples)
    return Bond(subject, relation, value, tuple(triples))


def siblings(every: Sequence[Bond]) -> list[list[Bond]]:
    """Groups that can be said as a list: of one subject and relation, to names with no other triple."""
    degrees = Counter(name for bond in every for name in (bond.subject, bond.object))
    groups: dict[object, list[Bond]] = {}
    for bond in every:
        is_listable = len(bond.triples) == degrees[bond.object] == 1 and form_of_value(bond.object) == NAME
        groups.setdefault(bond[:2] if is_listable else bond, []).append(bond)
    return list(groups.values())


def listed(group: Sequence[Bond]) -> Bond:
    """One bond for a group of siblings."""
    triples = tuple(triple for bond in group for triple in bond.triples)
    return group[0]._replace(triples=triples, others=tuple(bond.object for bond in group[1:]))


def plain_name(string: str) -> str:
    """A subject's or an object's words, without the number that tells it from another of its concept."""
    name = name_of(string)
    return _INSTANCE.sub("", name) if name[0].islower() else name


@lru_cache(maxsize=65536)
def concept_of(string: str) -> str:
    """What the lexicon calls a subject or an object.

    >>> concept_of("Liver-Cell"), concept_of("liver_cell (2)")
    ('liver cell', 'liver cell')
    """
    return plain_name(string).replace("-", " ").lower()


def is_concept(name: str, lexicon: Container[str]) -> bool:
    """Whether a node's words may be learned. A proper name, a date or a number is said as itself."""
    is_common_noun = name[0].islower() and "," not in name
    return isinstance(read_value(name), Thing) and (is_common_noun or concept_of(name) in lexicon)


@lru_cache(maxsize=65536)
def form_of_value(name: str) -> str:
    match read_value(name):
        case Date():
            return "date"
        case Quantity(unit=None):
            return "year" if len(name) == 4 and name.isdecimal() else "number"
        case Quantity():
            return "measure"
        case Text():
            return "text"
    return NAME
