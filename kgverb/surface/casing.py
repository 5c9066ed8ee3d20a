"""Common nouns that a graph writes with capitals, put in the case that running text gives them."""

import re

from kgverb.surface.adjectives import nationalities
from kgverb.surface.counting import is_adjectival, is_count_noun, is_noun
from kgverb.surface.inflection import head_noun, head_position, is_plural, singularise
from kgverb.surface.labels import HEADS, HEADS_OF, has_article
from kgverb.surface.lexicon import FUNCTION_WORDS, entries, pattern
from kgverb.surface.ngrams import Ngrams

_COMMON_ENDING = pattern("articles", "nouns", "common_endings")
_PROPER_ENDING = pattern("articles", "nouns", "proper_endings")
_MANY = entries("articles", "nouns", "many")
_DESCRIBING_HEADS = entries("articles", "names", "describing_heads")
_NAMING_HEADS = entries("articles", "names", "naming_heads")
_CONTINENTAL = entries("articles", "words", "continental")
_MINOR_WORDS = entries("articles", "words", "minor")
_WORD = re.compile(r"(?<![\w'])[^\W\d_]+(?:'S)?\b")
_VOWEL = re.compile("[AEIOUYÀ-Ž]")
_FEW_USES = 5
_NAME_ODDS = 5  # two words that have capitals so many times oftener than not are a name: "Formula One"
_PROPER_ODDS = 20
_CLASS_SHARE = 0.5
_LOWER_SHARE = 0.04  # of a word's uses that are in lower case, above which it is a common word: "baker"


class Casing:
    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams = ngrams

    def lower(self, noun: str) -> str:
        """A common noun as it is written inside a sentence: "rock music", but "English teacher" and "DJ"."""
        words = noun.split()
        if not words or noun[0].islower() or has_article(noun):
            return noun
        head = head_position(words)
        if self._is_title(words, head):
            return noun
        # Leftwards from the head: what stands before a name is a part of it, as in "Southern Romance".
        for position in range(head, -1, -1):
            pair = words[max(0, position - 1) : position + 1]
            if words[position].islower():
                continue
            if not self._is_common(words[position]) or (position and self._is_name(pair)):
                break
            words[position] = words[position].lower()
        return " ".join(words)

    def lower_first(self, noun: str) -> str:
        """A class without the capital that it has only as a label: "Cultural heritage site"."""
        first, _, rest = noun.partition(" ")
        if (
            rest.istitle()
            and rest not in HEADS
            and is_count_noun(singularise(rest.lower()))
            and _is_adjective(first)
        ):
            return f"{first if first in nationalities() else first.lower()} {rest.lower()}"
        is_common = first.istitle() and self._ngrams.count(first.lower()) > self._ngrams.count(first)
        is_modifier = is_common and rest[:1].islower() and head_position(noun.split()) > 0
        is_head = rest.startswith("of ") and (first.lower() in _MANY or (is_common and is_plural(first)))
        is_alone = not rest and first.istitle() and is_count_noun(noun.lower()) and self._is_often_lower(noun)
        return noun[0].lower() + noun[1:] if is_modifier or is_head or is_alone else noun

    def with_capitals(self, noun: str) -> str:
        """A common noun with the capitals that its proper words lack: "Dominican friar"."""
        if not _PROPER_ENDING.search(noun):
            return noun
        return " ".join(word.title() if self._is_proper(word) else word for word in noun.split())

    def in_running_text(self, label: str, is_name: bool) -> str:
        """A label of several words in the case that texts give it: "commanding officer", "Tagus River"."""
        first, *others = label.split()
        if not (others and first.istitle() and others[0].islower()):
            return label
        lowered, head = label[0].lower() + label[1:], head_noun(label)
        if head == first or others[0] in FUNCTION_WORDS:
            return lowered if first in _DESCRIBING_HEADS else label
        count = self._ngrams.count
        if len(others) == 1 and head in _NAMING_HEADS and _NAME_ODDS * count(first.lower()) <= count(first):
            return label if first in nationalities() else f"{first} {head.title()}"
        is_english = min(count(first.lower()), count(others[0])) > _FEW_USES and (
            head.istitle() or is_noun(singularise(head))
        )
        if not is_english or (is_name and is_noun(first.lower())):
            return label
        as_given, lower = (count(f"{word} {others[0]}") for word in (first, first.lower()))
        is_common = count(first.lower()) > count(first) and lower >= as_given
        return lowered if is_common or lower > 2 * as_given + 1 else label

    def as_initials(self, name: str) -> str:
        """A word in the capitals that texts give it: "NATO" for "Nato"."""
        is_word = name.istitle() and name.isalpha()
        return name.upper() if is_word and self._are_initials(name.upper()) else name

    def title_case(self, title: str) -> str:
        """A title that was printed in capitals. Initials that texts know keep theirs."""
        cased = _WORD.sub(lambda word: self._in_title(word[0]), title)
        return cased[0].upper() + cased[1:]

    def _in_title(self, word: str) -> str:
        if word.lower() in _MINOR_WORDS:
            return word.lower()
        return word if self._are_initials(word) else word.capitalize()

    def _are_initials(self, word: str) -> bool:
        count = self._ngrams.count
        return count(word) > count(word.lower()) + count(word.title()) or not _VOWEL.search(word)

    def _is_often_lower(self, word: str) -> bool:
        return word in HEADS or self._ngrams.count(word.lower()) > _CLASS_SHARE * self._ngrams.count(word)

    def _is_proper(self, word: str) -> bool:
        if not (word.isalpha() and word.islower() and _PROPER_ENDING.search(word)):
            return False
        lower = self._ngrams.count(word)
        return lower <= _FEW_USES and self._ngrams.count(word.title()) > _PROPER_ODDS * (lower + 0.5)

    def _is_title(self, words: list[str], head: int) -> bool:
        """Whether a label is a name even in a slot of nouns: "Academy Awards", "Master of Ceremonies"."""
        if len(words) == 1 or words[head].islower():
            return False
        rest = words[head + 1 :]
        if words[head] in HEADS or (rest and words[head] in HEADS_OF):
            return True
        return any(word[0].isupper() and self._is_common(word) for word in rest[:2])

    def _is_name(self, pair: list[str]) -> bool:
        first, second = pair
        lower = sum(self._ngrams.count(f"{word} {second.lower()}") for word in {first, first.lower()})
        return self._ngrams.count(f"{first} {second}") > _NAME_ODDS * lower

    def _is_common(self, word: str) -> bool:
        word = word.rstrip(",").removesuffix("'s")
        first, *others = re.split("[-/]", word)
        if not first.istitle() or len(word) < 2 or any(not other.islower() for other in others):
            return False
        for form in (word, first):
            lower, capital = self._ngrams.count(form.lower()), self._ngrams.count(form)
            if lower or capital:
                return lower > _LOWER_SHARE * capital
        return bool(_COMMON_ENDING.search(word))


def _is_adjective(word: str) -> bool:
    """As are the first words of "Colonial College" and "European City"."""
    return word in nationalities() or word in _CONTINENTAL or (word.istitle() and is_adjectival(word.lower()))
