"""The options that the commands, the Python calls and the plugins share."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from kgverb.errors import InputError

if TYPE_CHECKING:
    import rdflib

DATA = Path(__file__).parent / "data"
SHIPPED_MODEL = DATA / "model"

CHOICES = {
    "dialect": ("wikibase", "freebase", "dbpedia", "rdf"),
    "length": ("short", "sentence", "paragraph", "full"),
    "engine": ("lpn", "grammar"),
    "locale": ("en-US", "en-GB"),
}

FilePath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Where the facts come from, and how they are said. docs/commands.md explains each."""

    endpoint: str | None = None
    graph: "rdflib.Graph | FilePath | Sequence[FilePath] | None" = None
    sample: bool = False
    named_graph: Sequence[str] = ()
    dialect: str | None = None
    mapping: FilePath | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # may hold secrets

    length: str = "paragraph"
    only: Sequence[str] = ()
    exclude: Sequence[str] = ()
    incoming: bool = False
    engine: str = "lpn"
    model: FilePath | None = None
    locale: str = "en-US"
    candidates: int = 0

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            given = getattr(self, name)
            if given not in choices and (name, given) != ("dialect", None):
                raise InputError(f"{name} is {given!r}; expected one of {', '.join(choices)}")
        for name in ("sample", "incoming"):
            if not isinstance(given := getattr(self, name), bool):
                raise InputError(f"{name} is {given!r}; expected True or False")
        if (self.endpoint is not None) + (self.graph is not None) + self.sample > 1:
            raise InputError("give only one of endpoint, graph and sample")
        for name in ("named_graph", "only", "exclude"):
            given = getattr(self, name)
            # One string, or one rdflib.URIRef, is one value and not a sequence of letters.
            object.__setattr__(self, name, tuple(map(str, [given] if isinstance(given, str) else given)))


def cache_folder() -> Path:
    """Where results that can be computed again are kept."""
    if folder := os.environ.get("KGVERB_CACHE"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("kgverb")
