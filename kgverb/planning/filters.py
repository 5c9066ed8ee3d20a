"""The predicates that --only and --exclude name."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kgverb.facts import Predicate
from kgverb.slots.matching import SlotMap


class PredicateFilter:
    """The predicates that a user names: by IRI, id, label or slot."""

    def __init__(self, names: Sequence[str], slots: SlotMap) -> None:
        self._names = {spelling for name in names for spelling in _spellings(name.strip(" <>"))}
        self._slots = slots
        self.is_set = bool(self._names)
        self.matches = lru_cache(2**14)(self._matches)

    def _matches(self, predicate: Predicate) -> bool:
        local_name = re.split("[/#]", predicate.iri)[-1]
        names = (predicate.iri, local_name, predicate.label or "", *self._slots.meaning(predicate).slots)
        return any(_plain(name) in self._names for name in names)


def _plain(name: str) -> str:
    return re.sub(r"[\s_]", "", name).casefold()


def _spellings(name: str) -> Iterable[str]:
    if wikibase_id := re.search(r"\bP\d+$", name):
        name = wikibase_id[0]  # a property has several IRIs, and a page
    elif name.startswith("/"):
        name = name[1:].replace("/", ".")
    elif prefixed := re.fullmatch(r"[\w-]*:([\w.-]+)", name):
        yield _plain(prefixed[1])
    if name:
        yield _plain(name)
