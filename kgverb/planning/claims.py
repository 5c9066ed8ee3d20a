"""What one slot can say of a subject, and the count of what is left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from kgverb.facts import (
    Date,
    Fact,
    Quantity,
    Text,
    Thing,
    Value,
)
from kgverb.messages import Listing
from kgverb.slots.phrasebook import Slot
from kgverb.tables import read_toml

CLASS_SLOTS = ("instance_of", "subclass_of")
FURTHER_SLOTS = frozenset(read_toml("english/planning.toml")["further"].values())
_VALUE_TYPES: dict[str, tuple[type, ...]] = {
    "date": (Date,),
    "number": (Quantity,),
    "measure": (Quantity,),
    "text": (Text, Thing, Quantity),
    "any": (Thing, Text, Date, Quantity),
}


@dataclass(slots=True)
class Claim:
    """The facts that one slot can say of a subject."""

    slot: Slot
    meaning: str  # the name of the slot that its predicate maps to, of which ``slot`` may be a variant
    label: str = ""  # an open slot's words
    facts: list[Fact] = field(default_factory=list)
    withheld: list[Fact] = field(default_factory=list)  # true but unsaid: a list beside them is partial
    is_cut: bool = False  # it has values that are not among the facts at all
    is_begun: bool = False  # the opening has said some of its values
    listing: Listing = Listing.AND


class Omissions(dict[tuple[str, str], int]):
    """How many facts were left out, by predicate and reason."""

    def add(self, facts: Iterable[Fact], reason: str) -> None:
        for fact in facts:
            if iri := fact.predicate.iri:
                key = iri, reason
                self[key] = self.get(key, 0) + 1


def has_right_type(value: Value, slot: Slot) -> bool:
    if slot.value == "measure" and type(value) is Quantity:
        return value.unit is not None
    return isinstance(value, _VALUE_TYPES.get(slot.value, (Thing, Text)))
