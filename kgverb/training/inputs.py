"""The files that train and evaluate take: lines of pairs, or a KBGen archive."""

from collections.abc import Iterable
from pathlib import Path

from kgverb.pairs import Pair, read_pairs
from kgverb.training.kbgen import is_kbgen, read_kbgen


def read_any_pairs(path: Path, needs_refs: bool | None = True) -> Iterable[Pair]:
    return read_kbgen(path) if is_kbgen(path) else read_pairs(path, needs_refs)
