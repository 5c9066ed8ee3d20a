"""An entity's standing facts by slot, said or not: the signs of what it is."""

from collections import defaultdict
from itertools import chain

from kgverb.facts import Absent, Date, Entity, Fact, Rank, label_of
from kgverb.slots.matching import Meaning, SlotMap

FactsBySlot = dict[str, list[Fact]]


def facts_by_slot(entity: Entity, slots: SlotMap) -> FactsBySlot:
    facts: FactsBySlot = defaultdict(list)
    deprecated, nothing = Rank.DEPRECATED, Absent.NONE  # looked up once
    predicate, meaning = None, Meaning()
    for fact in entity.facts:
        if fact.predicate is not predicate:  # a predicate's facts come in a row
            predicate = fact.predicate
            meaning = slots.meaning(predicate)
        if (
            meaning.is_reversed == fact.is_incoming
            and fact.rank is not deprecated
            and fact.value is not nothing
        ):
            for slot in meaning.slots:
                facts[slot].append(fact)
    return facts


def labels_of(facts: FactsBySlot, slot: str) -> list[str]:
    return [label for fact in facts[slot] if (label := label_of(fact.value))] if slot in facts else []


def dates_of(facts: FactsBySlot, *slots: str) -> list[Date]:
    dates = []
    for slot in slots:
        for fact in facts.get(slot, ()):
            if type(fact.value) is Date:
                dates.append(fact.value)
    return dates


def all_dates(facts: FactsBySlot) -> list[Date]:
    every = chain.from_iterable(facts.values())
    return [date for fact in every for date in (fact.value, fact.start, fact.when) if type(date) is Date]
