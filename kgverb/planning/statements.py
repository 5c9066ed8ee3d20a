"""From one subject's given triples to its entries: each triple in exactly one, whatever its predicate."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kgverb.errors import InputError
from kgverb.facts import Date, Entity, Fact, Kind, Predicate, Quantity, Text, Value
from kgverb.frames import Item, Shape
from kgverb.messages import Entry, Subject, Tense
from kgverb.pairs import Triple, name_of, read_value
from kgverb.planning.claims import _has_right_type as has_right_type
from kgverb.planning.dates import as_day
from kgverb.planning.subjects import Life, kind_of_class, label_of, profile
from kgverb.slots.matching import SlotMap
from kgverb.slots.open import classes_of, open_slot, words_of
from kgverb.slots.phrasebook import Slot
from kgverb.surface.inflection import pluralise

LEARNED_PREFIX = "learned_"  # of the slots that a user's texts taught

_REMEMBERED = 2**16
_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://\S*[/#]|[a-z]+:)([^\s/#:]+)")
_YEAR = re.compile(r"[12]\d{3}|[1-9]\d\d")
_QUALIFIER = re.compile(r"\(([^()]+)\)$")
_PERSONAL_NAME = re.compile(r"(?:[^\W\d_][\w.'’-]* ){0,4}[^\W\d_][^\W\d]*\.?")
_ANY_DATE = (Date("", 1),)
_KIND_OF_VALUE = {"person": Kind.PERSON, "place": Kind.PLACE}


class Statement(NamedTuple):
    """What one slot says of a subject."""

    slot: Slot
    entry: Entry
    triples: tuple[Triple, ...]  # one for each of the entry's facts


class Topic(NamedTuple):
    """A subject and all that is to be said of it."""

    kind: Kind
    life: Life
    subject: Subject
    statements: list[Statement]
    is_uncertain: bool  # it may be a person or a thing, so that no pronoun is safe


@lru_cache(_REMEMBERED)
def predicate_of(text: str) -> Predicate:
    """A predicate given as a name, or as an IRI whose end is its name."""
    return Predicate(text, found[1] if (found := _IRI.fullmatch(text)) else text)


def is_learned(slot: Slot) -> bool:
    return slot.name.startswith(LEARNED_PREFIX)


class TopicReader:
    def __init__(self, slots: SlotMap) -> None:
        self._slots = slots
        self._today = as_day(datetime.date.today())
        self._fact = lru_cache(_REMEMBERED)(self._read_fact)
        self._kinds = lru_cache(_REMEMBERED)(self._kinds_for)
        self._place = lru_cache(_REMEMBERED)(self._find_slot)

    def read(self, triples: Sequence[Triple], mentions: Sequence[Triple] = ()) -> Topic:
        """``triples`` share a subject, which is the object of ``mentions``."""
        name = name_of(triples[0].subject)
        facts = tuple(self._fact(triple.predicate, triple.object) for triple in triples)
        found = profile(Entity("", name, facts), self._slots, self._today, lambda predicate: False)
        kind, is_uncertain = self._settle_kind(found.kind, name, triples, mentions)
        if kind is not found.kind:
            found = profile(Entity("", name, facts, kind), self._slots, self._today, lambda predicate: False)
        groups: dict[tuple[Slot, str], list[tuple[Triple, Fact]]] = {}
        for triple in triples:
            slot, label, fact = self._place(triple.predicate, triple.object, kind)
            groups.setdefault((slot, label), []).append((triple, fact))
        statements = []
        for (slot, label), group in groups.items():
            shape, tense = _shape(slot, found.life)
            said, facts = zip(*group, strict=True)
            entry = Entry(Item(slot.name, shape), facts, tense, label=label, value=slot.value)
            statements.append(Statement(slot, entry, said))
        return Topic(kind, found.life, found.subject, statements, is_uncertain)

    def _table(self, predicate: str) -> dict:
        """The phrasebook's table for a predicate's likeliest slot; empty if it has none."""
        names = self._slots.meaning(predicate_of(predicate)).slots
        return dict(self._slots.book.tables.get(names[0], {})) if names else {}

    def _kinds_for(self, predicate: str) -> tuple[frozenset[Kind], Kind | None]:
        """The kinds of subject that a predicate has a slot for, and the kind of its values."""
        tables = self._slots.book.tables
        names = [name for name in self._slots.meaning(predicate_of(predicate)).slots if name in tables]
        names = names[:1] if names and names[0].startswith(LEARNED_PREFIX) else names
        kinds = frozenset(Kind(kind) for name in names for kind in tables[name].get("kinds", Kind))
        return kinds or frozenset(Kind), _KIND_OF_VALUE.get(self._table(predicate).get("value", ""))

    def _settle_kind(
        self, voted: Kind, name: str, triples: Sequence[Triple], mentions: Sequence[Triple]
    ) -> tuple[Kind, bool]:
        """A subject's kind, from all the signs that a few triples give, and whether that is only a guess."""
        possible = frozenset(Kind).intersection(*(self._kinds(triple.predicate)[0] for triple in triples))
        qualifier = _QUALIFIER.search(name)
        signs = (
            voted if voted is not Kind.CONCEPT else None,
            *(self._kinds(triple.predicate)[1] for triple in mentions),
            kind_of_class(qualifier[1] if qualifier else name),
        )
        if kind := next((kind for kind in signs if kind and (kind in possible or not possible)), None):
            return kind, False
        if possible - {Kind.CONCEPT} == {Kind.PERSON}:
            return Kind.PERSON, False
        may_be_person = Kind.PERSON in possible and _looks_personal(name)
        if Kind.CONCEPT in possible or not possible or may_be_person:
            return Kind.CONCEPT, may_be_person
        return next(kind for kind in Kind if kind in possible and kind is not Kind.PERSON), False

    def _read_fact(self, predicate: str, string: str) -> Fact:
        value: Value = read_value(string)
        named = predicate_of(predicate)
        if isinstance(value, Quantity) and _YEAR.fullmatch(value.lexical):
            label, wanted = named.label or "", self._table(predicate).get("value")
            is_dated = {"year", "date"} & set(words_of(label).split()[-1:] + words_of(label).split()[:1])
            if wanted == "date" or is_dated or open_slot(label, values=_ANY_DATE)[0].endswith("_when"):
                value = Date(value.lexical, int(value.lexical))
        return Fact(named, value)

    def _find_slot(self, predicate: str, string: str, kind: Kind) -> tuple[Slot, str, Fact]:
        """Unlike an entity's facts, a given triple is never left out: an open slot takes what no other will."""
        fact = self._fact(predicate, string)
        slot, label = self._slots.find(fact.predicate, kind, False, (fact.value,))
        while slot and slot.rejects and slot.rejects.search(label_of(fact.value)):
            slot = self._slots.book.slot(slot.otherwise or "", kind)
        if slot is None or not (is_learned(slot) or self._fits(fact.value, slot)):
            slot, label = self._slots.open(fact.predicate, kind, False, (fact.value,))
        if slot is None:
            raise InputError(f"the model's phrasebook has no open slot for {predicate!r}")
        if isinstance(fact.value, Quantity) and slot.value not in ("number", "measure"):
            fact = replace(fact, value=_as_given(fact.value))
        return slot, label, fact

    def _fits(self, value: Value, slot: Slot) -> bool:
        if (
            isinstance(value, Date)
            and slot.time == "event"
            and (value.year, value.month, value.day) > self._today
        ):
            return False  # "was released on" a day that is still to come
        return has_right_type(value, slot)


