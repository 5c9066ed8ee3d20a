"""Which proper names take "the": rules guess, and the n-gram counts and the name's class correct them."""

from collections.abc import Mapping, Sequence
from math import inf, log

from kgverb.facts import Thing
from kgverb.surface import usage
from kgverb.surface.adjectives import adjective, is_country
from kgverb.surface.counting import MASS_ENDING, Counting
from kgverb.surface.inflection import head_noun, is_plural
from kgverb.surface.labels import HEADS, HEADS_OF, has_article
from kgverb.surface.lexicon import DETERMINERS, entries, given_names, pattern
from kgverb.surface.membership import class_noun, name_key, odds_in_classes
from kgverb.surface.ngrams import Ngrams, tokenize

WITH_THE = entries("articles", "names", "with_the")
OFFICES = entries("articles", "roles", "offices")
TITLED = entries("articles", "classes", "titled")
_WITH_THE_CLASSES = entries("articles", "classes", "with_the")
_SETS_OF_WORKS = entries("articles", "names", "sets_of_works")
_FIRMS = entries("articles", "classes", "firms")
_DIVISIONS = entries("articles", "classes", "divisions")
_ALWAYS_HEADS = entries("articles", "names", "always_heads")
_TOWN_HEADS = entries("articles", "names", "town_heads")
_SURE_FIRSTS = entries("articles", "names", "sure_firsts")
_DIVISION_HEADS = entries("articles", "names", "division_heads")
_FIRSTS = entries("articles", "names", "firsts")
_NEVER_FIRSTS = entries("articles", "names", "never_firsts")
_SURE_NEVER_FIRSTS = entries("articles", "names", "sure_never_firsts")
_SURNAMES = entries("articles", "names", "surnames")
_SURE_HEADS = entries("articles", "names", "sure_heads")
_NEVER_HEADS = entries("articles", "names", "never_heads")
_INNER_HEADS = entries("articles", "names", "inner_heads")
_DESCRIBERS = entries("articles", "names", "describers")
_ENDS_WITH_THE = pattern("articles", "names", "endings")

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
        nouns = sorted(set(map(class_noun, classes)))
        if not TITLED.isdisjoint(nouns):
            return inf if head_noun(name) in _SETS_OF_WORKS else -inf
        odds = self.odds_alone(name)
        if name in WITH_THE or not name[:1].isalnum() or has_article(name):
            return odds
        if not _DIVISIONS.isdisjoint(nouns):
            return odds if _is_described_division(name) else -inf  # the state of Blue Nile
        if not _FIRMS.isdisjoint(nouns) and is_plural(name) and " of " not in name:
            return -inf
        if abs(odds) == inf:
            return odds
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
        words = tokenize(name)
        if name in WITH_THE or _ENDS_WITH_THE.fullmatch(name):
            return inf
        if not words or words[0].lower() in DETERMINERS or name.lower() in OFFICES:  # the band Queen
            return -inf
        core, link = usage.split_name(words)
        if _is_definite_by_shape(name):
            return inf
        if _is_bare_by_shape(words, link):
            return -inf
        if core[-1].islower() and core[-1] in HEADS and not words[0].islower():
            return inf
        if len(words) > 2 and words[-1] in _SURE_HEADS and not link and not {":", "'s"} & {*words}:
            return inf
        if words[0] in _SURE_HEADS and name.startswith(('"', "“"), len(words[0]) + 1):  # Medal "For Courage"
            return inf
        if (
            len(words) == 3
            and words[1] in _INNER_HEADS
            and words[2].istitle()
            and words[2] not in _NEVER_HEADS
        ):
            return inf
        is_whole = not link or (link == "in" and len(core) > 1)  # "Washington University in St. Louis"
        has_describer = len(core) > 1 and core[-2] in _DESCRIBERS
        if (words[-1] in _NEVER_HEADS or core[-1] in _NEVER_HEADS) and is_whole and not has_describer:
            return -inf
        if core[0] in _NEVER_FIRSTS and len(words) == 2 and core[-1] not in HEADS:
            return -inf
        if ": " in name or (name.endswith("ism") and not link):  # a title, or a creed
            return -inf
        if len(core) == 1 and words[1:2] in (["'s"], ["’s"]):
            if core[0].lower() not in OFFICES:
                return -inf
            if words[-1].islower() or (
                "for" in words and not HEADS.isdisjoint(words)
            ):  # "the Queen's official birthday"
                return inf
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
            is_countable = is_plural(head) or self._counting.is_counted(head)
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


def _is_definite_by_shape(name: str) -> bool:
    """As are "Varn Region", "Research and Development Command" and "Collège de France"."""
    if " " not in name or ":" in name or name.partition(" ")[0] in _SURE_NEVER_FIRSTS:
        return False
    words = name.split()
    lasts = (words[-1], *name.partition(", ")[0].split()[1:][-1:])
    return not (_ALWAYS_HEADS.isdisjoint(lasts) and _SURE_FIRSTS.isdisjoint(words[:2]))


def _is_bare_by_shape(words: Sequence[str], link: str) -> bool:
    """As are "Operation Deliberate Force", "Ann Hale Church" and "Free France"."""
    if len(words) < 2:
        return False
    if len(words) == 3 and words[1] == "and" and not (words[-1] in HEADS or is_plural(words[-1])):
        return words[0][0].isupper() and words[-1][0].isupper()
    is_plain = words[-1].istitle() and words[-1] not in HEADS and not is_plural(words[-1])
    if len(words) == 2 and words[0].isupper() and words[0].isalpha() and is_plain:  # "ABC Signature"
        return True
    has_particle = len(words) == 4 and words[1].islower() and words[2] in ("'", "’")  # "Piero de' Medici"
    if words[-1].isdigit() and len(words[-1]) == 1 and not link:  # "Cambrian Stage 2"
        return True
    is_person = has_particle or (words[-1] in _SURNAMES and words[0] in given_names())
    is_short = len(words) == 2 or (len(words) == 3 and words[1].islower())  # "Early modern France"
    ends_in_country = is_short and words[-1] not in WITH_THE and is_country(words[-1])
    return not link and (words[0] in _SURE_NEVER_FIRSTS or is_person or ends_in_country)


def _guess_the(words: Sequence[str], is_described: bool) -> float:
    """The rules' own guess at how likely "the" is, from a name's first word and its head."""
    core, link = usage.split_name(words)
    if core[0] in _NEVER_FIRSTS:
        return 0.5 if core[-1] in HEADS or is_plural(core[-1]) else 0.1  # "the St. Louis Blues"
    if len(core) == 1 and not link:
        return 0.1
    if len(core) > 2 and core[-2] in _DESCRIBERS and core[-1] in _NEVER_HEADS:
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
