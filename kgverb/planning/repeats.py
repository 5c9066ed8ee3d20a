"""Drops what other facts say already, and joins claims that read better as one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from kgverb.facts import Date, Fact, Kind, Precision, Value, label_of
from kgverb.messages import Entry
from kgverb.planning.claims import CLASS_SLOTS, Claim, Omissions
from kgverb.planning.classes import head_phrase
from kgverb.planning.dates import coarsened
from kgverb.planning.timing import Timing
from kgverb.planning.values import implied_names, merge_repeats, own_names, sameness, undated
from kgverb.slots.phrasebook import Phrasebook, Slot
from kgverb.surface.labels import reword
from kgverb.tables import read_toml

IMPLIED = "implied by another fact"
_PLANNING = read_toml("english/planning.toml")
_IMPLYING_SLOTS = frozenset(_PLANNING["implying_slots"])
_ECHOING_SLOTS = frozenset(_PLANNING["echoing_slots"])
_OUTWEIGHED_BY = _PLANNING["outweighed_by"]
_TRIMMED = _PLANNING["trimmed"]
_RESTATING = {slot: re.compile(words) for slot, words in _PLANNING["restating_values"].items()}
_COUNTED = {counter: name for name, counter in _PLANNING["counted_by"].items()}
_STEM = 4  # letters that "cyclist" and "cycling" share
_MOST_COMPARED = 50  # comparing is quadratic, and in a longer list one needless value does no harm


def drop_implied(
    claim: Claim, timing: Timing, scores: Sequence[float], is_brief: bool, omissions: Omissions
) -> None:
    """Of two ranked values that hold at one time, drops the one that the other implies."""
    are_nouns = claim.slot.value == "noun" or claim.meaning in CLASS_SLOTS
    if len(claim.facts) > _MOST_COMPARED or not (are_nouns or claim.meaning in _IMPLYING_SLOTS):
        return
    names = [own_names(fact.value, are_nouns) for fact in claim.facts]
    implied = [implied_names(fact.value, are_nouns) for fact in claim.facts]
    if frozenset().union(*implied).isdisjoint(chain(*names)):
        return  # which is quicker to tell than by trying each pair
    facts, statuses = claim.facts, [*map(timing.status, claim.facts)]
    kept: list[int] = []
    for i, fact in enumerate(facts):
        peers = [j for j in kept if statuses[j] is statuses[i]]
        if [j for j in peers if not implied[j].isdisjoint(names[i])]:
            omissions.add((fact,), IMPLIED)
        elif not (general := [j for j in peers if not implied[i].isdisjoint(names[j])]):
            kept.append(i)
        elif (
            are_nouns
            and scores[i] < 0.5 * scores[general[0]]
            and (is_brief or not _is_local(fact, facts[general[0]]))
        ):
            # Leads say "actor", not "film actor and television actor".
            if is_brief:
                claim.withheld.append(fact)
                omissions.add((fact,), "length")
            else:
                kept.append(i)
        else:
            omissions.add([facts[j] for j in general], IMPLIED)
            kept[kept.index(general[0])] = i
            kept = [j for j in kept if j not in general]
    claim.facts = [facts[i] for i in kept]


def _is_local(specific: Fact, general: Fact) -> bool:
    """Whether a noun only adds a place to another: "city of Portugal" and "city"."""
    return head_phrase(label_of(specific.value)) == label_of(general.value)


def without_covered(claims: Sequence[Claim], is_brief: bool, omissions: Omissions) -> list[Claim]:
    """Drops a claim whose every value a closer slot has too, as a nomination for an award that was won."""
    kept, meanings = [], {claim.meaning for claim in claims}
    present = meanings.union([claim.slot.name for claim in claims])
    for claim in claims:
        if (rule := _TRIMMED.get(claim.slot.name)) and not present.isdisjoint(rule["beside"]):
            _trim(claim, claims, omissions)
        if claim.slot.name in _RESTATING and len(claim.facts) > 1:
            _drop_restated(claim, omissions)
        is_outweighed = (better := _OUTWEIGHED_BY.get(claim.meaning)) and meanings.issuperset(better)
        if is_outweighed or (claim.meaning in _COUNTED and _is_shown_by_list(claim, claims)):
            omissions.add(claim.facts, IMPLIED)
            continue
        covers = _covering(claim.meaning, claim.label, is_brief)
        is_met = not covers.isdisjoint(meanings)
        others = is_met and [other for other in claims if other.meaning in covers and other is not claim]
        said = others and {key for other in others for fact in other.facts for key in _told_by(fact.value)}
        if said and all(sameness(fact.value) in said for fact in claim.facts):
            omissions.add(claim.facts, IMPLIED)
            claim.facts = []  # so that two claims cannot each be dropped for the other
        elif claim.facts:
            kept.append(claim)
    return kept


def _drop_restated(claim: Claim, omissions: Omissions) -> None:
    """Not "UTC+01:00 and Central European Time", which are one zone."""
    named = [fact for fact in claim.facts if not _RESTATING[claim.slot.name].search(label_of(fact.value))]
    if named and (others := [fact for fact in claim.facts if fact not in named]):
        omissions.add(others, IMPLIED)
        claim.facts, claim.is_cut = named, claim.is_cut or len(others) > len(named)


def without_lifespan(claims: Sequence[Claim]) -> None:
    """Drops the dates of the facts that lasted just as long as their subject."""
    years = {claim.meaning: value.year for claim in claims if type(value := claim.facts[0].value) is Date}
    if "inception" in years and "dissolved" in years:
        span = years["inception"], years["dissolved"]
        for claim in claims:
            if all(_years_of(fact) == span for fact in claim.facts):
                claim.facts = [*map(undated, claim.facts)]


def _years_of(fact: Fact) -> tuple[int, int] | None:
    return (fact.start.year, fact.end.year) if fact.start and type(fact.end) is Date else None


def _is_shown_by_list(count: Claim, claims: Sequence[Claim]) -> bool:
    """Not "is the mother of Ann and Tom, and has 2 children"."""
    lists = (claim for claim in claims if claim.meaning == _COUNTED[count.meaning] and not claim.withheld)
    return any(len(claim.facts) == getattr(count.facts[0].value, "amount", 0) for claim in lists)


def _told_by(value: Value) -> list[object]:
    """A value's sameness; for a date, its month's and its year's too."""
    if type(value) is not Date:
        return [sameness(value)]
    return [sameness(coarsened(value, each)) for each in (Precision.DAY, Precision.MONTH, Precision.YEAR)]


