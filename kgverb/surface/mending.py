"""Small faults that graphs' labels often have, mended as a copy editor would."""

import re
from collections.abc import Sequence

from kgverb.surface.adjectives import is_country
from kgverb.surface.conventions import OFFICES, WITH_THE
from kgverb.surface.inflection import head_noun
from kgverb.surface.labels import is_unit
from kgverb.surface.lexicon import entries, pattern
from kgverb.surface.membership import class_noun
from kgverb.surface.names import SHARED_ROLES, NounPhrases

_HYPHENED_YEARS = re.compile(r"(?<![\w-])([12]\d{3})-((?:[12]\d)?\d\d)(?![\w-])")
_HYPHENED_PAGES = re.compile(r"([A-Za-z]?\d+)-([A-Za-z]?\d+)")
_OF_A_NAME = re.compile(r"(.*? (?:of|at|from|in|to)) (the )?([A-Z].*)")
_CAPITALISED_LINK = re.compile(r"(?<=[a-z] )(?:Of|At|For|In|By|To)(?: The)?(?= [A-Z])")
_UNIT_CLASSES = entries("articles", "classes", "counted")
_UNIT_MODIFIERS = entries("articles", "nouns", "unit_modifiers")
_ALWAYS_COMMON = entries("articles", "nouns", "always_common")
_PLACES = entries("names", "case", "places")
_TITLE, _LOWER_FIRST, _COMMON, _PROPER = (
    pattern("names", "case", key) for key in ("titles", "lower_firsts", "common", "proper")
)
_BARE_WITHIN = pattern("names", "within_labels", "bare")
_DEFINITE_WITHIN = pattern("names", "within_labels", "with_the")


def dash_years(label: str) -> str:
    """
    >>> dash_years("1994-95 Varn Cup"), dash_years("ISO 8859-15")
    ('1994–95 Varn Cup', 'ISO 8859-15')
    """
    return _HYPHENED_YEARS.sub(_span_of_years, label) if "-" in label else label


def _span_of_years(found: re.Match[str]) -> str:
    start, end = found.groups()
    return f"{start}–{end}" if end > start[-len(end) :] or end == "00" else found[0]


def lower_function_words(name: str) -> str:
    """
    >>> lower_function_words("Varn Building At The University Of Oster")
    'Varn Building at the University of Oster'
    """
    return _CAPITALISED_LINK.sub(lambda found: found[0].lower(), name)


def lower_unit(label: str, classes: Sequence[str]) -> str:
    """A unit or a currency is a common noun, even if it is named after someone."""
    *others, last = label.split()
    is_word = last.istitle() and last.isalpha() and label not in WITH_THE and not label.endswith("mark")
    if not (is_word and any(class_noun(each) in _UNIT_CLASSES for each in classes)):
        return label
    if others and not (is_unit(last) and "currency" in map(class_noun, classes)):
        return label
    return " ".join([*(word.lower() if word in _UNIT_MODIFIERS else word for word in others), last.lower()])


def recase(label: str) -> str:
    """
    >>> [recase(label) for label in ("president of Varnia", "Alchemy", "Mainland Greece")]
    ['President of Varnia', 'alchemy', 'mainland Greece']
    """
    if _COMMON.fullmatch(label) or (label.istitle() and label.lower() in _ALWAYS_COMMON):
        return label.lower()
    if title := _TITLE.match(label):
        return title[0].title() + label[title.end() :]
    place = _LOWER_FIRST.sub("", label)
    if _LOWER_FIRST.match(label) and (place in _PLACES or is_country(place)):
        return label[0].lower() + label[1:]
    return _PROPER.sub(lambda word: word[0].title(), label)


def dash_pages(pages: str) -> str:
    return f"{found[1]}–{found[2]}" if (found := _HYPHENED_PAGES.fullmatch(pages)) else pages


def with_inner_article(label: str, nouns: NounPhrases) -> str:
    """A post or a class with the article that its name takes: "President of the Republic of Varnia"."""
    if not (found := _OF_A_NAME.fullmatch(label)):
        return label
    start, article, name = found.groups()
    head = head_noun(start)
    if not (head.islower() or head.lower() in OFFICES or head.lower() in SHARED_ROLES):
        return label
    if article:
        return f"{start} {name}" if _BARE_WITHIN.fullmatch(name) and nouns.odds_of_the(name) < 0 else label
    return f"{start} the {name}" if _DEFINITE_WITHIN.fullmatch(name) else label
