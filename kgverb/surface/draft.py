"""A sentence as it is filled, part by part, and what can be settled only once its neighbours are known."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from jinja2 import Template
from jinja2.runtime import Context

from kgverb.results import Span
from kgverb.surface.patterns import Field, Pattern
from kgverb.surface.sounds import indefinite_article
from kgverb.surface.subjects import Name
from kgverb.surface.values import Mark, Wording

_VALUE, _ARTICLE, _NAME = Field.VALUE, Field.ARTICLE, Field.NAME  # Python 3.11 is slow to look these up
_CLOSED = re.compile(r"[.!?…][\"'”’]?$")
_KEEPS_ITS_CASE = re.compile(
    r"[^\s-]*[A-Z_\d]|\w+(\.\w|-\d)|[^a-zà-þā-ž]"
)  # iPhone, will.i.am, db-01, α-helix


class Filled(NamedTuple):
    text: str
    spans: tuple[Span, ...]


class Draft:
    """The text is kept in chunks, as Jinja2 yields them: one for each field, and for the words between."""

    __slots__ = ("_articles", "_chunks", "_context", "_heavy", "_marks", "_name", "_open", "_open_article")

    def __init__(self, name: Name) -> None:
        self._name = name
        self._context: Context | None = None
        self._chunks: list[str] = []
        self._marks: list[tuple[int, list[Mark]]] = []  # by chunk, as are the rest
        self._articles: dict[int, bool] = {}  # each {a}, and whether its noun refuses it
        self._open_article: int | None = None  # the one whose head noun may still come
        self._open: list[int] = []  # each has a comma that wants its pair
        self._heavy: list[int] = []  # each ends a phrase that an "and" must not seem to continue

    def add(self, pattern: Pattern, wording: Wording | None) -> None:
        if pattern.template is None:
            self._chunks.append(pattern.words[0])
        else:
            self._note_fields(pattern, wording)
            self._chunks += self._render(pattern.template, pattern.words, wording)
            if wording and wording.is_heavy:
                self._heavy.append(len(self._chunks) - 1)
        if not pattern.leaves_article_open:
            self._open_article = None

    def _render(self, template: Template, words: tuple[str, ...], wording: Wording | None) -> Iterator[str]:
        """Far quicker than ``render()``, which would make a context for each part."""
        if self._context is None:
            self._context = template.new_context({"subject": self._name, "article": ""}, shared=True)
        variables = self._context.vars
        variables["words"], variables["value"] = words, wording
        return template.root_render_func(self._context)

    def _note_fields(self, pattern: Pattern, wording: Wording | None) -> None:
        chunk = len(self._chunks) - 1
        for field in pattern.fields:
            chunk += 2
            if field is _VALUE and wording:
                self._marks.append((chunk, wording.marks))
                if wording.is_open:
                    self._open.append(chunk)
                if self._open_article is not None and pattern.ends_in_noun:
                    self._articles[self._open_article] = wording.is_uncounted
            elif field is _ARTICLE:
                self._open_article = chunk
                self._articles[chunk] = False
            elif field is _NAME and self._name.is_open:
                self._open.append(chunk)

    def finish(self, is_sentence: bool) -> Filled:
        for chunk, is_refused in self._articles.items():
            self._settle_article(chunk, is_refused)
        for chunk in self._open:
            following = self._text_after(chunk)
            if following.startswith(" ") and not following.startswith(" ("):
                self._chunks[chunk] += ","
        for chunk in self._heavy:
            if self._text_after(chunk).startswith(" and ") and not "".join(
                self._chunks[: chunk + 1]
            ).endswith(","):
                self._chunks[chunk] += ","
        starts = [0, *accumulate(map(len, self._chunks))]
        spans = [
            Span(predicate, value, starts[chunk] + start, starts[chunk] + end)
            for chunk, marks in self._marks
            for predicate, value, start, end in marks
        ]
        text = "".join(self._chunks)
        return Filled(self._as_sentence(text) if is_sentence else text, tuple(spans))

    def _text_after(self, chunk: int) -> str:
        return "".join(self._chunks[chunk + 1 : chunk + 8])

    def _settle_article(self, chunk: int, is_refused: bool) -> None:
        following = self._text_after(chunk)
        if is_refused or following.startswith((" The ", " the ", " a ", " an ")):
            spaces = range(chunk + 1, len(self._chunks))
            if (after := next((index for index in spaces if self._chunks[index]), None)) is not None:
                self._chunks[after] = self._chunks[after].removeprefix(" ")
            self._chunks[chunk] = ""
        else:
            self._chunks[chunk] = indefinite_article(following)

    def _as_sentence(self, text: str) -> str:
        """With a capital and one closing mark, which may be a value's own: "Korvex Inc."."""
        if self._chunks and self._chunks[-1].endswith("."):
            text = text[:-1]
        if not _CLOSED.search(text[-2:]):
            text += "."
        capital = text[0].upper()
        if capital == text[0] or len(capital) > 1 or _KEEPS_ITS_CASE.match(text):
            return text
        return capital + text[1:]
