"""Keeps the store of large files in the cache folder, where later runs and other processes reuse it."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pyoxigraph
from filelock import FileLock
from pyoxigraph import Store

from kgverb.errors import InputError
from kgverb.settings import cache_folder
from kgverb.sources.local.faults import no_triples
from kgverb.sources.local.files import load_files

FORMAT_VERSION = 1
_MANIFEST = "kgverb.json"  # written last, so that a store without it is unfinished


class DiskStore:
    """One store for each set of paths, built again when a file changes or the store is damaged."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._name = hashlib.sha256(repr([str(path.resolve()) for path in paths]).encode()).hexdigest()[:24]
        self._temporary: tempfile.TemporaryDirectory[str] | None = None

    def open(self, is_damaged: bool = False) -> Store:
        try:
            return self._open_in(cache_folder() / "stores", is_damaged)
        except OSError:
            pass  # the cache is read-only, full or someone else's
        try:
            self._temporary = tempfile.TemporaryDirectory(prefix="kgverb-")
            return self._open_in(Path(self._temporary.name), is_damaged)
        except OSError as error:
            raise InputError(
                f"cannot store {self._paths[0]} on disk: {error}; set KGVERB_CACHE to a folder with room"
            ) from None

    def rebuild(self) -> Store:
        return self.open(is_damaged=True)

    def _open_in(self, parent: Path, is_damaged: bool) -> Store:
        parent.mkdir(parents=True, exist_ok=True)
        folder = parent / self._name
        with FileLock(parent / f"{self._name}.lock"):
            store = None if is_damaged else self._reuse(folder)
            return store if store is not None else self._build(folder)

    def _reuse(self, folder: Path) -> Store | None:
        try:
            if json.loads((folder / _MANIFEST).read_bytes()) == self._manifest(self._stamps(), folder):
                return Store.read_only(str(folder))
        except (OSError, RuntimeError, ValueError):
            pass
        return None

    def _build(self, folder: Path) -> Store:
        stamps = self._stamps()  # before the files are read, in case one changes meanwhile
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)  # the graph may be private
        try:
            store = Store(folder)
            load_files(self._paths, store.bulk_load)
            if next(iter(store), None) is None:
                raise no_triples(self._paths)
            store.flush()
            store.optimize()
            del store
            (folder / _MANIFEST).write_text(json.dumps(self._manifest(stamps, folder)))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return Store.read_only(str(folder))

    def _stamps(self) -> list[list[int]]:
        statuses = (path.stat() for path in self._paths)
        return [[status.st_size, status.st_mtime_ns, status.st_ctime_ns] for status in statuses]

    def _manifest(self, stamps: list[list[int]], folder: Path) -> dict[str, object]:
        """The sizes matter: RocksDB opens a store whose log is cut short as an earlier, emptier one."""
        parts = (
            path for path in folder.iterdir() if path.name != _MANIFEST and not path.name.startswith("LOG")
        )
        return {
            "format_version": FORMAT_VERSION,
            "pyoxigraph": pyoxigraph.__version__,
            "files": stamps,
            "sizes": {path.name: path.stat().st_size for path in parts},
        }
