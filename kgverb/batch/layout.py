"""Finds from a list's first lines what separates its cells, where its rows begin, and the ids' column."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING

from kgverb.tables import read_rows

if TYPE_CHECKING:
    from _csv import Reader

DELIMITERS = "\t;,|"  # the rarer in running text, the earlier: the first wins a tie
PADDING = " \t\r\n\u00a0\u200b\u200e\u200f\u202f\u3000\ufeff"
COMMENTS = ("#", "```")
MAX_TITLE_ROWS = 20

# These only tell a column of ids from one of text. What an id means is the source's business.
_WIKIBASE_ID = r"<?(?:wd:|(?:https?://)?(?:\w+\.)?wikidata\.org/\w+/(?:\w+:)?)?[QPL]\d+(?:[#?][^\s,;|]*)?>?"
_GRAPH_ID = re.compile(rf"{_WIKIBASE_ID}|(?:ns:|/)?[mg][./][01]\w+", re.IGNORECASE)
_IRI = re.compile(r"<?[a-z][\w+.-]*:[^\s<>\"]+>?", re.IGNORECASE)
_MISTYPED_ID = re.compile(r"Q ?\d\w*", re.IGNORECASE)
_VARIABLE = re.compile(r"\??[a-z]\w*")  # how SPARQL results head a column

Cells = list[str]


class UnclearLayout(Exception):
    """Its message goes on from the list's name."""


@dataclass(frozen=True)
class Layout:
    delimiter: str | None = None  # None: a line is one id, commas and all
    header: tuple[str, ...] = ()
    width: int = 1
    id_column: int = 0
    lines_above: int = 0  # the title's and the header's
    has_ids: bool = False  # and not names only


def find_layout(lines: Sequence[str], *, column: str | None, is_table: bool) -> Layout:
    """``column`` is the user's word on where the ids are, and ``is_table`` that of the file's name.

    >>> find_layout(["Singers", "born;who", "1949;Q1225"], column=None, is_table=False)
    Layout(delimiter=';', header=('born', 'who'), width=2, id_column=1, lines_above=2, has_ids=True)
    """
    is_table = is_table or column is not None
    delimiter = _find_delimiter(lines, is_table)
    rows, last_lines = _split(lines, delimiter)
    if not rows:
        return Layout(lines_above=len(lines))
    top, candidates = _find_named(rows, column) if column else (None, _id_columns(rows))
    if top is None:
        top = _find_header(rows, candidates) if delimiter else _find_heading(rows, is_table)
    header = [] if top is None else rows[top]
    width = max(map(len, rows[top or 0 :]))
    id_column = 0 if top == len(rows) - 1 else _choose_column(header, candidates, width)
    has_ids = any(looks_like_id(cell) for cells in rows for cell in cells[id_column : id_column + 1])
    return Layout(delimiter, tuple(header), width, id_column, 0 if top is None else last_lines[top], has_ids)


def looks_like_id(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (_GRAPH_ID, _MISTYPED_ID, _IRI))


def is_placeholder(cell: str) -> bool:
    """Whether a cell among ids is only a mark that there is none, such as "N/A", "-" or "Total"."""
    return not looks_like_id(cell) and _letters(cell) in {"", *_words("id_placeholders")}


def split_line(line: str) -> Cells:
    """A line of a plain list as one cell, or as none if it is blank or a comment."""
    text = line.strip(PADDING)
    if text.startswith(COMMENTS):
        return []
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"').strip(PADDING)
    elif " #" in text and looks_like_id(start := text.partition(" #")[0].rstrip()):
        text = start
    return [text] if text else []


