"""Which common nouns are counted, and so take "a" and a plural."""

import re
from functools import lru_cache

from kgverb.facts import Thing
from kgverb.surface import usage
from kgverb.surface.inflection import head_noun, is_plural, pluralise, singularise
from kgverb.surface.lexicon import FUNCTION_WORDS, MEMO_SIZE, entries, pattern
from kgverb.surface.ngrams import Ngrams, tokenize
from kgverb.surface.sounds import indefinite_article

MASS_ENDING = pattern("articles", "nouns", "mass_endings")
AGENT_ENDING = pattern("articles", "nouns", "agent_endings")
OF_A_NAME = pattern("articles", "nouns", "particular")
DEFINITE_FIELD = pattern("articles", "nouns", "definite_fields")
_RECURRING = entries("articles", "nouns", "recurring")
MASS = entries("nouns", "nouns", "mass")
_EITHER = entries("nouns", "nouns", "both")
_COUNTED = entries("nouns", "nouns", "count")
_MASS_PHRASES = entries("nouns", "phrases", "mass")
_COUNTED_PHRASES = entries("nouns", "phrases", "count")
_EVENTS = entries("articles", "nouns", "events")
_ADJECTIVES = entries("nouns", "nouns", "adjective")
_CONCRETE = entries("articles", "nouns", "concrete")
_PLURAL_AS_KINDS = entries("articles", "nouns", "plural_as_kinds")
_UNIQUE = entries("articles", "nouns", "unique")
_COUNTED_CLASSES = entries("articles", "classes", "counted")
_BARE_AFTER_OF = entries("articles", "nouns", "bare_after_of")
_SORTING = entries("articles", "nouns", "sorting")
_TWO_PLURALS = re.compile(r"([a-z -]+s) and ([a-z-]+s(?: of .*)?)")
_OF_A_NOUN = re.compile(r"([a-z -]+ of) ([a-z -]+)")
_COUNT_ENDING = pattern("articles", "nouns", "count_endings")

_USUAL_SHARE = 0.6  # of a phrase's uses that have "a", if its head may be a mass noun too
_UNIQUE_ODDS = 4
_PLURAL_SHARE = 0.12  # a noun whose plural is seen so often, beside its singular, is likely to be counted


def is_adjectival(label: str) -> bool:
    """Whether a label is no noun phrase at all.

    >>> is_adjectival("abstract and concrete"), is_adjectival("abstract art")
    (True, False)
    """
    words = label.split()
    is_pair = len(words) == 3 and words[1] == "and" and words[0] in _ADJECTIVES
    is_last = bool(words) and words[-1] in _ADJECTIVES and words[-1] == head_noun(label)
    return (label.islower() and (is_pair or is_last)) or label.endswith("-like")


def is_count_noun(word: str) -> bool:
    return word in _COUNTED or word in _EITHER


def is_only_counted(label: str) -> bool:
    return head_noun(label) in _COUNTED and " and " not in label and not is_mass_phrase(label)


def is_mass_phrase(label: str) -> bool:
    """Whether a phrase is never counted, although its head may be: "new wave"."""
    return label in _MASS_PHRASES or _last_words(label) in _MASS_PHRASES


def _last_words(label: str) -> str:
    return " ".join(label.split()[-2:])


def is_english_word(word: str) -> bool:
    return is_noun(word) or word in _ADJECTIVES


def is_noun(word: str) -> bool:
    return is_count_noun(word) or word in MASS


def is_concrete(thing: Thing) -> bool:
    """Whether its superclasses show that a noun is meant as a thing: "theatre", a kind of building."""
    for above in thing.broader:
        if head_noun(above.label or "") in _CONCRETE:
            return True
    return not _COUNTED_CLASSES.isdisjoint(map(head_noun, thing.classes))


