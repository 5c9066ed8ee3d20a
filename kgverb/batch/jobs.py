"""What decides a batch's result, so that two runs, or two machines, can tell whether they agree."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator

import orjson

from kgverb.batch.lists import Row
from kgverb.verbalizer import Verbalizer

# Compared by their content, or, as headers may be, renewed between runs.
_NOT_OPTIONS = {"endpoint", "graph", "sample", "mapping", "model", "headers"}


def describe_job(verbalizer: Verbalizer, *, with_source: bool = True) -> dict[str, str]:
    """Digests, which hold no secret, under the words that say how another job differs."""
    settings = verbalizer.settings
    job = {
        "other options": digest(
            {key: value for key, value in vars(settings).items() if key not in _NOT_OPTIONS}
        ),
        "another mapping, model, version of kgverb or calendar year": digest(verbalizer.signature),
    }
    return {"another graph or endpoint": digest(verbalizer.source.fingerprint), **job} if with_source else job


def digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()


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
