"""Counts how often leads mention each slot and each value, for the planner's choice of facts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import orjson

from kgverb.facts import Predicate
from kgverb.planning.salience import SALIENCE_FILE
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Phrasebook
from kgverb.training.leads import Lead, LeadFact, find_mentioned

_WIKIDATA = "http://www.wikidata.org/prop/direct/"
_FEWEST_LEADS = 50  # for a slot's rate to count
_FEWEST_MENTIONS = 3  # for a value to get a rate of its own
_PRIOR_LEADS = 8  # how far a rare value's rate is drawn to that of its slot's rare values
_LATER_MENTION = 0.5  # what a mention counts for after the first sentence


def slot_of(fact: LeadFact, slots: SlotMap) -> str | None:
    meant = slots.meaning(Predicate(_WIKIDATA + fact.predicate, fact.predicate)).slots
    return meant[0] if meant and meant[0] in slots.book.tables else None


def build_salience(leads: Iterable[Lead], book: Phrasebook, folder: Path) -> None:
    """Writes the rates into a model's folder."""
    slots = SlotMap(book)
    had: Counter[tuple[str, str]] = Counter()
    said: Counter[tuple[str, str]] = Counter()
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for lead in leads:
        mentioned = find_mentioned(lead)
        group = "person" if lead.is_person else "other"
        facts = [(slot, fact) for fact in lead.facts if (slot := slot_of(fact, slots))]
        had.update({(group, slot) for slot, _ in facts})
        said.update({(group, slot) for slot, fact in facts if fact in mentioned})
        for slot, fact in facts:
            credit = 0.0 if fact not in mentioned else _LATER_MENTION if mentioned[fact] else 1.0
            values[slot][fact.label.lower()].append(credit)
    slot_rates: dict[str, dict[str, float]] = {"person": {}, "other": {}}
    for (group, slot), count in had.items():
        if count >= _FEWEST_LEADS:
            slot_rates[group][slot] = round((said[group, slot] + 1) / (count + 2), 3)
    lists = (slot for slot in values if book.tables[slot].get("count", "several") == "several")
    value_rates = {slot: rates for slot in lists if (rates := _value_rates(values[slot]))}
    rates = {"slots": slot_rates, "values": value_rates}
    (folder / SALIENCE_FILE).write_bytes(orjson.dumps(rates, option=orjson.OPT_SORT_KEYS))


def _value_rates(credits: dict[str, list[float]]) -> dict[str, float]:
    """Each common value's rate, and under "" that of all others, as multiples of the slot's."""
    common = {
        label: each
        for label, each in credits.items()
        if sum(each) >= _FEWEST_MENTIONS or len(each) >= _FEWEST_LEADS
    }
    if not common:
        return {}
    rare = [credit for label, each in credits.items() if label not in common for credit in each]
    mean = (sum(map(sum, credits.values())) + 1) / (sum(map(len, credits.values())) + 2)
    rare_rate = (sum(rare) + _PRIOR_LEADS * mean) / (len(rare) + _PRIOR_LEADS)
    rates = {
        label: (sum(each) + _PRIOR_LEADS * rare_rate) / (len(each) + _PRIOR_LEADS)
        for label, each in common.items()
    }
    return {label: round(rate / mean, 2) for label, rate in (rates | {"": rare_rate}).items()}
