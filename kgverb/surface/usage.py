"""The keys under which the n-gram model counts a noun phrase's article, from the most general to the phrase.

An unseen name is thus judged by its like: "University of Varnia" by "University of *".
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgverb.surface.lexicon import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, entries
from kgverb.surface.ngrams import Ngrams

ARTICLES = {"the": "the", "The": "the", "a": "a", "an": "a"}
NO_ARTICLE = "-"

GOVERNORS = PREPOSITIONS | entries("articles", "words", "verbs") | {"is", "was"}
_NOT_CONTENT = FUNCTION_WORDS | GOVERNORS | {"The"}
_POSSESSORS = entries("articles", "names", "possessors")
_POSSESSIVE = ("'s", "’s", "'", "’")
_LINKS = ("of", "for")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_LONGEST = 8
_PRIOR_WEIGHT = 2.0  # how many counted phrases the rules, and each looser likeness, are worth


class Mention(NamedTuple):
    """A noun phrase in running text."""

    governor: str  # the word before it and its article
    article: str  # "the", "a" or NO_ARTICLE
    words: tuple[str, ...]


def key(marker: str, shape: str) -> str:
    """The key of an article or a preposition seen before a shape. No sequence of words has a tab."""
    return f"{marker}\t{shape}"


def split_name(words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The words up to a phrase's head, and the preposition that follows them, if one does."""
    end = max(1, _end_of_run(words, 0))
    while end < len(words) and words[end] in ("and", "&") and _end_of_run(words, end + 1) > end + 1:
        end = _end_of_run(words, end + 1)
    return words[:end], words[end] if end < len(words) and words[end] in PREPOSITIONS else ""


def shapes(words: Sequence[str]) -> list[str]:
    """Ever closer likenesses of a phrase, the last being the phrase itself."""
    core, link = split_name(words)
    core = [("0th" if _ORDINAL.fullmatch(word) else "0") if word[0].isdigit() else word for word in core]
    tail = f" {link} *" if link else ""
    case = "a" if core[0][0].islower() else "A"
    likenesses = [f"{case}* {core[-1]}{tail}"] if len(core) > 1 or link or case == "a" else []
    if len(core) > 1 and case == "A" and not core[-1].islower():
        likenesses = [f"{core[0]} *{tail}", *likenesses, f"{core[0]} * {core[-1]}{tail}"]
    if len(core) > 2:
        likenesses.append(f"{case}* {core[-2]} {core[-1]}{tail}")
    return [*likenesses, " ".join(words)]


def share(ngrams: Ngrams, article: str, likenesses: Sequence[str], guess: float) -> float:
    """How often a phrase has ``article`` rather than none. Each likeness corrects the last one."""
    for shape in likenesses:
        seen, bare = ngrams.count(key(article, shape)), ngrams.count(key(NO_ARTICLE, shape))
        guess = (seen + _PRIOR_WEIGHT * guess) / (seen + bare + _PRIOR_WEIGHT)
    return min(max(guess, 1e-6), 1 - 1e-6)


def mentions(tokens: list[str]) -> Iterator[Mention]:
    """The noun phrases whose article can be told without parsing: those after a preposition or a verb."""
    for position in [position for position, token in enumerate(tokens[:-2]) if token in GOVERNORS]:
        governor, first = tokens[position : position + 2]
        article = ARTICLES.get(first, NO_ARTICLE)
        start = position + 1 + (article != NO_ARTICLE)
        end = _end_of_run(tokens, start)
        if end == start or tokens[start] in DETERMINERS:
            continue
        if tokens[start][0].islower():
            # A bare word after these is a verb or an adjective.
            if article == NO_ARTICLE and governor in ("to", "is", "was", "became"):
                continue
        else:
            end = _end_of_name(tokens, end)
        if end - start <= _LONGEST and end < len(tokens) and tokens[end] not in (*_POSSESSIVE, "-"):
            yield Mention(governor, article, tuple(tokens[start:end]))


def _end_of_run(tokens: Sequence[str], start: int) -> int:
    end = start
    while end < len(tokens) and tokens[end] not in _NOT_CONTENT and tokens[end][0].isalnum():
        end += 1
        if tokens[end - 1] in _POSSESSORS and end < len(tokens) and tokens[end] in _POSSESSIVE:
            end += 1
    return end


def _end_of_name(tokens: list[str], end: int) -> int:
    """Extends a name over "of Oslo" or "for the Arts"."""
    if end + 2 < len(tokens) and tokens[end] in _LINKS:
        start = end + 1 + (tokens[end + 1] == "the")
        if tokens[start][0].isupper():
            return max(_end_of_run(tokens, start), start + 1)
    return end
