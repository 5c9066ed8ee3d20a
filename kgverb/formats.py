"""Writes a description as text, JSON, Markdown or HTML. Labels are plain text, and are escaped here, once."""

import html
import re
from collections.abc import Callable, Iterator

import orjson

from kgverb.errors import InputError
from kgverb.results import Description, Sentence

FORMATS = ("text", "json", "markdown", "html")

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f]+", re.IGNORECASE)
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]<>~|$]|&(?=#?\w+;)")
_MARKDOWN_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#+=-]))")  # would start a list or a heading
_UNSAFE_IN_LINK = re.compile(r"[()<>\\\"]")


def render(description: Description, format: str) -> str:
    """A description on one line. In Markdown and HTML, a value that has a web address links to it."""
    match format:
        case "text":
            return description.text
        case "json":
            return orjson.dumps(description.to_dict()).decode()
        case "markdown":
            # An exclamation mark before a link would make it an image.
            text = _mark_up(description, _escape_markdown, _markdown_link).replace("![", "\\![")
            return _MARKDOWN_BLOCK.sub(r"\1\\", text)
        case "html":
            return f"<p>{_mark_up(description, _escape_html, _html_link)}</p>"
    raise InputError(f"format is {format!r}; expected one of {', '.join(FORMATS)}")


def _mark_up(description: Description, escape: Callable[[str], str], link: Callable[[str, str], str]) -> str:
    return " ".join(
        "".join(link(escape(words), iri) if iri else escape(words) for words, iri in _divide(sentence))
        for sentence in description.sentences
    )


def _divide(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """A sentence's words in order, each run with the IRI that it links to, or with none."""
    done = 0
    for span in sorted(sentence.facts, key=lambda span: span.start):
        if span.start >= done and _WEB_ADDRESS.fullmatch(span.value):
            yield sentence.text[done : span.start], ""
            yield sentence.text[span.start : span.end], span.value
            done = span.end
    yield sentence.text[done:], ""


def _escape_html(text: str) -> str:
    return html.escape(text, quote=False)


def _html_link(words: str, iri: str) -> str:
    return f'<a href="{html.escape(iri)}">{words}</a>'


def _escape_markdown(text: str) -> str:
    return _MARKDOWN_MARK.sub(r"\\\g<0>", text)


def _markdown_link(words: str, iri: str) -> str:
    address = _UNSAFE_IN_LINK.sub(lambda mark: f"%{ord(mark[0]):02X}", iri)
    return f"[{words}]({address})"
