"""Finds the statements in an entity's triples, before anything that they mention is looked up."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from kgverb.facts import Absent, Date, Quantity, Rank, Text
from kgverb.sources.ids import WIKIDATA
from kgverb.sources.literals import SMALLEST_EXACT, is_date, parse_literal, parse_number
from kgverb.sources.protocols import MAX_VALUES, bounded
from kgverb.sources.terms import TYPE, Edges, Literal, Term, Triples, is_blank, term_text
from kgverb.sources.texts import is_english
from kgverb.sources.wikibase.times import read_time
from kgverb.sources.wikibase.vocabulary import ONTOLOGY, RANK, Vocabulary

_RANKS: dict[Term, Rank] = {
    ONTOLOGY + "PreferredRank": Rank.PREFERRED,
    ONTOLOGY + "DeprecatedRank": Rank.DEPRECATED,
}
_JULIAN = WIKIDATA + "Q1985786"
_NO_UNIT = WIKIDATA + "Q199"  # on every Wikibase


class Measure(NamedTuple):
    quantity: Quantity
    unit: str  # an IRI


Snak = str | Measure | Date | Quantity | Text | Absent  # a str that is not Absent is an item's IRI


class Statement(NamedTuple):
    value: Snak
    rank: Rank = Rank.NORMAL
    qualifiers: tuple[tuple[str, Snak | None], ...] = ()  # by property id; None if it cannot be read


class Claims(NamedTuple):
    """An entity's statements, by property id."""

    truthy: dict[str, list[Snak]]  # for properties that have no full statements
    full: dict[str, list[Statement]]
    truncated: list[str]


class StatementReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._prefixes = vocabulary.prefixes
        self._form = lru_cache(2**14)(vocabulary.form_of)
        self._plain_snak = lru_cache(2**15)(self._read_plain)

    def read(self, edges: Edges, triples: Triples) -> Claims:
        claims = Claims({}, {}, [])
        has_statements = self._vocabulary.has_statements
        for predicate, values in edges.items():
            link, name = self._form(predicate)
            if link == "directClaim" and not (has_statements and self._prefixes["claim"] + name in edges):
                claims.truthy[name] = [*filter(None, map(self._plain_snak, bounded(values)))]
            elif link == "claim" and has_statements:
                statements = (self._statement(name, node, triples) for node in bounded(values))
                claims.full[name] = list(filter(None, statements))
            else:
                continue
            if len(values) > MAX_VALUES:
                claims.truncated.append(name)
        for name in self._without_value(edges):
            if name not in claims.full:
                claims.truthy.setdefault(name, []).append(Absent.NONE)
        return claims

    def _statement(self, name: str, node: Term, triples: Triples) -> Statement | None:
        edges = triples.about(node)
        qualifiers: list[tuple[str, Snak | None]] = []
        values = self._snaks(name, "statementProperty", "statementValue", edges, triples)
        for predicate in edges:
            link, qualifier = self._form(predicate)
            if link == "qualifier":
                snaks = self._snaks(qualifier, "qualifier", "qualifierValue", edges, triples)
                qualifiers += ((qualifier, snak) for snak in snaks)
        for absent in self._without_value(edges):
            if absent == name and not values:
                values = [Absent.NONE]
            else:
                qualifiers.append((absent, Absent.NONE))
        if len(values) != 1 or values[0] is None:
            return None
        rank = min((_RANKS[term] for term in edges.get(RANK, ()) if term in _RANKS), default=Rank.NORMAL)
        return Statement(values[0], rank, tuple(qualifiers))

    def _snaks(
        self, name: str, link: str, node_link: str, edges: Edges, triples: Triples
    ) -> list[Snak | None]:
        """Dates and quantities come from their value nodes, which alone have the precision and the unit."""
        plain = edges.get(self._prefixes[link] + name, ())
        nodes = edges.get(self._prefixes[node_link] + name, ())
        rich = [snak for node in nodes if (snak := _read_value_node(triples.about(node)))] if nodes else ()
        if not rich:
            return [self._plain_snak(term) for term in plain if not _is_foreign(term)]
        return [*rich, *(Absent.UNKNOWN for term in plain if _is_unknown(term))]

    def _read_plain(self, term: Term) -> Snak | None:
        if isinstance(term, Literal):
            return read_time(term.text, None) if is_date(term) else parse_literal(term, is_unit_known=False)
        if _is_unknown(term):
            return Absent.UNKNOWN
        return term if term.startswith(self._vocabulary.base + "Q") else None

    def _without_value(self, edges: Edges) -> Iterable[str]:
        return [name for link, name in map(self._form, edges.get(TYPE, ())) if link == "novalue"]


def _is_unknown(term: Term) -> bool:
    return isinstance(term, str) and (is_blank(term) or "/.well-known/genid/" in term)


def _is_foreign(term: Term) -> bool:
    return isinstance(term, Literal) and not is_english(term)


def _read_value_node(edges: Edges) -> Date | Quantity | Measure | None:
    if time := _only(edges.get(ONTOLOGY + "timeValue", ())):
        precision = parse_number(_only(edges.get(ONTOLOGY + "timePrecision", ())))
        is_julian = _JULIAN in edges.get(ONTOLOGY + "timeCalendarModel", ())
        return read_time(time, int(precision.amount) if precision else None, is_julian)
    unit = _only(edges.get(ONTOLOGY + "quantityUnit", ()))
    quantity = parse_number(_only(edges.get(ONTOLOGY + "quantityAmount", ())), is_unit_known=bool(unit))
    if quantity is None or unit in ("", _NO_UNIT):
        return quantity
    return Measure(quantity if abs(quantity.amount) >= SMALLEST_EXACT else Quantity("0", Decimal(0)), unit)


def _only(terms: Collection[Term]) -> str:
    return min(map(term_text, terms), default="")
