"""The choice of "a" or "an", which follows the sound of the next word and not its spelling."""

import re
import unicodedata
from functools import lru_cache

from kgverb.surface.lexicon import MEMO_SIZE, entries, pattern
from kgverb.tables import read_toml

_VOWEL = pattern("articles", "sounds", "vowel")
_CONSONANT = pattern("articles", "sounds", "consonant")
_VOWEL_AGAIN = pattern("articles", "sounds", "vowel_again")
_ACRONYMS = entries("articles", "sounds", "acronyms")
_VOWEL_LETTERS = read_toml("english/articles.toml")["sounds"]["letters"]
_FIRST_WORD = re.compile(r"\d[\d,]*|[^\W\d_]+")
_SPELLED_OUT = re.compile(
    r"[A-Za-z]$|[A-Z]{2,4}(?![A-Z])|[A-Z][^AEIOUa-z]+(?![a-z])|[A-Z][^aeiouyA-Z]*(?:[A-Z]|$)"
)


def indefinite_article(following: str) -> str:
    """The article that stands before ``following``.

    >>> [indefinite_article(words) for words in ("18th-century manor", "university", "heir", "NHL team")]
    ['an', 'a', 'an', 'an']
    """
    word = _FIRST_WORD.search(following)
    return "an" if word and _starts_with_vowel(word[0]) else "a"


@lru_cache(MEMO_SIZE)
def _starts_with_vowel(word: str) -> bool:
    if word[0].isdigit():
        return _number_starts_with_vowel(word)
    word = "".join(letter for letter in unicodedata.normalize("NFD", word) if letter.isalpha()) or word
    if _SPELLED_OUT.match(word) and word not in _ACRONYMS and not word.startswith(("Mc", "St", "Mr")):
        return word[0].upper() in _VOWEL_LETTERS
    word = word.lower()
    if _VOWEL.match(word) or _VOWEL_AGAIN.match(word):
        return True
    return word[0] in "aeiouæøœ" and not _CONSONANT.match(word)


def _number_starts_with_vowel(number: str) -> bool:
    """Eight, eleven and eighteen do, also as thousands and as the hundreds of a year."""
    digits = number.replace(",", "")
    is_year = len(number.rstrip(",")) == 4
    return digits[0] == "8" or (digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or is_year))
