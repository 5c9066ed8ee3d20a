"""DBpedia gives a taxon's ancestors by rank, where other graphs give its parent."""

from dataclasses import replace

from kgverb.facts import Fact, Kind, Thing
from kgverb.sources.ids import DBO, DBP
from kgverb.sources.senses import Senses
from kgverb.sources.terms import Edges
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/dbpedia.toml")
_RANKS = {namespace + rank: height for height, rank in enumerate(_TABLE["ranks"]) for namespace in (DBO, DBP)}
_FAMILY = DBO + "family"


def is_taxon(kind: Kind | None, edges: Edges) -> bool:
    """A ship too has a class, and a king a family."""
    return kind is Kind.TAXON or (kind is None and DBO + "genus" in edges)


def with_parent(taxon: str, facts: list[Fact], senses: Senses) -> list[Fact]:
    """Only a lone family has its rank named, since suborders are filed as orders and tribes as families."""
    ranked = [fact for fact in facts if fact.predicate.iri in _RANKS and not fact.is_incoming]
    # A species' own infobox has it as its species.
    ancestors = [fact for fact in ranked if type(fact.value) is Thing and fact.value.iri not in ("", taxon)]
    lowest = min((_RANKS[fact.predicate.iri] for fact in ancestors), default=None)
    families = [fact for fact in ancestors if fact.predicate.iri == _FAMILY]

    def worded(fact: Fact) -> Fact:
        if senses.rule(fact.predicate):
            return fact
        if fact in ancestors and _RANKS[fact.predicate.iri] == lowest:
            return replace(fact, predicate=senses.meaning(fact.predicate, "parent_taxon"))
        if [fact] == families:
            return replace(fact, predicate=fact.predicate._replace(label=_TABLE["family_words"]))
        return replace(fact, blocked="implied by another rank")

    return [worded(fact) if fact in ranked else fact for fact in facts]
