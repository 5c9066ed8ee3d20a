"""Reads RDF files with Oxigraph's parsers. Nothing is fetched from the network."""

import codecs
import gzip
import hashlib
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pyoxigraph import RdfFormat, parse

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
    if path.parts[:1] in (("http:",), ("https:",)):
        raise InputError("a graph is a file, not a URL; download it, or give a SPARQL server as the endpoint")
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


def load_files(paths: Sequence[Path], load: Callable[..., None]) -> None:
    for path in paths:
        try:
            if _format(path) == RdfFormat.RDF_XML:
                _check_xml(path)
            with _open(path) as file:
                load(file, **_options(path))
        except SyntaxError as error:
            raise InputError(f"{path}, line {error.lineno or _failing_line(path)}: {_cause(error)}") from None
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{path} is not a whole gzip file: {error}") from None
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    with gzip.open(path) if _is_gzipped(path) else path.open("rb") as file:
        start = file.peek(3)[:3]
        if start == codecs.BOM_UTF8:
            file.read(3)
        elif start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError(f"{path} is saved as UTF-16; RDF files must be UTF-8")
        yield file


def _options(path: Path) -> dict[str, Any]:
    # Lenient about IRIs and language tags only, which real dumps get wrong.
    return {"format": _format(path), "base_iri": path.resolve().as_uri(), "lenient": True}


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _format(path: Path) -> RdfFormat:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise InputError(
            f"cannot tell the format of {path}: expected .ttl, .nt, .nq, .trig, .rdf or .jsonld (or .gz)"
        )
    return _FORMATS[suffix]


def _check_xml(path: Path) -> None:
    """Oxigraph takes XML that is cut short for a whole file."""
    from xml.parsers import expat

    try:
        with _open(path) as file:
            expat.ParserCreate("utf-8").ParseFile(file)
    except expat.ExpatError as error:
        raise InputError(f"{path}, line {error.lineno}: {expat.ErrorString(error.code)}") from None


class _LineByLine:
    def __init__(self, file: Any) -> None:
        self._file = file
        self.line = 1
        self._has_ended = False

    def read(self, size: int) -> bytes:
        part: bytes = self._file.readline(size)
        self.line += bool(self._has_ended and part)
        self._has_ended = part.endswith(b"\n")
        return part


def _failing_line(path: Path) -> int:
    """The RDF/XML and JSON-LD parsers do not say where they fail, but they read no further than that."""
    with _open(path) as file, suppress(SyntaxError):
        reader: Any = _LineByLine(file)
        deque(parse(reader, **_options(path)), maxlen=0)
    return int(reader.line)


def _cause(error: SyntaxError) -> str:
    message = str(error.msg)
    if message.startswith("Parser error"):
        message = message.partition(": ")[2]
    if "LoadDocumentCallback" in message:
        return "its @context is a URL, and nothing is fetched from the network; put the context in the file"
    return " ".join("".join(c if c.isprintable() else " " for c in message[:200]).split())
