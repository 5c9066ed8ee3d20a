"""What a slot tells of its value's sense, and so of its article and number."""

from kgverb.surface import peoples
from kgverb.surface.adjectives import is_country
from kgverb.surface.conventions import OFFICES
from kgverb.surface.counting import DEFINITE_FIELD, is_count_noun, is_only_counted
from kgverb.surface.inflection import head_noun, pluralise
from kgverb.surface.labels import is_unit
from kgverb.surface.lexicon import entries, pattern
from kgverb.surface.membership import class_noun
from kgverb.surface.names import Noun, NounPhrases
from kgverb.surface.patterns import Use
from kgverb.surface.sounds import indefinite_article

_ADHERENT = pattern("articles", "roles", "adherents")
_DENOMINATION = pattern("names", "peoples", "denominations")
_DRUG_CLASS = pattern("articles", "nouns", "drug_classes")
_NUMBERS = entries("articles", "numbers", "words")
_GENERIC = entries("articles", "slots", "generic")
_EPONYMS = entries("articles", "slots", "eponyms")
_PLURAL = entries("articles", "slots", "plural")
_MEMBERS = entries("articles", "slots", "members")
_PARTS = entries("articles", "slots", "parts")
_DRUGS = entries("articles", "slots", "drugs")
_RELATIONAL = entries("articles", "slots", "relational")
_PEOPLES = entries("articles", "slots", "peoples")
_MAY_BE_PEOPLES = entries("articles", "slots", "may_be_peoples")
_INDEFINITE = entries("articles", "slots", "indefinite")


def in_slots_sense(article: str, noun: Noun, slot: str, use: Use, nouns: NounPhrases) -> tuple[str, str]:
    """The article and the words of a value that would elsewhere have ``article``."""
    label = noun.label
    if use.is_quoted or use.is_modifier or use.form == "people":
        return article, label
    if not use.is_class and _is_people(noun, slot):
        return _as_people(article, label, use)
    if _means_them_all(label, slot, use):
        return "the " if use.form == "the" and slot in _MEMBERS else "", pluralise(label)
    if _is_definite(label, use) or (slot in _RELATIONAL and nouns.is_relational(label)):
        return "the ", label
    if slot in _INDEFINITE and article == "the " and label.islower() and " of " not in label:
        return f"{indefinite_article(label)} ", label
    return _as_kind(article, noun, slot) if slot in _GENERIC else (article, label)


def _is_people(noun: Noun, slot: str) -> bool:
    if slot in _PEOPLES:
        return True
    if slot not in _MAY_BE_PEOPLES:
        return False
    if noun.classes:
        return "people" in map(class_noun, noun.classes)
    return noun.label in peoples.UNCHANGING or peoples.is_hyphenate(noun.label)


def _as_people(article: str, label: str, use: Use) -> tuple[str, str]:
    name = peoples.all_members(label)
    if peoples.is_subgroup(name):
        return "", name
    return "the " if peoples.needs_the(name) or (name != label and use.form != "bare") else article, name


def _means_them_all(label: str, slot: str, use: Use) -> bool:
    """As do "algorithm", a field of work, "Franciscan", an order, and "island of Japan", a part of it."""
    if slot in _PLURAL:
        return label.islower() and is_only_counted(label)
    if slot in _PARTS:
        kind, _, whole = label.partition(" of ")
        is_division = kind.islower() and is_count_noun(head_noun(kind)) and head_noun(kind) not in OFFICES
        return is_division and is_country(whole) and not use.form
    if slot in _DRUGS:
        return _DRUG_CLASS.fullmatch(label) is not None
    if slot in _MEMBERS and use.form == "the":
        return _ADHERENT.fullmatch(label) is not None
    return slot in _MEMBERS and use.form == "plural" and label[0].isupper() and is_only_counted(label)


def _is_definite(label: str, use: Use) -> bool:
    """As are "the performing arts" and "the Baptists"."""
    if DEFINITE_FIELD.fullmatch(label):
        return not use.is_class
    may_have_article = use.is_object if use.form == "bare" else use.form != "plural"
    return may_have_article and _DENOMINATION.fullmatch(label) is not None


def _as_kind(article: str, noun: Noun, slot: str) -> tuple[str, str]:
    """As in "named after the volt", but "named after mountains": "the mountain" would be a known one."""
    label = noun.label
    if label in _NUMBERS:
        return "the number ", label
    if article not in ("a ", "an "):
        return article, label
    is_ordinary = slot in _EPONYMS and is_only_counted(label) and not is_unit(label, noun.classes)
    return ("", pluralise(label)) if is_ordinary else ("the ", label)
