"""Which common nouns are counted, and so take "a" and a plural."""

from functools import lru_cache

from kgverb.surface import usage
from kgverb.surface.inflection import head_noun, is_plural, pluralise, singularise
from kgverb.surface.lexicon import MEMO_SIZE, entries, pattern
from kgverb.surface.ngrams import Ngrams, tokenize

MASS_ENDING = pattern("articles", "nouns", "mass_endings")
AGENT_ENDING = pattern("articles", "nouns", "agent_endings")
_RECURRING = entries("articles", "nouns", "recurring")
_MASS = entries("articles", "nouns", "mass")
_USUALLY_MASS = entries("articles", "nouns", "usually_mass")
_COUNTED = entries("articles", "nouns", "counted")
_ALWAYS_COUNTED = entries("articles", "nouns", "always_counted")
_COUNT_ENDING = pattern("articles", "nouns", "count_endings")

_PLURAL_SHARE = 0.12  # a noun whose plural is seen so often, beside its singular, is likely to be counted


class Counting:
    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams = ngrams
        self.is_counted = lru_cache(MEMO_SIZE)(self._is_counted)
        self.is_never_counted = lru_cache(MEMO_SIZE)(self._is_never_counted)

    def plural(self, label: str) -> str | None:
        """A common noun as the name of its kind: "novels". None for a name or a mass noun."""
        is_counted = label[0].islower() and " and " not in label and self.is_counted(label)
        return pluralise(label) if is_counted else None

    def member(self, label: str, is_type: bool) -> str:
        """One member of a class, which may be named as a set: "member states of the UN", "Academy Awards"."""
        if head_noun(label) in _RECURRING:
            return label if is_type else f"edition of the {label}"
        singular = singularise(label)
        if singular == label or head_noun(label).islower():
            return singular
        is_a_word = 10 * self._ngrams.count(head_noun(singular)) > self._ngrams.count(head_noun(label))
        return singular if is_a_word else label

    def _is_never_counted(self, noun: str) -> bool:
        """Whether even "is a" must lose its "a" before a noun: "is software", "are marines"."""
        head = head_noun(noun).lower()
        may_be_mass = MASS_ENDING.search(head) is not None and head not in _COUNTED
        if is_plural(noun) or head in _MASS or (head.endswith("ism") and head_noun(noun).istitle()):
            return True
        return may_be_mass and usage.share(self._ngrams, "a", usage.shapes([head]), 0.5) < 0.1

    def _is_counted(self, noun: str) -> bool:
        head = head_noun(noun).lower()
        words = tokenize(noun)
        if not words or self.is_never_counted(noun) or head in _USUALLY_MASS or not noun[0].isalpha():
            return False
        if head in _ALWAYS_COUNTED or AGENT_ENDING.search(head):
            return True
        has_plural = self._ngrams.count(pluralise(head)) > _PLURAL_SHARE * self._ngrams.count(head)
        is_mass = MASS_ENDING.search(head) is not None
        guess = 0.1 if is_mass else 0.7 if has_plural or _COUNT_ENDING.search(head) else 0.4
        share = usage.share(self._ngrams, "a", usage.shapes([words[0].lower(), *words[1:]]), guess)
        return share > (0.2 if has_plural else 0.45)  # "in apple orchards" is counted as a bare "apple"
