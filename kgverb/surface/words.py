"""One value in words, in the form that its phrase asks for."""

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from kgverb.facts import Date, Kind, Precision, Quantity, Text, Thing, Value
from kgverb.frames import Frame, Role
from kgverb.messages import Entry
from kgverb.surface.adjectives import adjective, adjective_of_people
from kgverb.surface.counting import is_adjectival, is_concrete, is_noun, is_only_counted
from kgverb.surface.dates import lead_in, say_date
from kgverb.surface.definiteness import TITLED, WITH_THE
from kgverb.surface.inflection import head_noun, is_plural, pluralise
from kgverb.surface.labels import HEADS, is_prose, place_preposition, reword, strip_qualifier
from kgverb.surface.lexicon import MEMO_SIZE, entries, pattern
from kgverb.surface.membership import class_noun
from kgverb.surface.names import Noun, NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.quantities import say_quantity
from kgverb.tables import read_toml

_UNGROUPED = pattern("articles", "numbers", "ungrouped")
_DESCRIPTION = pattern("articles", "names", "descriptions")
_MEMBER_OF_BODY = pattern("articles", "roles", "members")
_GENERIC_SLOTS = entries("articles", "slots", "generic")
_PLURAL_SLOTS = entries("articles", "slots", "plural")
_PEOPLE_SLOTS = entries("articles", "slots", "people")
_COMMON_SLOTS = entries("articles", "slots", "common")
_COMMON_CLASSES = entries("articles", "classes", "common")
_TITLE_SLOTS = entries("articles", "slots", "titles")
_LIKELY_CLASSES = {
    slot: (label,)
    for label, slots in read_toml("english/articles.toml")["slots"]["classes"].items()
    for slot in slots.split()
}
_LANGUAGE = re.compile(r"(?<!Sign)(?<!sign)(?<!programming) [Ll]anguage$")
_NAMES = ("person", "place", "name")
_UNKNOWN = "unknown"


class Words(NamedTuple):
    """One value: "in" + "the " + "Netherlands". Only ``words`` are its span."""

    preposition: str
    article: str
    words: str
    closing: str = ""  # a quotation mark


