"""What can be told of a label from its words alone."""

import re
from functools import lru_cache

from kgverb.surface.inflection import head_noun
from kgverb.surface.lexicon import DETERMINERS, FUNCTION_WORDS, MEMO_SIZE, entries

HEADS = entries("articles", "names", "heads")
HEADS_OF = entries("articles", "names", "heads_of")

_MEANINGFUL = entries("articles", "names", "meaningful_qualifiers") | FUNCTION_WORDS
_PLACES = {word: entries("articles", "places", word) for word in ("at", "on", "in")}
_QUALIFIED = re.compile(r"(.*[^\W\d_].*) \((?:[^ ()]+ ){0,3}([^ ()]+)\)")
_FULL_STOP = re.compile(r"(?:(?<=[a-z]{5})|(?<=[\d)]))\.$")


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
    if label.count(" ") > 3:  # a title that was punctuated as a sentence
        label = _FULL_STOP.sub("", label)
    if label.endswith(")") and (match := _QUALIFIED.fullmatch(label)):
        name, last = match.groups()
        is_class = last.isalpha() and last.islower() and len(last) > 2 and not last.endswith("ed")
        if is_class and last not in _MEANINGFUL and not name.islower():
            return name
    return label


def has_article(label: str) -> bool:
    return label.startswith(("The ", "A ", "An ")) or label.partition(" ")[0] in DETERMINERS


@lru_cache(MEMO_SIZE)
def place_preposition(name: str) -> str:
    """ "in" a town, "at" an institution, "on" an island."""
    head = head_noun(name)
    if name in _PLACES["in"]:
        return "in"
    if head in _PLACES["on"]:
        return "at" if name[0].isdigit() else "on"
    is_town = head == name or "," in name
    return "at" if head in _PLACES["at"] and not is_town else "in"
