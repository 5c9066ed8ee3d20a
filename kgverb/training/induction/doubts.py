"""Tells the wordings that say just their triple from those that say more, or something else."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from kgverb.grammar.nodes import NAME
from kgverb.grammar.rules import OBJECT, RELATIVES, SUBJECT, Words
from kgverb.grammar.verbs import finite_positions, is_content
from kgverb.slots.open import classes_of, words_of
from kgverb.surface.lexicon import DETERMINERS, PREPOSITIONS, entries
from kgverb.training.induction.examples import AGAIN
from kgverb.training.induction.extraction import Use

_UNUSABLE = entries("grammar", "words", "unusable") | {AGAIN}
_DANGLING = PREPOSITIONS | DETERMINERS | RELATIVES | {"and", "{a}", "{its}"}
_LONGEST = 14  # words
_STEM = 5  # letters that a word must share with the relation's label
# A word that is not the label's must be seen with so many of the relation's subjects, and in so many of its uses.
# "located" is, for "country"; "dish" and "city" are true of only some.
_SUBJECT_SHARE = 0.25
_USE_SHARE = 0.04
# Nor may it be another relation's own word: "born" is that of "birthPlace", although some texts use it for "origin".
_OWNER_SHARE = 0.5
_OWNER_LEAD = 3.0
_OWNER_USES = 30


class Doubts:
    def __init__(self, uses: Iterable[tuple[Use, int]], verbs: frozenset[str]) -> None:
        self._verbs = verbs
        # By relation and word; the empty word stands for all of a relation's uses.
        self._subjects: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._counts: Counter[tuple[str, str]] = Counter()
        for use, count in uses:
            for word in {"", *filter(is_content, use.wording.words)}:
                self._subjects[use.relation, word].add(use.subject)
                self._counts[use.relation, word] += count
        self._highest: dict[str, float] = defaultdict(float)
        for relation, word in self._counts:
            if self._counts[relation, ""] >= _OWNER_USES:
                self._highest[word] = max(self._highest[word], self._share(relation, word))
        self._is_safe = cache(self._check)

    def _share(self, relation: str, word: str) -> float:
        return self._counts[relation, word] / self._counts[relation, ""]

    def is_usable(self, use: Use) -> bool:
        words = use.wording.words
        # {its} can only be filled for the sentence's subject.
        has_owner = "{its}" not in words or (use.context.is_root and not use.context.head.is_bare)
        return has_owner and self._is_safe(use.relation, words, use.context.head.form == NAME)

    def _check(self, relation: str, words: Words, is_about_name: bool) -> bool:
        if len(words) > _LONGEST or words.count("(") != words.count(")") or not _UNUSABLE.isdisjoint(words):
            return False
        if words[-1] in _DANGLING:
            return False
        label = {word[:_STEM] for word in words_of(relation).replace("-", " ").split()}
        added = [
            place
            for place, word in enumerate(words)
            if is_content(word) and word.lower()[:_STEM] not in label
        ]
        if is_about_name and (
            len(finite_positions(words, self._verbs)) > 1
            or any(self._is_epithet(words, place) for place in added)
        ):
            return False
        return all(self._is_usual(relation, words[place]) for place in added)

    def _is_epithet(self, words: Words, place: int) -> bool:
        """Whether a word tells what one side is: "the comic character <A>", "<B> kilometres"."""
        word = words[place]
        is_verb = word in self._verbs or word.endswith("ing") or "participle" in classes_of(word)
        return (
            not is_verb
            and not {SUBJECT, OBJECT}.isdisjoint(words[max(0, place - 1) : place + 2])
            and word[-2:] != "ly"
        )

    def _is_usual(self, relation: str, word: str) -> bool:
        share, highest = self._share(relation, word), self._highest[word]
        return (
            word.islower()
            and word.lstrip("-").isalpha()
            and len(self._subjects[relation, word]) >= _SUBJECT_SHARE * len(self._subjects[relation, ""])
            and share >= _USE_SHARE
            and highest < max(_OWNER_SHARE, _OWNER_LEAD * share)
        )