class ValueForms:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self._nouns = nouns
        self._locale = locale
        self._say_label = lru_cache(MEMO_SIZE)(self._word_label)

    def say(self, value: Value, entry: Entry, use: Use, frame: Frame, has_era: bool = False) -> Words:
        if use.form == "label":
            return Words("", "", entry.label)
        preposition = use.preposition.strip("{}") if use.preposition != "{on}" else "in"
        match value:
            case Thing():
                return self._say_thing(value, entry.value, entry.item.slot, use, frame)
            case Date():
                return self._say_date(value, use, frame, has_era)
            case Quantity():
                is_grouped = not _UNGROUPED.search(entry.label or entry.item.slot)
                words = say_quantity(value, self._locale, is_modifier=use.is_modifier, is_grouped=is_grouped)
                words = words.removeprefix("1 ") if use.is_interval else words
                return Words(preposition, "about " if value.is_circa else "", words)
            case Text() if entry.value in (*_NAMES, "noun"):
                # A name that a graph gives only as a string is mostly a person's.
                is_person = entry.value == "name" and head_noun(value.text) not in HEADS
                kind = "person" if is_person else entry.value
                return self._say_thing(Thing("", value.text), kind, entry.item.slot, use, frame)
            case Text():
                words = " ".join(value.text.split())
                is_prose_here = is_prose(words) and not use.is_quoted
                return Words(preposition, "“", words, "”") if is_prose_here else Words(preposition, "", words)
        return Words(preposition, "", str(value))

    def _say_date(self, value: Date, use: Use, frame: Frame, has_era: bool = False) -> Words:
        is_brief = use.is_modifier or frame.role is Role.SHORT
        said = say_date(value, self._locale, Precision.YEAR if is_brief else Precision.DAY, has_era)
        if use.is_modifier:
            return Words("", lead_in(said, in_brackets=True), said.words.replace(" century", "-century"))
        if use.preposition:
            return Words(*said)
        return Words("", lead_in(said, use.in_brackets), said.words)

    def _say_thing(self, thing: Thing, kind: str, slot: str, use: Use, frame: Frame) -> Words:
        """``kind`` is the slot's ``value`` key."""
        if use.form == "adjective" and (word := adjective(thing)):
            return Words("", "", word)
        if use.form == "people" and (word := adjective_of_people(thing.label or "")):
            return Words("", "", word)
        label = reword(thing.label or "", "" if use.is_class else slot) if thing.iri else thing.label or ""
        kind = kind if thing.gender is None else "person"
        noun = Noun(label, thing.classes or _LIKELY_CLASSES.get(slot, ()), is_concrete(thing))
        return self._say_label(noun, kind, slot, use, frame.kind is Kind.PERSON, bool(thing.iri))

    def _word_label(
        self, noun: Noun, kind: str, slot: str, use: Use, is_of_person: bool, is_entity: bool
    ) -> Words:
        """Only an entity's label is mended: a plain string is said as it is."""
        label = strip_qualifier(noun.label) or _UNKNOWN
        is_title = use.form == "bare" and (kind == "name" or slot in _TITLE_SLOTS)
        if is_title and not use.is_quoted and is_prose(label):
            return Words(use.preposition.strip("{}"), "“", label, "”")
        is_phrase = use.form in ("", "plural") and kind not in _NAMES and label not in WITH_THE
        if is_entity and is_phrase and is_adjectival(label):
            return Words(use.preposition.strip("{}"), "“", label, "”")
        if use.suffix == "-language" or ("language" in slot and label[0].isupper()):
            label = _LANGUAGE.sub("", label)
        elif kind == "noun" or (is_entity and kind == "thing" and _is_common(noun, slot)):
            label = self._nouns.lower(label)
        elif is_entity and kind != "person" and not (use.is_quoted or _may_be_title(noun, kind, slot, use)):
            label = self._nouns.in_running_text(label, kind in _NAMES)
        if use.is_role and is_of_person and _MEMBER_OF_BODY.match(label):
            label = label[0].lower() + label[1:]
        if is_entity and not use.is_quoted:
            label = self._nouns.counting.completed(label)
        if use.is_class and kind in ("noun", "thing") and not use.is_modifier:
            label = self._nouns.counting.member(self._nouns.lower_first(label), use.is_type)
        article, label = self._with_article(noun._replace(label=label), kind, use, is_of_person)
        if is_entity and slot in _PLURAL_SLOTS and label.islower() and is_only_counted(label):
            label = pluralise(label)
        if slot in _PEOPLE_SLOTS and self._is_plain_word(noun):
            article = ""
        if slot in _GENERIC_SLOTS and article in ("a ", "an "):
            article = "the "  # "named after the volt"
        is_open = use.preposition in ("{in}", "{on}")
        preposition = (
            place_preposition(label, article == "the ", noun.classes) if is_open else use.preposition
        )
        return Words(preposition, article, label)

    def _with_article(self, noun: Noun, kind: str, use: Use, is_of_person: bool) -> tuple[str, str]:
        label = noun.label
        if use.form != "bare" and label.startswith("The "):
            return self._nouns.own_article(label)
        if kind == "person":
            return "", label
        if use.form == "the":
            return self._nouns.definite_article(noun), label
        if use.form == "plural" and (plural := self._nouns.counting.plural(label, noun.is_concrete)):
            return "", plural
        if use.form not in ("", "plural"):
            return "the " if use.is_object and _DESCRIPTION.fullmatch(label) else "", label
        is_name = kind in _NAMES or (kind != "noun" and not label[0].islower())
        article = self._nouns.article(noun, is_name, use.is_role and is_of_person)
        if use.form == "plural" and article != "the ":
            return "", label
        # "born in Potomac", whatever the river takes
        return "" if kind == "place" and self._is_plain_word(noun) else article, label

    def _is_plain_word(self, noun: Noun) -> bool:
        name = noun.label
        is_one_word = " " not in name and name[0].isupper() and not name.isupper()
        return is_one_word and not is_plural(name) and self._nouns.odds_of_the(name, noun.classes) < inf


def _is_common(noun: Noun, slot: str) -> bool:
    """Whether a value is a common noun, though its label may have capitals."""
    head = head_noun(noun.label)
    is_of_nouns = slot in _COMMON_SLOTS or any(class_noun(label) in _COMMON_CLASSES for label in noun.classes)
    return is_of_nouns and head.istitle() and noun.label.count(" ") < 2 and is_noun(head.lower())


def _may_be_title(noun: Noun, kind: str, slot: str, use: Use) -> bool:
    if noun.classes:
        return any(class_noun(label) in TITLED for label in noun.classes)
    return use.form == "bare" and (kind != "thing" or slot in _TITLE_SLOTS)
