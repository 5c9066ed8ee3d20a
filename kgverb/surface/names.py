"""Labels as noun phrases: their articles and their letter case, by rules and by the n-gram model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.surface import usage
from kgverb.surface.adjectives import adjective
from kgverb.surface.inflection import head_noun, head_position, is_plural
from kgverb.surface.lexicon import DETERMINERS, FUNCTION_WORDS, MEMO_SIZE, entries, pattern
from kgverb.surface.ngrams import Ngrams, tokenize
from kgverb.surface.sounds import indefinite_article

_WITH_THE = entries("articles", "names", "with_the")
_HEADS = entries("articles", "names", "heads")
_HEADS_OF = entries("articles", "names", "heads_of")
_FIRSTS = entries("articles", "names", "firsts")
_NEVER_FIRSTS = entries("articles", "names", "never_firsts")
_NEVER_HEADS = entries("articles", "names", "never_heads")
_SINGULAR_NAMES = entries("articles", "names", "singular")
_CLASSES_WITH_THE = entries("articles", "classes", "with_the")
_CLASSES_WITHOUT = entries("articles", "classes", "without")
_OFFICES = entries("articles", "roles", "offices")
_SHARED_ROLES = entries("articles", "roles", "shared")
_MASS = entries("articles", "nouns", "mass")
_USUALLY_MASS = entries("articles", "nouns", "usually_mass")
_COUNTED = entries("articles", "nouns", "counted")
_MASS_ENDING = pattern("articles", "nouns", "mass_endings")
_COUNT_ENDING = pattern("articles", "nouns", "count_endings")
_COMMON_ENDING = pattern("articles", "nouns", "common_endings")
_PLACES = {word: entries("articles", "places", word) for word in ("at", "on", "in")}

_QUALIFIED = re.compile(r"(.*[^\W\d_].*) \(((?:[^ ()]+ ){0,3}([^ ()]+))\)")
_OF_A_NAME = re.compile(r"[a-z][a-z -]* of (?:the )?[A-Z]")
_HOLDER_OF = re.compile(r"[^,]* (?:of|for) [^,]*$")
_FULL_STOP = re.compile(r"(?<= [a-z]{5})\.$|(?<=[a-z]{6})\.$")
_PRIOR_WEIGHT = 2.0  # how many counted phrases the rules, and each looser likeness, are worth
_LEAN_TO_THE = 3.0  # log odds
_NAME_ODDS = 5  # two words that have capitals so many times oftener than not are a name: "Formula One"
_LOWER_SHARE = 0.04  # of a word's uses that are in lower case, above which it is a common word: "baker"


class Name(NamedTuple):
    """How a sentence calls its subject."""

    words: str
    is_plural: bool = False
    is_open: bool = False

    @property
    def possessive(self) -> str:
        is_bare = self.words.endswith("s") and self.words.startswith(("the ", "The "))
        return self.words + ("'" if is_bare else "'s")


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
        name, qualifier, last = match.groups()
        is_class = last.isalpha() and last.islower() and len(last) > 2 and last not in FUNCTION_WORDS
        if (is_class and not name.islower()) or adjective(Thing("", qualifier)):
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


class NounPhrases:
    """Chooses among a label's forms. With empty n-grams the rules choose alone.

    The article of ``contrary``, a name, is the one that is less likely: that makes a rival candidate.
    """

    def __init__(self, ngrams: Ngrams, contrary: str = "") -> None:
        self._ngrams = ngrams
        self._contrary = contrary
        self.odds_of_the = lru_cache(MEMO_SIZE)(self._odds_of_the)
        self.is_counted = lru_cache(MEMO_SIZE)(self._is_counted)
        self.is_never_counted = lru_cache(MEMO_SIZE)(self._is_never_counted)
        self.lower = lru_cache(MEMO_SIZE)(self._lower)
        self.subject = lru_cache(MEMO_SIZE)(self._subject)

    def article(self, label: str, is_name: bool, is_role: bool = False) -> str:
        """The article of a label that is a whole noun phrase, with its space; empty if it has none."""
        head = head_noun(label).lower()
        if has_article(label) or (is_role and head in _OFFICES):
            return ""
        if head in _OFFICES and _HOLDER_OF.match(label):
            return "the "
        if is_role and head in _SHARED_ROLES:
            return indefinite_article(label) + " "
        if head_noun(label)[:1].islower() and (not is_name or label[0].islower()):
            if _OF_A_NAME.match(label):
                return "the "
            is_counted = not is_name and (self.is_counted(label) or (is_role and not is_plural(label)))
            return indefinite_article(label) + " " if is_counted else ""
        return "the " if (self.odds_of_the(label) > 0) != (label == self._contrary) else ""

    def allows_the(self, label: str) -> bool:
        """Whether a phrase that asks for "the" may have it: not before "Lake Ontario" or "The Hague"."""
        if label[0].islower():
            return not has_article(label)
        return (self.odds_of_the(label) > -_LEAN_TO_THE) != (label == self._contrary)

    def _subject(self, label: str, kind: Kind, classes: tuple[str | None, ...] = ()) -> Name:
        label = strip_qualifier(label)
        if kind in (Kind.PERSON, Kind.WORK) or not label:
            return Name(label, is_open=kind is Kind.PERSON and has_open_comma(label))
        is_common = head_noun(label).islower() and label[0].islower() and kind in (Kind.TAXON, Kind.CONCEPT)
        if is_common and is_plural(label) and self._ngrams.count(head_noun(label)):
            return Name(label, is_plural=True)
        if has_article(label):
            name = label
        elif kind is Kind.TAXON:
            name = f"the {label}" if is_common else label
        else:
            name = self._article_in_class(label, is_common, classes) + label
        return Name(name, self.is_plural_name(name), has_open_comma(name))

    def _article_in_class(self, label: str, is_common: bool, classes: tuple[str | None, ...]) -> str:
        heads = {head_noun(name or "") for name in classes}
        if heads & _CLASSES_WITHOUT and " of " not in label and label not in _WITH_THE:
            return self.article(label, is_name=True) if head_noun(label) in _HEADS else ""
        if heads & _CLASSES_WITH_THE and (
            head_noun(label).islower() or self.odds_of_the(label) > -_LEAN_TO_THE
        ):
            return "the "
        return self.article(label, is_name=not is_common)

    @staticmethod
    def is_plural_name(name: str) -> bool:
        """Whether a name, with its article, takes a plural verb: "the Alps", but not "the Netherlands"."""
        return (
            name.startswith(("the ", "The "))
            and is_plural(name)
            and head_noun(name) not in _SINGULAR_NAMES
            and not adjective(Thing("", name))
        )

    def _odds_of_the(self, name: str) -> float:
        """The log odds that a proper name takes "the"; infinite where a rule leaves no doubt."""
        words = tokenize(name)
        if name in _WITH_THE:
            return inf
        if not words or words[0].lower() in DETERMINERS or name.lower() in _OFFICES:  # the band Queen
            return -inf
        core, link = usage.split_name(words)
        if (core[-1] in _NEVER_HEADS and not link) or ": " in name:  # a colon marks a title
            return -inf
        share = self._share("the", words, _guess_the(core, link))
        return log(share / (1 - share))

    def _is_never_counted(self, noun: str) -> bool:
        """Whether even "is a" must lose its "a" before a noun: "is software", "are marines"."""
        head = head_noun(noun).lower()
        is_activity = head.endswith("ing") and head not in _COUNTED and self._share("a", [head], 0.5) < 0.1
        return is_plural(noun) or head in _MASS or is_activity

    def _is_counted(self, noun: str) -> bool:
        head = head_noun(noun).lower()
        words = tokenize(noun)
        if not words or self.is_never_counted(noun) or head in _USUALLY_MASS or not noun[0].isalpha():
            return False
        guess = 0.1 if _MASS_ENDING.search(head) else 0.7 if _COUNT_ENDING.search(head) else 0.4
        return self._share("a", [words[0].lower(), *words[1:]], guess) > 0.45

    def _share(self, article: str, words: Sequence[str], guess: float) -> float:
        """How often a phrase has ``article`` rather than none. Each likeness corrects the last one."""
        share = guess
        for shape in usage.shapes(words):
            seen = self._ngrams.count(usage.key(article, shape))
            bare = self._ngrams.count(usage.key(usage.NO_ARTICLE, shape))
            share = (seen + _PRIOR_WEIGHT * share) / (seen + bare + _PRIOR_WEIGHT)
        return min(max(share, 1e-6), 1 - 1e-6)

    def _lower(self, noun: str) -> str:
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

    def _is_title(self, words: list[str], head: int) -> bool:
        """Whether a label is a name even in a slot of nouns: "Academy Awards", "Master of Ceremonies"."""
        if len(words) == 1 or words[head].islower():
            return False
        rest = words[head + 1 :]
        if words[head] in _HEADS or (rest and words[head] in _HEADS_OF):
            return True
        return any(word[0].isupper() and self._is_common(word) for word in rest[:2])

    def _is_name(self, pair: list[str]) -> bool:
        first, second = pair
        lower = sum(self._ngrams.count(f"{word} {second.lower()}") for word in {first, first.lower()})
        return self._ngrams.count(f"{first} {second}") > _NAME_ODDS * lower

    def _is_common(self, word: str) -> bool:
        word = word.rstrip(",").removesuffix("'s")
        first, *others = word.split("-")
        if not first.istitle() or len(word) < 2 or any(not other.islower() for other in others):
            return False
        for form in (word, first):
            lower, capital = self._ngrams.count(form.lower()), self._ngrams.count(form)
            if lower or capital:
                return lower > _LOWER_SHARE * capital
        return bool(_COMMON_ENDING.search(word))


def _guess_the(core: Sequence[str], link: str) -> float:
    """The rules' own guess at how likely "the" is, from a name's first word and its head."""
    if core[0] in _NEVER_FIRSTS or (len(core) == 1 and not link):
        return 0.1
    if link and (core[-1] in _HEADS_OF or core[-1] in _HEADS):
        return 0.95
    return 0.85 if core[-1] in _HEADS or " ".join(core[-2:]) in _HEADS or core[0] in _FIRSTS else 0.1
