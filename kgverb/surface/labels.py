"""What can be told of a label from its words alone."""

import re
from collections.abc import Iterable
from functools import lru_cache

from kgverb.surface.adjectives import is_country
from kgverb.surface.inflection import head_noun
from kgverb.surface.lexicon import DETERMINERS, FUNCTION_WORDS, MEMO_SIZE, entries, pattern
from kgverb.surface.membership import class_noun
from kgverb.tables import read_toml

HEADS = entries("articles", "names", "heads")
HEADS_OF = entries("articles", "names", "heads_of")

_MEANINGFUL = entries("articles", "names", "meaningful_qualifiers") | FUNCTION_WORDS
_PLACES = {word: entries("articles", "places", word) for word in ("at", "on", "in", "waters", "at_firsts")}
_PLACE_CLASSES = {word: entries("articles", "place_classes", word) for word in ("in", "on", "at")}
_ISLANDS = entries("articles", "places", "islands")
_OTHER_VENUE = pattern("articles", "places", "other_venues")
_UNIT = pattern("articles", "nouns", "units")
CURRENCIES = entries("articles", "nouns", "currencies")
_SONGS = entries("articles", "classes", "songs")
_UNIT_CLASSES = entries("articles", "classes", "counted")
_STREET = pattern("articles", "places", "streets")
_VENUE = pattern("articles", "places", "venues")
_QUOTED_CLASSES = entries("articles", "classes", "quoted")
_DESCRIPTION = pattern("articles", "names", "descriptions")
_ABBREVIATIONS = entries("articles", "names", "abbreviations")
_WORDINGS = read_toml("english/wordings.toml")
_WHOLE_GENRE = re.compile(_WORDINGS["genres"]["whole"])
_PERIOD = re.compile(r" \(\d+[-–]\d+(?: AD| BCE?| CE)?\)$")
_QUALIFIED = re.compile(r"(.*[^\W\d_].*) \((?:[^ ()]+ ){0,3}([^ ()]+)\)")
_FULL_STOP = re.compile(r"(?<![\w.])(\w{2,}[)\]]?|\d[)\]]?)\.$|(?<=[)\]])\.$")
_TRANSLATED_TITLE = re.compile(r"\[([^\[\]]+)\]\.?")  # as bibliographies mark them
_INNER_STOP = re.compile(r"[a-z]{4}[.?!] [A-Z]")
_FEWEST_PROSE_WORDS = 6


def has_open_comma(name: str) -> bool:
    """Whether a name ends in an aside, which a second comma closes: "Paris, Texas, is a city"."""
    return name.count(", ") == 1 and " and " not in name and " & " not in name


@lru_cache(MEMO_SIZE)
def strip_qualifier(label: str) -> str:
    """A label without the bracketed words that only tell it from its namesakes.

    >>> [strip_qualifier(label) for label in ("Ren Talby (politician)", "Stay (Till Dawn)")]
    ['Ren Talby', 'Stay (Till Dawn)']
    """
    label = " ".join(label.split())
    if label.startswith('"') and label.endswith('"') and '""' in label:  # as a spreadsheet quotes it
        label = label[1:-1].replace('""', '"')
    if label.count(" ") > 3:  # a title that was punctuated as a sentence
        label = without_full_stop(title[1] if (title := _TRANSLATED_TITLE.fullmatch(label)) else label)
    if label.endswith(")") and (match := _QUALIFIED.fullmatch(label)):
        name, last = match.groups()
        is_class = last.isalpha() and last.islower() and len(last) > 2 and not last.endswith("ed")
        if is_class and last not in _MEANINGFUL and not name.islower():
            return name
    return label


def without_country(label: str) -> str:
    """A label without a country in brackets at its end."""
    name, _, qualifier = label.rpartition(" (")
    return name if name and is_country(qualifier[:-1]) else label


def without_setting(label: str) -> str:
    """A label without the years or the country, in brackets, that tell it from its namesakes."""
    return without_country(_PERIOD.sub("", label)) if label.endswith(")") else label


