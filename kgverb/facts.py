"""Entities, facts and values: the one model that every stage shares, whatever the graph's dialect."""

from decimal import Decimal
from enum import IntEnum, StrEnum
from typing import NamedTuple

from kgverb.records import record


class Kind(StrEnum):
    """The kind of a subject, which decides the phrases that fit it."""

    PERSON = "person"
    PLACE = "place"
    STRUCTURE = "structure"
    WORK = "work"
    ORGANISATION = "organisation"
    EVENT = "event"
    TAXON = "taxon"
    CONCEPT = "concept"


class Precision(IntEnum):
    """How fine a date is, numbered as Wikibase does."""

    EPOCH = 5  # anything coarser than a millennium
    MILLENNIUM = 6
    CENTURY = 7
    DECADE = 8
    YEAR = 9
    MONTH = 10
    DAY = 11


class Rank(IntEnum):
    DEPRECATED = 0
    NORMAL = 1
    PREFERRED = 2


@record
class Thing:
    """A value that is itself an entity, with the little that wording needs to know about it."""

    iri: str  # empty for a blank node, and for a name given as a plain string
    label: str | None  # plain text; None if it has no name, and so cannot be said
    demonym: str | None = None  # the graph's own English adjective
    gender: str | None = None  # the label of the graph's value
    has_ended: bool = False  # dead or dissolved
    broader: tuple["Thing", ...] = ()  # its superclasses, or the regions that it lies in
    classes: tuple[str, ...] = ()  # the labels of what it is an instance of

    def __hash__(self) -> int:
        """Quick, so that memos can go by the whole thing: the other fields seldom tell two apart."""
        return hash(self.iri or self.label)


@record
class Text:
    """A string, English or of no language."""

    text: str


@record
class Date:
    """A date as historians write it: -44 is 44 BCE, there is no year 0, and a Julian date stays Julian."""

    lexical: str  # as the graph has it
    year: int
    month: int = 0
    day: int = 0
    precision: Precision = Precision.YEAR
    is_circa: bool = False


@record
class Quantity:
    lexical: str  # as the graph has it
    amount: Decimal
    unit: str | None = None  # the unit's label, singular; None for a pure number
    is_circa: bool = False
    is_unit_known: bool = True  # False where the graph may have dropped a unit, as truthy triples do


class Absent(StrEnum):
    """A graph's own word that a value is not known, or that there is none."""

    UNKNOWN = "unknown value"
    NONE = "no value"


Value = Thing | Text | Date | Quantity | Absent


class Predicate(NamedTuple):
    iri: str  # for Wikibase, the prop/direct/ form; for triples given as strings, the string
    label: str | None  # the graph's label, else the readable end of the IRI ("birthPlace")
    slot: str = ""  # what the reader found it to mean here, where one IRI has several meanings


class Detail(NamedTuple):
    """A qualifier that is said after the value: ``Detail("of", paris)`` in "mayor of Paris"."""

    preposition: str
    value: Value
    is_needed: bool = True  # whether the fact would mislead without it


@record
class Fact:
    predicate: Predicate
    value: Value
    rank: Rank = Rank.NORMAL
    start: Date | None = None
    end: Date | Absent | None = None  # UNKNOWN: it has ended. NONE: it goes on
    when: Date | None = None  # a point in time
    details: tuple[Detail, ...] = ()
    blocked: str | None = None  # why it must not be said; it is still counted, and still a sign of death
    is_incoming: bool = False  # the value is the triple's subject, and the entity its object


@record
class Entity:
    iri: str  # after redirects
    label: str | None
    facts: tuple[Fact, ...]  # without duplicates, in an order that does not depend on the source
    kind: Kind | None = None  # where the dialect's own types tell
    has_ended: bool = False  # a sign of death or dissolution that is not one of the facts
    aliases: tuple[str, ...] = ()
    comments: tuple[Fact, ...] = ()  # the graph's own prose, as Text, to be quoted as it is
    truncated: frozenset[str] = frozenset()  # predicates with more values than were read
    is_redirected: bool = False  # the id that was asked for led here through a redirect


def identify(value: Value) -> str:
    """A value's IRI or lexical form, as provenance gives it."""
    if type(value) is Thing:  # several times quicker than a match statement
        return value.iri or value.label or ""
    if isinstance(value, (Date, Quantity)):
        return value.lexical
    return value.text if type(value) is Text else str(value)


def label_of(value: Value) -> str:
    """The words of a thing or a text; empty for any other value."""
    if type(value) is Thing:
        return value.label or ""
    return value.text if type(value) is Text else ""
