"""Ids as people have them."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import quote, unquote

from kgverb.errors import InvalidId
from kgverb.sources.terms import RDF, RDFS, XSD, is_iri

WIKIDATA = "http://www.wikidata.org/entity/"
FREEBASE = "http://rdf.freebase.com/ns/"
DBPEDIA = "http://dbpedia.org/resource/"
DBO = "http://dbpedia.org/ontology/"
DBP = "http://dbpedia.org/property/"  # raw infobox properties

# Known in ids, and in a user's query on a local graph.
PREFIXES = {
    "wd": WIKIDATA,
    "wdt": "http://www.wikidata.org/prop/direct/",
    "p": "http://www.wikidata.org/prop/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "pq": "http://www.wikidata.org/prop/qualifier/",
    "wikibase": "http://wikiba.se/ontology#",
    "ns": FREEBASE,
    "fb": FREEBASE,
    "dbr": DBPEDIA,
    "dbo": DBO,
    "dbp": DBP,
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
}

MAX_ID_LENGTH = 2000

_ITEM = re.compile(r"(?:wd:|item:|property:)?([qp][1-9]\d{0,17})", re.IGNORECASE | re.ASCII)
_WIKIDATA_URL = re.compile(
    r"(?:https?://)?(?:www\.|m\.)?wikidata\.org/"
    r"(?:entity/|wiki/(?:Special:EntityData/|Special:EntityPage/|Property:)?|w/index\.php\?title=)"
    r"([qp][1-9]\d{0,17})(?:\.\w+)?/?(?:[?#&].*)?",
    re.IGNORECASE | re.ASCII,
)
_MID = re.compile(
    r"(?:(?:ns:|fb:|https?://rdf\.freebase\.com/ns/)?([mg])\.|(?:https?://(?:www\.)?freebase\.com)?/([mg])/)"
    r"([0-9][0-9a-z_]*)",
    re.IGNORECASE | re.ASCII,
)
_DBPEDIA_ID = re.compile(r"(?:dbr:|https?://dbpedia\.org/resource/)(.+)")
_DBPEDIA_PAGE = re.compile(r"https?://dbpedia\.org/page/([^#]+)(?:#.*)?")
_DBPEDIA_ESCAPED = re.compile(r'["%?^`\\]')  # the characters that its IRIs escape; a browser escapes more
_WIKIBASE_PAGE = re.compile(r"(https?://[^/]+)/wiki/(?:Item|Property):([QP][1-9]\d*)(?:[?#].*)?")
_IRI_START = re.compile(r"[a-z][a-z0-9+.-]*://|(?:urn|tag|mailto|file|info|did):\S", re.IGNORECASE)
_MISTYPED_ITEM = re.compile(r"wd:.*|q\d+\S*", re.IGNORECASE)


class IdKind(Enum):
    ITEM = auto()  # Q1225, whose IRI depends on the Wikibase
    MID = auto()  # m.0gcs9, which is Freebase's own or a value of Wikidata's P646
    IRI = auto()
    NAME = auto()


class Id(NamedTuple):
    kind: IdKind
    text: str


def parse_id(given: str) -> Id:
    """What an id stands for, as far as its spelling tells.

    >>> parse_id(" wd:q1225 ").text, parse_id("/m/0GCS9").text, parse_id("Long Branch").kind.name
    ('Q1225', 'm.0gcs9', 'NAME')
    """
    if len(given) > MAX_ID_LENGTH:
        raise InvalidId(f"an id of {len(given):,} characters is over the limit of {MAX_ID_LENGTH:,}")
    text = given.strip().strip("\ufeff\u200b\u200e\u200f").strip()
    if is_bracketed := text.startswith("<") and text.endswith(">"):
        text = text[1:-1]
    if match := _ITEM.fullmatch(text):
        return Id(IdKind.ITEM, match[1].upper())
    if match := _WIKIDATA_URL.fullmatch(text):
        return Id(IdKind.IRI, WIKIDATA + match[1].upper())
    if match := _MID.fullmatch(text):
        return Id(IdKind.MID, f"{match[1] or match[2]}.{match[3]}".lower())
    if text.startswith("_:"):
        raise InvalidId(f"{text!r} is a blank node, which has no id to be described by")
    if match := _DBPEDIA_PAGE.fullmatch(text):
        text = "dbr:" + _DBPEDIA_ESCAPED.sub(lambda mark: quote(mark[0]), unquote(match[1]))
    if match := _DBPEDIA_ID.fullmatch(text):
        text = DBPEDIA + match[1].replace(" ", "_").replace('"', "%22")
    elif match := _WIKIBASE_PAGE.fullmatch(text):
        text = f"{match[1]}/entity/{match[2]}"
    if is_bracketed or _IRI_START.match(text):
        if not is_iri(text):
            raise InvalidId(f"{text!r} is not a valid IRI")
        return Id(IdKind.IRI, text)
    if not text or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise InvalidId(f"{text!r} is not an id or a name")
    return Id(IdKind.NAME, text)


def looks_mistyped(name: str) -> bool:
    """Whether a name that nothing bears was more likely meant as an id, as "Q12x" was."""
    return _MISTYPED_ITEM.fullmatch(name) is not None


def spell_name(name: str) -> list[list[str]]:
    """The spellings to match, in order of preference: as typed, then title-cased.

    >>> spell_name("statue of liberty")[1]
    ['Statue Of Liberty', 'Statue of Liberty', 'Statue of liberty']
    """
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    typed = {name, tidy}
    title = tidy.title()
    headline = re.sub(
        r"(?<= )(?:Of|The|And|In|On|For|De|Van|Von|Da)(?= )|'S\b", lambda m: m[0].lower(), title
    )
    return [sorted(typed), sorted({title, headline, tidy[0].upper() + tidy[1:]} - typed)]
