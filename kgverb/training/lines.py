"""Reads files of one JSON object a line."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import orjson

from kgverb.errors import InputError

T = TypeVar("T")


def read_json_lines(path: Path, parse: Callable[[Any], T], expected: str) -> Iterator[T]:
    """``parse`` of each line of a file, gzipped or not. A line that it cannot take is named by number."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if not line.strip():
                    continue
                try:
                    parsed = parse(orjson.loads(line))
                except (ValueError, LookupError, TypeError, AttributeError):
                    raise InputError(f"{path}, line {number}: expected {expected}") from None
                yield parsed
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}") from None
