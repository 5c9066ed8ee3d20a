"""A list's rows in a temporary file."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator

import orjson

from kgverb.batch.lists import Row


class Spool:
    """A list read to its end, to be checked, counted and known again, but not held in memory."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=1 << 20)  # noqa: SIM115
        self.count = 0
        hasher = hashlib.sha256()
        for row in rows:
            line = orjson.dumps(tuple(row), option=orjson.OPT_APPEND_NEWLINE)
            self._file.write(line)
            hasher.update(line)
            self.count += 1
        self.digest = hasher.hexdigest()

    def __iter__(self) -> Iterator[Row]:
        """Reads the rows back, once."""
        with self._file:
            self._file.seek(0)
            for line in self._file:
                yield Row(*orjson.loads(line))
