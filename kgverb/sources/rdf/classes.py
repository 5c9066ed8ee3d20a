"""From a node's rdf:type values to its kind, and the classes that are worth saying."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Kind, Thing
from kgverb.slots.open import words_of
from kgverb.sources.iris import local_name
from kgverb.sources.meant import lower_case
from kgverb.tables import read_rows

_NEVER_SAID = 0
_SPECIFIC = 3
# Upper ontologies, the schema languages, and classes that a program named.
_UNREADABLE = re.compile(
    r"/yago/|umbel\.org|ontologydesignpatterns|www\.w3\.org/(2002/07/owl|2000/01/rdf-schema)"
)


class Class(NamedTuple):
    kind: Kind | None = None
    level: int = _SPECIFIC
    noun: str | None = None


_CLASSES = {
    name: Class(None if kind == "-" else Kind(kind), int(level), *noun)
    for name, kind, level, *noun in read_rows("dialects/classes.tsv")
}


@lru_cache(2**14)
def _look_up(iri: str, label: str | None) -> Class:
    name = words_of(local_name(iri))
    known = _CLASSES.get(name) or _CLASSES.get((label or "").lower()) or Class()
    if not label or _UNREADABLE.search(iri):
        return known._replace(level=_NEVER_SAID)
    # A label of the graph's own is kept, unless it only spells the name out.
    is_plain = label.replace(" ", "").lower() == name.replace(" ", "")
    return known._replace(noun=(is_plain and known.noun) or lower_case(label))


def is_person(iri: str) -> bool:
    return _look_up(iri, None).kind is Kind.PERSON


def _ancestors(thing: Thing) -> Iterator[Thing]:
    for parent in thing.broader:
        yield parent
        yield from _ancestors(parent)


def kind_of(classes: Collection[Thing]) -> Kind | None:
    """The kind that the classes or their superclasses agree on. A person is one whatever else is said."""
    for things in (classes, [ancestor for thing in classes for ancestor in _ancestors(thing)]):
        kinds = {_look_up(thing.iri, thing.label).kind for thing in things} - {None}
        # Most vocabularies count buildings among places.
        if kinds & {Kind.STRUCTURE, Kind.ORGANISATION}:
            kinds.discard(Kind.PLACE)
        if Kind.PERSON in kinds:
            return Kind.PERSON
        if kinds:
            return kinds.pop() if len(kinds) == 1 else None
    return None


def most_specific(classes: Collection[Thing]) -> list[Thing]:
    """The classes to say, named by common nouns."""
    above = {(thing.iri, ancestor.iri) for thing in classes for ancestor in _ancestors(thing)}
    implied = {general for specific, general in above if (general, specific) not in above}
    known = [(thing, _look_up(thing.iri, thing.label)) for thing in classes]
    sayable = [(thing, entry) for thing, entry in known if entry.level > _NEVER_SAID]
    if kind_of(classes) is Kind.PERSON:  # DBpedia files every person under Animal and Species too
        sayable = [(thing, entry) for thing, entry in sayable if entry.kind is not Kind.TAXON]
    sayable = [(thing, entry) for thing, entry in sayable if thing.iri not in implied] or sayable
    level = max((entry.level for _, entry in sayable), default=_NEVER_SAID)
    return [replace(thing, label=entry.noun) for thing, entry in sayable if entry.level == level]
