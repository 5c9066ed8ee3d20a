"""The predicates of plain RDF that name a node or give it a structure, known by their names in any vocabulary."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kgverb.facts import Predicate
from kgverb.sources.iris import local_name
from kgverb.sources.literals import choose_label, english_texts
from kgverb.sources.protocols import bounded
from kgverb.sources.senses import Senses
from kgverb.sources.terms import LABEL, TYPE, Edges, Term
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")
_RANKS = {
    role: {name.lower(): rank for rank, name in enumerate(names.split())}
    for role, names in _TABLE["roles"].items()
}
_LABEL_RANK = 0.5  # after skos:prefLabel
_WORDING_ROLES = ("name", "title", "alias", "comment")  # a user's rule takes these away from a predicate

# A node's values by role: one list for each predicate, best first.
Parts = dict[str, list[Sequence[Term]]]


class Roles:
    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self._labels = senses.mapping.label_predicates
        self.of = lru_cache(2**14)(self._of)
        common = [iri for iri in _TABLE["common_names"].split() if "name" in self.of(iri)]
        self.common_names = tuple(dict.fromkeys([*(iri for iri in self._labels if ":" in iri), *common]))

    def pattern(self) -> str:
        """A regular expression for every IRI that has a role, in any letter case."""
        names = {*(name for ranks in _RANKS.values() for name in ranks), *map(local_name, self._labels)}
        ends = "|".join(re.sub(r"[^\w-]", ".", name) for name in sorted(names))
        return f"[/#:]({ends})$"

    def _of(self, iri: str) -> dict[str, float]:
        """A predicate's roles, with its rank in each."""
        name = local_name(iri)
        for rank, label in enumerate(self._labels):
            if label in (iri, name):
                return {"name": rank - len(self._labels)}
        if iri == TYPE:
            return {"type": 0}
        predicate = Predicate(iri, name)
        roles: dict[str, float] = {
            role: ranks[name.lower()] for role, ranks in _RANKS.items() if name.lower() in ranks
        }
        if iri == LABEL:
            roles["name"] = _LABEL_RANK
        if rule := self._senses.rule(predicate):
            if rule.is_hidden:
                return {}
            roles = {role: rank for role, rank in roles.items() if role not in _WORDING_ROLES}
        if self._senses.is_withheld(predicate):
            return {
                role: rank for role, rank in roles.items() if role in ("name", "given", "family", "title")
            }
        if self._senses.of(predicate).slot in ("honorific", "job_title"):
            roles.pop("title", None)
        return roles

    def parts(self, edges: Edges) -> Parts:
        found = sorted((role, rank, iri) for iri in edges for role, rank in self.of(iri).items())
        parts: Parts = {}
        for role, _, iri in found:
            parts.setdefault(role, []).append(list(bounded(edges[iri])))
        return parts


def values_of(parts: Parts, role: str) -> list[Term]:
    return [term for terms in parts.get(role, ()) for term in terms]


def choose(parts: Parts, role: str, is_proper_name: bool = False) -> str | None:
    """The text of the best predicate that has an English one; else, for a proper name, a foreign one."""
    for terms in parts.get(role, ()):
        if label := choose_label(terms):
            return label
    return choose_label(values_of(parts, role), is_proper_name) if is_proper_name else None


def full_name(parts: Parts) -> str | None:
    """A person's given and family names together, if the graph has one of each."""
    given, family = (english_texts(values_of(parts, role)) for role in ("given", "family"))
    return f"{given[0]} {family[0]}" if len(given) == len(family) == 1 else None
