"""DBpedia gives a taxon's ancestors by rank, where other graphs give its parent."""

from dataclasses import replace

from kgverb.facts import Fact, Kind
from kgverb.sources.iris import local_name
from kgverb.sources.rdf.places import INFOBOX, ONTOLOGY
from kgverb.sources.senses import Senses
from kgverb.sources.terms import Edges
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/dbpedia.toml")
_RANKS = {namespace + rank: rank for rank in _TABLE["ranks"] for namespace in (ONTOLOGY, INFOBOX)}


def is_taxon(kind: Kind | None, edges: Edges) -> bool:
    """A ship too has a class, and a king a family."""
    return kind is Kind.TAXON or (kind is None and ONTOLOGY + "genus" in edges)


def with_ranks(facts: list[Fact], senses: Senses) -> list[Fact]:
    given = {_RANKS.get(fact.predicate.iri) for fact in facts if not fact.is_incoming}
    narrowest = next((rank for rank in _TABLE["ranks"] if rank in given), None)

    def worded(fact: Fact) -> Fact:
        iri = fact.predicate.iri
        if iri not in _RANKS or fact.is_incoming or senses.rule(fact.predicate):
            return fact
        rank = local_name(iri)
        if rank in _TABLE["high_ranks"] and rank != narrowest:
            return replace(fact, blocked="implied by a narrower rank")
        return replace(fact, predicate=senses.named(iri, _TABLE["rank_words"].format(rank)))

    return [worded(fact) for fact in facts]
