"""From one subject's given triples to its entries: each triple in exactly one, whatever its predicate."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kgverb.errors import InputError
from kgverb.facts import Date, Entity, Fact, Kind, Predicate, Quantity, Text, Thing, Value
from kgverb.frames import Item, Shape
from kgverb.messages import Entry, Subject, Tense
from kgverb.pairs import Triple, name_of, read_value
from kgverb.planning.claims import _has_right_type as has_right_type
from kgverb.planning.dates import as_day, first_day
from kgverb.planning.guesses import Guess, guess_kind
from kgverb.planning.subjects import Life, Profile, label_of, profile
from kgverb.slots.matching import SlotMap
from kgverb.slots.open import open_slot, words_of
from kgverb.slots.phrasebook import Slot
from kgverb.surface.adjectives import adjective
from kgverb.surface.inflection import pluralise
from kgverb.surface.names import NounPhrases
from kgverb.tables import read_rows

LEARNED_PREFIX = "learned_"  # of the slots that a user's texts taught

_REMEMBERED = 2**16
_DBPEDIA = "http://dbpedia.org/ontology/"
_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://\S*[/#]|[a-z]+:)([^\s/#:]+)")
_CAMEL_CASE = re.compile(r"[a-z]+(?:[A-Z][a-z]+)+")
_YEAR = re.compile(r"[12]\d{3}|[1-9]\d\d")
_SENTENCE_CASE = re.compile(r"[A-Z][a-z-]+(?: [a-z-]+){1,2}")
_ANY_DATE = (Date("", 1),)
_KIND_OF_VALUE = {"person": Kind.PERSON, "place": Kind.PLACE}
_AMOUNTS = ("number", "measure")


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


class _Sense(NamedTuple):
    """What the phrasebook knows of a predicate, whatever its subject."""

    predicate: Predicate  # as the slot map knows it
    table: Mapping[str, Any]  # of its likeliest slot; empty if it has none
    kinds: frozenset[Kind]  # of the subjects that it has a slot for
    takes_year: bool


def predicate_of(text: str) -> Predicate:
    """A predicate given as a name, or as an IRI whose end is its name."""
    return Predicate(text, found[1] if (found := _IRI.fullmatch(text)) else text)


def is_learned(slot: Slot) -> bool:
    return slot.name.startswith(LEARNED_PREFIX)


class TopicReader:
    def __init__(self, slots: SlotMap, nouns: NounPhrases) -> None:
        self._slots, self._nouns = slots, nouns
        self._today = as_day(datetime.date.today())
        self._sense = lru_cache(_REMEMBERED)(self._find_sense)
        self._fact = lru_cache(_REMEMBERED)(self._read_fact)
        self._place = lru_cache(_REMEMBERED)(self._find_slot)

    def read(self, triples: Sequence[Triple], mentions: Sequence[Triple] = ()) -> Topic:
        """``triples`` share a subject, which is the object of ``mentions``."""
        found, guess = self._profile(triples, mentions)
        groups: dict[tuple[Slot, str], list[tuple[Triple, Fact]]] = {}
        for triple in triples:
            slot, label, fact = self._place(triple.predicate, triple.object, guess, found.classes)
            groups.setdefault((slot, label), []).append((triple, fact))
        statements = []
        for (slot, label), group in groups.items():
            said, facts = zip(*group, strict=True)
            shape, tense = _shape(slot, facts, found.life)
            entry = Entry(Item(slot.name, shape), facts, tense, label=label, value=slot.value)
            statements.append(Statement(slot, entry, said))
        subject = replace(found.subject, has_pronoun=False) if guess.is_uncertain and HAS else found.subject
        return Topic(guess.kind, found.life, subject, statements, guess.is_uncertain)

    def _profile(self, triples: Sequence[Triple], mentions: Sequence[Triple]) -> tuple[Profile, Guess]:
        name = name_of(triples[0].subject)
        facts = tuple([self._fact(triple.predicate, triple.object) for triple in triples])
        found = profile(Entity("", name, facts), self._slots, self._today, lambda predicate: False)
        named_as = [
            _KIND_OF_VALUE.get(self._sense(triple.predicate).table.get("value", "")) for triple in mentions
        ]
        possible = frozenset.intersection(*[self._sense(triple.predicate).kinds for triple in triples])
        guess = guess_kind(name, (found.kind, *named_as), possible)
        if guess.kind is not found.kind:
            found = profile(
                Entity("", name, facts, guess.kind), self._slots, self._today, lambda predicate: False
            )
        return found, guess

    def _find_sense(self, text: str) -> _Sense:
        predicate, tables = predicate_of(text), self._slots.book.tables
        if not self._slots.meaning(predicate).slots and _CAMEL_CASE.fullmatch(text):
            predicate = Predicate(_DBPEDIA + text, text)  # a single word could mean anything
        meaning = self._slots.meaning(predicate)
        names = [name for name in meaning.slots if name in tables and not meaning.is_reversed]
        names = names[:1] if names and names[0].startswith(LEARNED_PREFIX) else names
        table = tables[names[0]] if names else {}
        kinds = frozenset(kind for kind in Kind if any(self._slots.book.slot(name, kind) for name in names))
        words = words_of(predicate.label or "").split()
        takes_year = (
            table.get("value") == "date"
            or bool({"year", "date"} & {*words[:1], *words[-1:]})
            or open_slot(predicate.label or "", values=_ANY_DATE)[0].endswith("_when")
        )
        return _Sense(predicate, table, kinds or frozenset(Kind), takes_year)

    def _read_fact(self, predicate: str, string: str) -> Fact:
        sense = self._sense(predicate)
        value: Value = read_value(string)
        if isinstance(value, Quantity) and sense.takes_year and _YEAR.fullmatch(value.lexical):
            value = Date(value.lexical, int(value.lexical))
        return Fact(sense.predicate, value)

    def _find_slot(
        self, predicate: str, string: str, guess: Guess, classes: Sequence[str]
    ) -> tuple[Slot, str, Fact]:
        """A given triple is never left out: an open slot takes what no other will."""
        fact, kind = self._fact(predicate, string), guess.kind
        value = fact.value
        slot, label = self._slots.find(fact.predicate, kind, False, (value,))
        if slot and not label and not is_learned(slot):
            slot = self._slots.accepting(self._slots.for_class(slot, kind, classes), kind, label_of(value))
            # A slot's own phrases for concepts would be a guess.
            is_guessed = guess.is_uncertain and Kind.CONCEPT in self._sense(predicate).table
            slot = slot if slot and self._fits(value, slot) and not is_guessed else None
        if slot is None:
            slot, label = self._slots.open(fact.predicate, kind, False, (value,))
        if slot is None:
            raise InputError(f"the model's phrasebook has no open slot for {predicate!r}")
        return slot, label, Fact(predicate_of(predicate), self._as_written(value, slot))

    def _fits(self, value: Value, slot: Slot) -> bool:
        if isinstance(value, Date) and first_day(value) > self._today:
            return False  # the phrases of dates are in the past tense
        is_adjective = slot.value == "place" and label_of(value) in _adjectives()
        return has_right_type(value, slot) and not is_adjective

    def _as_written(self, value: Value, slot: Slot) -> Value:
        if isinstance(value, Quantity) and slot.value not in _AMOUNTS:
            # It keeps its spelling, since it may be a code.
            number = value.lexical.partition("(")[0].partition(" ")[0]
            unit = value.unit and (value.unit if number == "1" else pluralise(value.unit))
            return Text(f"{number} {unit}" if unit else number)
        if (
            isinstance(value, Thing)
            and slot.value in ("thing", "any")
            and _SENTENCE_CASE.fullmatch(label_of(value))
        ):
            return Thing(
                "", self._nouns.lower(label_of(value))
            )  # "Sponge cake", as an article's title has it
        return value


HAS = hasattr(Subject, "has_pronoun")


@cache
def _adjectives() -> frozenset[str]:
    return frozenset(word for place, word in read_rows("english/demonyms.tsv") if word != place)


def _shape(slot: Slot, facts: Sequence[Fact], life: Life) -> tuple[Shape, Tense]:
    """A triple has no dates, so it claims the present only for what lasts."""
    tense = Tense.PAST if life is Life.ENDED else Tense.PRESENT
    if is_learned(slot):  # its phrases have the tense of the user's texts
        has_adjectives = any("_:adjective" in phrase.tokens for phrase in slot.phrases)
        is_named = has_adjectives and not all(adjective(Thing("", label_of(fact.value))) for fact in facts)
        return Shape.NAMED if is_named else Shape.PLAIN, tense
    if life is Life.ENDED or slot.time == "event":
        return Shape.PLAIN, tense
    is_changing = slot.time == "changing" and (len(facts) > 1 or isinstance(facts[0].value, Thing))
    if life is Life.UNKNOWN:
        return Shape.NEUTRAL, Tense.PERFECT if is_changing and TP else tense
    return (Shape.UNDATED, Tense.PERFECT) if is_changing else (Shape.PLAIN, tense)


TP = True