def is_unit(label: str, classes: Iterable[str] = ()) -> bool:
    """Whether a label names a unit or a currency."""
    is_classed = any(class_noun(each) in _UNIT_CLASSES for each in classes)
    head = head_noun(label).lower()
    return is_classed or head in CURRENCIES or _UNIT.fullmatch(head) is not None


def without_full_stop(title: str) -> str:
    stop = _FULL_STOP.search(title)
    return title[:-1] if stop and (stop[1] or "").lower() not in _ABBREVIATIONS else title


def is_prose(label: str) -> bool:
    """Whether a title or a text reads as a sentence, so that only quotation marks show where it ends.

    >>> is_prose("Why the cat sleeps in winter"), is_prose("The Girl with the Dragon Tattoo")
    (True, False)
    """
    if label.count(" ") < _FEWEST_PROSE_WORDS - 1 or label[0] in '"“' or label[0].islower():
        return False
    common = [
        word for word in label.split() if word.islower() and len(word) > 3 and word not in FUNCTION_WORDS
    ]
    return len(common) > 1 or _INNER_STOP.search(label) is not None


def is_quoted_title(title: str, classes: Iterable[str]) -> bool:
    """Whether a work's title stands in quotation marks, as an article's or a song's does."""
    heads, title = set(map(head_noun, classes)), unquote(title)
    is_short_work = not heads.isdisjoint(_QUOTED_CLASSES) or (bool(heads) and heads <= _SONGS)
    return is_prose(title) or (is_short_work and title[:1].isalnum()) or _is_ambiguous(title)


def _is_ambiguous(title: str) -> bool:
    """Whether a short title would merge with its sentence, as "Three black rectangles" would."""
    words = title.split()
    if len(words) < 2 or not title[0].isupper() or is_description(title):
        return False
    is_sentence_case = len(words) > 2 and all(word.isalpha() and word.islower() for word in words[-2:])
    has_full_stop = words[-1].istitle() and len(words[-1]) > 5 and title.endswith(".")  # not "Bros."
    return is_sentence_case or has_full_stop or "; " in title or " / " in title


def unquote(title: str) -> str:
    """A title without the straight quotation marks that enclose it."""
    return title[1:-1] if title.count('"') == 2 and title[0] == title[-1] == '"' else title


def is_description(title: str) -> bool:
    """Whether a work's label describes it, and so takes "the": "Varn trilogy", "Bust of Ada Moss"."""
    return _DESCRIPTION.fullmatch(title) is not None


@lru_cache(MEMO_SIZE)
def reword(label: str, slot: str) -> str:
    """The words that running text has for a label: "drums" for "drum kit"."""
    slot = _WORDINGS["alike"].get(slot, slot)
    if slot == "genre" and (genre := _WHOLE_GENRE.fullmatch(label)):
        return genre[1]
    return _WORDINGS["slots"].get(slot, {}).get(label) or _WORDINGS["labels"].get(label, label)


def reword_unit(unit: str) -> str:
    return _WORDINGS["units"].get(unit, unit)


def has_article(label: str) -> bool:
    return label.startswith(("The ", "A ", "An ")) or label.partition(" ")[0] in DETERMINERS


@lru_cache(MEMO_SIZE)
def place_preposition(name: str, has_the: bool = False, classes: tuple[str, ...] = ()) -> str:
    """ "in" a town, "at" an institution, "on" an island."""
    head = head_noun(name)
    if name in _PLACES["in"]:
        return "in"
    if has_the and (head in _PLACES["waters"] or name.partition(" ")[0] in _PLACES["waters"]):
        return "on"
    if _OTHER_VENUE.search(name):
        return "at"
    if head in _PLACES["on"] or name in _ISLANDS or _STREET.search(name):
        return "at" if name[0].isdigit() else "on"
    nouns = {head_noun(label) for label in classes}
    for preposition, members in _PLACE_CLASSES.items():
        if not members.isdisjoint(nouns):
            return preposition
    is_town = head == name or "," in name
    is_venue = head in _PLACES["at"] or name.partition(" ")[0] in _PLACES["at_firsts"]
    return "at" if (is_venue and not is_town) or (has_the and _VENUE.search(name)) else "in"
