"""Labels as noun phrases: their articles and their number, by rules and by the n-gram model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.surface import usage
from kgverb.surface.adjectives import adjective
from kgverb.surface.casing import Casing
from kgverb.surface.inflection import head_noun, is_plural, pluralise, singularise
from kgverb.surface.labels import HEADS, HEADS_OF, has_article, has_open_comma, is_prose, strip_qualifier
from kgverb.surface.lexicon import DETERMINERS, MEMO_SIZE, entries, given_names, pattern
from kgverb.surface.ngrams import Ngrams, tokenize
from kgverb.surface.sounds import indefinite_article

_WITH_THE = entries("articles", "names", "with_the")
_FIRSTS = entries("articles", "names", "firsts")
_NEVER_FIRSTS = entries("articles", "names", "never_firsts")
_NEVER_HEADS = entries("articles", "names", "never_heads")
_DESCRIBERS = entries("articles", "names", "describers")
_SINGULAR_NAMES = entries("articles", "names", "singular")
_CLASSES_WITH_THE = entries("articles", "classes", "with_the")
_CLASSES_WITHOUT = entries("articles", "classes", "without")
_FIRMS = entries("articles", "classes", "firms")
_OFFICES = entries("articles", "roles", "offices")
_SHARED_ROLES = entries("articles", "roles", "shared")
_MASS = entries("articles", "nouns", "mass")
_USUALLY_MASS = entries("articles", "nouns", "usually_mass")
_COUNTED = entries("articles", "nouns", "counted")
_ALWAYS_COUNTED = entries("articles", "nouns", "always_counted")
_CAPITALISED = entries("articles", "nouns", "capitalised")
_UNIQUE = entries("articles", "nouns", "unique")
_MASS_ENDING = pattern("articles", "nouns", "mass_endings")
_AGENT_ENDING = pattern("articles", "nouns", "agent_endings")
_ENDS_WITH_THE = pattern("articles", "names", "endings")
_COUNT_ENDING = pattern("articles", "nouns", "count_endings")

_OF_A_NAME = re.compile(r"[a-z][a-z -]* of (?:the )?[A-Z]")
_HOLDER_OF = re.compile(r"[^,]* (?:of|for) [^,]*$")
_PRIOR_WEIGHT = 2.0  # how many counted phrases the rules, and each looser likeness, are worth
_LEAN_TO_THE = 3.0  # log odds
_SURE = 0.42  # a guess so far from even is corrected only by the name's own counts
_PLURAL_SHARE = 0.12  # a noun whose plural is seen so often, beside its singular, is likely to be counted
_COMMON_SHARE = 0.5  # a name whose word is so often in lower case has that word's articles in the counts


class Name(NamedTuple):
    """How a sentence calls its subject."""

    words: str
    is_plural: bool = False
    is_open: bool = False

    @property
    def possessive(self) -> str:
        is_bare = self.words.endswith("s") and self.words.startswith(("the ", "The "))
        return self.words + ("'" if is_bare else "'s")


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
        self.lower = lru_cache(MEMO_SIZE)(Casing(ngrams).lower)
        self.subject = lru_cache(MEMO_SIZE)(self._subject)
        self.article = lru_cache(MEMO_SIZE)(self._article)

    def _article(self, label: str, is_name: bool, is_role: bool = False) -> str:
        """The article of a label that is a whole noun phrase, with its space; empty if it has none."""
        head = head_noun(label).lower()
        if has_article(label) or (is_role and head in _OFFICES):
            return ""
        if label in _WITH_THE or (head in _OFFICES and _HOLDER_OF.match(label)):
            return "the "
        if is_role and head in _SHARED_ROLES:
            return indefinite_article(label) + " "
        if head_noun(label)[:1].islower() and (not is_name or label[0].islower()):
            if _OF_A_NAME.match(label) or (head in _UNIQUE and " " in label) or " system of " in label:
                return "the "
            is_counted = not is_name and (self.is_counted(label) or (is_role and not is_plural(label)))
            return indefinite_article(label) + " " if is_counted else ""
        return "the " if (self.odds_of_the(label) > 0) != (label == self._contrary) else ""

    def allows_the(self, label: str) -> bool:
        """Whether a phrase that asks for "the" may have it: not before "Lake Ontario" or "The Hague"."""
        if label[0].islower():
            return not has_article(label)
        return (self.odds_of_the(label) > -_LEAN_TO_THE) != (label == self._contrary)

    def plural(self, label: str) -> str:
        """A common noun as the name of its kind: "novels", but "poetry"."""
        is_counted = label in _CAPITALISED or (label[0].islower() and self.is_counted(label))
        return pluralise(label) if is_counted and " and " not in label else label

    def own_article(self, label: str) -> tuple[str, str]:
        """A label's leading "The", as running text has it, and the rest: "the Bronx", but "The Hague"."""
        rest = label.removeprefix("The ")
        return ("the ", rest) if rest != label and rest in _WITH_THE else ("", label)

    def member(self, label: str) -> str:
        """One member of a class, which may be named as a set: "member states of the UN", "Academy Awards"."""
        singular = singularise(label)
        if singular == label or head_noun(label).islower():
            return singular
        is_a_word = 10 * self._ngrams.count(head_noun(singular)) > self._ngrams.count(head_noun(label))
        return singular if is_a_word else label

    def _subject(self, label: str, kind: Kind, classes: tuple[str | None, ...] = ()) -> Name:
        label = strip_qualifier(label)
        name, _, qualifier = label.rpartition(" (")
        if name and adjective(Thing("", qualifier[:-1])):  # a country, which the description will tell
            label = name
        if kind is Kind.WORK and is_prose(label):
            return Name(f"“{label}”")
        if kind in (Kind.PERSON, Kind.WORK) or not label:
            return Name(label, is_open=kind is Kind.PERSON and has_open_comma(label))
        is_common = head_noun(label).islower() and label[0].islower() and kind in (Kind.TAXON, Kind.CONCEPT)
        heads = {head_noun(name or "") for name in classes}
        if head_noun(label).islower() and is_plural(label) and heads & _CLASSES_WITH_THE:
            return Name(label, is_plural=True)
        if has_article(label) or (is_common and self._is_plural_subject(label, Kind.CONCEPT)):
            name = label
        elif kind is Kind.TAXON:
            name = f"the {label}" if is_common else label
        else:
            name = self._article_in_class(label, is_common, heads) + label
        return Name(
            name, self._is_plural_subject(name, Kind.CONCEPT if is_common else kind), has_open_comma(name)
        )

    def _article_in_class(self, label: str, is_common: bool, heads: set[str]) -> str:
        if heads & _FIRMS and is_plural(label) and " of " not in label:
            return ""
        if heads & _CLASSES_WITHOUT and " of " not in label and label not in _WITH_THE:
            return self.article(label, is_name=True) if head_noun(label) in HEADS else ""
        if heads & _CLASSES_WITH_THE and (
            head_noun(label).islower() or self.odds_of_the(label) > -_LEAN_TO_THE
        ):
            return "the "
        return self.article(label, is_name=not is_common)

    def _is_plural_subject(self, name: str, kind: Kind) -> bool:
        """Whether a name, with its article, takes a plural verb: "the Alps", but not "the Netherlands"."""
        head = head_noun(name)
        may_be_plural = has_article(name) or kind is Kind.CONCEPT
        if not (may_be_plural and is_plural(name)) or head in _SINGULAR_NAMES or adjective(Thing("", name)):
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

    def _odds_of_the(self, name: str) -> float:
        """The log odds that a proper name takes "the"; infinite where a rule leaves no doubt."""
        words = tokenize(name)
        if name in _WITH_THE or _ENDS_WITH_THE.fullmatch(name):
            return inf
        if not words or words[0].lower() in DETERMINERS or name.lower() in _OFFICES:  # the band Queen
            return -inf
        core, link = usage.split_name(words)
        if core[-1].islower() and core[-1] in HEADS and not words[0].islower():
            return inf
        has_describer = len(core) > 1 and core[-2] in _DESCRIBERS
        if (words[-1] in _NEVER_HEADS or core[-1] in _NEVER_HEADS) and not link and not has_describer:
            return -inf
        if ": " in name:  # a title
            return -inf
        if len(core) == 1 and words[1:2] in (["'s"], ["’s"]) and core[0].lower() not in _OFFICES:
            return -inf
        if link or core[-1] in HEADS or core[-1] in HEADS_OF or not self._may_be_borrowed(core):
            guess, shapes = _guess_the(core, link, self._is_described(core, link)), usage.shapes(words)
            share = self._share("the", shapes[-1:] if abs(guess - 0.5) > _SURE else shapes, guess)
        else:
            share = self._share("the", [" ".join(words)] * (len(core) > 1), 0.1)
        return log(share / (1 - share))

    def _may_be_borrowed(self, core: Sequence[str]) -> bool:
        """Whether a name's head is a common word that tells nothing of it: the band Heart, or Angus Wall."""
        if len(core) > 1:
            return core[0] in given_names() and core[1][0].isupper() and len(core) <= 3
        return self._is_common(core[0])

    def _is_described(self, core: Sequence[str], link: str) -> bool:
        """Whether a name's head is a common noun that wants an article: "Coalition of X", "Latin alphabet"."""
        head = core[-1]
        if head.islower():
            return len(core) > 1 and not {"'s", "’s"} & {*core} and self.is_counted(head)
        return link in ("of", "for") and self._is_common(head) and not is_plural(head)

    def _is_common(self, word: str) -> bool:
        return word.istitle() and self._ngrams.count(word.lower()) > _COMMON_SHARE * self._ngrams.count(word)

    def _is_never_counted(self, noun: str) -> bool:
        """Whether even "is a" must lose its "a" before a noun: "is software", "are marines"."""
        head = head_noun(noun).lower()
        may_be_mass = _MASS_ENDING.search(head) is not None and head not in _COUNTED
        if is_plural(noun) or head in _MASS or (head.endswith("ism") and head_noun(noun).istitle()):
            return True
        return may_be_mass and self._share("a", usage.shapes([head]), 0.5) < 0.1

    def _is_counted(self, noun: str) -> bool:
        head = head_noun(noun).lower()
        words = tokenize(noun)
        if not words or self.is_never_counted(noun) or head in _USUALLY_MASS or not noun[0].isalpha():
            return False
        has_plural = self._ngrams.count(pluralise(head)) > _PLURAL_SHARE * self._ngrams.count(head)
        if head in _ALWAYS_COUNTED or _AGENT_ENDING.search(head):
            return True
        is_mass = _MASS_ENDING.search(head) is not None
        guess = 0.1 if is_mass else 0.7 if has_plural or _COUNT_ENDING.search(head) else 0.4
        share = self._share("a", usage.shapes([words[0].lower(), *words[1:]]), guess)
        return share > (0.2 if has_plural else 0.45)  # "in apple orchards" is counted as a bare "apple"

    def _share(self, article: str, shapes: Sequence[str], guess: float) -> float:
        """How often a phrase has ``article`` rather than none. Each likeness corrects the last one."""
        share = guess
        for shape in shapes:
            seen = self._ngrams.count(usage.key(article, shape))
            bare = self._ngrams.count(usage.key(usage.NO_ARTICLE, shape))
            share = (seen + _PRIOR_WEIGHT * share) / (seen + bare + _PRIOR_WEIGHT)
        return min(max(share, 1e-6), 1 - 1e-6)


def _guess_the(core: Sequence[str], link: str, is_described: bool) -> float:
    """The rules' own guess at how likely "the" is, from a name's first word and its head."""
    if core[0] in _NEVER_FIRSTS:
        return 0.02
    if len(core) == 1 and not link:
        return 0.1
    if len(core) > 2 and core[-2] in _DESCRIBERS and core[-1] in _NEVER_HEADS:
        return 0.95
    if " ".join(core[-2:]) in HEADS or (link and (core[-1] in HEADS_OF or core[-1] in HEADS)):
        return 0.95
    if is_described:
        return 0.85
    if len(core) == 2 and core[1].islower() and adjective(Thing("", "", demonym=core[0])):
        return 0.1 if _MASS_ENDING.search(core[1]) else 0.6  # "the Spanish escudo"
    return 0.85 if core[-1] in HEADS or core[0] in _FIRSTS else 0.1
