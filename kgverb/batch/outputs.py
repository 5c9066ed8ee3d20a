"""The forms in which a batch is written. Each makes whole lines of UTF-8 from a row and its result."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import orjson

from kgverb.batch.lists import Row
from kgverb.errors import InputError
from kgverb.results import Description, Failure

ADDED_COLUMNS = ("label", "resolved_id", "description", "status", "error")
THIN = 1  # a description of no more facts than this is worth a look
SCHEMA = "http://schema.org/"

# JSON Lines under such a name would fail in the program that opens it.
_UNWRITTEN = {".bz2", ".gz", ".jsonld", ".nq", ".ods", ".parquet", ".rdf", ".xls", ".xlsx", ".xml", ".zip"}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*(?:[eE][+-]?\d+)?%?")

Result = Description | Failure


class Unwritable(Exception):
    """A description that a form cannot hold."""


@dataclass(frozen=True)
class JsonLines:
    def head(self) -> bytes:
        return b""

    def write(self, row: Row, result: Result) -> bytes:
        return orjson.dumps({"input": row.id, **result.to_dict()}, option=orjson.OPT_APPEND_NEWLINE)


@dataclass(frozen=True)
class Table:
    delimiter: str
    columns: tuple[str, ...]

    def head(self) -> bytes:
        names = list(self.columns)
        for name in ADDED_COLUMNS:
            while name in map(str.casefold, names):
                name = f"kgverb_{name}"
            names.append(name)
        return self._line(names)

    def write(self, row: Row, result: Result) -> bytes:
        if isinstance(result, Failure):
            added = ["", "", "", result.kind, result.message]
        else:
            added = [result.label, result.id, result.text, status(result), ""]
        # A row's cells past the header's go last, so that the added columns stay in place.
        width = len(self.columns)
        return self._line([*row.cells[:width], *added, *row.cells[width:]])

    def _line(self, cells: Iterable[str]) -> bytes:
        line = io.StringIO()
        csv.writer(line, delimiter=self.delimiter).writerow(map(_as_text, cells))
        return line.getvalue().encode()


@dataclass(frozen=True)
class Triples:
    is_turtle: bool

    def head(self) -> bytes:
        return f"@prefix schema: <{SCHEMA}> .\n\n".encode() if self.is_turtle else b""

    def write(self, row: Row, result: Result) -> bytes:
        from pyoxigraph import Literal, NamedNode

        if isinstance(result, Failure):
            return b"# " + JsonLines().write(row, result)
        try:
            subject = NamedNode(result.id)
        except ValueError:
            raise Unwritable(f"{result.id!r} is no valid IRI, so no triple can describe it") from None
        predicate = "schema:description" if self.is_turtle else f"<{SCHEMA}description>"
        return f"{subject} {predicate} {Literal(result.text, language='en')} .\n".encode()


Form = JsonLines | Table | Triples


def choose_form(path: Path | None, columns: tuple[str, ...]) -> Form:
    match suffix := path.suffix.lower() if path else "":
        case ".csv" | ".tsv":
            return Table("," if suffix == ".csv" else "\t", columns)
        case ".nt" | ".ttl":
            return Triples(is_turtle=suffix == ".ttl")
    if suffix in _UNWRITTEN:
        raise InputError(f"cannot write a {suffix} file; name it .jsonl, .csv, .tsv, .nt or .ttl")
    return JsonLines()


def status(description: Description) -> str:
    """The strongest reason to review a row, or "ok"."""
    if description.is_housekeeping:
        return "housekeeping"
    if description.is_redirected:
        return "redirected"
    said = {(span.predicate, span.value) for sentence in description.sentences for span in sentence.facts}
    return "thin" if len(said) <= THIN else "ok"


def _as_text(cell: str) -> str:
    """A spreadsheet shows what follows an apostrophe as text. A signed number is harmless as it is."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
