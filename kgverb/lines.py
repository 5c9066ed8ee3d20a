"""Reads files a line at a time: gzipped or not, or standard input. A bad line is named by number."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import orjson

from kgverb.errors import InputError

T = TypeVar("T")

MAX_LINE = 4_000_000  # characters
STANDARD_INPUT = Path("-")


class NotText(InputError):
    """A file's bytes are not text in the encoding that was expected."""


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """A text file's lines, without their ends."""
    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            stream = io.BufferedReader(gzip.open(raw) if path.suffix.lower() == ".gz" else raw)  # noqa: SIM115
            text = io.TextIOWrapper(stream, encoding or json.detect_encoding(stream.peek(4)[:4]))
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"{name_of(path)}, line {number}: longer than {MAX_LINE:,} characters")
                if "\0" in line:
                    raise UnicodeError
                yield line.removesuffix("\n")
    except UnicodeError:
        raise NotText(f"{name_of(path)} is not {encoding or 'UTF-8'} text") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name_of(path)} is not a whole gzip file: {error}") from None


def read_json_lines(path: Path, parse: Callable[[Any], T], expected: str) -> Iterator[T]:
    """``parse`` of each line's JSON. It may raise InputError to say what is wrong with a line."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            parsed = parse(orjson.loads(line))
        except InputError as error:
            raise InputError(f"{name_of(path)}, line {number}: {error}") from None
        except orjson.JSONDecodeError as error:
            cause = f"not JSON at column {error.colno} ({error.msg})"
            raise InputError(f"{name_of(path)}, line {number}: {cause}; expected {expected}") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{name_of(path)}, line {number}: expected {expected}") from None
        yield parsed
