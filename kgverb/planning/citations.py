"""Says an article's place in its periodical in one phrase: "volume 12, issue 6, pages 526–527"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kgverb.facts import Fact, Kind, Text, Thing, label_of
from kgverb.messages import Listing
from kgverb.planning.choosing import TimedClaim
from kgverb.planning.claims import Claim
from kgverb.planning.values import others, undated
from kgverb.slots.phrasebook import Phrasebook
from kgverb.tables import read_toml

_WORDS = read_toml("english/planning.toml")["citation"]
_NUMBERS = re.compile(r"([A-Za-z]{0,2}\d+)(?:[-–]([A-Za-z]{0,2}\d+))?")


def with_citation(claims: Sequence[TimedClaim], book: Phrasebook) -> list[TimedClaim]:
    """The claims, with a lone volume, issue and page range joined in the first of them."""
    parts = [pair for name in _WORDS for pair in claims if pair[0].slot.name == name and _is_number(pair[0])]
    slot = book.slot("place_in_periodical", Kind.WORK)
    if len(parts) < 2 or slot is None:
        return list(claims)
    facts = [_named(claim.facts[0], *_WORDS[claim.slot.name]) for claim, _ in parts]
    first = parts[0][0]
    first.slot, first.facts, first.listing = slot, facts, Listing.CHAIN
    return others(claims, parts[1:])


def _is_number(claim: Claim) -> bool:
    fact = claim.facts[0]
    is_lone = len(claim.facts) == 1 and not (claim.withheld or fact.details) and undated(fact) is fact
    return is_lone and type(fact.value) is Text and bool(_NUMBERS.fullmatch(fact.value.text))


def _named(fact: Fact, singular: str, plural: str) -> Fact:
    """The graph's own string stays the value's identity, for provenance."""
    text = label_of(fact.value)
    ends = list(dict.fromkeys(re.split("[-–]", text)))
    return replace(fact, value=Thing(text, f"{plural if len(ends) > 1 else singular} {'–'.join(ends)}"))
