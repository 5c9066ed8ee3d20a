"""Words a subject's only fact. It joins no other phrase, so it can stay close to its label."""

import re
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing, label_of
from kgverb.frames import Item
from kgverb.messages import Entry, Tense
from kgverb.planning.guesses import is_personal_name
from kgverb.planning.lives import Life
from kgverb.planning.senses import LEARNED_PREFIX
from kgverb.planning.subjects import Profile
from kgverb.slots.open import ANY_DATE, classes_of, meanings_of, open_slot, sort_of
from kgverb.slots.phrasebook import Phrasebook, Slot
from kgverb.surface.inflection import head_noun, is_plural, singularise
from kgverb.tables import read_toml

_PREPOSITIONS = {
    noun: preposition
    for preposition, nouns in read_toml("english/triples.toml")["prepositions"].items()
    for noun in nouns.split()
}
_LIST = re.compile(r"\{its\} ([\w -]+) (?:included?|\{includes:plural\}) _(:bare)?")
_COPULA = re.compile(r"\{its\} ([\w -]+) \{(?:is|was):value\} _(:bare)?")
_NUMBERED = re.compile(r"\{([\w-]+)/[\w-]+\}")
_OWNER = re.compile(r"(?:[A-Z][\w-]* (?=[A-Z]))?[\w-]+[^\W\ds]")  # a short name that reads well with 's
# The open slots that claim the same of time as a slot does. None hedges as one that can end must.
_SLOTS_OF_TIME = {"event": ("open_passive", "open_when"), "lasting": ("open_state", "open_verb")}
_REMEMBERED = 2**14
_LONGEST_LABEL = 3  # words of one that follows a possessive, or replaces a slot's own noun


class _Noun(NamedTuple):
    """What a sentence calls its value."""

    words: str
    is_listed: bool = False  # there may well be others
    is_bare: bool = False  # the value takes no article
    is_past: bool = False


def reword(entry: Entry, slot: Slot, words: str, subject: Profile, book: Phrasebook) -> Entry | None:
    """The entry in a slot that suits a sentence of its own, if any does. ``words`` are its predicate's."""
    value, tense = entry.facts[0].value, entry.tense
    if slot.name == "open_noun":
        name, label = _by_noun(_Noun(entry.label), entry, subject)
    elif entry.label or slot.name.startswith(LEARNED_PREFIX):
        return None
    elif _has_own_verb(book, slot, words):
        name, label = open_slot(words, values=(value,))
        claims_life = subject.life is Life.UNKNOWN and slot.time != "event"
        if claims_life or name not in _SLOTS_OF_TIME[slot.time]:
            return None
    elif isinstance(value, Thing) and (noun := _noun_of(book, slot, entry.item, subject.kind, words)):
        name, label = _by_noun(noun, entry, subject)
        tense = Tense.PAST if noun.is_past else tense
    else:
        return None
    if name not in book.tables:
        return None
    return Entry(Item(name), entry.facts, tense, label=label, value=entry.value)


def _by_noun(noun: _Noun, entry: Entry, subject: Profile) -> tuple[str, str]:
    value = entry.facts[0].value
    if sort_of(value) == "code":
        sort = "code"
    elif isinstance(value, Thing):
        sort = "person" if entry.value == "person" or is_personal_name(label_of(value)) else "thing"
    else:
        sort = "other"
    name = label_of(subject.subject.thing)
    may_own = subject.kind is Kind.PERSON or (bool(_OWNER.fullmatch(name)) and not is_plural(name))
    return _wording(noun, sort, may_own)


@lru_cache(_REMEMBERED)
def _wording(noun: _Noun, sort: str, may_own: bool) -> tuple[str, str]:
    """The slot, and the words of its label."""
    head, words = head_noun(noun.words), noun.words.split()
    label = f"{noun.words} {_PREPOSITIONS.get(head, 'of')}"
    is_shared = "shared" in meanings_of(head) and "sole" not in meanings_of(words[0])
    if (is_shared and (noun.is_listed or sort in ("thing", "person"))) or (
        noun.is_listed and sort == "person"
    ):
        return "open_lone_a", label
    if sort == "person":
        return "open_lone_the", label
    ending = "_bare" if noun.is_bare else ""
    if may_own and len(words) <= _LONGEST_LABEL and head == words[-1]:
        return f"open_lone_its{ending}", noun.words
    is_for = sort == "code" and len(words) > 1
    return f"open_lone_of{ending}", f"{noun.words} {'for' if is_for else 'of'}"


@lru_cache(_REMEMBERED)
def _has_own_verb(book: Phrasebook, slot: Slot, words: str) -> bool:
    """Whether the label is one of the slot's, and its verb says as much: "replaced by", "launch date"."""
    if slot.time not in _SLOTS_OF_TIME or not _is_name(book, slot, words):
        return False
    if slot.value == "date":
        return open_slot(words, values=ANY_DATE)[0] == "open_when"
    first, *rest = said = open_slot(words)[1].split()
    tokens = slot.phrases[0].tokens
    if not rest or tokens[-1] != "_" or slot.value == "noun" or ("{in}" in tokens and rest[-1] == "at"):
        return False  # the slot knows better what form its value takes, and where "at" should be "in"
    if said != words.split() and len(tokens) > len(said) + 2:
        return False  # it names what the label's verb leaves out: "its time zone is"
    return "participle" in classes_of(first) or (first != "has" and "verb" in classes_of(first))


@lru_cache(_REMEMBERED)
def _noun_of(book: Phrasebook, slot: Slot, item: Item, kind: Kind, words: str) -> _Noun | None:
    """The noun of a phrase such as "its capital is" or "its siblings include", or a label that narrows it."""
    is_changing = slot.time == "changing"
    if is_changing and slot.value != "person":
        return None  # "the address of X has been V" reads badly
    phrase = _NUMBERED.sub(r"\1", " ".join(book.phrases(item, kind)[0].tokens))
    if found := _COPULA.fullmatch(phrase):
        return _Noun(found[1], False, bool(found[2]), "{was" in phrase)
    if not (found := _LIST.fullmatch(phrase)) or (noun := singularise(found[1])) == found[1]:
        return None
    if "listed" in meanings_of(head_noun(noun)):
        return None
    if " " not in noun and not {noun, found[1]} & {*words.split()} and slot.value != "person":
        return None  # a vaguer word than the label's: "features", for the colour of hair
    if f" {noun} " in f" {words} " and words.count(" ") < _LONGEST_LABEL and _is_name(book, slot, words):
        noun = words if open_slot(words) == ("open_noun", words) else noun
    return _Noun(noun, not is_changing, bool(found[2]), slot.time == "event" or " included " in phrase)


def _is_name(book: Phrasebook, slot: Slot, words: str) -> bool:
    return words in book.tables[slot.name].get("names", ())
