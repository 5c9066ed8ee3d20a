"""What a predicate means, as far as reading its values needs to know: "1950" may be a year or a number."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from kgverb.facts import Predicate
from kgverb.settings import SHIPPED_MODEL, Settings
from kgverb.slots.mapping import Mapping, Rule
from kgverb.slots.matching import HIDDEN, SlotMap
from kgverb.slots.open import words_of
from kgverb.slots.phrasebook import Phrasebook
from kgverb.sources.iris import local_name
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/values.toml")
_DATE_LABEL = re.compile(_TABLE["labels"]["date"])
_CODE_LABEL = re.compile(_TABLE["labels"]["code"])
_IMPLIED_UNITS = {
    namespace + name: unit
    for namespace, units in _TABLE["implied"].items()
    for unit, names in units.items()
    for name in names.split()
}


class Sense(NamedTuple):
    predicate: Predicate
    slot: str = ""  # empty if it has none, or if the slot describes the value
    sort: str = "any"  # the slot's ``value`` key, or "code" for digits that are no amount
    unit: str | None = None  # the one that the vocabulary implies
    is_mapped: bool = False  # by its IRI, in a table or by the user

    @property
    def is_hidden(self) -> bool:
        return self.slot == HIDDEN


@cache
def _shipped_slots() -> SlotMap:
    return SlotMap(Phrasebook.load(SHIPPED_MODEL / "phrasebook"))


class Senses:
    def __init__(self, settings: Settings) -> None:
        self.mapping = Mapping.load(settings.mapping) if settings.mapping else Mapping()
        self._excluded = {_key(name.strip(" <>")) for name in settings.exclude}
        self.of = lru_cache(2**14)(self._of)

    def rule(self, predicate: Predicate) -> Rule | None:
        rules = self.mapping.rules
        return rules.get(predicate.iri) or rules.get(predicate.label or "")

    def named(self, iri: str, label: str | None) -> Predicate:
        """The predicate with this label, unless the user's mapping knows it by the end of its IRI."""
        name = local_name(iri)
        return Predicate(iri, name if name in self.mapping.rules else label)

    def meaning(self, predicate: Predicate, slot: str) -> Predicate:
        """The predicate as it is meant in one fact, unless the user has said what it means."""
        return predicate if self.rule(predicate) else predicate._replace(slot=slot)

    def is_withheld(self, predicate: Predicate) -> bool:
        """Whether the user hides or excludes it. Planning sees to facts; this is for their inner parts."""
        rule = self.rule(predicate)
        names = (predicate.iri, predicate.label or "", self.of(predicate).slot)
        return bool(rule and rule.is_hidden) or any(_key(name) in self._excluded for name in names if name)

    def _of(self, predicate: Predicate) -> Sense:
        slots, rule = _shipped_slots(), self.rule(predicate) or Rule()
        meaning = slots.meaning(predicate)
        if rule.is_hidden or (HIDDEN in meaning.slots and not (rule.slot or rule.phrase)):
            return Sense(predicate, HIDDEN, is_mapped=True)
        if rule.slot or rule.phrase:
            slot = "" if rule.is_reversed else rule.slot or ""
        else:
            slot = meaning.slots[0] if meaning.slots and meaning.is_reversed == rule.is_reversed else ""
        sort = slots.book.tables.get(slot, {}).get("value", "any")
        if sort in ("any", "text"):
            words = words_of(rule.phrase or predicate.label or "")
            sort = (
                "date" if _DATE_LABEL.fullmatch(words) else "code" if _CODE_LABEL.fullmatch(words) else sort
            )
        is_mapped = rule != Rule() or bool(slots.meaning(Predicate(predicate.iri, None)).slots)
        return Sense(predicate, slot, sort, _IMPLIED_UNITS.get(predicate.iri), is_mapped)


def _key(name: str) -> str:
    return re.sub(r"[\s_]", "", re.split("[/#:.]", name)[-1]).casefold()
