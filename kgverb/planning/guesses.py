"""Guesses the kind of a subject that is only a name in a few triples."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind
from kgverb.planning.classes import kind_of_class
from kgverb.slots.open import classes_of, is_adjective
from kgverb.surface.adjectives import is_country
from kgverb.surface.lexicon import given_names
from kgverb.surface.ngrams import Ngrams

_QUALIFIED = re.compile(r"(.+) \(([^()]+)\)")
_PERSONAL_NAME = re.compile(r"(?:[^\W\d_][\w.'’-]* ){0,4}[^\W\d_][^\W\d]*(?:[-'’]\w+)?(?:,? [JS]r\.)?")
_TOWN_AND_REGION = re.compile(r"[A-Z][^,\d]*(?:, [A-Z][^,\d]*[^\W\d])+")
_FEWEST_USES = 5
_IN_SHARE = 0.12  # of a place's mentions that follow "in" or end an address, at least


class Guess(NamedTuple):
    kind: Kind
    is_uncertain: bool = False  # it may be a person or a thing, so that no pronoun is safe


def guess_kind(name: str, signs: Iterable[Kind | None], possible: frozenset[Kind], ngrams: Ngrams) -> Guess:
    """``signs`` come from its triples, the surest first. Its predicates have slots for ``possible`` kinds."""
    named, may_be_person = _signs_in_name(name, ngrams)
    for kind in (*signs, *named):
        if kind and kind is not Kind.CONCEPT and (kind in possible or not possible):
            return Guess(kind)
    if possible - {Kind.CONCEPT} == {Kind.PERSON}:
        return Guess(Kind.PERSON)
    may_be_person = may_be_person and Kind.PERSON in possible
    if Kind.CONCEPT in possible or not possible or may_be_person:
        return Guess(Kind.CONCEPT, may_be_person)
    return Guess(next(kind for kind in Kind if kind in possible and kind is not Kind.PERSON))


def is_personal_name(name: str) -> bool:
    """Whether it starts with a given name, and goes on as a person's does."""
    first, _, rest = name.partition(" ")
    return (
        first in given_names()
        and rest.rpartition(" ")[2][:1].isupper()
        and bool(_PERSONAL_NAME.fullmatch(name))
    )


@lru_cache(2**16)
def _signs_in_name(name: str, ngrams: Ngrams) -> tuple[tuple[Kind | None, ...], bool]:
    """The kinds that a name points to, and whether it could be a person's."""
    bare, qualifier = found.groups() if (found := _QUALIFIED.fullmatch(name)) else (name, "")
    words = bare.split()
    is_capitalised = words[0][0].isupper() and words[-1][0].isupper() and not words[-1].isupper()
    has_function_word = any(classes_of(word.lower()) & {"article", "particle"} for word in words)
    is_personal = is_capitalised and not has_function_word and bool(_PERSONAL_NAME.fullmatch(bare))
    has_given_name = is_personal and len(words) > 1 and words[0] in given_names()

    def signs() -> Iterator[Kind | None]:
        yield kind_of_class(qualifier)
        if is_country(bare):
            yield Kind.PLACE
        by_noun = kind_of_class(bare) if len(words) > 1 or bare.islower() else None
        if words[0] in ("A", "An") and by_noun is not Kind.WORK:
            by_noun = None  # "A Fortress of Grey Ice" is a title
        # "Jacob Hall" may be either, and "Iron Man" is no man.
        if not (has_given_name and len(words) == 2) and by_noun is not Kind.PERSON:
            yield by_noun
        if has_given_name and not by_noun:
            yield Kind.PERSON
        if (_TOWN_AND_REGION.fullmatch(bare) and not is_personal) or _is_often_in(bare, ngrams):
            yield Kind.PLACE

    return tuple(signs()), is_personal


def _is_often_in(name: str, ngrams: Ngrams) -> bool:
    """Whether texts put things in it: "in Texas", or "in Austin, Texas"."""
    if not name.istitle() or name.count(" ") > 1 or is_adjective(name):
        return False
    n_uses = ngrams.count(f"in {name}") + ngrams.count(f", {name} .")
    return n_uses >= max(_FEWEST_USES, _IN_SHARE * ngrams.count(name))
