"""From one subject's given triples to its entries: each triple in exactly one, whatever its predicate."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kgverb.errors import InputError
from kgverb.facts import Date, Entity, Fact, Kind, Predicate, Quantity, Text, Thing, Value, label_of
from kgverb.frames import Item, Shape
from kgverb.messages import Entry, Subject, Tense
from kgverb.pairs import Triple, name_of, read_value
from kgverb.planning.claims import has_right_type
from kgverb.planning.dates import as_day
from kgverb.planning.guesses import Guess, guess_kind
from kgverb.planning.lives import Life, lies_ahead
from kgverb.planning.lone import reword
from kgverb.planning.senses import LEARNED_PREFIX, Sense, Senses, predicate_of
from kgverb.planning.subjects import Profile, profile
from kgverb.slots.matching import SlotMap
from kgverb.slots.open import ANY_DATE, is_adjective, open_slot
from kgverb.slots.phrasebook import Slot
from kgverb.sources.ids import DBO
from kgverb.surface.adjectives import is_country
from kgverb.surface.counting import is_noun
from kgverb.surface.inflection import pluralise
from kgverb.surface.names import NounPhrases
from kgverb.surface.ngrams import Ngrams
from kgverb.tables import read_toml

_REMEMBERED = 2**16
_TOPICS_REMEMBERED = 2**12
_PLAIN_WORDS = {
    kind: words.split() for kind, words in read_toml("english/triples.toml")["plain_words"].items()
}
_YEAR = re.compile(r"[12]\d{3}|[1-9]\d\d")
_SENTENCE_CASE = re.compile(r"[A-Z][a-z][a-z-]*(?: [a-z-]+){1,2}")
_NAMES = ("person", "place", "thing", "noun")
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
    statements: tuple[Statement, ...]
    is_uncertain: bool  # it may be a person or a thing, so that no pronoun is safe
    lone: Entry | None = None  # a better wording of its only fact, for a sentence of its own


class TopicReader:
    def __init__(self, slots: SlotMap, ngrams: Ngrams) -> None:
        self._slots, self._ngrams, self._nouns = slots, ngrams, NounPhrases(ngrams)
        self._today = as_day(datetime.date.today())
        self.sense = lru_cache(_REMEMBERED)(Senses(slots).find)
        self._fact = lru_cache(_REMEMBERED)(self._read_fact)
        self._topic = lru_cache(_TOPICS_REMEMBERED)(self._read_topic)
        self._place = lru_cache(_REMEMBERED)(self._find_slot)

    def read_all(self, triples: Sequence[Triple]) -> dict[str, Topic]:
        """The topic of each subject, by its name."""
        about: dict[str, list[Triple]] = {}
        named_as: dict[str, tuple[Kind, ...]] = {}
        for triple in triples:
            about.setdefault(name_of(triple.subject), []).append(triple)
            if kind := self.sense(triple.predicate).value_kind:
                value = name_of(triple.object)
                named_as[value] = (*named_as.get(value, ()), kind)
        return {name: self._topic(tuple(group), named_as.get(name, ())) for name, group in about.items()}

    def _read_topic(self, triples: Sequence[Triple], named_as: Sequence[Kind]) -> Topic:
        """``triples`` share a subject, which other triples take to be of the kinds ``named_as``."""
        found, guess = self._profile(triples, named_as)
        groups: dict[tuple[Slot, str], list[tuple[Triple, Fact]]] = {}
        for triple in triples:
            slot, label, fact = self._place(triple.predicate, triple.object, guess, found.life, found.classes)
            groups.setdefault((slot, label), []).append((triple, fact))
        statements = []
        for (slot, label), group in groups.items():
            said, facts = zip(*group, strict=True)
            shape, tense = _shape(slot, facts, found.life)
            entry = Entry(Item(slot.name, shape), facts, tense, label=label, value=slot.value)
            statements.append(Statement(slot, entry, said))
        subject = replace(found.subject, has_pronoun=False) if guess.is_uncertain else found.subject
        lone = None
        if len(triples) == 1:
            words = self.sense(triples[0].predicate).words
            lone = reword(statements[0].entry, statements[0].slot, words, found, self._slots.book)
        return Topic(guess.kind, found.life, subject, tuple(statements), guess.is_uncertain, lone)

    def _profile(self, triples: Sequence[Triple], named_as: Sequence[Kind]) -> tuple[Profile, Guess]:
        name = name_of(triples[0].subject)
        facts = tuple([self._fact(triple.predicate, triple.object) for triple in triples])
        found = profile(Entity("", name, facts), self._slots, self._today, lambda predicate: False)
        possible = frozenset.intersection(*[self.sense(triple.predicate).kinds for triple in triples])
        guess = guess_kind(name, (found.kind, *named_as), possible, self._ngrams)
        if guess.kind is not found.kind:
            found = profile(
                Entity("", name, facts, guess.kind), self._slots, self._today, lambda predicate: False
            )
        return found, guess

    def _read_fact(self, predicate: str, string: str) -> Fact:
        sense = self.sense(predicate)
        value: Value = read_value(string)
        if isinstance(value, Quantity) and _YEAR.fullmatch(value.lexical):
            year = Date(value.lexical, int(value.lexical))
            if sense.is_dated or open_slot(sense.words, values=ANY_DATE)[0].endswith("_when"):
                value = year
        return Fact(sense.predicate, value)

    def _find_slot(
        self, predicate: str, string: str, guess: Guess, life: Life, classes: Sequence[str]
    ) -> tuple[Slot, str, Fact]:
        """A given triple is never left out: an open slot takes what no other will."""
        sense, value = self.sense(predicate), self._fact(predicate, string).value
        slot, label = self._learned_slot(sense, value, guess.kind), ""
        if slot is None:
            slot, label = self._usual_slot(sense, value, guess, classes)
            if slot and not label and self._is_timid(slot, sense, guess.kind, life):
                slot = None
        if slot is None:
            slot, label = self._slots.open(sense.predicate, guess.kind, False, (value,))
        if slot is None:
            raise InputError(f"the model's phrasebook has no open slot for {predicate!r}")
        return slot, label, Fact(predicate_of(predicate), self._as_written(value, slot, label))

    def _learned_slot(self, sense: Sense, value: Value, kind: Kind) -> Slot | None:
        slot = self._slots.book.slot(sense.learned or "", kind)
        is_rejected = slot and slot.rejects and slot.rejects.search(label_of(value))
        is_stray = slot and slot.value in _NAMES and isinstance(value, Quantity) and value.unit
        return slot if slot and not (is_rejected or is_stray) and self._suits(value, slot) else None

    def _usual_slot(
        self, sense: Sense, value: Value, guess: Guess, classes: Sequence[str]
    ) -> tuple[Slot | None, str]:
        kind, predicate = guess.kind, sense.predicate
        if not sense.usual and sense.words in _PLAIN_WORDS.get(kind, ()) and label_of(value)[:1].isupper():
            predicate = Predicate(DBO + sense.words, predicate.label)
        slot, label = self._slots.find(predicate, kind, False, (value,))
        if slot and slot.name == sense.learned:  # it has turned the value down
            slot = self._slots.book.slot(sense.usual or "", kind)
        if slot is None or label:
            return slot, label
        slot = self._slots.accepting(self._slots.for_class(slot, kind, classes), kind, label_of(value))
        # A slot's own phrases for concepts would be a guess.
        is_guessed = guess.is_uncertain and Kind.CONCEPT in self._slots.book.tables.get(sense.usual or "", ())
        fits = slot and has_right_type(value, slot) and self._suits(value, slot) and not is_guessed
        return slot if fits else None, ""

    def _is_timid(self, slot: Slot, sense: Sense, kind: Kind, life: Life) -> bool:
        """Whether it would say less than the label: "has worked for" of worksFor, "parents" of mother."""
        if slot.time == "changing":
            return _is_present(sense.words)
        if life is not Life.UNKNOWN or slot.count != "single":
            return False
        neutral = self._slots.book.phrases(Item(slot.name, Shape.NEUTRAL), kind)
        return set(neutral) <= set(slot.partial_phrases)

    def _suits(self, value: Value, slot: Slot) -> bool:
        if lies_ahead(value, self._today):
            return False  # the phrases of dates are in the past tense
        return not (slot.value == "place" and is_adjective(label_of(value)))

    def _as_written(self, value: Value, slot: Slot, label: str) -> Value:
        if isinstance(value, Quantity) and slot.value not in _AMOUNTS:
            # It keeps its spelling, since it may be a code.
            number = value.lexical.partition("(")[0].partition(" ")[0]
            unit = value.unit and (value.unit if number == "1" else pluralise(value.unit))
            return Text(f"{number} {unit}" if unit else number)
        if isinstance(value, Thing) and slot.value in ("thing", "any"):
            name = label_of(value)
            first, _, last = name.partition(" ")
            if label == last == "language" and is_adjective(first):
                return Thing(name, first)  # not "its language is the French language"
            is_english = is_noun(last.rpartition(" ")[2]) and all(
                map(self._ngrams.count, name.lower().split())
            )
            if is_english and _SENTENCE_CASE.fullmatch(name):
                return Thing(name, self._nouns.lower(name))  # "Sponge cake", as an article's title has it
        return value


def _is_present(words: str) -> bool:
    return words.startswith("is ") or (not words.startswith("has ") and open_slot(words)[0] == "open_verb")


def _shape(slot: Slot, facts: Sequence[Fact], life: Life) -> tuple[Shape, Tense]:
    """A triple has no dates, so it claims the present only for what lasts."""
    tense = Tense.PAST if life is Life.ENDED else Tense.PRESENT
    if slot.name.startswith(LEARNED_PREFIX):  # its phrases have the tense of the user's texts
        has_adjectives = any("_:adjective" in phrase.tokens for phrase in slot.phrases)
        is_named = has_adjectives and not all(is_country(label_of(fact.value)) for fact in facts)
        return Shape.NAMED if is_named else Shape.PLAIN, tense
    if life is Life.ENDED or slot.time == "event":
        return Shape.PLAIN, tense
    is_changing = slot.time == "changing" and (len(facts) > 1 or isinstance(facts[0].value, Thing))
    if life is Life.UNKNOWN:
        return Shape.NEUTRAL, Tense.PERFECT if is_changing else tense
    return (Shape.UNDATED, Tense.PERFECT) if is_changing else (Shape.PLAIN, tense)
