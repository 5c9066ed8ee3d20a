"""From planned messages to sentences: templates for their frames, split where there are none, and filled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from kgverb import __version__
from kgverb.cache import TemplateCache, Templates
from kgverb.errors import InputError
from kgverb.frames import Frame, Role
from kgverb.messages import Entry, Message
from kgverb.model import Model
from kgverb.planning.grouping import message_of
from kgverb.planning.referring import refer
from kgverb.results import Sentence
from kgverb.settings import cache_folder
from kgverb.slots.phrasebook import Position
from kgverb.slots.syntax import Joiner
from kgverb.surface.realiser import Realiser


@lru_cache(8)
def _template_cache(model: Model, engine: str, folder: Path) -> TemplateCache:
    path = folder / "templates" / f"{engine}-{__version__}-{model.hash}.sqlite"
    return TemplateCache(partial(model.engine, engine), path)


@lru_cache(8)
def _realiser(model: Model, locale: str, candidates: int) -> Realiser:
    return Realiser(model.folder, locale, candidates)


class Writer:
    """Writers with the same model and options share what they have decoded and filled."""

    def __init__(self, model: Model, engine: str, locale: str, candidates: int = 0) -> None:
        self._book = model.phrasebook
        self.cache = _template_cache(model, engine, cache_folder())
        self._realiser = _realiser(model, locale, candidates)

    def write(self, texts: Sequence[Sequence[Message]]) -> list[list[Sentence]]:
        """The sentences of each text. All new frames are decoded together."""
        texts, templates = self.settle(texts)
        return [self._realise(refer(messages), templates) for messages in texts]

    def settle(self, texts: Sequence[Sequence[Message]]) -> tuple[Sequence[Sequence[Message]], Templates]:
        """Splits messages until every frame has a template."""
        templates: Templates = {}
        while True:
            frames = {frame: None for messages in texts for frame in _frames(messages)}
            new = self.cache.get(frame for frame in frames if frame not in templates)
            templates |= {frame: found or self._last_resort(frame) for frame, found in new.items()}
            if all(templates[frame] for frame in frames):
                return texts, templates
            texts = [
                [part for message in messages for part in self._split(message, templates)]
                for messages in texts
            ]

    def _last_resort(self, frame: Frame) -> tuple:
        """A frame that cannot be split takes its commonest phrases: they may be newer than the weights."""
        if len(frame.items) > 1 and frame.role is not Role.SHORT:
            return ()
        (found,) = Joiner(self._book).write([frame])
        if not found and frame.role is Role.LATER:
            raise InputError(f"the model has no phrase for the slot {frame.items[0].slot!r}")
        return found

    def _split(self, message: Message, templates: Templates) -> list[Message]:
        if message.templates or all(templates[frame] for frame in _frames([message])):
            return [message]
        kind, role = message.frame.kind, message.frame.role
        if relatives := [entry.relative for entry in message.entries if entry.relative]:
            alone = [replace(entry, relative=None) for entry in message.entries]
            clauses = [replace(each, frame=each.frame._replace(role=Role.LATER)) for each in relatives]
            return [replace(message, entries=tuple(alone)), *clauses]
        if len(message.entries) == 1:
            return [message_of(kind, Role.LATER, message.subject, message.entries)]
        if role is Role.LATER:
            half = (len(message.entries) + 1) // 2
            halves = (message.entries[:half], message.entries[half:])
            return [message_of(kind, role, message.subject, entries) for entries in halves]
        last = next(
            entry
            for entry in (*reversed(message.entries), message.entries[-1])
            if self._can_leave(entry, message)
        )
        rest = [entry for entry in message.entries if entry is not last]
        opening = message_of(kind, Role.REPUTE if role is Role.APPOSITION else role, message.subject, rest)
        return (
            [opening]
            if role is Role.SHORT
            else [opening, message_of(kind, Role.LATER, message.subject, [last])]
        )

    def _can_leave(self, entry: Entry, message: Message) -> bool:
        """Whether an opening can do without the entry: all but its first noun."""
        nouns = (
            other
            for other in message.entries
            if any(
                phrase.position is Position.HEAD
                for phrase in self._book.phrases(other.item, message.frame.kind)
            )
        )
        return entry is not next(nouns, None)

    def _realise(self, messages: Iterable[Message], templates: Templates) -> list[Sentence]:
        sentences: list[Sentence] = []
        for message in messages:
            chosen = {message.frame: message.templates} if message.templates else templates
            sentences.append(self._realiser.realise(message, chosen, sentences[-1].text if sentences else ""))
        return sentences


def _frames(messages: Iterable[Message]) -> Iterator[Frame]:
    for message in messages:
        if not message.templates:
            yield message.frame
            for entry in message.entries:
                if entry.relative:
                    yield from _frames([entry.relative])
