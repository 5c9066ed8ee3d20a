"""A SPARQL endpoint as a source. Every reply must prove that it is whole."""

import re
from collections.abc import Sequence
from itertools import count
from sys import intern

import orjson

from kgverb.errors import InputError, SourceError
from kgverb.settings import Settings
from kgverb.sources.protocols import NO_SELECT
from kgverb.sources.querying import Incomplete, QuerySource, TooManyRows
from kgverb.sources.remote.addresses import Address, choose_address
from kgverb.sources.remote.client import Client, Reply
from kgverb.sources.sparql import Select, build
from kgverb.sources.terms import Row, Term, make_literal

MAX_PAGED_ROWS = 1_000_000
_FIRST_WIKIDATA_BATCH = 40  # a time-out there would use up a whole minute's allowance
_PAGE_ROWS = (10_000, 1000, 100)  # the next is tried when a page fails
_ROUND_ROWS = 10  # a cap on rows is taken to be a multiple of this, or a power of two
_USER_PROLOGUE = re.compile(
    r"(?:\s+|#[^\n]*\n|BASE\s*<[^<>\s]*>|PREFIX\s+[^\s:]*:\s*<[^<>\s]*>)*+", re.IGNORECASE
)

Binding = dict[str, dict[str, str]]


def open_endpoint(settings: Settings) -> "EndpointSource":
    address = choose_address(settings)
    source = EndpointSource(address)
    if other := address.other_half():
        source.other_half = EndpointSource(other)
    return source


class EndpointSource(QuerySource):
    _scopes = count()

    def __init__(self, address: Address) -> None:
        super().__init__()
        self.name = address.shown
        self._client = Client(address)
        if address.is_wikidata:
            self._batch_sizes["wikibase/statements"] = _FIRST_WIKIDATA_BATCH

    def run(self, select: Select) -> list[Row]:
        """Servers cap rows without a word, so the query ends with a marker row, sorted last."""
        reply = self._client.ask(str(select.within("source/whole", digits=_digits(select))))
        if reply.may_be_capped or not reply.bindings or "end" not in reply.bindings[-1]:
            raise Incomplete(f"{self.name} gave only part of the rows")
        return self._rows(reply.bindings[:-1], select.variables)

    def run_or_page(self, select: Select) -> list[Row]:
        try:
            return self.run(select)
        except Incomplete:
            return self.page(select)

    def page(self, select: Select) -> list[Row]:
        """SPARQL promises no order across pages, so the distinct rows must add up to the server's count."""
        total = self._count(select)
        if total > MAX_PAGED_ROWS:
            raise TooManyRows(
                f"{self.name} has {total:,} rows for one query; the limit is {MAX_PAGED_ROWS:,}"
            )
        distinct: dict[bytes, Binding] = {}
        offset = pages = 0
        while offset < total:
            bindings = self._one_page(select, offset).bindings
            distinct.update((orjson.dumps(row, option=orjson.OPT_SORT_KEYS), row) for row in bindings)
            offset, pages = offset + len(bindings), pages + 1
            if not bindings or len(distinct) < offset:
                break
        # A server that numbers blank nodes afresh in each reply would join the wrong triples.
        is_renumbered = pages > 1 and any(b'"bnode","value":"b0"' in row for row in distinct)
        if len(distinct) != total or is_renumbered:
            raise SourceError(f"{self.name} caps its replies, and its pages do not add up to the whole")
        return self._rows(list(distinct.values()), select.variables)

    def select(self, query: str) -> tuple[list[str], list[Row]]:
        """A user's query is sent as it is, and counted if its rows stop where a cap might lie."""
        body = _USER_PROLOGUE.sub("", query, count=1)
        if body[:6].upper() != "SELECT":
            raise InputError(NO_SELECT)
        reply = self._client.ask(query)
        size = len(reply.bindings)
        if reply.may_be_capped or (
            size >= _ROUND_ROWS and (size % _ROUND_ROWS == 0 or size.bit_count() == 1)
        ):
            has_own_limit = re.search(rf"\bLIMIT\s+{size}\b[^{{}}]*$", body, re.IGNORECASE)
            if not has_own_limit and self._count(_as_subquery(query.removesuffix(body), body)) > size:
                raise SourceError(
                    f"{self.name} cut the result at {size:,} rows; run the query in parts, with OFFSET"
                )
        return reply.variables, self._rows(reply.bindings, reply.variables)

    def _one_page(self, select: Select, offset: int) -> Reply:
        def ask(limit: int) -> Reply:
            page = select.within("source/page", digits=_digits(select), offset=offset, limit=limit)
            return self._client.ask(str(page))

        for limit in _PAGE_ROWS[:-1]:
            try:
                return ask(limit)
            except Incomplete:
                continue
        return ask(_PAGE_ROWS[-1])

    def _count(self, select: Select) -> int:
        match self._rows(self._client.ask(str(select.within("source/count"))).bindings, ["o"]):
            case [[(str(digits), _, _)]] if digits.isdecimal():
                return int(digits)
        raise SourceError(f"{self.name} gives answers that do not fit the queries")

    def _rows(self, bindings: Sequence[Binding], variables: Sequence[str]) -> list[Row]:
        scope = f"_:{next(self._scopes)}."  # a blank node's label holds within one reply only

        def other_term(row: Binding, name: str) -> Term:
            cell = row[name]
            if cell["type"] == "bnode":
                return scope + cell["value"]
            if name[0] in "sp":  # Virtuoso calls a constant IRI a literal once it has been sorted
                return intern(cell["value"])
            text = row.get(name + "_digits", cell)["value"] or cell["value"]
            return make_literal(
                text if isinstance(text, str) else "", cell.get("datatype"), cell.get("xml:lang")
            )

        try:
            return [
                [
                    (intern(row[name]["value"]) if row[name]["type"] == "uri" else other_term(row, name))
                    if name in row
                    else None
                    for name in variables
                ]
                for row in bindings
            ]
        except (KeyError, TypeError, AttributeError):
            raise SourceError(f"{self.name} sent results that are not in SPARQL's JSON form") from None


def _digits(select: Select) -> str:
    """Virtuoso prints a floating-point number with six digits, and its STR() with all."""
    values = (name for name in select.variables if name.startswith("o"))
    return " ".join(build("source/digits", variable=f"?{name}").body for name in values)


def _as_subquery(prologue: str, body: str) -> Select:
    """A subquery may have no FROM. Without it the count is no lower, since the default is every graph."""
    head, brace, rest = body.partition("{")
    head = re.sub(r"\bFROM\s+(?:NAMED\s+)?(?:<[^<>]*>|\S+)", "", head, flags=re.IGNORECASE)
    return Select(prologue + "\n", f"{head}{brace}{rest}\n", ())
