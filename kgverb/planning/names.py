"""The short name by which later sentences can call a person."""

import re
from collections.abc import Collection

from kgverb.surface.lexicon import given_names
from kgverb.tables import read_toml

_FAMILY_FIRST = frozenset(read_toml("english/kinds.toml")["leading_family_names"].split())
_INITIAL = re.compile(r"[A-Z]\.")
_SUFFIX = re.compile(r",? [JS]r\.$")
_BYNAME = re.compile(r"(\w+(?: [IVX]+)?),? of [A-Z].*")


def short_name(name: str, family: Collection[str] = (), given: Collection[str] = ()) -> str:
    """Empty unless the graph's ``family`` and ``given`` names, or a common given name, show the name's order.

    >>> [*map(short_name, ["Samuel L. Jackson", "Mao Zedong", "Henry IV of France", "Vincent van Gogh"])]
    ['Jackson', '', 'Henry IV', '']
    """
    if found := _BYNAME.fullmatch(name):
        return found[1]
    *forenames, last = _SUFFIX.sub("", name).split() or [""]
    is_word = len(last) > 2 and last[0].isupper() and last[-1].islower()
    if not (forenames and is_word) or any(word.islower() for word in forenames):
        return ""
    if any(family):
        return last if list(family) == [last] else ""
    if forenames[0] in _FAMILY_FIRST and forenames[0] not in given:
        return ""
    are_forenames = (word in given or word in given_names() or _INITIAL.fullmatch(word) for word in forenames)
    return last if all(are_forenames) else ""
