"""Labels as noun phrases: the article that each takes."""

import re
from functools import lru_cache
from typing import NamedTuple

from kgverb.surface import usage
from kgverb.surface.adjectives import is_country
from kgverb.surface.casing import Casing
from kgverb.surface.conventions import OFFICES, WITH_THE, is_people
from kgverb.surface.counting import AGENT_ENDING, OF_A_NAME, Counting, is_mass_phrase
from kgverb.surface.definiteness import Definiteness
from kgverb.surface.inflection import head_noun, is_plural
from kgverb.surface.labels import has_article
from kgverb.surface.lexicon import DETERMINERS, MEMO_SIZE, entries, pattern
from kgverb.surface.membership import class_noun, shipped_weights
from kgverb.surface.ngrams import Ngrams
from kgverb.surface.sounds import indefinite_article

_SHARED_OFFICE = pattern("articles", "roles", "shared_offices")
SHARED_ROLES = entries("articles", "roles", "shared")
_HONOURS = entries("articles", "names", "honours")
_SHARED_HONOURS = entries("articles", "names", "shared_honours")
_FAMILY_OF_AWARDS = pattern("names", "honours", "families")
_BODIES = entries("articles", "names", "bodies")
_INSTITUTION_HEADS = entries("articles", "names", "institution_heads")
_RELATIONAL = entries("articles", "nouns", "relational")
_MANY = entries("articles", "nouns", "many")

_HOLDER_OF = re.compile(r"[^,]* (?:of|for) (?:[^,]*|.* and [^,]*)$")
_LEAN_TO_THE = 3.0  # log odds


class Noun(NamedTuple):
    """A label, with all that its article may depend on."""

    label: str
    classes: tuple[str, ...] = ()
    is_concrete: bool = False

    def called(self, label: str) -> "Noun":
        return self if label == self.label else Noun(label, self.classes, self.is_concrete)


class NounPhrases:
    """Chooses among a label's forms. With empty n-grams the rules choose alone.

    The article of ``contrary``, a name, is the one that is less likely: that makes a rival candidate.
    """

    def __init__(self, ngrams: Ngrams, contrary: str = "") -> None:
        self.ngrams = ngrams
        self._contrary = contrary
        self.casing = Casing(ngrams)
        self.counting = Counting(ngrams)
        weights = shipped_weights() if ngrams.count("the") else {}
        self.odds_of_the = lru_cache(MEMO_SIZE)(Definiteness(ngrams, self.counting, weights).odds)
        self.lower = lru_cache(MEMO_SIZE)(self.casing.lower)

    def article(self, noun: Noun, is_name: bool, is_role: bool = False) -> str:
        """The article of a label that is a whole noun phrase, with its space; empty if it has none."""
        label = noun.label
        head = head_noun(label).lower()
        first = label.partition(" ")[0]
        is_office = head in OFFICES or (first.istitle() and first.lower() in OFFICES)  # "Chief Justice"
        if is_role and _SHARED_OFFICE.search(label):
            return indefinite_article(label) + " "
        if has_article(label) or first.lower() in DETERMINERS or (is_role and is_office):
            return ""
        if label in WITH_THE or (head in OFFICES and _HOLDER_OF.match(label)):
            return "the "
        if is_role and head in SHARED_ROLES:
            return indefinite_article(label) + " "
        if head_noun(label)[:1].islower() and (not is_name or label[0].islower()):
            if self.is_one_of_many(label):
                return indefinite_article(label) + " "
            if self._is_particular(label):
                return "the "
            is_common = not is_name or AGENT_ENDING.search(head) is not None
            is_counted = self.counting.is_counted(label, noun.is_concrete) or (
                is_role and not is_plural(label)
            )
            return indefinite_article(label) + " " if is_common and is_counted else ""
        return self.the(noun)

    def is_one_of_many(self, label: str) -> bool:
        """Whether "X of Y" names a kind, as "canton of France" does, and not one thing: "canton of Cluny"."""
        start, _, whole = label.partition(" of ")
        head, name = start.rpartition(" ")[2], whole.removeprefix("the ")
        if head in SHARED_ROLES or not name:
            return bool(name)
        return head in _MANY and (name != whole or is_country(name) or "University" in name)

    def is_relational(self, label: str) -> bool:
        """Whether a phrase names a property of something: "age of a person"."""
        start, _, owner = label.partition(" of ")
        return start in _RELATIONAL and (has_article(owner) or is_plural(owner))

    def _is_particular(self, label: str) -> bool:
        is_named = OF_A_NAME.match(label) is not None or " system of " in label
        return is_named or self.counting.is_unique(label) or self.is_relational(label)

    def definite_article(self, noun: Noun) -> str:
        """For a phrase that asks for "the": nothing before "Lake Ontario", and "a" before "Grammy Award"."""
        label = noun.label
        if label[0].islower():
            return "" if has_article(label) or is_mass_phrase(label) else "the "
        if is_people(label):
            return "the "
        is_shared = label.rpartition(" ")[2] in _SHARED_HONOURS or _FAMILY_OF_AWARDS.fullmatch(label)
        if is_shared and not has_article(label):
            return indefinite_article(label) + " "
        if label.rpartition(" ")[2] in _HONOURS and not has_article(label):
            one, the = (self.ngrams.count(usage.key(article, label)) for article in ("a", "the"))
            if one > the:
                return indefinite_article(label) + " "
        return self.the(noun, _LEAN_TO_THE)

    def the(self, noun: Noun, lean: float = 0.0) -> str:
        """The article of a proper name, with its space. ``lean`` is added to the log odds of "the"."""
        is_likely = self.odds_of_the(noun.label, noun.classes) > -lean
        return "the " if is_likely != (noun.label == self._contrary) else ""

    def own_article(self, label: str, classes: tuple[str, ...] = ()) -> tuple[str, str]:
        """A label's leading "The", as running text has it, and the rest: "the Bronx", but "The Hague"."""
        rest = label.removeprefix("The ")
        is_body = head_noun(rest) in _INSTITUTION_HEADS or not _BODIES.isdisjoint(map(class_noun, classes))
        is_band = not classes and is_plural(rest) and " " in rest and self.ngrams.count(f"the {rest}") > 0
        return ("the ", rest) if rest != label and (rest in WITH_THE or is_body or is_band) else ("", label)