def _as_given(quantity: Quantity) -> Text:
    """A number keeps its spelling unless its slot is one of amounts: it may be a code."""
    number = quantity.lexical.partition("(")[0].partition(" ")[0]
    if not quantity.unit:
        return Text(number)
    return Text(f"{number} {quantity.unit if number == '1' else pluralise(quantity.unit)}")


def _looks_personal(name: str) -> bool:
    words = name.split()
    is_capitalised = words[0][0].isupper() and words[-1][0].isupper() and not name.isupper()
    has_function_word = any(classes_of(word.lower()) & {"article", "particle"} for word in words)
    return is_capitalised and not has_function_word and bool(_PERSONAL_NAME.fullmatch(name))


def _shape(slot: Slot, life: Life) -> tuple[Shape, Tense]:
    """A triple has no dates, so it claims the present only for what lasts. Learned phrases have their texts' tense."""
    if life is Life.ENDED:
        return Shape.PLAIN, Tense.PAST
    if is_learned(slot) or slot.time == "event":
        return Shape.PLAIN, Tense.PRESENT
    if life is Life.UNKNOWN:
        return Shape.NEUTRAL, Tense.PERFECT if slot.time == "changing" else Tense.PRESENT
    return (Shape.UNDATED, Tense.PERFECT) if slot.time == "changing" else (Shape.PLAIN, Tense.PRESENT)
