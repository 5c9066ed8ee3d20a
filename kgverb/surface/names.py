"""Labels as noun phrases: the article of a value, and how a sentence calls its subject."""

import re
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.surface import usage
from kgverb.surface.adjectives import adjective, is_country
from kgverb.surface.casing import Casing
from kgverb.surface.counting import AGENT_ENDING, Counting, is_count_noun
from kgverb.surface.definiteness import OFFICES, WITH_THE, Definiteness, is_always_definite
from kgverb.surface.inflection import head_noun, is_plural, singularise
from kgverb.surface.labels import has_article, has_open_comma, is_quoted_title, strip_qualifier
from kgverb.surface.lexicon import DETERMINERS, MEMO_SIZE, entries, pattern
from kgverb.surface.membership import class_noun, shipped_weights
from kgverb.surface.ngrams import Ngrams
from kgverb.surface.sounds import indefinite_article

_HONOURS = entries("articles", "names", "honours")
_SINGULAR_NAMES = entries("articles", "names", "singular")
_DESCRIBED_WORKS = entries("articles", "classes", "described_works")
_GROUP_RANKS = entries("articles", "classes", "group_ranks")
_PLURAL_CLASSES = entries("articles", "classes", "plural")
_NOTNAME = pattern("articles", "names", "notnames")
_SHARED_ROLES = entries("articles", "roles", "shared")
_SHARED_HONOURS = entries("articles", "names", "shared_honours")
_INSTITUTION_HEADS = entries("articles", "names", "institution_heads")
_NAMED_CLASSES = entries("articles", "classes", "named")

_OF_A_NAME = pattern("articles", "nouns", "particular")
_HOLDER_OF = re.compile(r"[^,]* (?:of|for) [^,]*$")
_LEAN_TO_THE = 3.0  # log odds


class Name(NamedTuple):
    """How a sentence calls its subject."""

    words: str
    is_plural: bool = False
    is_open: bool = False
    is_person: bool = False

    @property
    def possessive(self) -> str:
        if self.words.endswith(("'s", "’s")):
            return self.words
        is_bare = (self.is_plural and self.words.endswith("s")) or (
            not self.is_person
            and " " in self.words
            and self.words.endswith("s")
            and (is_plural(last := self.words.rpartition(" ")[2]) or last.endswith("ics"))
        )
        return self.words + ("'" if is_bare else "'s")


class Noun(NamedTuple):
    """A label, with all that its article may depend on."""

    label: str
    classes: tuple[str, ...] = ()
    is_concrete: bool = False


