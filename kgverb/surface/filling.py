"""Fills a template with a message's values, and keeps track of where each fact stands."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from kgverb.facts import Kind, Quantity, Thing
from kgverb.frames import JOINER, Part, Role
from kgverb.messages import Entry, Listing, Message
from kgverb.results import Span
from kgverb.surface.names import Name, NounPhrases, takes_no_indefinite
from kgverb.surface.patterns import Agreement, Amount, Field, Voice, compile_part
from kgverb.surface.sounds import indefinite_article
from kgverb.surface.values import Values, Wording

_CLOSED = re.compile(r"[.!?…][\"'”’]?$")
_KEEPS_ITS_CASE = re.compile(r"[^\s-]*[A-Z]|\w+\.\w|[^a-zà-þā-ž]")  # iPhone, will.i.am, α-helix


class Filled(NamedTuple):
    text: str
    spans: tuple[Span, ...]


class _Gap(NamedTuple):
    chunk: int
    last_chunk: int  # of its part
    wording: Wording


class Filler:
    def __init__(self, nouns: NounPhrases, locale: str) -> None:
        self.nouns = nouns
        self._values = Values(nouns, locale)

    def introduce(self, message: Message) -> tuple[Name, Voice]:
        """The subject's name, and the voice that its sentence starts in."""
        subject, frame = message.subject, message.frame
        name = self.nouns.subject(subject.thing.label or "", frame.kind)
        is_relative = frame.role is Role.RELATIVE
        pronoun = "they" if name.is_plural and subject.pronoun == "it" else subject.pronoun
        is_name_due = subject.is_named and bool(name.words) and not is_relative
        return name, Voice(pronoun, is_name_due, name.is_plural, is_relative)

    def fill(
        self, message: Message, parts: tuple[Part, ...], say_relative: Callable[[Message], Filled]
    ) -> Filled:
        name, voice = self.introduce(message)
        possessor = name.words + (
            "'" if name.words.endswith("s") and name.words[:4] in ("the ", "The ") else "'s"
        )
        fields = {"name": name.words, "possessor": possessor, "article": "a"}
        chunks: list[str] = []
        gaps: list[_Gap] = []
        articles: dict[int, str] = {}  # the chunk of each {a}, and its head noun if that is a value
        open_article = None
        before = ""
        for position, (item, tokens) in enumerate(parts):
            if not tokens:
                continue
            entry = None if item == JOINER else message.entries[item]
            agreement = self._agreement(entry, tokens) if entry else Agreement(message.subject.tense)
            is_modifier = tokens[-1] == "_:bare" and _is_noun_next(parts, position)
            pattern = compile_part(tokens, before, is_modifier, agreement, voice)
            before, voice, first = tokens[-1], pattern.voice, len(chunks)
            if pattern.template is None:
                chunks.append(pattern.words[0])
                open_article = open_article if pattern.leaves_article_open else None
                continue
            variables = {**fields, "words": pattern.words}
            if entry and pattern.use:
                wording = self._values.say(entry, pattern.use, message.frame)
                if entry.relative:
                    wording = _with_relative(wording, say_relative(entry.relative))
                variables.update(value=wording.text, period=wording.period)
                gaps.append(
                    _Gap(
                        first + 2 * pattern.fields.index(Field.VALUE) + 1,
                        first + 2 * len(pattern.fields),
                        wording,
                    )
                )
            # Jinja2 yields one chunk for each field and for the words on either side.
            chunks += pattern.template.root_render_func(pattern.template.new_context(variables, shared=True))
            for index, field in enumerate(pattern.fields):
                if field is Field.ARTICLE:
                    open_article = first + 2 * index + 1
                    articles[open_article] = ""
            if open_article is not None and pattern.use:
                articles[open_article] = (
                    gaps[-1].wording.noun if pattern.ends_in_noun else articles[open_article]
                )
            open_article = open_article if pattern.leaves_article_open else None
        for chunk, noun in articles.items():
            _settle_article(chunks, chunk, noun)
        for gap in gaps:
            if gap.wording.is_open or gap.wording.is_heavy:
                _add_commas(chunks, gap)
        return _finish(chunks, gaps, message)

    def _agreement(self, entry: Entry, tokens: tuple[str, ...]) -> Agreement:
        is_several = len(entry.facts) > 1 and entry.listing is Listing.AND
        value = entry.facts[0].value
        if isinstance(value, Quantity) and not value.unit:
            amount = Amount.ONE if value.amount == 1 and not is_several else Amount.MANY
            return Agreement(entry.tense, is_several, entry.label, amount)
        if tokens[0] == "_" and len(tokens) > 1 and isinstance(value, Thing) and not is_several:
            kind = Kind.PERSON if entry.value == "person" or value.gender else Kind.CONCEPT
            is_several = self.nouns.subject(value.label or "", kind).is_plural
        return Agreement(entry.tense, is_several, entry.label)


def _is_noun_next(parts: tuple[Part, ...], position: int) -> bool:
    return position + 1 < len(parts) and parts[position + 1].tokens[:1] in (("_:bare",), ("_:adjective",))


def _with_relative(wording: Wording, clause: Filled) -> Wording:
    offset = len(wording.text) + len(", ")
    return wording._replace(
        text=f"{wording.text}, {clause.text}",
        spans=wording.spans + _shifted(clause.spans, offset),
        is_open=True,
    )


def _shifted(spans: "tuple[Span, ...] | list[Span]", offset: int) -> list[Span]:
    return [Span(predicate, value, start + offset, end + offset) for predicate, value, start, end in spans]


def _next_chunk(chunks: list[str], after: int) -> int | None:
    return next((index for index in range(after + 1, len(chunks)) if chunks[index]), None)


def _settle_article(chunks: list[str], chunk: int, noun: str) -> None:
    following = "".join(chunks[chunk + 1 : chunk + 6])
    if (noun and takes_no_indefinite(noun)) or following.startswith((" The ", " the ", " a ", " an ")):
        chunks[chunk] = ""
        if (space := _next_chunk(chunks, chunk)) is not None:
            chunks[space] = chunks[space].removeprefix(" ")
    else:
        chunks[chunk] = indefinite_article(following)


def _add_commas(chunks: list[str], gap: _Gap) -> None:
    """Closes "March 14, 1879" with a comma, and puts one before an "and" that could be misread."""
    following = _next_chunk(chunks, gap.chunk)
    if gap.wording.is_open and following and chunks[following][0] == " " and chunks[following][1:2] != "(":
        chunks[gap.chunk] += ","
    following = _next_chunk(chunks, gap.last_chunk)
    if gap.wording.is_heavy and following and (chunks[following] + " ").startswith(" and "):
        chunks[gap.last_chunk] += "" if "".join(chunks[gap.chunk : following]).endswith(",") else ","


def _finish(chunks: list[str], gaps: list[_Gap], message: Message) -> Filled:
    starts = [0, *accumulate(map(len, chunks))]
    spans = [span for gap in gaps for span in _shifted(gap.wording.spans, starts[gap.chunk])]
    if message.frame.role in (Role.SHORT, Role.RELATIVE):
        return Filled("".join(chunks), tuple(spans))
    text = "".join(chunks)
    text = text[:-1] if chunks and chunks[-1].endswith(".") else text
    if not _CLOSED.search(text[-2:]):
        text += "."
    if not _KEEPS_ITS_CASE.match(text):
        text = text[0].upper() + text[1:] if len(text[0].upper()) == 1 else text
    return Filled(text, tuple(spans))
