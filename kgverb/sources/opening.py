"""Opens the source that the settings name."""

import os
from pathlib import Path
from typing import Any

from kgverb.errors import InputError
from kgverb.settings import DATA, Settings
from kgverb.sources.protocols import Source
from kgverb.sources.terms import is_iri

SAMPLE = DATA / "sample" / "wikidata.ttl"
MAX_BYTES_IN_MEMORY = 256 * 2**20  # of RDF text, which takes about three times that as a store


def open_source(settings: Settings) -> Source:
    graphs = settings.named_graph
    if invalid := [iri for iri in graphs if not is_iri(iri)]:
        raise InputError(f"the named graph {invalid[0]!r} is not a valid IRI")
    given: Any = SAMPLE if settings.sample else settings.graph
    if given is None:
        from kgverb.sources.endpoint import open_endpoint

        return open_endpoint(settings)
    if isinstance(given, str | os.PathLike):
        return _open_files([Path(given)], settings)
    if isinstance(given, list | tuple) and given and all(isinstance(p, str | os.PathLike) for p in given):
        return _open_files(list(dict.fromkeys(map(Path, given))), settings)
    return _open_rdflib(given, settings)


def _open_files(paths: list[Path], settings: Settings) -> Source:
    from kgverb.sources.files import check_file, load_in_memory
    from kgverb.sources.store import StoreSource

    if sum(map(check_file, paths)) <= MAX_BYTES_IN_MEMORY:
        return StoreSource(load_in_memory(paths), settings.named_graph)
    from kgverb.sources.disk import DiskStore

    disk = DiskStore(paths)
    return StoreSource(disk.open(), settings.named_graph, disk.rebuild)


def _open_rdflib(graph: Any, settings: Settings) -> Source:
    import rdflib

    from kgverb.sources.graphs import GraphSource

    if not isinstance(graph, rdflib.Graph):
        raise InputError(f"graph is a {type(graph).__name__}; expected an rdflib.Graph or one or more files")
    if getattr(graph.store, "query_endpoint", None):
        from kgverb.sources.endpoint import open_sparql_store

        return open_sparql_store(graph, settings)
    return GraphSource(graph, settings.named_graph)