def read_cells(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def tidy(cells: Cells, delimiter: str) -> Cells:
    """``cells`` without stray spaces, and without the empty ones that spreadsheets leave at a row's end."""
    cells = [cell.strip(PADDING) for cell in _rejoin(cells, delimiter)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _rejoin(cells: Cells, delimiter: str) -> Cells:
    """Mends an unquoted ".../Paris,_Texas", whose first half is another entity."""
    for at in reversed(range(1, len(cells)) if delimiter == "," else ()):
        if cells[at].startswith("_") and "://" in cells[at - 1] and not _GRAPH_ID.fullmatch(cells[at - 1]):
            return _rejoin([*cells[: at - 1], f"{cells[at - 1]},{cells[at]}", *cells[at + 1 :]], delimiter)
    return cells


def _split(lines: Sequence[str], delimiter: str | None) -> tuple[list[Cells], list[int]]:
    """The rows that are not blank, and the number of the line on which each ends."""
    if delimiter is None:
        numbered = [(split_line(line), number) for number, line in enumerate(lines, 1)]
    else:
        reader = read_cells(lines, delimiter)
        numbered = [(tidy(cells, delimiter), reader.line_num) for cells in reader]
    return [cells for cells, _ in numbered if cells], [number for cells, number in numbered if cells]


def _find_delimiter(lines: Sequence[str], is_table: bool) -> str | None:
    lines = [line for line in lines if split_line(line)]
    divided = {
        delimiter: [
            tidy(cells, delimiter)
            for cells in read_cells(lines, delimiter)
            if len(_rejoin(cells, delimiter)) > 1
        ]
        for delimiter in DELIMITERS
    }
    scores = {delimiter: _evidence(rows) for delimiter, rows in divided.items()}
    delimiter = max(scores, key=lambda delimiter: sum(scores[delimiter]))
    headings, with_ids, alike = scores[delimiter]
    if headings:
        return delimiter
    if not alike:
        return None
    whole = [split_line(line)[0] for line in lines]
    # An IRI may hold a comma of its own, but not one of Wikidata's.
    is_whole_iri = _IRI.fullmatch(whole[0]) and not _GRAPH_ID.match(whole[0])
    if _is_heading(whole[0]) or (is_whole_iri and not is_table):
        return delimiter if delimiter == "\t" or _has_graph_ids(divided[delimiter]) else None
    if with_ids > sum(delimiter not in line and looks_like_id(line) for line in whole):
        return delimiter
    return delimiter if 2 * alike > len(lines) and (is_table or delimiter == "\t") else None


def _evidence(rows: list[Cells]) -> tuple[int, int, int]:
    """Of divided rows: whether one is a header, how many hold an id, and how many are equally wide."""
    return (
        any(_is_heading(cell) for cells in rows[:MAX_TITLE_ROWS] for cell in cells),
        sum(any(map(looks_like_id, cells)) for cells in rows),
        max(Counter(map(len, rows)).values(), default=0),
    )


def _has_graph_ids(rows: list[Cells]) -> bool:
    return any(_GRAPH_ID.fullmatch(cell) for cells in rows for cell in cells)


def _id_columns(rows: list[Cells]) -> list[int]:
    """The columns that are mostly ids. Wikidata's and Freebase's count before links to anywhere."""
    body = [cells for cells in rows if any(map(looks_like_id, cells))]
    filled = Counter(at for cells in body for at, cell in enumerate(cells) if cell)
    ids = Counter(at for cells in body for at, cell in enumerate(cells) if looks_like_id(cell))
    columns = sorted(at for at in ids if 2 * ids[at] > filled[at])
    return [at for at in columns if _has_graph_ids([cells[at : at + 1] for cells in body])] or columns


def _find_named(rows: list[Cells], column: str) -> tuple[int | None, list[int]]:
    """The header that has ``column``, and its place there. A number counts from 1, and needs no header."""
    wanted = column.strip().lstrip("?").casefold()
    if wanted.isdecimal() and 1 <= int(wanted) <= max(map(len, rows)):
        return None, [int(wanted) - 1]
    top_rows = rows[:MAX_TITLE_ROWS]
    named = [
        [at for at, cell in enumerate(cells) if cell.lstrip("?").casefold() == wanted] for cells in top_rows
    ]
    if not any(named):
        header = _find_header(rows, _id_columns(rows))
        raise UnclearLayout(f"has no column {column!r}; it begins with {_quote(rows[header or 0])}")
    # A title may be the very word, but stands alone.
    top = max((top for top in range(len(named)) if named[top]), key=lambda top: len(rows[top]) > 1)
    return top, named[top]


def _find_header(rows: list[Cells], id_columns: list[int]) -> int | None:
    """Of the rows above the first id, the first that looks most like a header."""
    above = list(
        takewhile(
            lambda cells: not any(looks_like_id(cell) for at in id_columns for cell in cells[at : at + 1]),
            rows[:MAX_TITLE_ROWS],
        )
    )

    def likeness(top: int) -> tuple[bool, bool, bool, int]:
        cells = rows[top]
        filled = sum(map(bool, cells))
        return filled > 1, any(map(_is_heading, cells)), not cells[0].endswith(":"), filled

    return max(range(len(above)), key=likeness, default=None)


def _find_heading(rows: list[Cells], is_table: bool) -> int | None:
    """The header of a single column, where any other line is an entity's name."""
    cells = [cell for (cell,) in rows]
    above = list(takewhile(lambda cell: not looks_like_id(cell), cells[:MAX_TITLE_ROWS]))
    below = cells[len(above) :]
    are_ids_below = 2 * sum(map(looks_like_id, below)) > len(below)
    for top in reversed(range(len(above))):
        if _is_heading(above[top]) and (top == 0 or is_table or are_ids_below):
            return top
    if not above or not are_ids_below:
        return None
    is_variable = _VARIABLE.fullmatch(above[-1]) and "://" in below[0]
    return len(above) - 1 if is_table or is_variable or above[-1].endswith(":") else None


def _choose_column(header: Cells, candidates: list[int], width: int) -> int:
    candidates = candidates or [at for at, cell in enumerate(header) if _is_heading(cell)] or [*range(width)]
    if len(candidates) == 1:
        return candidates[0]
    names = [header[at] if at < len(header) and header.count(header[at]) == 1 else "" for at in candidates]
    choices = [name or str(at + 1) for name, at in zip(names, candidates, strict=True)]
    raise UnclearLayout(
        f"has several columns that could hold the ids; give --column with one of {_quote(choices)}"
    )


def _is_heading(cell: str) -> bool:
    return _letters(cell) in _words("id_headings")


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).casefold()


@cache
def _words(table: str) -> frozenset[str]:
    return frozenset(word for (word,) in read_rows(f"english/{table}.tsv"))


def _quote(cells: Cells) -> str:
    return ", ".join(repr(cell[:40]) for cell in cells[:12]) + (", ..." if len(cells) > 12 else "")