class Counting:
    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams = ngrams
        self.is_counted = lru_cache(MEMO_SIZE)(self._is_counted)
        self.is_never_counted = lru_cache(MEMO_SIZE)(self._is_never_counted)

    def plural(self, label: str, is_concrete: bool = False) -> str | None:
        """A common noun as the name of its kind: "novels". None for a name or a mass noun."""
        if not label[0].islower() or " and " in label or label.startswith("the "):
            return None
        if OF_A_NAME.match(label) and head_noun(label) in _EVENTS:  # there was one "invasion of Varnia"
            return None
        is_counted = head_noun(label) in _PLURAL_AS_KINDS or self.is_counted(label, is_concrete)
        return pluralise(label) if is_counted else None

    def completed(self, label: str) -> str:
        """A catalogue's label with the article that it lacks: "capital of a region"."""
        if not (found := _OF_A_NOUN.fullmatch(label)):
            return label
        start, noun = found.groups()
        head, words = head_noun(start), noun.split()
        is_bare = (
            head_noun(noun) in _COUNTED and FUNCTION_WORDS.isdisjoint(words) and noun not in _BARE_AFTER_OF
        )
        if not is_bare or singularise(head) in _SORTING or self._ngrams.count(f"{head} of {words[0]}"):
            return label  # it lacks nothing, or is an idiom
        article = "the" if self.is_unique(noun) else indefinite_article(noun)
        return f"{start} {article} {noun}"

    def is_unique(self, noun: str) -> bool:
        """Whether a phrase names only one thing: "the film industry", "the central nervous system"."""
        if " " not in noun or is_mass_phrase(noun):
            return False
        the, one = (self._ngrams.count(usage.key(article, noun)) for article in ("the", "a"))
        return head_noun(noun) in _UNIQUE or (the > _UNIQUE_ODDS * (one + 1) and head_noun(noun) in _COUNTED)

    def member(self, label: str, is_type: bool) -> str:
        """One member of a class, which may be named as a set: "member states of the UN", "Academy Awards"."""
        if head_noun(label) in _RECURRING:
            return label if is_type else f"edition of the {label}"
        if (pair := _TWO_PLURALS.fullmatch(label)) and is_plural(pair[1]) and is_plural(pair[2]):
            return f"{singularise(pair[1])} and {singularise(pair[2])}"
        singular = singularise(label)
        if singular == label or head_noun(label).islower():
            return singular
        is_a_word = 10 * self._ngrams.count(head_noun(singular)) > self._ngrams.count(head_noun(label))
        return singular if is_a_word else label

    def _share_of_a(self, noun: str, guess: float) -> float:
        first, *others = tokenize(noun)
        return usage.share(self._ngrams, "a", usage.shapes([first.lower(), *others]), guess)

    def _is_never_counted(self, noun: str) -> bool:
        """Whether even "is a" must lose its "a" before a noun: "is software", "are marines"."""
        head = head_noun(noun).lower()
        if _last_words(noun) in _COUNTED_PHRASES:
            return False
        may_be_mass = MASS_ENDING.search(head) is not None and not is_count_noun(head)
        if (
            is_plural(noun)
            or head in MASS
            or noun in MASS
            or (head.endswith("ism") and head_noun(noun).istitle())
        ):
            return True
        return may_be_mass and usage.share(self._ngrams, "a", usage.shapes([head]), 0.5) < 0.1

    def _is_counted(self, noun: str, is_concrete: bool = False) -> bool:
        head = head_noun(noun).lower()
        words = tokenize(noun)
        if not words or self.is_never_counted(noun) or head in _ADJECTIVES or not noun[0].isalpha():
            return False
        if is_mass_phrase(noun):
            return False
        if _last_words(noun) in _COUNTED_PHRASES:
            return True
        if head in _COUNTED or is_concrete or (head not in _EITHER and AGENT_ENDING.search(head)):
            return True
        if head in _EITHER:
            return len(words) > 1 and self._share_of_a(noun, 0.3) > _USUAL_SHARE
        has_plural = self._ngrams.count(pluralise(head)) > _PLURAL_SHARE * self._ngrams.count(head)
        is_mass = MASS_ENDING.search(head) is not None
        guess = 0.1 if is_mass else 0.7 if has_plural or _COUNT_ENDING.search(head) else 0.4
        share = self._share_of_a(noun, guess)
        return share > (0.2 if has_plural else 0.45)  # "in apple orchards" is counted as a bare "apple"
