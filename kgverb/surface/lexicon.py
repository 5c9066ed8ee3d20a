"""Reads the word lists of ``data/english``."""

import re
from functools import cache

from kgverb.tables import read_rows, read_toml


def entries(table: str, section: str, key: str) -> frozenset[str]:
    """A list that is written as one string: white space parts its entries, and "+" an entry's words."""
    listed = read_toml(f"english/{table}.toml")[section][key]
    return frozenset(entry.replace("+", " ") for entry in listed.split())


def pattern(table: str, section: str, key: str) -> re.Pattern[str]:
    return re.compile(read_toml(f"english/{table}.toml")[section][key])


@cache
def given_names() -> frozenset[str]:
    return frozenset(row[0] for row in read_rows("english/given_names.tsv"))


PREPOSITIONS = entries("articles", "words", "prepositions")
DETERMINERS = entries("articles", "words", "determiners")
FUNCTION_WORDS = PREPOSITIONS | DETERMINERS | entries("articles", "words", "others")

MEMO_SIZE = 1 << 15  # of each function that is memoised by its words