class NounPhrases:
    """Chooses among a label's forms. With empty n-grams the rules choose alone.

    The article of ``contrary``, a name, is the one that is less likely: that makes a rival candidate.
    """

    def __init__(self, ngrams: Ngrams, contrary: str = "") -> None:
        self._ngrams = ngrams
        self._contrary = contrary
        casing = Casing(ngrams)
        self.counting = Counting(ngrams)
        weights = shipped_weights() if ngrams.count("the") else {}
        self.odds_of_the = lru_cache(MEMO_SIZE)(Definiteness(ngrams, self.counting, weights).odds)
        self.lower = lru_cache(MEMO_SIZE)(casing.lower)
        self.lower_first = casing.lower_first
        self.in_running_text = casing.in_running_text
        self.subject = lru_cache(MEMO_SIZE)(self._subject)

    def article(self, noun: Noun, is_name: bool, is_role: bool = False) -> str:
        """The article of a label that is a whole noun phrase, with its space; empty if it has none."""
        label = noun.label
        head = head_noun(label).lower()
        if (
            has_article(label)
            or label.partition(" ")[0].lower() in DETERMINERS
            or (is_role and head in OFFICES)
        ):
            return ""
        if label in WITH_THE or (head in OFFICES and _HOLDER_OF.match(label)):
            return "the "
        if is_role and head in _SHARED_ROLES:
            return indefinite_article(label) + " "
        if head_noun(label)[:1].islower() and (not is_name or label[0].islower()):
            if _OF_A_NAME.match(label) or self.counting.is_unique(label) or " system of " in label:
                return "the "
            is_common = not is_name or AGENT_ENDING.search(head) is not None
            is_counted = self.counting.is_counted(label, noun.is_concrete) or (
                is_role and not is_plural(label)
            )
            return indefinite_article(label) + " " if is_common and is_counted else ""
        return self._the(noun, 0.0)

    def definite_article(self, noun: Noun) -> str:
        """For a phrase that asks for "the": nothing before "Lake Ontario", and "a" before "Grammy Award"."""
        label = noun.label
        if label[0].islower():
            return "" if has_article(label) else "the "
        if label.rpartition(" ")[2] in _SHARED_HONOURS and not has_article(label):
            return indefinite_article(label) + " "
        if label.rpartition(" ")[2] in _HONOURS and not has_article(label):
            one, the = (self._ngrams.count(usage.key(article, label)) for article in ("a", "the"))
            if one > the:
                return indefinite_article(label) + " "
        return self._the(noun, _LEAN_TO_THE)

    def _the(self, noun: Noun, lean: float) -> str:
        is_likely = self.odds_of_the(noun.label, noun.classes) > -lean
        return "the " if is_likely != (noun.label == self._contrary) else ""

    def own_article(self, label: str) -> tuple[str, str]:
        """A label's leading "The", as running text has it, and the rest: "the Bronx", but "The Hague"."""
        rest = label.removeprefix("The ")
        return (
            ("the ", rest)
            if rest != label and (rest in WITH_THE or head_noun(rest) in _INSTITUTION_HEADS)
            else ("", label)
        )

    def _subject(self, noun: Noun, kind: Kind) -> Name:
        label = strip_qualifier(noun.label)
        name, _, qualifier = label.rpartition(" (")
        if name and is_country(qualifier[:-1]):  # which the description will tell
            label = name
        noun, heads = noun._replace(label=label), set(map(class_noun, noun.classes))
        if kind is Kind.PERSON or not label:
            article = "the " if _NOTNAME.match(label) else ""
            return Name(article + label, is_open=has_open_comma(label), is_person=True)
        if kind is Kind.WORK:
            return self._title(noun, heads)
        head = head_noun(label)
        is_common = head.islower() and label[0].islower()
        is_common &= kind in (Kind.TAXON, Kind.CONCEPT) or (label.islower() and is_count_noun(head))
        if head.islower() and is_plural(label) and is_always_definite(noun.classes):
            return Name(label, is_plural=True)
        if has_article(label) or (is_common and self._is_plural_subject(label, Kind.CONCEPT)):
            name = label
        elif kind is Kind.TAXON:
            if is_common and heads & _GROUP_RANKS and (members := self.counting.plural(label)):
                return Name(members, is_plural=True)
            name = f"the {label}" if is_common else label
        elif head.islower() and is_always_definite(noun.classes):
            name = f"the {label}"
        elif label.islower() and heads & _NAMED_CLASSES:
            name = label
        else:
            name = self.article(noun, is_name=not is_common) + label
        looks_plural = is_plural(name) or (has_article(name) and name.endswith("es"))  # "The Moody Blues"
        if heads & _PLURAL_CLASSES and looks_plural and not is_country(name):
            return Name(name, is_plural=True)
        return Name(
            name, self._is_plural_subject(name, Kind.CONCEPT if is_common else kind), has_open_comma(name)
        )

    def _title(self, noun: Noun, heads: set[str]) -> Name:
        if is_quoted_title(noun.label, noun.classes):
            return Name(f"“{noun.label}”")
        is_described = heads & _DESCRIBED_WORKS or (noun.label in WITH_THE and heads == {"work"})
        return Name((self._the(noun, 0.0) if is_described else "") + noun.label)

    def _is_plural_subject(self, name: str, kind: Kind) -> bool:
        """Whether a name, with its article, takes a plural verb: "the Alps", but not "the Netherlands"."""
        head = head_noun(name)
        may_be_plural = has_article(name) or kind is Kind.CONCEPT
        if not (may_be_plural and is_plural(name)) or head in _SINGULAR_NAMES or is_country(name):
            return False
        # A bare name may only end like a plural, as "Joan Rivers" does, so more of it must have been seen.
        is_people = adjective(Thing("", "", demonym=head[:-1])) is not None
        ending = head if has_article(name) or head.islower() or is_people else " ".join(name.split()[-2:])
        plural, singular = (
            sum(self._ngrams.count(f"{ending} {verb}") for verb in verbs)
            for verbs in (("are", "were"), ("is", "was"))
        )
        if plural or singular:
            return 3 * plural > singular  # "the owner of the Yankees is" counts as a singular too
        is_of_a_word = self._ngrams.count(singularise(head).lower()) > 0
        is_team = kind is Kind.ORGANISATION and name.startswith(("the ", "The "))
        return is_team or (is_of_a_word and (has_article(name) or head.islower()))
