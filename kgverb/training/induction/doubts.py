"""Tells the wordings that say just their triple from those that say more, or something else."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product, takewhile

from kgverb.grammar.nodes import ADJECTIVE, NAME
from kgverb.grammar.rules import OBJECT, RELATIVES, SUBJECT, Wording, Words
from kgverb.grammar.verbs import agreeing, is_adverb, is_content, is_participle
from kgverb.slots.open import words_of
from kgverb.surface.lexicon import DETERMINERS, PREPOSITIONS, entries
from kgverb.training.induction.examples import AGAIN
from kgverb.training.induction.extraction import Use

UNUSABLE = entries("grammar", "words", "unusable") | {AGAIN}
_RANKING = entries("grammar", "words", "ranking")
_DANGLING = PREPOSITIONS | DETERMINERS | RELATIVES | {"and", "{a}", "{its}"}
_CLASSING = set(product(entries("grammar", "words", "copulas"), ("{a}", "the")))
_FEWEST_SUBJECTS = 3
_PASSED = ("{a}", "the", "also")
_JOINING = RELATIVES | {",", "and"}
_AS_IN = {",": "in", "at": "in"}
_LEAD_SHARE = 0.1
_LONGEST = 14  # words
_STEM = 5  # letters that a word must share with the relation's label
# A word that is not the label's must be seen with this share of the relation's subjects, and of its uses.
# "located" is, for "country"; "dish" and "city" are true of only some.
_SUBJECT_SHARE = 0.25
_USE_SHARE = 0.04
_LONE_SHARE = 0.5  # of the uses if all have one subject, half as much if two: few subjects prove little
# Nor may it be another relation's own: "born" is that of "birthPlace", though some use it for "origin".
_OWNER_SHARE = 0.5
_OWNER_LEAD = 3.0
_OWNER_USES = 30


def stems(text: str) -> set[str]:
    return {word[:_STEM] for word in text.lower().replace("-", " ").split()}


def _lead(wording: Wording) -> Words:
    """The preposition before a wording's last side. With none, its words from the verb on."""
    *words, last = (word for word in wording.words if word not in _PASSED)
    before = _AS_IN.get(words[-1], words[-1])
    if last == wording.dependent and before in PREPOSITIONS:
        return (before,)
    return tuple(agreeing(word) for word in (*words, last) if word not in _JOINING)


class Doubts:
    def __init__(self, uses: Iterable[tuple[Use, int]], verbs: frozenset[str]) -> None:
        self._verbs = verbs
        # By relation and word; the empty word stands for all of a relation's uses.
        self._subjects: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._counts: Counter[tuple[str, str]] = Counter()
        # How the sentences of one triple lead up to its value, by relation; None stands for them all.
        self._leads: Counter[tuple[str, Words | None]] = Counter()
        for use, count in uses:
            if use.is_alone:
                self._leads[use.relation, None] += count
                self._leads[use.relation, _lead(use.wording)] += count
            for word in {"", *filter(is_content, use.wording.words)}:
                self._subjects[use.relation, word].add(use.subject)
                self._counts[use.relation, word] += count
        self._highest: dict[str, float] = defaultdict(float)
        for relation, word in self._counts:
            if self._counts[relation, ""] >= _OWNER_USES:
                self._highest[word] = max(self._highest[word], self._share(relation, word))
        self._is_safe = cache(self._check)

    def _share(self, relation: str, word: str) -> float:
        return self._counts[relation, word] / max(1, self._counts[relation, ""])

    def is_usable(self, use: Use) -> bool:
        words = use.wording.words
        # {its} can only be filled for the sentence's subject.
        has_owner = "{its}" not in words or (use.context.is_root and not use.context.head.is_bare)
        is_about_name = use.context.head.form == NAME
        if use.context.dependent.form == ADJECTIVE:
            if words[-2:] == ("{a}", OBJECT):
                return False  # "a Canadian" is English, but "a Dutch" is not
        elif is_about_name and self._hides_relation(use):
            return False
        return has_owner and self._is_safe(use.relation, words, is_about_name)

    def _hides_relation(self, use: Use) -> bool:
        """Whether a wording has only small words, and other ones than the relation has by itself.

        "born in A, B" puts A in B. That is true of a country, but of a nationality only by chance.
        """
        support, total = (self._leads[use.relation, lead] for lead in (_lead(use.wording), None))
        return not any(map(is_content, use.wording.words)) and support <= _LEAD_SHARE * total

    def _check(self, relation: str, words: Words, is_about_name: bool) -> bool:
        if len(words) > _LONGEST or words.count("(") != words.count(")") or not UNUSABLE.isdisjoint(words):
            return False
        if words[-1] in _DANGLING or any(word.istitle() for word in words if is_content(word)):
            return False
        label = stems(words_of(relation))
        if any(word[0].isdigit() for word in label - stems(" ".join(words))):
            return False  # it has lost the "3rd" of "3rd runway"
        added = [
            place
            for place, word in enumerate(words)
            if is_content(word) and word.lower()[:_STEM] not in label
        ]
        if is_about_name and (
            self._misclasses(relation, words) or any(self._is_epithet(words, place) for place in added)
        ):
            return False
        return all(self._is_usual(relation, words[place]) for place in added)

    def _misclasses(self, relation: str, words: Words) -> bool:
        """Whether a wording says what one side is, and the triple does not."""
        starts = (place + 2 for place, pair in enumerate(pairwise(words)) if pair in _CLASSING)
        rest = words[next(starts, len(words)) :]
        nouns = list(takewhile(lambda word: is_content(word) and not is_participle(word), rest))
        if not nouns:
            # "<A> is a <B>" may suit one subject by chance.
            return rest == (OBJECT,) and len(self._subjects[relation, ""]) < _FEWEST_SUBJECTS
        label = words_of(relation).split()
        if rest[len(nouns) :] == ("of", OBJECT):
            # The label's noun is what the object is: "<A> is a derivative of <B>" has them the wrong way.
            return stems(nouns[-1]) == stems("".join(label[-1:]))
        is_role = rest[len(nouns) : len(nouns) + 1] == ("of",)  # "is a member of the <B> party"
        return not is_role and stems(nouns[-1]).isdisjoint(stems(" ".join(label)))

    def _is_epithet(self, words: Words, place: int) -> bool:
        """Whether a word tells what one side is: "the comic character <A>", "<B> kilometres"."""
        word = words[place]
        is_verb = word in self._verbs or is_participle(word)
        return (
            not is_verb
            and not {SUBJECT, OBJECT}.isdisjoint(words[max(0, place - 1) : place + 2])
            and not is_adverb(word)
        )

    def _is_usual(self, relation: str, word: str) -> bool:
        share, highest = self._share(relation, word), self._highest[word]
        subjects = len(self._subjects[relation, ""])
        return (
            word.islower()
            and word not in _RANKING
            and word.lstrip("-").isalpha()
            and len(self._subjects[relation, word]) >= _SUBJECT_SHARE * subjects
            and share >= max(_USE_SHARE, _LONE_SHARE / max(1, subjects))
            and highest < max(_OWNER_SHARE, _OWNER_LEAD * share)
        )
