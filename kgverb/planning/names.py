"""The short name by which later sentences can call a person."""

import re
from collections.abc import Collection, Sequence

from kgverb.surface.lexicon import given_names
from kgverb.tables import read_toml

_KINDS = read_toml("english/kinds.toml")
_FAMILY_FIRST = frozenset(_KINDS["leading_family_names"].split())
_DROPPED_PARTICLES = frozenset(_KINDS["dropped_particles"].split())
_SURNAME_COUNTRY = re.compile(_KINDS["surname_countries"])
_SURNAME_ENDING = re.compile(_KINDS["surname_ending"])
_INITIAL = re.compile(r"[A-Z]\.")
_SUFFIX = re.compile(r",? [JS]r\.$")
_TITLED = re.compile(r"([^,]+ [^,]+), (?:\d+\w\w )?[A-Z][a-z]{3,}\b.*")
_BYNAME = re.compile(rf"((?:(?:{_KINDS['titles']}) )?\w+(?: [IVX]+)?),? (?:of|of the|the) [A-Z].*")


def short_name(
    name: str, family: Collection[str] = (), given: Collection[str] = (), countries: Collection[str] = ()
) -> str:
    """Empty unless the graph's names, a common given name or the bearer's ``countries`` show the order.

    >>> [*map(short_name, ["Samuel L. Jackson", "Mao Zedong", "Henry IV of France", "Vincent van Gogh"])]
    ['Jackson', '', 'Henry IV', '']
    """
    if found := _BYNAME.fullmatch(name):
        return found[1]
    if found := _TITLED.fullmatch(name):
        return short_name(found[1], family, given, countries) or found[1]
    *forenames, last = _SUFFIX.sub("", name).split() or [""]
    is_word = len(last) > 2 and last[0].isupper() and last[-1].islower()
    if not (forenames and is_word):
        return ""
    if any(word.islower() for word in forenames):
        *forenames, particle = forenames
        return last if particle in _DROPPED_PARTICLES and _are_forenames(forenames, given) else ""
    if any(family):
        return last if list(family) == [last] else ""
    if forenames[0] in _FAMILY_FIRST and forenames[0] not in given:
        return ""
    if len(forenames) == 1 and forenames[0].isalpha() and _has_surname(last, countries):
        return last
    # An unknown middle name may be the first of two surnames, unless an initial stands beside it.
    has_initial = any(map(_INITIAL.fullmatch, forenames[1:]))
    return last if _are_forenames(forenames[:1] if has_initial else forenames, given) else ""


def _has_surname(last: str, countries: Collection[str]) -> bool:
    return bool(_SURNAME_ENDING.search(last) or (countries and all(map(_SURNAME_COUNTRY.search, countries))))


def _are_forenames(words: Sequence[str], given: Collection[str]) -> bool:
    parts = [part for word in words for part in word.split("-")]
    return bool(parts) and all(
        part in given or part in given_names() or _INITIAL.fullmatch(part) for part in parts
    )
