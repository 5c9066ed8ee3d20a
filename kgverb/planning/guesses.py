"""Guesses the kind of a subject that is only a name in a few triples."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.planning.subjects import kind_of_class
from kgverb.slots.open import classes_of
from kgverb.surface.adjectives import adjective
from kgverb.tables import read_rows

_QUALIFIED = re.compile(r"(.+) \(([^()]+)\)")
_PERSONAL_NAME = re.compile(r"(?:[^\W\d_][\w.'’-]* ){0,4}[^\W\d_][^\W\d]*(?:[-'’]\w+)?(?:,? [JS]r\.)?")
_TOWN_AND_REGION = re.compile(r"[A-Z][^,\d]*(?:, [A-Z][^,\d]*[^\W\d])+")


class Guess(NamedTuple):
    kind: Kind
    is_uncertain: bool = False  # it may be a person or a thing, so that no pronoun is safe


def guess_kind(name: str, signs: Iterable[Kind | None], possible: frozenset[Kind]) -> Guess:
    """``signs`` come from its triples, the surest first; its predicates have slots for the ``possible`` kinds."""
    named, may_be_person = _signs_in_name(name)
    for kind in (*signs, *named):
        if kind and kind is not Kind.CONCEPT and (kind in possible or not possible):
            return Guess(kind)
    if possible - {Kind.CONCEPT} == {Kind.PERSON}:
        return Guess(Kind.PERSON)
    may_be_person = may_be_person and Kind.PERSON in possible
    if Kind.CONCEPT in possible or not possible or may_be_person:
        return Guess(Kind.CONCEPT, may_be_person)
    return Guess(next(kind for kind in Kind if kind in possible and kind is not Kind.PERSON))


@lru_cache(2**16)
def _signs_in_name(name: str) -> tuple[tuple[Kind | None, ...], bool]:
    """The kinds that a name points to, and whether it could be a person's."""
    bare, qualifier = found.groups() if (found := _QUALIFIED.fullmatch(name)) else (name, "")
    words = bare.split()
    is_capitalised = words[0][0].isupper() and words[-1][0].isupper() and not words[-1].isupper()
    has_function_word = any(classes_of(word.lower()) & {"article", "particle"} for word in words)
    is_personal = is_capitalised and not has_function_word and bool(_PERSONAL_NAME.fullmatch(bare))
    has_given_name = is_personal and len(words) > 1 and words[0] in _given_names()

    def signs() -> Iterator[Kind | None]:
        yield kind_of_class(qualifier)
        if adjective(Thing("", bare)):
            yield Kind.PLACE
        by_noun = kind_of_class(bare) if len(words) > 1 or bare.islower() else None
        # "Jacob Hall" may be either, and "Iron Man" is no man.
        if not (has_given_name and len(words) == 2) and by_noun is not Kind.PERSON:
            yield by_noun
        if has_given_name and not by_noun:
            yield Kind.PERSON
        if _TOWN_AND_REGION.fullmatch(bare) and not is_personal:
            yield Kind.PLACE

    return tuple(signs()), is_personal


@cache
def _given_names() -> frozenset[str]:
    return frozenset(row[0] for row in read_rows("english/given_names.tsv"))
