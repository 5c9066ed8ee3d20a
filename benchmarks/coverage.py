"""The share of Wikidata statements that a slot of the phrasebook says, rather than an open slot.

    python -m benchmarks.coverage

Identifiers, media and sitelinks are never read. What wikidata.tsv hides is left aside too, but is listed,
and the last column counts it as uncovered. Kinds are the planner's, and sex or gender counts as covered:
pronouns say it.
"""

import datetime
from collections import Counter, defaultdict

from benchmarks.data import DATA
from kgverb.facts import Entity, Kind
from kgverb.model import load_model
from kgverb.planning.dates import as_day
from kgverb.planning.subjects import profile
from kgverb.settings import Settings
from kgverb.slots.matching import GENDER, HIDDEN, SlotMap
from kgverb.sources.reader import Reader

GRAPHS = {"wikidata.nt.gz": "wikidata-entities.tsv", "wikidata-truthy.nt.gz": "wikidata-truthy-entities.txt"}
MAIN_KINDS = (Kind.PERSON, Kind.PLACE, Kind.STRUCTURE, Kind.WORK, Kind.ORGANISATION)
COVERED, OPEN = "covered", "open"

Tally = dict[str, Counter[str]]  # for covered, open and hidden: statements by predicate


def read_entities(graph: str, listing: str) -> list[Entity]:
    lines = (DATA / "graphs" / listing).read_text(encoding="utf-8").splitlines()
    ids = [line.split()[0] for line in lines if line.startswith("Q")]
    entities = Reader(Settings(graph=DATA / "graphs" / graph)).read(ids)
    return [entity for entity in entities if isinstance(entity, Entity)]


def tally(entities: list[Entity], slots: SlotMap) -> dict[Kind, Tally]:
    today = as_day(datetime.date.today())
    tallies: dict[Kind, Tally] = {kind: defaultdict(Counter) for kind in Kind}
    for entity in entities:
        kind = profile(entity, slots, today, lambda _: False).kind
        for fact in entity.facts:
            meant = slots.meaning(fact.predicate).slots
            is_covered = GENDER in meant or any(slots.book.slot(name, kind) for name in meant)
            outcome = HIDDEN if HIDDEN in meant else COVERED if is_covered else OPEN
            tallies[kind][outcome][fact.predicate.label or fact.predicate.iri] += 1
    return tallies


def print_row(name: str, counts: Tally) -> None:
    covered, uncovered, hidden = (counts[outcome].total() for outcome in (COVERED, OPEN, HIDDEN))
    if statements := covered + uncovered:
        print(
            f"{name:<14}{statements:>11,}{covered / statements:>9.1%}"
            f"{hidden:>8,}{covered / (statements + hidden):>13.1%}"
        )


def main() -> None:
    slots = SlotMap(load_model(None).phrasebook)
    print(sum(not name.startswith("open_") for name in slots.book.tables), "slots")
    for graph, listing in GRAPHS.items():
        tallies = tally(read_entities(graph, listing), slots)
        print(f"\n{graph}\nkind           statements  covered  hidden  with hidden")
        for kind, counts in tallies.items():
            print_row(kind, counts)
        together = {
            outcome: sum((tallies[kind][outcome] for kind in MAIN_KINDS), Counter[str]())
            for outcome in (COVERED, OPEN, HIDDEN)
        }
        print_row("first five", together)
        for outcome in (OPEN, HIDDEN):
            commonest = together[outcome].most_common(15)
            print(f"commonest {outcome}:", ", ".join(f"{label} {count}" for label, count in commonest))


if __name__ == "__main__":
    main()
