"""A label in words, in the form that its phrase asks for."""

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.frames import Frame
from kgverb.surface.adjectives import adjective, adjective_of_people, is_country
from kgverb.surface.conventions import WITH_THE
from kgverb.surface.counting import is_adjectival, is_concrete, is_noun, is_only_counted
from kgverb.surface.definiteness import TITLED
from kgverb.surface.inflection import head_noun, is_plural, singularise
from kgverb.surface.labels import (
    has_article,
    is_description,
    is_prose,
    is_unit,
    place_preposition,
    reword,
    strip_qualifier,
    without_setting,
)
from kgverb.surface.lexicon import MEMO_SIZE, entries, pattern
from kgverb.surface.membership import class_noun
from kgverb.surface.mending import dash_years, lower_function_words, lower_unit, recase, with_inner_article
from kgverb.surface.names import Noun, NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.senses import in_slots_sense
from kgverb.surface.spelling import respell
from kgverb.surface.typography import retype, retype_title
from kgverb.tables import read_toml

NAME_KINDS = ("person", "place", "name")  # of a slot's values

_MEMBER_OF_BODY = pattern("articles", "roles", "members")
_CATEGORY = pattern("names", "honours", "categories")
_YEARLY_TITLE = pattern("names", "honours", "yearly")
_MONUMENTS = entries("articles", "names", "monuments")
_COMMON_CLASSES = entries("articles", "classes", "common")
_SINGULAR_SLOTS = entries("articles", "slots", "singular")
_PEOPLE_SLOTS = entries("articles", "slots", "people")
_COMMON_SLOTS = entries("articles", "slots", "common")
_TITLE_SLOTS = entries("articles", "slots", "titles")
_UNTITLED_SLOTS = entries("articles", "slots", "untitled")
_INITIALS_SLOTS = entries("articles", "slots", "initials")
_NEIGHBOUR_SLOTS = entries("articles", "slots", "neighbours")
_DIVISION_HEADS = entries("articles", "names", "division_heads")
_LIKELY_CLASSES = {
    slot: (label,)
    for label, slots in read_toml("english/articles.toml")["slots"]["classes"].items()
    for slot in slots.split()
}
_LANGUAGE = re.compile(r"(?<!Sign)(?<!sign)(?<!programming) [Ll]anguage$")
_UNKNOWN = "unknown"


class Words(NamedTuple):
    """One value: "in" + "the " + "Netherlands". Only ``words`` are its span."""

    preposition: str
    article: str
    words: str
    closing: str = ""  # a quotation mark, or a noun that the words need


class Gap(NamedTuple):
    """All that a label's form depends on, besides the label."""

    kind: str  # the slot's ``value`` key
    slot: str
    use: Use
    is_of_person: bool


