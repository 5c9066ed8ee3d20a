"""Reads the data files that ship with the package."""

import tomllib
from functools import cache
from typing import Any

from kgverb.settings import DATA


@cache
def read_toml(name: str) -> dict[str, Any]:
    """The TOML file ``name`` under ``kgverb/data``."""
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"))


def read_rows(name: str) -> list[list[str]]:
    """The rows of the tab-separated file ``name`` under ``kgverb/data``, without its # comments."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
