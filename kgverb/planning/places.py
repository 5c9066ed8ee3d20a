"""What a subject's places tell of one another."""

from collections.abc import Sequence
from dataclasses import replace

from kgverb.facts import Thing, label_of
from kgverb.messages import Listing
from kgverb.planning.choosing import TimedClaim
from kgverb.planning.claims import Claim
from kgverb.planning.states import exists_today
from kgverb.planning.timing import Status
from kgverb.planning.values import others, undated
from kgverb.tables import read_toml

_ADDRESS = read_toml("english/planning.toml")["address_slots"]


def with_address(claims: Sequence[TimedClaim]) -> list[TimedClaim]:
    """The claims, with a lone venue, region and country joined: "at the Varn Arena, Varn, Norway"."""
    parts = [pair for name in _ADDRESS for pair in claims if pair[0].slot.name == name]
    if len(parts) < 2 or not all(map(_is_one_place, parts)):
        return list(claims)
    names = [label_of(claim.facts[0].value) for claim, _ in parts]
    is_in_order = not any(map(exists_today, names[:-1])) and not any("," in name for name in names[:-1])
    if not is_in_order or (parts[-1][0].slot.name == _ADDRESS[-1] and not exists_today(names[-1])):
        return list(claims)
    first = parts[0][0]
    first.facts, first.listing = [claim.facts[0] for claim, _ in parts], Listing.CHAIN
    return others(claims, parts[1:])


def mark_waters(claims: Sequence[Claim]) -> None:
    """A town that lies on the Varn is "named after the Varn" too, though the graph gives it no class."""
    waters = [fact.value for claim in claims if claim.meaning == "body_of_water" for fact in claim.facts]
    for claim in claims if waters else ():
        for number, fact in enumerate(claim.facts if claim.meaning == "named_after" else ()):
            if type(fact.value) is Thing and not fact.value.classes and fact.value in waters:
                claim.facts[number] = replace(fact, value=replace(fact.value, classes=("river",)))


def _is_one_place(pair: TimedClaim) -> bool:
    claim, timing = pair
    if len(claim.facts) != 1 or claim.withheld or claim.is_cut or claim.is_begun:
        return False
    (fact,) = claim.facts
    is_plain = undated(fact) is fact and not fact.details and timing.status(fact) is Status.CURRENT
    return is_plain and type(fact.value) is Thing and not label_of(fact.value).islower()
