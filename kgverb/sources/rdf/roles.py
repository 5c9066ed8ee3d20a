"""The predicates that name a node or give it a structure, known by their names in any vocabulary."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kgverb.facts import Predicate
from kgverb.sources.ids import DBP
from kgverb.sources.iris import local_name
from kgverb.sources.protocols import bounded
from kgverb.sources.senses import Senses
from kgverb.sources.terms import LABEL, TYPE, Edges, Term, Triples
from kgverb.sources.texts import choose_label, english_texts
from kgverb.tables import read_toml

_TABLE = read_toml("dialects/rdf.toml")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_RANKS = {
    role: {
        prefix + _WORD_BREAK.sub(between, name).lower(): rank
        for rank, name in enumerate(names.split())
        for between in ("", "_", "-")
        for prefix in ("", "has" + between)
    }
    for role, names in _TABLE["roles"].items()
}
_NAME_OF_CLASS = re.compile(r"(?i)([a-z]{3,}?)_?(?:name|title)")
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_LABEL_NODES = (_SKOS_XL + "prefLabel", _SKOS_XL + "altLabel")
_LITERAL_FORM = _SKOS_XL + "literalForm"
_NAMING_ROLES = ("name", "alias")
_OTHER_NAMES = re.compile(_TABLE["other_names"])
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
        # Regular expressions, in any letter case: for every IRI that has a role, and for those that name.
        self.pattern = f"{self._pattern(_TABLE['roles'])}|(name|title)$"
        self.name_pattern = f"{self._pattern(_NAMING_ROLES)}|{_OTHER_NAMES.pattern}"

    def is_name(self, iri: str) -> bool:
        """Whether it gives a name to look a node up by. An infobox's "label" may be a record company."""
        if iri.startswith(DBP) and iri not in self._labels:
            return False
        return not self.of(iri).keys().isdisjoint(_NAMING_ROLES) or bool(_OTHER_NAMES.search(iri))

    def _pattern(self, roles: Iterable[str]) -> str:
        names = {_WORD_BREAK.sub("[_-]?", name) for role in roles for name in _TABLE["roles"][role].split()}
        names.update(re.sub(r"[^\w-]", ".", local_name(label)) for label in self._labels)
        return f"[/#:](has[_-]?)?({'|'.join(sorted(names))})$"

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
        if "name" not in parts and (names := self._names_by_class(edges, values_of(parts, "type"))):
            parts["name"] = names
        return parts

    def _names_by_class(self, edges: Edges, classes: list[Term]) -> list[Sequence[Term]]:
        """A product's productName is its name, though an order's is not."""
        ends = [local_name(term).lower() for term in classes if isinstance(term, str)]
        return [
            list(bounded(edges[iri]))
            for iri in sorted(edges if ends else ())
            if (match := _NAME_OF_CLASS.fullmatch(local_name(iri)))
            and any(end.endswith(match[1].lower()) for end in ends)
            and not self.of(iri)
            and not self._senses.rule(Predicate(iri, match[0]))
        ]


def edges_of(node: Term, triples: Triples) -> Edges:
    """A node's edges, with each of SKOS-XL's label nodes as its text."""
    edges = triples.about(node)
    texts = {
        predicate: [text for label in bounded(labels) for text in triples.about(label).get(_LITERAL_FORM, ())]
        for predicate, labels in edges.items()
        if predicate in _LABEL_NODES
    }
    return {**edges, **texts} if texts else edges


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
