"""Labels and strings as plain English text."""

import html
import json
import re
import unicodedata
from collections.abc import Iterable

from kgverb.sources.terms import Literal, Term

_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+))*\s*/?>"""
_INLINE_TAG = re.compile(
    r"</?(?:a|abbr|b|big|cite|code|em|font|i|italic|mark|nowiki|s|sc|small|span|strong|sub|sup|tt|u)"
    + _ATTRIBUTES,
    re.IGNORECASE,
)
_BREAKING_TAG = re.compile(r"</?(?:br|div|h[1-6]|hr|img|li|ol|p|ul)" + _ATTRIBUTES, re.IGNORECASE)
# Only with its semicolon: html.unescape alone reads "R&notes" as "R¬es".
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# Controls, lone surrogates, and the invisible marks that reorder or hide text.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)

# What is left in a label that was exported from JSON without being decoded.
_ESCAPED_TWICE = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\")+')

_ENGLISH_ORDER = {"en": 0, "en-us": 1, "en-gb": 2, "mul": 4, "": 5}
_OTHER_ENGLISH = 3
# Languages that tend to leave a foreign name as it is, unlike Latvian or Latin.
_FALLBACK_ORDER = {code: rank for rank, code in enumerate(("de", "nl", "fr", "es", "it", "pt", "sv", "da"))}


def clean_text(text: str) -> str:
    """Plain text on one line.

    >>> clean_text("Moss &amp; Stone on <i>Vulpa</i>,\\n when x < 3")
    'Moss & Stone on Vulpa, when x < 3'
    """
    if "&" in text:
        text = _ENTITY.sub(_unescape, text)
    if "<" in text:
        text = _BREAKING_TAG.sub(" ", _INLINE_TAG.sub("", text))
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return " ".join(text.split())


def _unescape(match: re.Match[str]) -> str:
    plain = html.unescape(match[0])
    is_only_prefix = len(plain) > 1 and plain.endswith(";")
    return match[0] if is_only_prefix else plain


def is_english(literal: Literal) -> bool:
    """Whether it is English, valid in all languages, or of no language."""
    return literal.language in _ENGLISH_ORDER or literal.language.startswith("en-")


def choose_label(labels: Iterable[Term], is_proper_name: bool = False) -> str | None:
    """The English label, else the multilingual or untagged one, else for a proper name a Latin-script one."""
    english, foreign = [], []
    for label in labels:
        if isinstance(label, str):
            continue
        if is_english(label):
            english.append((_ENGLISH_ORDER.get(label.language, _OTHER_ENGLISH), label.text))
        elif is_proper_name and _is_latin(label.text):
            foreign.append((_FALLBACK_ORDER.get(label.language, len(_FALLBACK_ORDER)), label.text))
    for _, text in sorted(english) + sorted(foreign) if foreign or len(english) > 1 else english:
        if "\\" in text:
            text = _ESCAPED_TWICE.sub(lambda match: json.loads(f'"{match[0]}"'), text)
        if cleaned := clean_text(text):
            return cleaned
    return None


def english_texts(values: Iterable[Term]) -> tuple[str, ...]:
    """The distinct English strings among ``values``, cleaned and sorted."""
    texts = {clean_text(value.text) for value in values if isinstance(value, Literal) and is_english(value)}
    return tuple(sorted(texts - {""}))


def _is_latin(text: str) -> bool:
    return all("LATIN" in unicodedata.name(letter, "") for letter in text if letter.isalpha())
