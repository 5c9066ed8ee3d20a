"""Templates depend on the frame alone, so each frame is decoded once and kept, in memory and on disk."""

import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import orjson

from kgverb.frames import Engine, Frame, Part, Template

Templates = dict[Frame, tuple[Template, ...]]

_MOST_REMEMBERED = 100_000


class TemplateCache:
    """The disk is only ever a help: a damaged, locked or read-only file changes no result."""

    def __init__(self, load_engine: Callable[[], Engine], path: Path) -> None:
        self._load_engine, self._path = load_engine, path
        self._engine: Engine | None = None
        self._remembered: Templates = {}
        self._lock = threading.Lock()

    def get(self, frames: Iterable[Frame]) -> Templates:
        wanted = dict.fromkeys(frames)
        with self._lock:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            if unknown := [frame for frame in wanted if frame not in self._remembered]:
                self._read(unknown)
            if new := [frame for frame in unknown if frame not in self._remembered]:
                self._engine = self._engine or self._load_engine()
                self._remembered.update(zip(new, self._engine.write(new), strict=True))
                self._write(new)
            return {frame: self._remembered[frame] for frame in wanted}

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=1.0)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS frames (frame PRIMARY KEY, templates, checksum)")
                yield database
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # damaged, and not just busy or read-only
                self._path.unlink(missing_ok=True)
            raise

    def _read(self, frames: list[Frame]) -> None:
        with suppress(sqlite3.Error, OSError), self._database() as database:
            for frame in frames:
                key = _encode(frame)
                row = database.execute(
                    "SELECT templates, checksum FROM frames WHERE frame = ?", (key,)
                ).fetchone()
                if row and isinstance(row[0], bytes) and zlib.crc32(key + row[0]) == row[1]:
                    self._remembered[frame] = _decode(row[0])

    def _write(self, frames: list[Frame]) -> None:
        rows = [(_encode(frame), _encode(self._remembered[frame])) for frame in frames]
        with suppress(sqlite3.Error, OSError), self._database() as database:
            checked = [(key, templates, zlib.crc32(key + templates)) for key, templates in rows]
            database.executemany("INSERT OR REPLACE INTO frames VALUES (?, ?, ?)", checked)


def _encode(value: Frame | tuple[Template, ...]) -> bytes:
    return orjson.dumps(value, default=tuple)


def _decode(encoded: bytes) -> tuple[Template, ...]:
    return tuple(
        Template(tuple(Part(item, tuple(tokens)) for item, tokens in parts), score, engine)
        for parts, score, engine in orjson.loads(encoded)
    )
