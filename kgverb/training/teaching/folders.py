"""Builds a model beside its folder and then swaps it in, so that an interrupted run damages nothing."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from kgverb.errors import InputError
from kgverb.model import MANIFEST
from kgverb.settings import SHIPPED_MODEL


class Draft(NamedTuple):
    folder: Path  # starts as a copy of the shipped model
    checkpoint: Path  # outlives an interruption


@contextmanager
def drafting(output: Path, learned_files: Collection[str]) -> Iterator[Draft]:
    """A draft that becomes ``output`` if the block ends well. Of an older model, ``learned_files`` go."""
    output = output.resolve()
    work = output.with_name(f"{output.name}.unfinished")
    draft, older = Draft(work / "model", work / "checkpoint.safetensors"), work / "older"
    if older.exists() and not output.exists():
        older.rename(output)  # the last run ended between the two renames below
    _check_replaceable(output)
    if work.exists() and not (work / "lock").exists() and any(work.iterdir()):
        raise InputError(f"{work} is in the way: training needs that name for its unfinished work")
    work.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"another run is training {output}") from None
    is_done = False
    try:
        with lock:
            for leftover in (draft.folder, older):
                shutil.rmtree(leftover, ignore_errors=True)
            _copy_missing(SHIPPED_MODEL, draft.folder)
            yield draft
            _check_replaceable(output)
            if output.exists():
                _copy_missing(output, draft.folder, skipped=learned_files)
                _keep_edits(output, draft.folder)
                output.rename(older)
            draft.folder.rename(output)
            is_done = True
    finally:
        if is_done or not (draft.checkpoint.exists() or older.exists()):
            shutil.rmtree(work, ignore_errors=True)
        else:
            (work / "lock").touch()


def _check_replaceable(output: Path) -> None:
    if output == SHIPPED_MODEL.resolve():
        raise InputError(f"{output} is the model that comes with kgverb; name another folder")
    if output.exists() and not (output / MANIFEST).is_file() and (output.is_file() or any(output.iterdir())):
        raise InputError(f"{output} exists and is not a model; name a new or an empty folder")


def _copy_missing(source: Path, target: Path, skipped: Collection[str] = ()) -> None:
    """Without their permissions, since an installed package may be read-only."""
    for path in source.rglob("*"):
        copy = target / path.relative_to(source)
        if path.is_file() and not copy.exists() and path.name not in skipped:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _keep_edits(older: Path, newer: Path) -> None:
    """A phrasebook file may have been edited, so one that changes leaves its old text in NAME.bak."""
    for path in older.glob("phrasebook/*.toml"):
        new = newer / path.relative_to(older)
        if not new.exists() or new.read_bytes() != path.read_bytes():
            shutil.copyfile(path, new.with_name(f"{new.name}.bak"))