def _trim(claim: Claim, claims: Sequence[Claim], omissions: Omissions) -> None:
    """Drops the single values that another claim says, or that go without saying beside it."""
    rule, said = _TRIMMED[claim.slot.name], set[str]()
    for other in claims:
        if other.meaning in rule["beside"] or other.slot.name in rule["beside"]:
            labels = [
                label_of(fact.value).removeprefix("type of ").removeprefix("branch of ")
                for fact in other.facts
            ]
            said.update(*map(_narrowed, labels) if "within" in rule else (labels, rule.get("values", ())))
    if said and (idle := [fact for fact in claim.facts if label_of(fact.value) in said]):
        omissions.add(idle, IMPLIED)
        claim.is_cut |= "is_cut" in rule
        claim.facts = [fact for fact in claim.facts if label_of(fact.value) not in said]


@lru_cache(2**14)
def _narrowed(honour: str) -> tuple[str, ...]:
    """
    >>> _narrowed("Officer of the Order of Canada"), _narrowed("Saturn Award for Best Actor")
    (('Order of Canada',), ('Saturn Award', 'Saturn Awards'))
    """
    series, is_category, _ = honour.partition(" for ")
    return (series, f"{series}s") if is_category else tuple(honour.split(" of the ", 1)[1:])


@lru_cache(2**12)
def _covering(slot: str, label: str, is_brief: bool) -> frozenset[str]:
    if label:  # "laureate award" beside "award"
        return frozenset(label.split()[-1:])
    tables = ("implied_by", "covered_by") if is_brief else ("implied_by",)
    return frozenset(other for table in tables for other in _PLANNING[table].get(slot, ()))


