"""Reads a list of ids as people save it: a line each, or a column of a CSV or TSV table."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from kgverb.batch.layout import (
    COMMENTS,
    Cells,
    Layout,
    UnclearLayout,
    find_layout,
    is_placeholder,
    looks_like_id,
    read_cells,
    split_line,
    tidy,
)
from kgverb.errors import InputError
from kgverb.lines import NotText, name_of, read_lines

SAMPLE_LINES = 200  # how many decide the layout

_EXCEL_HINT = re.compile(r"sep=.\s*")
_PADDED_QUOTE = re.compile(r'" +(?=[\t\n])')
_JSON = re.compile(r'\s*(?:\[\s*[{"]|\{\s*"|[\[{]\s*$)')


class Row(NamedTuple):
    id: str
    line: int  # 0 if it comes from no file
    cells: Cells
    is_placeholder: bool = False  # not to be looked up as a name


@dataclass(frozen=True)
class Listing:
    """The rows to describe, which may be too many to hold."""

    columns: tuple[str, ...]
    rows: Iterable[Row]
    note: str = ""  # what was taken for a title or header, where a user might not expect it

    @classmethod
    def from_ids(cls, ids: Iterable[str]) -> "Listing":
        return cls(("input",), (Row(id, 0, [id]) for id in ids))


def read_list(path: Path, *, column: str | None = None, encoding: str | None = None) -> Listing:
    """Reads only as far as the rows are used. The path "-" is standard input."""
    name = name_of(path)
    # A byte-order mark also begins each of several files that were joined.
    lines = (line.lstrip("\ufeff") + "\n" for line in read_lines(path, encoding))
    with _explaining(name):
        sample = list(islice(lines, SAMPLE_LINES))
        if sample and _JSON.match(sample[0]):
            raise InputError(f"{name} is JSON; expected one id a line, CSV or TSV")
        if sample and _EXCEL_HINT.fullmatch(sample[0]):
            sample[0] = "\n"
        is_table = path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        layout = find_layout(sample, column=column, is_table=is_table)
    rows = _read_rows(islice(chain(sample, lines), layout.lines_above, None), layout, name)
    columns = _name_columns(layout)
    has_title = sum(bool(line.strip()) for line in sample[: layout.lines_above]) > 1
    if has_title or len(layout.header) == layout.width == 1:
        note = f"{name}: reading the ids below {columns[layout.id_column]!r} on line {layout.lines_above}"
        return Listing(columns, rows, note)
    return Listing(columns, rows)


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except NotText as error:
        raise InputError(f"{error}; save it as CSV UTF-8, or give its --encoding, such as cp1252") from None
    except UnclearLayout as error:
        raise InputError(f"{name} {error}") from None
    except csv.Error:
        limit = csv.field_size_limit()
        raise InputError(
            f"{name} has a quote that is not closed, or a cell of over {limit:,} characters"
        ) from None


def _read_rows(lines: Iterator[str], layout: Layout, name: str) -> Iterator[Row]:
    header, at = list(layout.header), layout.id_column
    first = layout.lines_above + 1
    with _explaining(name):
        records = (
            _records(lines, layout, first) if layout.delimiter else enumerate(map(split_line, lines), first)
        )
        for number, cells in records:
            is_comment = len(cells) == 1 < layout.width and cells[0].startswith(COMMENTS)
            if cells and cells != header and not is_comment:
                cells += [""] * (layout.width - len(cells))
                yield Row(cells[at], number, cells, layout.has_ids and is_placeholder(cells[at]))


def _records(lines: Iterator[str], layout: Layout, first: int) -> Iterator[tuple[int, Cells]]:
    """Each record of a table, with the number of its first line."""
    taken: list[str] = []

    def take(line: str) -> str:
        taken.append(line)
        return line

    number, delimiter = first, str(layout.delimiter)
    for cells in read_cells(map(take, lines), delimiter):
        if _swallows_rows(taken, layout) if len(taken) > 1 else cells and cells[-1].endswith("\n"):
            raise UnclearLayout(f"has a quote on line {number} that is not closed")
        if delimiter == "\t" and not _is_well_quoted(
            [_PADDED_QUOTE.sub('"', line) for line in taken], delimiter
        ):
            # SPARQL's TSV quotes no cells: the marks are the text's own.
            cells = taken[0].split(delimiter)
        yield number, tidy(cells, delimiter)
        number += len(taken)
        taken.clear()


def _swallows_rows(lines: list[str], layout: Layout) -> bool:
    """Whether a record of several lines is really several rows, joined by a stray quote."""
    rows = (line.split(layout.delimiter) for line in lines[1:-1])
    return not _is_well_quoted(lines, str(layout.delimiter)) or any(
        len(cells) >= layout.width and looks_like_id(cells[layout.id_column].strip()) for cells in rows
    )


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    try:
        next(read_cells(lines, delimiter, strict=True))
    except csv.Error:
        return False
    return True


def _name_columns(layout: Layout) -> tuple[str, ...]:
    unnamed = range(len(layout.header), layout.width)
    return (*layout.header, *("input" if at == layout.id_column else f"column {at + 1}" for at in unnamed))
