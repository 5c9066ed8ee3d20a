"""The short name by which later sentences can call a person."""

import re
from collections.abc import Collection
from functools import cache

from kgverb.tables import read_rows

_INITIAL = re.compile(r"[A-Z]\.")
_BYNAME = re.compile(r"(\w+(?: [IVX]+)?),? of [A-Z].*")


@cache
def given_names() -> frozenset[str]:
    return frozenset(row[0] for row in read_rows("english/given_names.tsv"))


def short_name(name: str, family: Collection[str] = (), given: Collection[str] = ()) -> str:
    """Empty unless the graph's ``family`` and ``given`` names, or a common given name, show the name's order.

    >>> [*map(short_name, ["Samuel L. Jackson", "Mao Zedong", "Henry IV of France", "Vincent van Gogh"])]
    ['Jackson', '', 'Henry IV', '']
    """
    if found := _BYNAME.fullmatch(name):
        return found[1]
    *forenames, last = name.split() or [""]
    is_word = len(last) > 2 and last[0].isupper() and last[-1].islower()
    if not (forenames and is_word) or any(word.islower() for word in forenames):
        return ""
    if any(family):
        return last if list(family) == [last] else ""
    are_forenames = (word in given or word in given_names() or _INITIAL.fullmatch(word) for word in forenames)
    return last if all(are_forenames) else ""
