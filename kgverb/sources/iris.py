"""Words from an IRI, for a node that has no label. An id never poses as a name."""

import re
from functools import lru_cache
from urllib.parse import unquote

from kgverb.sources.texts import clean_text
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")["iris"]
_SELVES = frozenset(_TABLE["selves"].split())
_PROFILES = frozenset(_TABLE["profiles"].split())
_COUNTERS = frozenset(_TABLE["counters"].split())
_PAGE = re.compile(_TABLE["pages"])

_PATH = re.compile(r"(?:[a-z][a-z0-9+.-]*://[^/#]*|urn:|tag:[^:]*:|file:)(.*)", re.IGNORECASE | re.DOTALL)
_CAMEL_BREAK = re.compile(
    r"(?<=[a-z]{2})(?<!Mac)(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})"
    r"|(?<=\b[IO]n)(?=[A-Z])|(?<=[a-z](?:At|By|In|Of|On|To))(?=[A-Z])"
)
_COUNTED = re.compile(r"([A-Za-z]+)[ .-]?(\d+)")
_HASH = re.compile(r"(?i)\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b|\d{5}|\d[a-z]+\d+[a-z]|^[mg]\.0|\bgenid")
_WORD = re.compile(r"[^\W\d_]{2}")


def local_name(iri: str) -> str:
    """The end of an IRI, as it is written."""
    return re.split("[/#]" if "/" in iri else "[#:]", iri)[-1]


def unescape(part: str) -> str:
    """A part of an IRI, with its spaces and accents."""
    return clean_text(unquote(part).replace("_", " "))


@lru_cache(2**15)
def readable_name(iri: str) -> str | None:
    """The name that an IRI spells, if it spells one.

    >>> [readable_name(f"http://example.org/{end}") for end in ("Ada_King", "adaKing", "ada#me", "Q42")]
    ['Ada King', 'ada King', 'ada', None]
    """
    path = match[1] if (match := _PATH.fullmatch(iri)) else iri.partition(":")[2]
    if "?" in path or "/.well-known/" in path:
        return None
    document, _, fragment = path.rpartition("#")
    is_self = document and fragment in _SELVES
    name = unescape(local_name(document if is_self else fragment))
    if _is_opaque(name) or (is_self and name in _PROFILES):
        return None
    if " " in name:
        return name
    return name.replace("-", " ") if name.islower() and "-" in name else _CAMEL_BREAK.sub(" ", name)


def _is_opaque(name: str) -> bool:
    if counted := _COUNTED.fullmatch(name):
        word, number = counted.groups()
        is_word = len(word) > 3 and not word.isupper() and word.lower() not in _COUNTERS
        return not is_word or number.startswith("0") or len(number) > (4 if word.istitle() else 2)
    return not _WORD.search(name) or bool(_HASH.search(name) or _PAGE.fullmatch(name)) or "\ufffd" in name


def capitalise(name: str) -> str:
    """A proper name from an IRI in lower case: "Ada King" from "ada-king"."""
    if not name.partition(" ")[0].islower():
        return name
    particles = _TABLE["particles"].split()
    words = name.split()
    return " ".join(w if i and w in particles else w[0].upper() + w[1:] for i, w in enumerate(words))