class ThingForms:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self._nouns = nouns
        self._locale = locale
        self._say_thing = lru_cache(MEMO_SIZE)(self._word_thing)
        self._say_label = lru_cache(MEMO_SIZE)(self._word_label)

    def say(self, thing: Thing, kind: str, slot: str, use: Use, frame: Frame) -> Words:
        return self._say_thing(thing, kind, slot, use, frame.kind is Kind.PERSON)

    def _word_thing(self, thing: Thing, kind: str, slot: str, use: Use, is_of_person: bool) -> Words:
        if use.form == "adjective" and (word := adjective(thing)):
            return Words("", "", word)
        if use.form == "people" and (word := adjective_of_people(thing.label or "")):
            return Words("", "", word)
        label = reword(thing.label or "", "" if use.is_class else slot) if thing.iri else thing.label or ""
        noun = Noun(label, thing.classes or _LIKELY_CLASSES.get(slot, ()), is_concrete(thing))
        kind = kind if thing.gender is None else "person"
        return self._say_label(noun, kind, slot, use, is_of_person, bool(thing.iri))

    def _word_label(
        self, noun: Noun, kind: str, slot: str, use: Use, is_of_person: bool, is_entity: bool
    ) -> Words:
        """Only an entity's label is mended: a plain string is said as it is."""
        gap = Gap(kind, slot, use, is_of_person)
        label = strip_qualifier(noun.label) or _UNKNOWN
        noun = noun.called(_without_place(retype(label), gap) if is_entity else label)
        if _needs_quotes(noun.label, gap, is_entity):
            title = retype_title(noun.label) if is_entity else noun.label
            return Words(use.preposition.strip("{}"), "“", title, "”")
        is_mendable = is_entity and kind != "person" and not (use.is_quoted or _may_be_title(noun, gap))
        label = self._in_case(noun, gap, is_entity, is_mendable)
        if is_entity and not use.is_quoted:
            label = self._nouns.counting.completed(label)
        if is_mendable:
            label = self._mended(lower_unit(label, noun.classes), slot)
        elif is_entity and label.islower() and slot not in _TITLE_SLOTS:
            label = respell(label, self._locale)
        if use.is_class and kind in ("noun", "thing") and not use.is_modifier:
            label = self._nouns.counting.member(self._nouns.casing.lower_first(label), use.is_type)
        if use.form == "the" and _LIKELY_CLASSES.get(slot) == ("award",) and (award := _as_award(label)):
            return award._replace(preposition=use.preposition.strip("{}"))
        article, label = self._with_article(noun.called(label), gap)
        if is_entity:
            article, label = in_slots_sense(article, noun.called(label), slot, use, self._nouns)
        is_foreign = label[0].isupper() and not label.isascii()
        # Last, since a capital would make it a name.
        if is_mendable and head_noun(label).islower() and not is_foreign:
            label = self._nouns.casing.with_capitals(label)
        is_open = use.preposition in ("{in}", "{on}")
        preposition = (
            place_preposition(label, article == "the ", noun.classes) if is_open else use.preposition
        )
        return Words(preposition, article, label)

    def _in_case(self, noun: Noun, gap: Gap, is_entity: bool, is_mendable: bool) -> str:
        label, (kind, slot, use, is_of_person) = noun.label, gap
        if use.suffix == "-language" or ("language" in slot and label[0].isupper()):
            label = _LANGUAGE.sub("", label)
        elif kind == "noun" or (is_entity and kind == "thing" and _is_common(noun, slot)):
            label = self._nouns.lower(label)
        elif is_mendable:
            label = self._nouns.casing.in_running_text(label, kind in NAME_KINDS)
        if (use.is_role or slot == "position_held") and is_of_person and _MEMBER_OF_BODY.match(label):
            label = label[0].lower() + label[1:]
        return recase(label) if is_mendable and kind != "name" else label

    def _mended(self, label: str, slot: str) -> str:
        singular = singularise(head_noun(label))
        if slot in _SINGULAR_SLOTS and (is_noun(singular) or is_unit(singular)):
            label = singularise(label)
        if slot in _INITIALS_SLOTS:
            label = self._nouns.casing.as_initials(label)
        if head_noun(label).islower():
            label = respell(label, self._locale)
        return with_inner_article(lower_function_words(dash_years(label)), self._nouns)

    def _with_article(self, noun: Noun, gap: Gap) -> tuple[str, str]:
        label, (kind, slot, use, is_of_person) = noun.label, gap
        if slot in _UNTITLED_SLOTS and label.startswith("The "):
            return "the ", label.removeprefix("The ")
        if use.form != "bare" and label.startswith("The "):
            return self._nouns.own_article(label, noun.classes)
        if kind == "person":
            return "", label
        if use.form == "the":
            return self._nouns.definite_article(noun), label
        if use.form == "plural" and (plural := self._nouns.counting.plural(label, noun.is_concrete)):
            return "", plural
        if use.form not in ("", "plural"):
            return "the " if use.is_object and self._describes_itself(noun) else "", label
        is_kind_of_place = kind == "place" and label.islower() and is_only_counted(label)
        is_name = (kind in NAME_KINDS and not is_kind_of_place) or (kind != "noun" and not label[0].islower())
        article = self._nouns.article(noun, is_name, use.is_role and is_of_person)
        if use.form == "plural" and article != "the ":
            return "", label
        # "born in Potomac", whatever the river takes
        is_bare = (kind == "place" or slot in _PEOPLE_SLOTS) and self._is_plain_word(noun)
        return "" if is_bare else article, label

    def _describes_itself(self, noun: Noun) -> bool:
        """Whether a name keeps its article even where titles stand bare."""
        is_monument = head_noun(noun.label) in _MONUMENTS and not has_article(noun.label)
        return is_description(noun.label) or (is_monument and bool(self._nouns.the(noun)))

    def _is_plain_word(self, noun: Noun) -> bool:
        name = noun.label
        is_one_word = " " not in name and name[0].isupper() and not name.isupper()
        return is_one_word and not is_plural(name) and self._nouns.odds_of_the(name, noun.classes) < inf


def _without_place(label: str, gap: Gap) -> str:
    """A place's name without the country or the years that tell it from its namesakes."""
    name, _, country = label.rpartition(", ")
    if name and gap.slot in _NEIGHBOUR_SLOTS and is_country(country):
        return name
    is_place = gap.kind == "place" or head_noun(label).title() in _DIVISION_HEADS
    return without_setting(label) if is_place else label


def _needs_quotes(label: str, gap: Gap, is_entity: bool) -> bool:
    """As do a title that reads as a sentence, and a label that is no noun phrase."""
    kind, slot, use, _ = gap
    if use.form == "bare":
        return (
            (kind == "name" or slot in _TITLE_SLOTS)
            and not use.is_quoted
            and (is_prose(label) or " / " in label)
        )
    is_phrase = use.form in ("", "plural") and kind not in NAME_KINDS and label not in WITH_THE
    return is_entity and is_phrase and is_adjectival(label)


def _as_award(label: str) -> Words | None:
    """A label that names only what an award is for: "Best Newcomer", "Farmer of the Year"."""
    if _CATEGORY.fullmatch(label):
        return Words("", "the award for ", label)
    return Words("", "the ", label, " award") if _YEARLY_TITLE.fullmatch(label) else None


def _is_common(noun: Noun, slot: str) -> bool:
    """Whether a value is a common noun, though its label may have capitals."""
    head = head_noun(noun.label)
    is_of_nouns = slot in _COMMON_SLOTS or any(class_noun(label) in _COMMON_CLASSES for label in noun.classes)
    return is_of_nouns and head.istitle() and noun.label.count(" ") < 2 and is_noun(head.lower())


def _may_be_title(noun: Noun, gap: Gap) -> bool:
    if noun.classes:
        return not noun.label.islower() and any(class_noun(label) in TITLED for label in noun.classes)
    return gap.use.form == "bare" and (gap.kind not in ("thing", "noun") or gap.slot in _TITLE_SLOTS)
