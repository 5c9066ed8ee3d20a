"""A model: a folder of data, from which no code is ever run."""

import zlib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import orjson

from kgverb.errors import InputError
from kgverb.frames import Engine
from kgverb.settings import SHIPPED_MODEL, FilePath
from kgverb.slots.phrasebook import Phrasebook
from kgverb.tables import read_toml

FORMAT_VERSION = 1
MANIFEST = "model.json"
_OPEN_SLOTS = "model/phrasebook/open.toml"


def read_model_json(path: Path, **types: type) -> Any:
    """A model's JSON file, which must be an object with a key of each of the ``types``."""
    try:
        content = orjson.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the model's {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"the model's {path} is damaged: {error}") from None
    for key, expected in types.items():
        if not (isinstance(content, dict) and isinstance(content.get(key), expected)):
            raise InputError(f"the model's {path} is damaged: it has no {key}")
    return content


def write_manifest(folder: Path) -> None:
    (folder / MANIFEST).write_bytes(orjson.dumps({"format_version": FORMAT_VERSION}) + b"\n")


class Model:
    def __init__(self, folder: FilePath = SHIPPED_MODEL) -> None:
        self.folder = Path(folder)
        if not (self.folder / MANIFEST).is_file():
            raise InputError(f"{folder} is not a model: it has no {MANIFEST}")
        version = read_model_json(self.folder / MANIFEST, format_version=int)["format_version"]
        if version != FORMAT_VERSION:
            raise InputError(
                f"the model {folder} has format version {version}; this kgverb reads version {FORMAT_VERSION}"
            )

    @cached_property
    def hash(self) -> str:
        """Changes with any of the model's files."""
        checksum = 0
        for path in _files(self.folder):
            checksum = zlib.crc32(path.read_bytes(), zlib.crc32(path.name.encode(), checksum))
        return f"{checksum:08x}"

    @cached_property
    def phrasebook(self) -> Phrasebook:
        book = Phrasebook.load(self.folder / "phrasebook")
        if self.folder.samefile(SHIPPED_MODEL):
            return book
        # The package's rules choose among the open slots, so a model needs all that this version has.
        lacking = {name: table for name, table in read_toml(_OPEN_SLOTS).items() if name not in book.tables}
        return Phrasebook({**book.tables, **lacking})

    def engine(self, name: str) -> Engine:
        """Loads an engine, which for the LPN means importing torch."""
        if name == "grammar":
            from kgverb.grammar.engine import GrammarEngine

            return GrammarEngine(self.folder, self.phrasebook)
        from kgverb.lpn.engine import LpnEngine

        return LpnEngine(self.folder, self.phrasebook)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in (*folder.glob("*"), *folder.glob("phrasebook/*")) if path.is_file())


def load_model(folder: FilePath | None) -> Model:
    """The model in ``folder``, or the shipped one; the same object for as long as its files stay the same."""
    path = Path(folder or SHIPPED_MODEL)
    stamps = tuple((file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in _files(path))
    return _load(path.absolute(), stamps)


@lru_cache(8)
def _load(folder: Path, stamps: object) -> Model:
    return Model(folder)
