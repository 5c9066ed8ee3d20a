"""The errors that every kind of local graph reports in the same words."""

import re
from collections.abc import Sequence
from pathlib import Path

from kgverb.errors import InputError

# Oxigraph goes on to list every character that its grammar would have taken.
_SYNTAX_ERROR = re.compile(r"error at (\d+):(\d+): expected")


def no_triples(paths: Sequence[Path]) -> InputError:
    return InputError(f"there are no triples in {', '.join(map(str, paths))}")


def no_graph(iri: str) -> InputError:
    return InputError(f"there is no named graph {iri}")


def bad_query(error: Exception) -> InputError:
    message = " ".join(str(error).split())
    if place := _SYNTAX_ERROR.match(message):
        fault = "a prefix that it does not declare" if "Prefix not found" in message else "a syntax error"
        return InputError(f"the query has {fault}, near line {place[1]}, column {place[2]}")
    return InputError(f"the query failed: {message[:200]}")