def words_said(entries: Sequence[Entry]) -> str:
    """The entries' labels, for ``is_named_in``."""
    return f" {' | '.join([label_of(fact.value) for entry in entries for fact in entry.facts])} ".lower()


def is_named_in(words: str, fact: Fact) -> bool:
    label, reworded = _spaced_forms(label_of(fact.value))
    return label in words or reworded in words


@lru_cache(2**14)
def _spaced_forms(label: str) -> tuple[str, str]:
    return f" {label.lower()} ", f" {reword(label, '').lower()} "


def echoes(claim: Claim, opening: str, is_brief: bool) -> bool:
    """Whether the opening's words name all of a claim's values already."""
    if words := _PLANNING["echoed_by"].get(claim.slot.name):
        return any(word in opening for word in words)
    if not is_brief and claim.meaning in CLASS_SLOTS:
        return False
    if is_brief and claim.meaning in _PLANNING["trade_slots"]:
        return all(f" {label_of(fact.value)[:_STEM].lower()}" in opening for fact in claim.facts)
    return claim.meaning in _ECHOING_SLOTS and all(is_named_in(opening, fact) for fact in claim.facts)


def mark_partial(claims: Sequence[Claim], kind: Kind) -> None:
    """Marks the lists that other facts show to be incomplete."""
    by_meaning = {claim.meaning: claim for claim in claims}
    for name, counter in _PLANNING["counted_by"].items():
        if name in by_meaning and counter in by_meaning:
            count = getattr(by_meaning[counter].facts[0].value, "amount", 0)
            by_meaning[name].is_cut |= count > len(by_meaning[name].facts)
    for name in by_meaning.keys() & _PLANNING["alternatives"]:
        by_meaning[name].is_cut |= len(by_meaning[name].facts) > 1
    for name, signs in _PLANNING["shared_with"].items():
        if (claim := by_meaning.get(name)) and kind is Kind.ORGANISATION:
            claim.is_cut |= len(claim.facts) > 1 or any(sign in by_meaning for sign in signs)


def _paired(claims: list[Claim], first: Claim, second: Claim, slot: Slot) -> list[Claim]:
    """Two claims of one and the same value as one: "written and directed by"."""
    facts = first.facts + second.facts
    is_whole = not (first.withheld or second.withheld or first.is_cut or second.is_cut)
    is_plain = len(facts) == 2 and all(undated(fact) is fact and not fact.details for fact in facts)
    if not (is_whole and is_plain and facts[0].value == facts[1].value):
        return claims
    both = Claim(slot, first.meaning, "", facts)
    return [both if claim is first else claim for claim in claims if claim is not second]


def joined(claims: list[Claim], kind: Kind, book: Phrasebook) -> list[Claim]:
    """A father and a mother as two parents; an event's start and end on one date as that date."""
    by_slot = {claim.slot.name: claim for claim in claims}
    for name, variant in _PLANNING["variants"].items():
        if name in by_slot and variant["beside"] in by_slot:
            by_slot[name].slot = book.slot(variant["slot"], kind) or by_slot[name].slot
    if kind is Kind.EVENT and (claim := by_slot.get("country")) and len(claim.facts + claim.withheld) > 1:
        claim.slot = book.slot("event_countries", kind) or claim.slot
    for name, pair in _PLANNING["paired"].items():
        if pair[0] in by_slot and pair[1] in by_slot and (slot := book.slot(name, kind)):
            claims = _paired(claims, by_slot[pair[0]], by_slot[pair[1]], slot)
    for name, narrower in _PLANNING["joined"].items():
        if len(by_slot.keys() & narrower) < 2:
            continue
        parts = [claim for claim in claims if claim.slot.name in narrower]
        if slot := book.slot(name, kind):
            parts.sort(key=lambda claim: claim.slot.order)
            facts = merge_repeats([fact for claim in parts for fact in claim.facts])
            if slot.value != "date" or (len(facts) == 1 and kind is Kind.EVENT):
                withheld = [fact for claim in parts for fact in claim.withheld]
                whole = Claim(slot, name, "", facts, withheld, any(claim.is_cut for claim in parts))
                claims = [whole, *(claim for claim in claims if claim.slot.name not in narrower)]
    return claims
