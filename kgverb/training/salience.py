"""Learns how often leads mention each slot and each value, for the planner's choice of facts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log
from pathlib import Path

import orjson

from kgverb.facts import Predicate
from kgverb.planning.salience import CONTEXT_SLOTS, SALIENCE_FILE, context_of, label_features
from kgverb.slots.matching import SlotMap
from kgverb.slots.phrasebook import Phrasebook
from kgverb.training.leads import Lead, LeadFact, find_mentioned
from kgverb.training.logistic import fit

_WIKIDATA = "http://www.wikidata.org/prop/direct/"
_FEWEST_LEADS = 50  # for a slot's rate to count
_FEWEST_USES = 10  # for a feature to get a weight
_LATER_MENTION = 0.5  # what a mention counts for after the first sentence
_EPOCHS, _STEP, _DECAY = 4, 0.25, 0.004
_LEAST_WEIGHT = 0.08  # smaller ones are not worth their bytes

Feature = tuple[str, str, str]  # the table, its row, and its column
Example = tuple[dict[Feature, float], float]


def predicate_of(fact: LeadFact) -> Predicate:
    return Predicate(_WIKIDATA + fact.predicate, fact.predicate)


def build_salience(leads: Iterable[Lead], book: Phrasebook, folder: Path) -> None:
    """Writes the weights into a model's folder."""
    slots = SlotMap(book)
    had: Counter[tuple[str, str]] = Counter()
    said: Counter[tuple[str, str]] = Counter()
    examples: list[Example] = []
    for lead in leads:
        mentioned = find_mentioned(lead)
        by_slot: dict[str, list[LeadFact]] = defaultdict(list)
        for fact in lead.facts:
            for slot in slots.meaning(predicate_of(fact)).slots[:1]:
                by_slot[slot].append(fact)
        for slot, facts in by_slot.items():
            key = "person" if lead.is_person else "other", slot
            had[key] += 1
            said[key] += any(fact in mentioned for fact in facts)
            if len(facts) > 1 and slot in book.tables and "count" not in book.tables[slot]:
                examples += _examples(slot, facts, by_slot, mentioned)

    tables: dict[str, dict[str, dict[str, float]]] = {
        "slots": {"person": {}, "other": {}},
        "values": defaultdict(dict),
        "contexts": defaultdict(dict),
    }
    for (group, slot), count in had.items():
        if count >= _FEWEST_LEADS:
            tables["slots"][group][slot] = round(said[group, slot] / count, 3)
    weights = fit(examples, _rate_of, fewest_uses=_FEWEST_USES, epochs=_EPOCHS, decay=_DECAY)
    for (table, row, column), weight in weights.items():
        if table in tables and abs(weight) >= _LEAST_WEIGHT:
            tables[table][row][column] = round(weight, 2)
    (folder / SALIENCE_FILE).write_bytes(orjson.dumps(tables, option=orjson.OPT_SORT_KEYS))


def _examples(
    slot: str, facts: list[LeadFact], slots: Iterable[str], mentioned: dict[LeadFact, int]
) -> Iterable[Example]:
    context = sorted(context_of((fact.label for fact in facts), slots)) if slot in CONTEXT_SLOTS else ()
    for fact in facts:
        # These two explain what is the same for all of a subject's values, and are not kept.
        features = {("bias", slot, ""): 1.0, ("bias", slot, "values"): log(len(facts))}
        features |= {("values", slot, feature): x for feature, x in label_features(fact.label).items()}
        features |= {("contexts", fact.label.lower(), feature): 1.0 for feature in context}
        yield features, 0.0 if fact not in mentioned else _LATER_MENTION if mentioned[fact] else 1.0


def _rate_of(feature: Feature) -> float:
    """Contexts learn more slowly than labels: there are many of them, and they overlap."""
    return _STEP / 4 if feature[0] == "contexts" else _STEP
