"""One value in words, in the form that its phrase asks for."""

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from kgverb.facts import Date, Kind, Precision, Quantity, Text, Thing, Value
from kgverb.frames import Frame, Role
from kgverb.messages import Entry
from kgverb.surface.adjectives import adjective, adjective_of_people
from kgverb.surface.dates import lead_in, say_date
from kgverb.surface.inflection import head_noun, is_plural
from kgverb.surface.labels import HEADS, is_prose, place_preposition, reword, strip_qualifier
from kgverb.surface.lexicon import MEMO_SIZE, pattern
from kgverb.surface.names import NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.quantities import say_quantity

_UNGROUPED = pattern("articles", "numbers", "ungrouped")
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
        return self._say_label(label, kind, "language" in slot, use, frame.kind is Kind.PERSON)

    def _word_label(self, label: str, kind: str, is_language: bool, use: Use, is_of_person: bool) -> Words:
        label = strip_qualifier(label) or _UNKNOWN
        is_person = kind == "person"
        if kind == "name" and use.form == "bare" and not use.is_quoted and is_prose(label):
            return Words(use.preposition.strip("{}"), "“", label, "”")
        if use.suffix == "-language" or (is_language and label[0].isupper()):
            label = _LANGUAGE.sub("", label)
        elif kind == "noun":
            label = self._nouns.lower(label)
        if use.is_class and kind in ("noun", "thing") and not use.is_modifier:
            label = self._nouns.counting.member(self._nouns.lower_first(label), use.is_type)
        article = ""
        if use.form != "bare" and label.startswith("The "):
            article, label = self._nouns.own_article(label)
        elif use.form == "the" and not is_person:
            article = self._nouns.definite_article(label)
        elif use.form == "plural" and (plural := self._nouns.counting.plural(label)):
            label = plural
        elif use.form in ("", "plural") and not is_person:
            is_name = kind in _NAMES or (kind != "noun" and not label[0].islower())
            article = self._nouns.article(label, is_name, use.is_role and is_of_person)
            article = "" if use.form == "plural" and article != "the " else article
            if article and kind == "place" and self._may_be_town(label):
                article = ""  # "born in Potomac", whatever the river takes
        is_open = use.preposition in ("{in}", "{on}")
        return Words(
            place_preposition(label, article == "the ") if is_open else use.preposition, article, label
        )

    def _may_be_town(self, name: str) -> bool:
        is_one_word = " " not in name and name[0].isupper() and not name.isupper()
        return is_one_word and not is_plural(name) and self._nouns.odds_of_the(name) < inf
