"""From a predicate to its slot: by the user's mapping, by IRI, by name, else an open slot."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kgverb.errors import InputError
from kgverb.facts import Kind, Predicate, Value
from kgverb.settings import DATA
from kgverb.slots.mapping import Mapping, Rule
from kgverb.slots.open import open_slot, words_of
from kgverb.slots.phrasebook import Phrasebook, Slot
from kgverb.tables import read_rows

HIDDEN = "hidden"  # identifiers, media and housekeeping
GENDER = "gender"  # said only through pronouns
_REMEMBERED = 2**16
_ENCYCLOPEDIAS = ("http://www.wikidata.org/", "http://rdf.freebase.com/", "http://dbpedia.org/")


class Match(NamedTuple):
    slot: Slot | None  # None if the predicate is hidden, or has no name to say it by
    label: str = ""  # an open slot's words


class Meaning(NamedTuple):
    """The slots that a predicate may mean, whatever its subject's kind."""

    slots: tuple[str, ...] = ()
    is_reversed: bool = False  # they describe the triple's object
    phrase: str | None = None  # the user's own words


def is_encyclopedic(predicate: Predicate) -> bool:
    """Whether its graph holds the dead beside the living, and has slots for all its best predicates."""
    return predicate.iri.startswith(_ENCYCLOPEDIAS)


def _canonical(iri: str) -> str:
    return iri.replace("https://schema.org/", "http://schema.org/")


@cache
def _predicate_tables() -> dict[str, Meaning]:
    meanings = {}
    for path in sorted((DATA / "predicates").glob("*.tsv")):
        base = ""
        for name, slot, *flags in read_rows(f"predicates/{path.name}"):
            if name == "@base":
                base = slot
            else:
                meanings[_canonical(base + name)] = Meaning(tuple(slot.split()), "reverse" in flags)
    return meanings


class SlotMap:
    def __init__(self, book: Phrasebook, mapping: Mapping | None = None) -> None:
        self.book = book
        self._rules = mapping.rules if mapping else {}
        for predicate, rule in self._rules.items():
            if rule.slot and rule.slot != GENDER and rule.slot not in book.tables:
                raise InputError(
                    f"the mapping gives {predicate} the slot {rule.slot!r}, which does not exist"
                )
        self._by_name: dict[str, tuple[str, ...]] = {"gender": (GENDER,), "sex or gender": (GENDER,)}
        for slot, table in book.tables.items():
            for name in table.get("names", [slot.replace("_", " ")]):
                # The last slot is tried first, since a trained model's own come last.
                self._by_name[name] = (slot, *self._by_name.get(name, ()))
        self.meaning = lru_cache(_REMEMBERED)(self._meaning)
        self.accepting = lru_cache(_REMEMBERED)(self._accepting)
        self._variant = lru_cache(_REMEMBERED)(self._find_variant)
        self._lookup = lru_cache(_REMEMBERED)(self._look_up)

    def _meaning(self, predicate: Predicate) -> Meaning:
        usual = _predicate_tables().get(_canonical(predicate.iri)) or Meaning(
            self._by_name.get(words_of(predicate.label or "").lower(), ())
        )
        if predicate.slot:
            usual = Meaning((predicate.slot,))
        rule = self._rules.get(predicate.iri) or self._rules.get(predicate.label or "") or Rule()
        if rule.is_hidden:
            return Meaning((HIDDEN,))
        if rule.slot or rule.phrase:
            return Meaning((rule.slot,) if rule.slot else (), rule.is_reversed, rule.phrase)
        return usual._replace(is_reversed=usual.is_reversed != rule.is_reversed)

    def find(
        self, predicate: Predicate, kind: Kind, is_incoming: bool = False, values: Iterable[Value] = ()
    ) -> Match:
        """The slot that says a predicate of this kind of subject. The values help to word an open slot."""
        found = self._lookup(predicate, kind, is_incoming)
        return found if isinstance(found, Match) else self.open(found[0], kind, found[1], [*values])

    def _look_up(self, predicate: Predicate, kind: Kind, is_incoming: bool) -> Match | tuple[Predicate, bool]:
        """A match, or the predicate to word an open slot by, and whether that is turned round."""
        meaning = self.meaning(predicate)
        is_turned = is_incoming != meaning.is_reversed
        if HIDDEN in meaning.slots or GENDER in meaning.slots:
            return Match(None)
        if meaning.phrase:
            name = "open_phrase_incoming" if is_turned else "open_phrase"
            return Match(self.book.slot(name, kind), meaning.phrase)
        for name in meaning.slots:
            inverse = self.book.tables.get(name, {}).get("inverse", "")
            if slot := self.book.slot(inverse if is_turned else name, kind):
                return Match(slot)
        if meaning.slots and meaning.is_reversed:
            return Predicate(predicate.iri, self.name_of(meaning.slots[0])), is_turned
        return predicate, is_turned

    def open(
        self, predicate: Predicate, kind: Kind, is_incoming: bool = False, values: Sequence[Value] = ()
    ) -> Match:
        """The open slot for a predicate's label, whatever else it may mean."""
        if not predicate.label:
            return Match(None)
        name, words = open_slot(predicate.label, is_incoming, values)
        return Match(self.book.slot(name, kind), words)

    def for_class(self, slot: Slot, kind: Kind, classes: Sequence[str]) -> Slot:
        """The slot's variant for a subject of these classes: a book is published, but a film released."""
        return self._variant(slot, kind, tuple(classes))

    def _find_variant(self, slot: Slot, kind: Kind, classes: tuple[str, ...]) -> Slot:
        for name, pattern in slot.for_class:
            if any(map(pattern.search, classes)) and (variant := self.book.slot(name, kind)):
                return variant
        return slot

    def _accepting(self, slot: Slot, kind: Kind, label: str) -> Slot | None:
        """The slot, or the first that stands in for it, whose phrases fit a value with this label."""
        found: Slot | None = slot
        for _ in self.book.tables:  # an edited phrasebook may go round in a circle
            if found is None or not (found.rejects and found.rejects.search(label)):
                return found
            found = self.book.slot(found.otherwise or "", kind)
        return None

    def name_of(self, slot: str) -> str:
        """The words that a slot usually goes by."""
        return (self.book.tables.get(slot, {}).get("names") or [slot.replace("_", " ")])[0]
