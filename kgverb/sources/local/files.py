"""Loads RDF files into an Oxigraph store. Nothing is fetched from the network."""

import codecs
import gzip
import hashlib
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from kgverb.errors import InputError

_FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".turtle": RdfFormat.TURTLE,
    ".n3": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".rdf": RdfFormat.RDF_XML,
    ".rdfs": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
    ".json": RdfFormat.JSON_LD,
}
_GZIP_RATIO = 16  # of N-Triples, roughly
_MAX_BYTES_HASHED = 256 * 2**20


def check_file(path: Path) -> int:
    """About how many bytes of RDF the file holds, if it is one that can be read."""
    _format(path)
    try:
        size = path.stat().st_size
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return size * _GZIP_RATIO if _is_gzipped(path) else size


def digest_files(paths: Sequence[Path]) -> str:
    """Changes with the files' content. A file too large to read for this goes by its size and time."""
    digest = hashlib.sha256()
    for path in paths:
        check_file(path)
        status = path.stat()
        if status.st_size > _MAX_BYTES_HASHED or not path.is_file():
            digest.update(f"{status.st_size} {status.st_mtime_ns}".encode())
        else:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def load_in_memory(paths: Sequence[Path]) -> Store:
    store = Store()
    load_files(paths, store.load)
    return check_not_empty(store, paths)


def load_files(paths: Sequence[Path], load: Callable[..., None]) -> None:
    for path in paths:
        try:
            with gzip.open(path) if _is_gzipped(path) else path.open("rb") as file:
                start = file.peek(3)[:3]
                if start == codecs.BOM_UTF8:
                    file.read(3)
                elif start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                    raise InputError(f"{path} is saved as UTF-16; RDF files must be UTF-8")
                # Lenient about IRIs and language tags only, which real dumps get wrong.
                load(file, _format(path), base_iri=path.resolve().as_uri(), lenient=True)
        except SyntaxError as error:
            raise InputError(f"{path}{_locate(error)}") from None
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{path} is not a whole gzip file: {error}") from None
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None


def check_not_empty(store: Store, paths: Sequence[Path]) -> Store:
    if next(iter(store), None) is None:
        raise InputError(f"there are no triples in {', '.join(map(str, paths))}")
    return store


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _format(path: Path) -> RdfFormat:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise InputError(
            f"cannot tell the format of {path}: expected .ttl, .nt, .nq, .trig, .rdf or .jsonld (or .gz)"
        )
    return _FORMATS[suffix]


def _locate(error: SyntaxError) -> str:
    message = str(error.msg)
    if error.lineno and message.startswith("Parser error"):
        message = message.partition(": ")[2]
    message = " ".join("".join(c if c.isprintable() else " " for c in message[:200]).split())
    return f", line {error.lineno}: {message}" if error.lineno else f": {message}"
