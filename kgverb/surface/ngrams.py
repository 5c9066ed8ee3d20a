"""The n-gram model: counts of word sequences, and of the articles that noun phrases are seen with.

The file is a header, the sorted CRC-32 of each key, and a byte of each key's log count. It is searched as it
is, so it loads at once. About one unseen key in 5,000 is mistaken for a seen one.
"""

import re
import struct
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from math import exp, log
from pathlib import Path
from zlib import crc32

from kgverb.errors import InputError
from kgverb.settings import SHIPPED_MODEL

FILE_NAME = "ngrams.bin"
FORMAT_VERSION = 1
MAGIC = b"kgverb-n"
HEADER = struct.Struct("<8sIIQ")  # MAGIC, format version, keys, tokens counted
LOG_SCALE = 12  # a count is stored as LOG_SCALE * log(count)

_COUNTS = [round(exp(code / LOG_SCALE)) for code in range(256)]
_BACKOFF = log(0.4)  # Brants et al., "Large language models in machine translation" (2007)
_UNSEEN = 0.5  # the count of a word that was not kept

tokenize = re.compile(
    r"['’]s\b|(?:\w\.){2,}|(?:[A-HJ-Z]|St|Dr|Mt)\.(?= [A-Z])|\w+(?:(?:[-–&]|['’](?!s\b))\w+)*|\S"
).findall


class _Table:
    def __init__(self, path: Path) -> None:
        content = memoryview(path.read_bytes())
        magic, version, size, self.tokens = HEADER.unpack(bytes(content[: HEADER.size]).ljust(HEADER.size))
        if magic == MAGIC and version != FORMAT_VERSION:
            raise InputError(f"{path} has format version {version}; this kgverb reads {FORMAT_VERSION}")
        if magic != MAGIC or len(content) != HEADER.size + 5 * size:
            raise InputError(f"{path} is damaged: it is not a whole file of n-gram counts")
        self.keys = content[HEADER.size : HEADER.size + 4 * size].cast("I")
        self.codes = content[HEADER.size + 4 * size :]

    def count(self, key: int) -> int:
        position = bisect_left(self.keys, key)
        is_found = position < len(self.keys) and self.keys[position] == key
        return _COUNTS[self.codes[position]] if is_found else 0


class Ngrams:
    """The counts of some files, added up. With no file, every count is 0."""

    def __init__(self, *paths: Path) -> None:
        self._tables = [_Table(path) for path in paths]
        self._tokens = sum(table.tokens for table in self._tables) or 1

    def count(self, key: str) -> int:
        """How often ``key`` was seen: one to three words with a space between, or a key of ``usage``."""
        hashed = crc32(key.encode(errors="replace"))
        total = 0
        for table in self._tables:
            total += table.count(hashed)
        return total

    def score(self, words: Sequence[str], context: Sequence[str] = ()) -> float:
        """The log probability of ``words`` after ``context``, by trigrams with stupid backoff."""
        sequence = (*context[-2:], *words)
        first = len(sequence) - len(words)
        return sum(self._score_last(sequence[max(0, i - 2) : i + 1]) for i in range(first, len(sequence)))

    def _score_last(self, words: tuple[str, ...]) -> float:
        count = self.count(" ".join(words))
        if len(words) == 1:
            return log((count or _UNSEEN) / self._tokens)
        if count:
            return log(count / max(count, self.count(" ".join(words[:-1]))))
        return _BACKOFF + self._score_last(words[1:])


@cache
def _shipped() -> Ngrams:
    return Ngrams(SHIPPED_MODEL / FILE_NAME)


def load_ngrams(model_folder: Path) -> Ngrams:
    """The shipped counts, which know English at large, with a model's own added if it has any."""
    own = Path(model_folder) / FILE_NAME
    if own.exists() and not own.samefile(SHIPPED_MODEL / FILE_NAME):
        return Ngrams(SHIPPED_MODEL / FILE_NAME, own)
    return _shipped()
