"""Ranks a frame's templates for one message: rules remove some, and scores order the rest."""

from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.frames import JOINER, Template
from kgverb.messages import Message
from kgverb.slots.phrasebook import is_gap
from kgverb.surface.adjectives import adjective
from kgverb.surface.lexicon import MEMO_SIZE
from kgverb.surface.names import NounPhrases
from kgverb.surface.ngrams import Ngrams, tokenize
from kgverb.surface.patterns import Agreement, Field, Voice, compile_part
from kgverb.surface.subjects import Name

_UNGRAMMATICAL = -100.0  # not infinite, since a message must be said even if no template suits it
_REPEATED_OPENING = -1.5
_CLUMSY_POSSESSIVE = -2.0
_FIT_WEIGHT = 0.3
_MOST_FIT = 2.0


class Ranked(NamedTuple):
    score: float
    template: Template


class _Outline(NamedTuple):
    """What ranking needs to know of a template."""

    adjectives: tuple[int, ...]  # the items that are said as adjectives
    followed: tuple[int, ...]  # the items after which another is said
    has_possessive: bool  # whether it first speaks of the subject with {its}
    seams: tuple[tuple[int, tuple[str, ...]], ...]  # items, with the plain words before their gaps


class Ranker:
    def __init__(self, ngrams: Ngrams, nouns: NounPhrases) -> None:
        self._ngrams = ngrams
        self._nouns = nouns
        self._fit = lru_cache(MEMO_SIZE)(self._measure_fit)

    def rank(
        self, message: Message, templates: tuple[Template, ...], name: Name, voice: Voice, previous: str
    ) -> list[Ranked]:
        """Best first; a tie keeps the engine's order."""
        last_opening = _first_word(previous)
        ranked = []
        for template in templates:
            outline = _outline(template)
            score = template.score + self._mean_fit(message, outline)
            if not _suits(outline, message):
                score += _UNGRAMMATICAL
            if outline.has_possessive and voice.is_name_due and _resists_possessive(name, message):
                score += _CLUMSY_POSSESSIVE
            if last_opening and _opening(message, template, name, voice) == last_opening:
                score += _REPEATED_OPENING
            ranked.append(Ranked(round(score, 3), template))
        return sorted(ranked, key=lambda candidate: -candidate.score)

    def _mean_fit(self, message: Message, outline: _Outline) -> float:
        """A mean over the items, which every template has alike, so that length counts for nothing."""
        fit = 0.0
        for item, words in outline.seams:
            entry = message.entries[item]
            value = entry.facts[0].value
            if isinstance(value, Thing) and value.label and entry.value != "person":
                fit += self._fit(words, value.label)
        return _FIT_WEIGHT * fit / len(message.entries)

    def _measure_fit(self, words: tuple[str, ...], label: str) -> float:
        """How much likelier a value is after a phrase's words than after its last word alone; 0 if unseen."""
        opening = (["the"] if self._nouns.odds_of_the(label) > 0 else tokenize(label))[:1]
        if not self._ngrams.count(" ".join((*words, *opening))):
            return 0.0
        gain = self._ngrams.score(opening, words) - self._ngrams.score(opening, words[1:])
        return max(-_MOST_FIT, min(gain, _MOST_FIT))


@lru_cache(MEMO_SIZE)
def _outline(template: Template) -> _Outline:
    adjectives, seams = [], []
    for item, tokens in template.parts:
        gap = next((position for position, token in enumerate(tokens) if is_gap(token)), 0)
        if "_:adjective" in tokens:
            adjectives.append(item)
        elif gap >= 2 and item != JOINER:
            seams.append((item, tuple(token.strip("{}") for token in tokens[gap - 2 : gap])))
    items = [item for item, _ in template.parts if item != JOINER]
    mentions = [token for _, tokens in template.parts for token in tokens if token in ("{subject}", "{its}")]
    return _Outline(tuple(adjectives), tuple(items[:-1]), mentions[:1] == ["{its}"], tuple(seams))


def _suits(outline: _Outline, message: Message) -> bool:
    """What follows a relative clause would be read as a part of it."""
    return all(_has_adjectives(message, item) for item in outline.adjectives) and not any(
        message.entries[item].relative for item in outline.followed
    )


def _resists_possessive(name: Name, message: Message) -> bool:
    """Whether a name reads badly with 's, as "Dinner for Schmucks's" does."""
    is_long = name.words.count(" ") > 2 or name.is_open or "'s" in name.words
    ends_badly = name.words[-1] == "s" or not name.words[-1].isalnum()
    return is_long or (ends_badly and message.frame.kind is not Kind.PERSON)


def _has_adjectives(message: Message, item: int) -> bool:
    values = (fact.value for fact in message.entries[item].facts)
    return all(adjective(value) for value in values if isinstance(value, Thing))


def _first_word(text: str) -> str:
    return text.partition(" ")[0].removesuffix("'s").lower()


def _opening(message: Message, template: Template, name: Name, voice: Voice) -> str:
    """The first word of a template's sentence, unless it is a value's."""
    pattern = compile_part(template.parts[0].tokens[:1], "", False, Agreement(message.subject.tense), voice)
    is_name = pattern.fields[:1] in ((Field.NAME,), (Field.POSSESSOR,))
    return _first_word(name.words if is_name else pattern.words[0])
