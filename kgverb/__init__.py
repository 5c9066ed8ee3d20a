"""Describe knowledge-graph entities in true, fluent English."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kgverb.errors import EntityError, InputError, KgverbError, SourceError

if TYPE_CHECKING:
    from kgverb.results import Description, Failure
    from kgverb.verbalizer import Verbalizer, describe

__version__ = "0.1.0"
__all__ = [
    "Description",
    "EntityError",
    "Failure",
    "InputError",
    "KgverbError",
    "SourceError",
    "Verbalizer",
    "describe",
]

# rdflib imports this package in every program that runs a query, so nothing large loads before it is used.
_HOMES = {
    "Description": "results",
    "Failure": "results",
    "Verbalizer": "verbalizer",
    "describe": "verbalizer",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kgverb' has no attribute {name!r}")
    return getattr(import_module(f"kgverb.{_HOMES[name]}"), name)
