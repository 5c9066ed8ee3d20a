"""Words a subject's only fact. No other sentence has to join or follow it, so it can stay close to its label."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing, label_of
from kgverb.frames import Item
from kgverb.messages import Entry, Tense
from kgverb.planning.guesses import is_personal_name
from kgverb.planning.lives import Life
from kgverb.planning.senses import LEARNED_PREFIX, predicate_words
from kgverb.planning.statements import ANY_DATE, Topic
from kgverb.slots.open import classes_of, meanings_of, open_slot
from kgverb.slots.phrasebook import Phrasebook, Slot
from kgverb.surface.inflection import head_noun, singularise
from kgverb.tables import read_toml

_PREPOSITIONS = {
    noun: preposition
    for preposition, nouns in read_toml("english/triples.toml")["prepositions"].items()
    for noun in nouns.split()
}
_LIST = re.compile(r"\{its\} ([\w -]+) (?:include|\{includes?(?::\w+)?\}) _(:bare)?")
_COPULA = re.compile(r"\{its\} ([\w -]+) \{(?:is|was):value\} _(:bare)?")
_SINGULAR = re.compile(r"\{([\w-]+)/[\w-]+\}")
_OWNER = re.compile(r"[A-Z][^\W\d]*[^\W\ds]")  # a name of one word that reads well with 's
_PARTICIPIAL = ("open_passive", "open_state", "open_when")
_REMEMBERED = 2**14
_LONGEST_LABEL = 3  # words of one that follows a possessive, or replaces a slot's own noun


class _Noun(NamedTuple):
    """What a sentence calls its value."""

    words: str
    is_listed: bool = False  # there may well be others
    is_bare: bool = False  # the value takes no article
    is_past: bool = False


def reword(topic: Topic, entry: Entry, book: Phrasebook) -> Entry:
    """The entry in a slot that suits a sentence of its own, with the same claim about time."""
    (statement,) = topic.statements
    slot, value, tense = statement.slot, entry.facts[0].value, entry.tense
    if slot.name == "open_noun":
        name, label = _by_noun(_Noun(entry.label), topic, entry)
    elif entry.label or slot.name.startswith(LEARNED_PREFIX):
        return entry
    else:
        words = predicate_words(statement.triples[0].predicate)
        is_thing = isinstance(value, Thing)
        if _is_participial(book, slot, words):
            name, label = open_slot(words, values=(value,))
            claims_life = name == "open_state" and topic.life is Life.UNKNOWN
            if name not in _PARTICIPIAL or claims_life or (name == "open_state") == (slot.time == "event"):
                return entry
        elif is_thing and (noun := _noun_of(book, slot, entry.item, topic.kind, words)):
            name, label = _by_noun(noun, topic, entry)
            tense = Tense.PAST if noun.is_past else tense
        else:
            return entry
    return replace(entry, item=Item(name), label=label, tense=tense) if name in book.tables else entry


def _by_noun(noun: _Noun, topic: Topic, entry: Entry) -> tuple[str, str]:
    value = entry.facts[0].value
    is_thing = isinstance(value, Thing)
    is_person = is_thing and (entry.value == "person" or is_personal_name(label_of(value)))
    may_own = topic.kind is Kind.PERSON or bool(_OWNER.fullmatch(label_of(topic.subject.thing)))
    return _wording(noun, is_thing, is_person, may_own)


@lru_cache(_REMEMBERED)
def _wording(noun: _Noun, is_thing: bool, is_person: bool, may_own: bool) -> tuple[str, str]:
    """The slot, and the words of its label."""
    head, words = head_noun(noun.words), noun.words.split()
    is_shared = (is_thing and "shared" in meanings_of(head)) or (is_person and noun.is_listed)
    if is_shared or is_person:
        label = f"{noun.words} {_PREPOSITIONS.get(head, 'of')}"
        return "open_lone_a" if is_shared else "open_lone_the", label
    is_owned = may_own and len(words) <= _LONGEST_LABEL and head == words[-1]
    return ("open_lone_its" if is_owned else "open_lone_of") + "_bare" * noun.is_bare, noun.words


@lru_cache(_REMEMBERED)
def _is_participial(book: Phrasebook, slot: Slot, words: str) -> bool:
    """Whether a label of the slot has a participle that can say it: "replaced by", "release date"."""
    if slot.time == "changing" or not _is_name(book, slot, words):
        return False
    said = open_slot(words, values=ANY_DATE if slot.value == "date" else ())[1].split()
    # A slot of places knows better where "at" should be "in".
    return "participle" in classes_of(said[0 if slot.value != "date" else -1]) and not (
        slot.value == "place" and said[-1] == "at"
    )


@lru_cache(_REMEMBERED)
def _noun_of(book: Phrasebook, slot: Slot, item: Item, kind: Kind, words: str) -> _Noun | None:
    """The noun of a phrase such as "its capital is" or "its siblings include", or the label if it has it."""
    phrase = _SINGULAR.sub(r"\1", " ".join(book.phrases(item, kind)[0].tokens))
    is_changing = slot.time == "changing"
    if is_changing and slot.value != "person":
        return None  # "the address of X has been V" reads badly
    if found := _COPULA.fullmatch(phrase):
        return _Noun(found[1], False, bool(found[2]), "{was" in phrase)
    if not (found := _LIST.fullmatch(phrase)) or (noun := singularise(found[1])) == found[1]:
        return None
    if " " not in noun and not {noun, found[1]} & {*words.split()} and slot.value != "person":
        return None  # a vaguer word than the label's: "features", for the colour of hair
    is_same = f" {noun} " in f" {words} " and _is_name(book, slot, words) and not words.startswith("has ")
    noun = words if is_same and words.count(" ") < _LONGEST_LABEL else noun
    return _Noun(noun, not is_changing, bool(found[2]), slot.time == "event")


def _is_name(book: Phrasebook, slot: Slot, words: str) -> bool:
    return words in book.tables[slot.name].get("names", ())
