"""Which of a claim's values to name, and which claims other claims make needless."""

from collections.abc import Sequence

from kgverb.facts import Fact
from kgverb.planning.claims import Claim, Omissions
from kgverb.planning.salience import Salience
from kgverb.planning.timing import Status, Timing
from kgverb.planning.values import implies, sameness
from kgverb.tables import read_toml

IMPLIED = "implied by another fact"
_PLANNING = read_toml("english/planning.toml")
_IMPLYING_SLOTS = frozenset(_PLANNING["implying_slots"])
_MOST_COMPARED = 50  # comparing is quadratic, and in a longer list one needless value does no harm


def rank_values(
    claim: Claim, timing: Timing, salience: Salience, omissions: Omissions, is_brief: bool, keeps_all: bool
) -> None:
    """Orders the claim's facts, the best first, and drops those that another implies."""
    if len(claim.facts) < 2:
        return
    scores = {id(fact): salience.of_fact(fact, claim.meaning) for fact in claim.facts}

    def order(fact: Fact) -> tuple[Status, float, int]:
        date = fact.start or fact.when
        return timing.status(fact), -scores[id(fact)], -date.year if date else 0

    ranked = claim.facts = sorted(claim.facts, key=order)
    are_nouns = claim.slot.value == "noun"
    if keeps_all or len(ranked) > _MOST_COMPARED or not (are_nouns or claim.meaning in _IMPLYING_SLOTS):
        return
    kept: list[Fact] = []
    for fact in ranked:
        peers = [other for other in kept if timing.status(other) is timing.status(fact)]
        general = [other for other in peers if implies(fact.value, other.value, are_nouns)]
        if any(implies(other.value, fact.value, are_nouns) for other in peers):
            omissions.add((fact,), IMPLIED)
        elif not general:
            kept.append(fact)
        elif is_brief and are_nouns and scores[id(fact)] < 0.5 * scores[id(general[0])]:
            claim.withheld.append(fact)  # leads say "actor", not "film actor and television actor"
            omissions.add((fact,), "length")
        else:
            omissions.add(general, IMPLIED)
            kept[kept.index(general[0])] = fact
            kept = [other for other in kept if other not in general]
    claim.facts = kept


def without_covered(claims: Sequence[Claim], omissions: Omissions) -> list[Claim]:
    """Drops a claim whose every value a closer slot has too, such as a nomination for an award that was won."""
    by_meaning = {claim.meaning: claim for claim in claims}
    kept = []
    for claim in claims:
        covers = [
            by_meaning[name] for name in _PLANNING["covered_by"].get(claim.meaning, ()) if name in by_meaning
        ]
        said = {sameness(fact.value) for cover in covers for fact in cover.facts}
        if said and all(sameness(fact.value) in said for fact in claim.facts):
            omissions.add(claim.facts, IMPLIED)
        else:
            kept.append(claim)
        if counter := by_meaning.get(_PLANNING["counted_by"].get(claim.meaning)):
            claim.is_cut |= getattr(counter.facts[0].value, "amount", 0) > len(claim.facts)
    return kept
