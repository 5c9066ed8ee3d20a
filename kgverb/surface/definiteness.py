"""Which proper names take "the": rules guess, and the n-gram counts and the name's class correct them."""

from collections.abc import Mapping, Sequence
from math import inf, log

from kgverb.facts import Thing
from kgverb.surface import usage
from kgverb.surface.adjectives import adjective
from kgverb.surface.conventions import DESCRIBERS, NEVER_FIRSTS, NEVER_HEADS, WITH_THE, takes_the
from kgverb.surface.counting import MASS_ENDING, Counting, is_noun
from kgverb.surface.inflection import head_noun, is_plural, singularise
from kgverb.surface.labels import HEADS, HEADS_OF, has_article
from kgverb.surface.lexicon import entries, given_names
from kgverb.surface.membership import class_noun, name_key, odds_in_classes
from kgverb.surface.ngrams import Ngrams, tokenize

TITLED = entries("articles", "classes", "titled")
_WITH_THE_CLASSES = entries("articles", "classes", "with_the")
_FIRMS = entries("articles", "classes", "firms")
_VAGUE = entries("articles", "classes", "vague")
_BRANDS = entries("articles", "classes", "brands")
_DIVISIONS = entries("articles", "classes", "divisions")
_SETS_OF_WORKS = entries("articles", "names", "sets_of_works")
_TOWN_HEADS = entries("articles", "names", "town_heads")
_DIVISION_HEADS = entries("articles", "names", "division_heads")
_FIRSTS = entries("articles", "names", "firsts")

_SURE_TO_ADD, _SURE_TO_REMOVE = 1.0, -1.5  # log odds
_FEW_USES = 3
_SURE = 0.42  # a guess so far from even is corrected only by the name's own counts
_COMMON_SHARE = 0.5  # a name whose word is so often in lower case has that word's articles in the counts


class Definiteness:
    def __init__(self, ngrams: Ngrams, counting: Counting, weights: Mapping[str, float]) -> None:
        self._ngrams = ngrams
        self._counting = counting
        self._weights = weights

    def odds(self, name: str, classes: tuple[str, ...] = ()) -> float:
        """The log odds that a proper name takes "the"; infinite where a rule leaves no doubt."""
        nouns = sorted(set(map(class_noun, classes)) - _VAGUE)
        if not TITLED.isdisjoint(nouns):
            return inf if head_noun(name) in _SETS_OF_WORKS else -inf
        odds = self.odds_alone(name)
        if name in WITH_THE or not name[:1].isalnum() or has_article(name):
            return odds
        if not _DIVISIONS.isdisjoint(nouns):
            return odds if _is_described_division(name) else -inf  # the state of Blue Nile
        if not _FIRMS.isdisjoint(nouns) and _is_trade_name(name):
            return -inf
        if abs(odds) == inf:
            return odds
        if not _BRANDS.isdisjoint(nouns):
            return -inf
        if is_always_definite(classes):
            return inf
        if name_key(name) in self._weights:
            return max(odds, 0.0) + 1
        classed = odds_in_classes(name, nouns, odds, self._weights)
        if classed is None or (" " in name and self._is_well_known(name)):
            return odds
        # Leads drop articles that running text would keep, so they must be surer to remove one.
        return classed if classed > _SURE_TO_ADD or classed < _SURE_TO_REMOVE else odds

    def _is_well_known(self, name: str) -> bool:
        words = " ".join(tokenize(name))
        return (
            sum(self._ngrams.count(usage.key(each, words)) for each in ("the", usage.NO_ARTICLE)) > _FEW_USES
        )

    def odds_alone(self, name: str) -> float:
        """The same, from the name's words and their counts."""
        name = name.replace(" Of ", " of ")  # as heritage registers write it
        words = tokenize(name)
        if (verdict := takes_the(name, words)) is not None:
            return inf if verdict else -inf
        core, link = usage.split_name(words)
        if len(words) == 2 and words[1] in _TOWN_HEADS:
            share = usage.share(self._ngrams, "the", [name], 0.2)
        elif link or core[-1] in HEADS or core[-1] in HEADS_OF or not self._may_be_borrowed(core):
            guess, shapes = _guess_the(words, self._is_described(core, link)), usage.shapes(words)
            share = usage.share(
                self._ngrams, "the", shapes[-1:] if abs(guess - 0.5) > _SURE else shapes, guess
            )
        else:
            share = usage.share(self._ngrams, "the", [" ".join(words)] * (len(core) > 1), 0.1)
        return log(share / (1 - share))

    def _may_be_borrowed(self, core: Sequence[str]) -> bool:
        """Whether a name's head is a common word that tells nothing of it: the band Heart, or Angus Wall."""
        if len(core) > 1:
            return core[0] in given_names() and core[1][0].isupper() and len(core) <= 3
        return self._is_common(core[0])

    def _is_described(self, core: Sequence[str], link: str) -> bool:
        """Whether a name's head is a common noun that wants an article: "Coalition of X"."""
        head = core[-1]
        if head.islower():
            is_countable = is_noun(singularise(head)) if is_plural(head) else self._counting.is_counted(head)
            return len(core) > 1 and not {"'s", "’s"} & {*core} and is_countable
        return link in ("of", "for") and self._is_common(head) and not is_plural(head)

    def _is_common(self, word: str) -> bool:
        return word.istitle() and self._ngrams.count(word.lower()) > _COMMON_SHARE * self._ngrams.count(word)


def is_always_definite(classes: Sequence[str]) -> bool:
    """Whether even a common noun of these classes takes "the": "the yard", a unit."""
    return any(class_noun(label) in _WITH_THE_CLASSES for label in classes)


def _is_described_division(name: str) -> bool:
    """Whether a state's or a town's name says what it is, as "Duchy of Varnia" and "Varn Region" do."""
    head = head_noun(name)
    return " " in name and (head in _DIVISION_HEADS or head.islower() or is_plural(head) or " of " in name)


def _is_trade_name(name: str) -> bool:
    """Whether a firm's name is no description of it: "Varn Games", "Varn Corporation"."""
    return " of " not in name and (is_plural(name) or (name.count(" ") == 1 and name.endswith("Corporation")))


def _guess_the(words: Sequence[str], is_described: bool) -> float:
    """The rules' own guess at how likely "the" is, from a name's first word and its head."""
    core, link = usage.split_name(words)
    if core[0] in NEVER_FIRSTS:
        return 0.5 if core[-1] in HEADS or is_plural(core[-1]) else 0.1  # "the St. Louis Blues"
    if len(core) == 1 and not link:
        return 0.1
    if len(core) > 2 and core[-2] in DESCRIBERS and core[-1] in NEVER_HEADS:
        return 0.95
    if " ".join(core[-2:]) in HEADS or (link and (core[-1] in HEADS_OF or core[-1] in HEADS)):
        return 0.95
    if is_described:
        return 0.85
    if len(core) == 2 and adjective(Thing("", "", demonym=core[0])):
        if core[1] in HEADS_OF:
            return 0.95  # "the Ukrainian State"
        if core[1].islower():
            return 0.1 if MASS_ENDING.search(core[1]) else 0.6  # "the Spanish escudo"
    return 0.85 if core[-1] in HEADS or core[0] in _FIRSTS else 0.1
