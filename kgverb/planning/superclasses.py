"""Says unlike superclasses as headings: "is classified under “head of state” and “elective office”"."""

from collections.abc import Sequence

from kgverb.facts import Kind, label_of
from kgverb.planning.choosing import TimedClaim
from kgverb.planning.classes import head_phrase
from kgverb.planning.values import others
from kgverb.slots.phrasebook import Phrasebook

_HEADINGS = "classed_under"
_SLOTS = ("subclass_of", "further_type", _HEADINGS)
_MOST_TYPES = 3


def with_headings(claims: list[TimedClaim], kind: Kind, book: Phrasebook) -> list[TimedClaim]:
    """The claims, with the superclasses in one list of headings if they cannot share "a type of"."""
    parts = [pair for pair in claims if pair[0].slot.name in _SLOTS]
    facts = [fact for claim, _ in parts for fact in claim.facts]
    is_needed = len(parts) > 1 or _are_unlike([label_of(fact.value) for fact in facts])
    if not (is_needed and (slot := book.slot(_HEADINGS, kind))):
        return claims
    first = parts[0][0]
    first.slot, first.facts = slot, facts
    first.withheld = [fact for claim, _ in parts for fact in claim.withheld]
    first.is_cut = any(claim.is_cut for claim, _ in parts)
    return others(claims, parts[1:])


def _are_unlike(types: Sequence[str]) -> bool:
    """
    >>> _are_unlike(["document", "publication"]), _are_unlike(["head of state", "head of government"])
    (False, True)
    """
    are_plain = (head_phrase(label) == label and label.rpartition(" ")[2].islower() for label in types)
    return len(types) > _MOST_TYPES or (len(types) > 1 and not all(are_plain))
