"""The claims that an opening draws on. What it takes leaves them, so that the rest does not repeat it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kgverb.facts import Fact, Predicate, Thing, label_of
from kgverb.frames import Item, Shape
from kgverb.messages import Entry, Listing
from kgverb.planning.claims import Claim, Omissions
from kgverb.planning.lives import Life
from kgverb.planning.subjects import Profile
from kgverb.planning.timing import Status, Timing
from kgverb.planning.values import others, undated
from kgverb.records import record
from kgverb.slots.phrasebook import Phrasebook, Slot
from kgverb.tables import read_toml

_FURTHER = read_toml("english/planning.toml")["further"]
_NO_PREDICATE = Predicate("", None)


@record
class Stock:
    claims: Mapping[str, tuple[Claim, Timing]]  # by meaning
    about: Profile
    book: Phrasebook
    omissions: Omissions
    length: str

    def claim(self, meaning: str) -> Claim:
        return self.claims[meaning][0]

    def current(self, meaning: str) -> list[Fact]:
        """The facts that can be said without a tense of their own."""
        if meaning not in self.claims:
            return []
        claim, timing = self.claims[meaning]
        facts = [fact for fact in claim.facts if not (fact.details and _needs_detail(fact))]
        if current := [*filter(timing.is_current, facts)]:
            return current
        if self.about.life is not Life.GOING:
            return facts
        return [
            fact for fact in facts if claim.slot.time == "changing" and timing.status(fact) is Status.OPEN
        ]

    def has_unsaid(self, meaning: str) -> bool:
        """Whether a value that holds today cannot be said."""
        if meaning not in self.claims:
            return False
        claim, timing = self.claims[meaning]
        return any(timing.is_current(fact) and not fact.blocked for fact in claim.withheld)

    def take(self, meaning: str, facts: Sequence[Fact]) -> tuple[Fact, ...]:
        claim = self.claim(meaning)
        claim.facts = others(claim.facts, facts)
        claim.is_begun = True
        return tuple([undated(replace(fact, details=()) if fact.details else fact) for fact in facts])

    def continue_with_also(self, meaning: str) -> None:
        """Has the values that the opening left said as further ones: "She is also a poet"."""
        claim = self.claim(meaning)
        claim.slot = self.book.slot(_FURTHER.get(claim.slot.name, ""), self.about.kind) or claim.slot

    def entry(
        self, slot: Slot, facts: Sequence[Fact], shape: Shape = Shape.PLAIN, listing: Listing = Listing.AND
    ) -> Entry:
        return Entry(
            Item(slot.name, shape), tuple(facts), self.about.subject.tense, listing, value=slot.value
        )


def _needs_detail(fact: Fact) -> bool:
    return any(detail.is_needed for detail in fact.details)


def own_word(value: Thing) -> Fact:
    """A value that follows from the subject's facts but is not one of them, and so has no provenance."""
    return Fact(_NO_PREDICATE, value)


def noun_of(head: Entry) -> str:
    return label_of(head.facts[0].value)


def relabelled(fact: Fact, label: str) -> Fact:
    value = fact.value
    return replace(fact, value=replace(value, label=label) if isinstance(value, Thing) else Thing("", label))


def with_noun(head: Entry, noun: str) -> Entry:
    return replace(head, facts=(relabelled(head.facts[0], noun), *head.facts[1:]))
