"""Opens the source that the settings name."""

import os
from pathlib import Path
from typing import Any

from kgverb.errors import InputError
from kgverb.settings import DATA, Settings
from kgverb.sources.protocols import Source
from kgverb.sources.sparql import is_askable

SAMPLE = DATA / "sample" / "wikidata.ttl"
MAX_BYTES_IN_MEMORY = 256 * 2**20  # of RDF text, which takes about twice that in memory


def open_source(settings: Settings) -> Source:
    if invalid := [iri for iri in settings.named_graph if not is_askable(iri)]:
        raise InputError(f"the named graph {invalid[0]!r} is not a valid IRI")
    if paths := graph_files(settings):
        return _open_files(paths, settings)
    if is_remote(settings):
        from kgverb.sources.remote.endpoint import open_endpoint

        return open_endpoint(settings)
    return _open_rdflib(settings.graph, settings)


def is_remote(settings: Settings) -> bool:
    if settings.graph is None:
        return not settings.sample
    return bool(getattr(getattr(settings.graph, "store", None), "query_endpoint", None))


def is_rdflib(settings: Settings) -> bool:
    """Told without importing rdflib, which is slow."""
    return hasattr(settings.graph, "store")


def fingerprint(settings: Settings) -> str:
    """Tells sources apart without opening them. It holds no credentials."""
    if is_remote(settings):
        from kgverb.sources.remote.addresses import choose_address

        return choose_address(settings).shown
    from kgverb.sources.local.files import digest_files

    return digest_files(graph_files(settings))


def graph_files(settings: Settings) -> list[Path]:
    """Empty for an endpoint or an rdflib graph."""
    given = SAMPLE if settings.sample else settings.graph
    files = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(file, str | os.PathLike) for file in files):
        return []
    return list(dict.fromkeys(map(Path, files)))  # type: ignore[arg-type]


def _open_files(paths: list[Path], settings: Settings) -> Source:
    from kgverb.sources.local.files import check_file

    if sum(map(check_file, paths)) <= MAX_BYTES_IN_MEMORY:
        from kgverb.sources.local.memory import MemorySource

        return MemorySource(paths, settings.named_graph)
    from kgverb.sources.local.disk import DiskStore
    from kgverb.sources.local.store import StoreSource

    disk = DiskStore(paths)
    return StoreSource(disk.open(), settings.named_graph, disk.rebuild)


def _open_rdflib(graph: Any, settings: Settings) -> Source:
    import rdflib

    from kgverb.sources.local.graphs import GraphSource

    if not isinstance(graph, rdflib.Graph):
        raise InputError(f"graph is a {type(graph).__name__}; expected an rdflib.Graph or one or more files")
    return GraphSource(graph, settings.named_graph)
