"""Prints descriptions drawn at random beside their facts, to be read. A score does not show truth."""

import random
from collections import defaultdict

import click

from benchmarks.data import DATA
from kgverb import Verbalizer
from kgverb.facts import Date, Entity, Fact, Kind, Precision, Quantity, Rank, Thing, Value, identify
from kgverb.planning.dates import as_day
from kgverb.planning.subjects import profile
from kgverb.settings import CHOICES
from kgverb.slots.matching import HIDDEN
from kgverb.training.planned_frames import is_unseen

GROUPS = {
    "people": {Kind.PERSON},
    "places": {Kind.PLACE, Kind.STRUCTURE},
    "works": {Kind.WORK},
    "organisations": {Kind.ORGANISATION},
    "others": {Kind.EVENT, Kind.TAXON, Kind.CONCEPT},
}


def show_value(value: Value) -> str:
    match value:
        case Thing():
            return (value.label or "?") + ("†" if value.has_ended else "")
        case Date():
            day = f"{value.year}-{value.month}-{value.day}".removesuffix("-0").removesuffix("-0")
            return (
                "c. " * value.is_circa + day + f"/{value.precision.name}" * (value.precision < Precision.YEAR)
            )
        case Quantity():
            return f"{value.amount} {value.unit or ''}".strip()
    return str(getattr(value, "text", value))


def show_fact(fact: Fact) -> str:
    notes = [
        f"{name} {show_value(date)}" for name in ("start", "end", "when") if (date := getattr(fact, name))
    ]
    notes += [f"{detail.preposition} {show_value(detail.value)}" for detail in fact.details]
    notes += [fact.rank.name.lower()] * (fact.rank is not Rank.NORMAL) + [f"blocked: {fact.blocked}"] * bool(
        fact.blocked
    )
    return show_value(fact.value) + (f" [{', '.join(notes)}]" if notes else "")


def show_facts(facts: list[Fact], said: set[tuple[str, str]]) -> str:
    """Of a long list, the values that were said and the first few of the rest."""
    groups = defaultdict(list)
    for fact in facts:
        groups["^" * fact.is_incoming + (fact.predicate.label or fact.predicate.iri)].append(fact)
    shown = []
    for name, group in groups.items():
        unsaid = [fact for fact in group if (fact.predicate.iri, identify(fact.value)) not in said]
        kept = [fact for fact in group if fact not in unsaid[4:]]
        more = [f"{len(group) - len(kept)} more"] * (len(kept) < len(group))
        shown.append(f"{name}: {'; '.join([*map(show_fact, kept), *more])}")
    return " | ".join(shown)


def sayable(entity: Entity, verbalizer: Verbalizer) -> list[Fact]:
    return [fact for fact in entity.facts if HIDDEN not in verbalizer.slots.meaning(fact.predicate).slots]


def draw(entities, verbalizer, group, count, seed, fewest_facts=0):
    entities = [entity for entity in entities if entity.label]
    random.Random(seed).shuffle(entities)
    today = as_day(verbalizer.today)
    for entity in entities:
        kind = profile(entity, verbalizer.slots, today, lambda predicate: False).kind
        if (not group or kind in GROUPS[group]) and len(sayable(entity, verbalizer)) >= fewest_facts:
            yield entity
            if (count := count - 1) == 0:
                return


def show(entity: Entity, verbalizer: Verbalizer, with_facts: bool) -> int:
    """Gives the number of facts said."""
    (result,) = verbalizer.say([entity.iri], [entity])
    print(f"{entity.iri.rpartition('/')[2]}: {result}")
    said = {(span.predicate, span.value) for each in getattr(result, "sentences", ()) for span in each.facts}
    if with_facts:
        print("   FACTS", show_facts(sayable(entity, verbalizer), said), "\n")
    return len(said)


def read_entities(graph, unseen):
    source = Verbalizer(graph=DATA / "graphs" / graph).source
    found = source.read([iri for iri in source.subjects() if is_unseen(iri) == unseen])
    return [entity for entity in found if isinstance(entity, Entity)]


@click.command()
@click.argument("graph")
@click.option("--group", type=click.Choice(list(GROUPS)))
@click.option("--length", type=click.Choice(CHOICES["length"]), default="paragraph")
@click.option("--count", default=10)
@click.option("--seed", default=0)
@click.option("--fewest-facts", default=8)
@click.option("--unseen", is_flag=True, help="Draw from the third that is kept for measuring.")
@click.option("--facts/--no-facts", default=True)
def main(graph, group, length, count, seed, fewest_facts, unseen, facts):
    """GRAPH is a file in the data's graphs folder."""
    verbalizer = Verbalizer(sample=True, length=length)
    for entity in draw(read_entities(graph, unseen), verbalizer, group, count, seed, fewest_facts):
        show(entity, verbalizer, facts)


if __name__ == "__main__":
    main()
