"""Builds queries from the templates in ``queries/``. Terms enter them only through ``write``."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from string import Template
from typing import NamedTuple

from pyoxigraph import NamedNode

from kgverb.sources.terms import Literal, Term, is_iri

_FOLDER = Path(import_module("kgverb.queries").__path__[0])
_PROLOGUE = re.compile(r"(?:PREFIX .*\n|\n)*")
_PATH_VARIABLE = re.compile(r"\?(s|[po]\d*)\b")
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r"})


class Select(NamedTuple):
    """A query, with its prefixes apart so that it can become a subquery."""

    prologue: str
    body: str
    variables: tuple[str, ...]  # in the order of a path: s, p, o, p2, o2...

    def __str__(self) -> str:
        return self.prologue + self.body

    def within(self, name: str, **parts: object) -> "Select":
        """This query as the ``$select`` of another."""
        variables = " ".join(f"?{variable}" for variable in self.variables)
        outer = build(name, select=self.body, variables=variables, **parts)
        return Select(self.prologue, outer.body, outer.variables or self.variables)


@cache
def _load(name: str) -> tuple[str, Template, tuple[str, ...]]:
    text = (_FOLDER / f"{name}.rq").read_text(encoding="utf-8")
    body = _PROLOGUE.sub("", text, count=1)
    found = set(_PATH_VARIABLE.findall(body.partition("{")[0]))
    variables = sorted(found, key=lambda variable: (int(variable[1:] or 1), "spo".index(variable[0])))
    return text.removesuffix(body), Template(body), tuple(variables)


def build(name: str, /, **parts: object) -> Select:
    prologue, template, variables = _load(name)
    return Select(prologue, template.substitute(parts), variables)


def build_around(name: str, iris: Sequence[str], /, **parts: object) -> Select:
    """A query whose ``$nodes`` are ``iris``. A prefix makes a list of items a quarter as long."""
    namespace = iris[0].rpartition("/")[0] + "/"
    names = (
        "node:" + end if _PLAIN_NAME.fullmatch(end := iri.removeprefix(namespace)) else write(iri)
        for iri in iris
    )
    select = build(name, nodes=" ".join(names), **parts)
    if not is_askable(namespace):
        return select
    return select._replace(prologue=f"PREFIX node: {write(namespace)}\n{select.prologue}")


def unite(selects: Iterable[Select]) -> Select:
    """One query for the triples of several that have no prefixes."""
    return build("source/union", branches="\nUNION\n".join(f"{{ {select.body} }}" for select in selects))


def is_askable(term: Term) -> bool:
    """Whether every server takes it. A strict one refuses a whole query for one IRI such as <urn:100%>."""
    if isinstance(term, Literal):
        return True
    try:
        NamedNode(term)
    except ValueError:
        return False
    return True


def write(term: Term) -> str:
    if isinstance(term, Literal):
        # Some servers expand \u escapes before they parse, so a backslash never stands before a plain "u".
        text = re.sub(r"(?<=\\)[uU]", lambda u: f"\\u{ord(u[0]):04X}", term.text.translate(_ESCAPES))
        if term.language:
            return f'"{text}"@{term.language}'
        return f'"{text}"^^{write(term.datatype)}' if term.datatype else f'"{text}"'
    if not is_iri(term):
        raise ValueError(f"{term!r} cannot be written in a query")
    return f"<{term}>"


def write_all(terms: Iterable[Term], separator: str = " ") -> str:
    return separator.join(map(write, terms))
