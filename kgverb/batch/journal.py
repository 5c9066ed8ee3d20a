"""An output file that a later run can go on with.

Beside it lies a journal of JSON lines: first the job, then the length, checksum and counts of each part,
noted before the part is written. A later run trusts the parts that the file holds whole. Whatever lies
past them has to match what is written next, so a file that someone has changed is never written to.
"""

import os
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Any

import orjson
from filelock import lock_descriptor

from kgverb.batch.summary import Summary
from kgverb.errors import InputError

FORMAT = 1
_FINISHED = b'{"finished":true}\n'

# What decides a batch's result, each under the words that name it in a message, and each as a digest.
Job = Mapping[str, str]


class Output:
    """Call ``begin``, then ``append`` for each part from row ``summary.rows`` on, then ``finish``.

    Nothing on disk changes before the first part is there.
    """

    def __init__(self, path: Path, file: FileIO, *, overwrite: bool) -> None:
        self.path = path
        self.summary = Summary()
        self._file = file
        self._overwrite = overwrite
        real = path.resolve()
        self._journal = real.with_name(f".{real.name}.kgverb")
        self._journal_size = 0  # of what is trusted; 0 while there is no earlier run to go on with
        self._opening: dict[str, Any] = {}
        self._entries: list[bytes] = []
        self._header = b""
        if os.fstat(file.fileno()).st_size:
            with self._unless_overwriting():
                self._load()

    def saved_ids(self, job: Job) -> list[str] | None:
        """The ids that an earlier run of ``job`` was given by a query, which might now answer otherwise."""
        with self._unless_overwriting():
            self._check(job)
        return self._opening.get("ids")

    def begin(self, job: Job, header: bytes, ids: Sequence[str] | None = None) -> None:
        with self._unless_overwriting():
            self._check(job)
        self._header = header
        self._opening = {"format": FORMAT, "job": job, "overwrite": self._overwrite, "ids": ids}
        self._replay()

    def append(self, data: bytes, summary: Summary) -> None:
        start = self._file.tell()
        if start == 0:
            data = self._header + data
        if self._overwrite:
            self._file.truncate(start)
        found = self._file.read(len(data))
        if start and len(found) < len(data):
            found = found[: found.rfind(b"\n") + 1]  # a crash can leave anything in a torn line
        if not data.startswith(found):
            raise self._refusal("has changed since kgverb wrote it")
        if not self._journal_size:
            self._note(self._opening)
        self._note({"size": len(data), "crc": zlib.crc32(data), **vars(summary)})
        try:
            _write(self._file, start + len(found), data[len(found) :])
        except OSError:
            with suppress(OSError):
                self._file.truncate(start + len(found))  # leave whole rows only
            raise
        self.summary.add(summary)

    def finish(self) -> None:
        if self._file.tell() == 0:
            self.append(b"", Summary())
        if self._file.read(1):
            raise self._refusal("has changed since kgverb wrote it")
        os.fsync(self._file.fileno())
        if self._entries[-1:] != [_FINISHED]:
            self._note_line(_FINISHED)

    @contextmanager
    def _unless_overwriting(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            if not self._overwrite:
                raise
            self._opening, self._entries, self._journal_size = {}, [], 0

    def _load(self) -> None:
        try:
            first, *self._entries = self._journal.read_bytes().splitlines(keepends=True)
            self._opening = orjson.loads(first)
            if self._opening["format"] > FORMAT:
                raise self._refusal("was begun by a later version of kgverb")
            self._opening["job"] = dict(self._opening["job"])
            # The same command goes on even if it says --overwrite. Any other with it starts again.
            if self._overwrite and (not self._opening["overwrite"] or _FINISHED in self._entries):
                raise self._refusal("already exists")
        except FileNotFoundError:
            raise self._refusal("already exists") from None
        except (ValueError, KeyError, TypeError):
            raise self._refusal(f"cannot be resumed, since {self._journal.name} is damaged") from None
        self._journal_size = len(first)

    def _check(self, job: Job) -> None:
        for name, digest in job.items():
            if self._opening and self._opening["job"].get(name) != digest:
                raise self._refusal(f"was written with {name}")

    def _replay(self) -> None:
        """Moves past every part that the file holds whole."""
        end = 0
        for line in self._entries:
            try:
                entry = orjson.loads(line)
                summary = Summary(entry["rows"], Counter(entry["described"]), Counter(entry["failed"]))
                data = self._file.read(entry["size"])
                if not line.endswith(b"\n") or (len(data), zlib.crc32(data)) != (entry["size"], entry["crc"]):
                    break
            except (ValueError, KeyError, TypeError):
                break  # the last line, or one that a crash tore
            end += len(data)
            self._journal_size += len(line)
            self.summary.add(summary)
        self._file.seek(end)

    def _note(self, entry: dict[str, Any]) -> None:
        self._entries = []
        self._note_line(orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE))

    def _note_line(self, line: bytes) -> None:
        with FileIO(self._journal, "a") as journal:
            journal.truncate(self._journal_size)
            _write(journal, self._journal_size, line)
        self._journal_size += len(line)

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{self.path} {reason}; give --overwrite to replace it, or another -o")


@contextmanager
def open_output(path: Path, *, overwrite: bool) -> Iterator[Output]:
    """Holds ``path`` against other runs."""
    is_new = not path.exists()
    with FileIO(os.open(path, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666), "r+") as file:
        if not lock_descriptor(file.fileno(), blocking=False):
            raise InputError(f"{path} is being written by another run")
        try:
            yield Output(path, file, overwrite=overwrite)
        except BaseException:
            if is_new and not os.fstat(file.fileno()).st_size:
                with suppress(OSError):
                    path.unlink()
            raise


def _write(file: FileIO, position: int, data: bytes) -> None:
    """Unbuffered, so that nothing is left to write after an error."""
    file.seek(position)
    while data:
        data = data[file.write(data) :]
