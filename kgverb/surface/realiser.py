"""Turns a message and its frame's templates into one sentence."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import isfinite
from pathlib import Path

from kgverb.facts import Thing
from kgverb.frames import JOINER, Frame, Item, Part, Template
from kgverb.messages import Message
from kgverb.results import Candidate, Sentence
from kgverb.slots.phrasebook import is_gap
from kgverb.surface.draft import Filled
from kgverb.surface.filling import Filler
from kgverb.surface.labels import strip_qualifier
from kgverb.surface.lexicon import MEMO_SIZE
from kgverb.surface.names import NounPhrases
from kgverb.surface.ngrams import load_ngrams
from kgverb.surface.patterns import spacing
from kgverb.surface.ranking import Ranked, Ranker

Templates = Mapping[Frame, tuple[Template, ...]]


class Realiser:
    """Fills templates and chooses among the results. ``candidates`` is how many of them a sentence lists."""

    def __init__(self, model_folder: Path, locale: str, candidates: int = 0) -> None:
        self._ngrams = load_ngrams(model_folder)
        self._locale = locale
        self._candidates = candidates
        self._filler = Filler(NounPhrases(self._ngrams), locale)
        self._ranker = Ranker(self._ngrams, self._filler.nouns)

    def realise(self, message: Message, templates: Templates, previous: str = "") -> Sentence:
        """``templates`` covers the relative clauses too. ``previous`` is the text of the last sentence."""
        # A score is a sum over the template and the values' forms, so only the best need be filled.
        if self._candidates:
            ranked = self._rank(message, templates, previous)
            best, candidates = ranked[0].template, self._list_candidates(message, ranked, templates)
        else:
            best, candidates = self._choose(message, templates, previous), ()
        text, spans = self._filler.fill(message, best.parts, self._say_relatives(message, templates))
        return Sentence(text, _show(best.parts, message.frame.items), best.engine, spans, candidates)

    def _rank(self, message: Message, templates: Templates, previous: str) -> list[Ranked]:
        return self._ranker.rank(
            message, templates[message.frame], *self._filler.introduce(message), previous
        )

    def _choose(self, message: Message, templates: Templates, previous: str = "") -> Template:
        choices = templates[message.frame]
        return choices[0] if len(choices) == 1 else self._rank(message, templates, previous)[0].template

    def _say_relatives(self, message: Message, templates: Templates) -> dict[int, Filled]:
        return {
            item: self._filler.fill(
                clause, self._choose(clause, templates).parts, self._say_relatives(clause, templates)
            )
            for item, entry in enumerate(message.entries)
            if (clause := entry.relative)
        }

    def _list_candidates(
        self, message: Message, ranked: list[Ranked], templates: Templates
    ) -> tuple[Candidate, ...]:
        """Each template with the likeliest forms, and with each doubtful article in turn the other way."""
        scores: dict[str, float] = {}
        for filler, cost in [(self._filler, 0.0), *self._rivals(message)]:
            for score, template in ranked:
                text = filler.fill(message, template.parts, self._say_relatives(message, templates)).text
                scores.setdefault(text, round(score - cost, 3))
        listed = sorted(map(Candidate._make, scores.items()), key=lambda candidate: -candidate.score)
        return tuple(listed[: self._candidates])

    def _rivals(self, message: Message) -> Iterator[tuple[Filler, float]]:
        things = (fact.value for entry in message.entries for fact in entry.facts[: self._candidates])
        for name in [strip_qualifier(thing.label or "") for thing in things if isinstance(thing, Thing)]:
            if isfinite(odds := self._filler.nouns.odds_of_the(name)):
                yield Filler(NounPhrases(self._ngrams, contrary=name), self._locale), abs(odds)


@lru_cache(MEMO_SIZE)
def _show(parts: tuple[Part, ...], items: tuple[Item, ...]) -> str:
    """A template as a reader sees it: "{subject} {was} born {in} <place_of_birth>."."""
    shown = before = ""
    for item, tokens in parts:
        for token in tokens:
            is_slot = item != JOINER and is_gap(token)
            shown += spacing(before, token) + (f"<{items[item].slot}>" if is_slot else token)
            before = token
    return shown
