"""How well the planner's choice of facts agrees with leads that were kept out of training.

    python -m benchmarks.choice

A lead mentions a fact if it names the value. A baseline says as many facts as the planner does, taking the
predicates by their frequency in training: among all facts, or among those that leads mention.
"""

from collections import Counter
from itertools import islice

from benchmarks.data import DATA
from kgverb import Verbalizer
from kgverb.facts import Entity, Fact, Kind, Thing, identify
from kgverb.sources.literals import parse_date
from kgverb.training.leads import find_mentioned, read_leads
from kgverb.training.salience import predicate_of

LEADS = DATA / "text" / "leads-with-facts.jsonl.gz"
FEWEST_FACTS = 8  # with fewer there is little to choose
EVERY_NTH_FOR_TRAINING = 5


def wikidata_facts(lead):
    """One date for each predicate, since the data has a birth in the spellings of several extracts."""
    facts = {}
    for fact in sorted(lead.facts, key=lambda fact: -len(fact.label) if parse_date(fact.label) else 0):
        if fact.predicate[1:].isdigit():
            facts.setdefault(fact.predicate if parse_date(fact.label) else fact, fact)
    return list(facts.values())


def as_fact(fact):
    return Fact(predicate_of(fact), parse_date(fact.label) or Thing(fact.label, fact.label))


def planned(lead, facts, planner):
    entity = Entity("", lead.title, tuple(map(as_fact, facts)), Kind.PERSON if lead.is_person else None)
    entries = (entry for message in planner.plan(entity).messages for entry in message.entries)
    # The planner may shorten a class's label, but not a value's identity.
    said = {(fact.predicate, identify(fact.value)) for entry in entries for fact in entry.facts}
    return {
        fact
        for fact, own in zip(facts, entity.facts, strict=True)
        if (own.predicate, identify(own.value)) in said
    }


def main():
    frequencies = {"most frequent predicates": Counter(), "most mentioned predicates": Counter()}
    for lead in islice(read_leads(LEADS), 0, None, EVERY_NTH_FOR_TRAINING):
        frequencies["most frequent predicates"].update(fact.predicate for fact in lead.facts)
        frequencies["most mentioned predicates"].update(fact.predicate for fact in find_mentioned(lead))
    planner = Verbalizer(sample=True).planner
    hits, n_leads, n_chosen, n_mentioned = Counter(), 0, 0, 0
    for lead in read_leads(LEADS, held_out=True):
        if len(facts := wikidata_facts(lead)) >= FEWEST_FACTS:
            mentioned, chosen = set(find_mentioned(lead)) & set(facts), planned(lead, facts, planner)
            n_leads, n_chosen, n_mentioned = n_leads + 1, n_chosen + len(chosen), n_mentioned + len(mentioned)
            hits["planner"] += len(chosen & mentioned)
            for name, counts in frequencies.items():
                ranked = sorted(facts, key=lambda fact: -counts[fact.predicate])
                hits[name] += len(mentioned.intersection(ranked[: len(chosen)]))
    print(f"{n_leads:,} leads; facts chosen {n_chosen / n_leads:.1f}, mentioned {n_mentioned / n_leads:.1f}")
    for name, count in hits.items():
        print(f"{name}: precision {count / n_chosen:.3f}, recall {count / n_mentioned:.3f}")


if __name__ == "__main__":
    main()
