"""Joins values into a list, a range or a chain."""

import re

from kgverb.messages import Listing
from kgverb.surface.dates import dash

Piece = tuple[str, str, str]  # in a list: what goes before a value's words, the words, and what follows

_PAIR = re.compile(r"(?:(?!of |for )[^ “]+ ){1,2}and ")  # a name that could be two: "Castile and León"


def join(
    pieces: list[Piece], listing: Listing, ends: tuple[str, str] = ("", ""), is_tight: bool = False
) -> tuple[str, list[int]]:
    """The pieces as one text, and where each one's words start.

    ``ends`` stand around each separator. ``is_tight``: they share an article or a noun.
    """
    if len(pieces) == 1:
        return "".join(pieces[0]), [len(pieces[0][0])]
    texts = ["".join(piece) for piece in pieces]
    if listing is Listing.RANGE:
        separator = last = dash(texts[0], texts[-1])
    elif listing is Listing.CHAIN:
        separator = last = ", "
    elif any(", " in text for text in texts[:-1]) or (len(texts) > 2 and ", " in texts[-1]):
        separator, last = "; ", "; and " if len(texts) > 2 else ", and "
    elif len(texts) > 2 and any(" and " in text for text in (*texts[-2:], *filter(str.islower, texts))):
        separator, last = ", ", ", and "
    elif len(texts) == 2 and not is_tight and any(map(_is_pair, pieces)):
        separator = last = " as well as "
    else:
        separator, last = ", ", " and "
    joined, starts = "", []
    for position, (text, piece) in enumerate(zip(texts, pieces, strict=True)):
        if position:
            joined += (last if position == len(pieces) - 1 else separator).join(ends)
        starts.append(len(joined) + len(piece[0]))
        joined += text
    return joined, starts


def _is_pair(piece: Piece) -> bool:
    before, words, _ = piece
    return " and " in words and not before.endswith("“") and _PAIR.match(words) is not None


def with_period(piece: Piece, period: str, details: str) -> Piece:
    """Adds " (1975)" to "Kim (1964)", which gives "Kim (1964 and 1975)"."""
    before, words, after = piece
    if after == details:  # its first time has no dates
        return before, words, f"{after} (including {period[2:]}"
    earlier = after[len(details) : -1].replace(" and ", ", ")
    return before, words, f"{details}{earlier} and {period[2:]}"
