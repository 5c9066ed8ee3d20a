"""Where an endpoint is, and which secrets it may be told."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit, urlunsplit

from kgverb.errors import InputError
from kgverb.settings import Settings

NAMED_ENDPOINTS = {"wikidata": "https://query.wikidata.org/sparql", "dbpedia": "https://dbpedia.org/sparql"}

# Wikidata keeps scholarly articles on a host of their own.
_OTHER_HALVES = {
    "query.wikidata.org": "query-scholarly.wikidata.org",
    "query-main.wikidata.org": "query-scholarly.wikidata.org",
    "query-scholarly.wikidata.org": "query.wikidata.org",
    "query-next.wikidata.org": "query-scholarly-next.wikidata.org",
    "query-scholarly-next.wikidata.org": "query-next.wikidata.org",
}
_PUBLIC_HOSTS = {*_OTHER_HALVES, "dbpedia.org"}
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t\x20-\x7e]*")
_DEFAULT_GRAPH = "urn:x-rdflib:default"
_SHORTEST_SECRET = 4  # a shorter one would blot out ordinary words


@dataclass(frozen=True)
class Address:
    shown: str  # the URL without credentials or parameters, fit to be printed
    parameters: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    passwords: tuple[str, ...] = field(default=(), repr=False)
    graphs: tuple[str, ...] = ()

    @property
    def host(self) -> str:
        return urlsplit(self.shown).hostname or ""

    @property
    def is_wikidata(self) -> bool:
        return self.host in _OTHER_HALVES

    @property
    def is_public(self) -> bool:
        return self.host in _PUBLIC_HOSTS

    def redact(self, text: str) -> str:
        """``text`` without the secrets that a server may have echoed."""
        values = [*self.headers.values(), *(value for _, value in self.parameters), *self.passwords]
        parts = {part for value in values for part in (value, *value.split()[1:])}  # "Bearer" is no secret
        secrets = parts | {quote(part, safe="") for part in parts}
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "***")
        return text

    def moved(self, url: str) -> "Address | None":
        """Where a redirect to ``url`` may be followed: on the same server, or from its HTTP to its HTTPS."""
        old, new = urlsplit(self.shown), urlsplit(url)
        is_upgrade = (old.scheme, new.scheme) == ("http", "https") and ":" not in old.netloc
        if new.netloc.lower() == old.netloc.lower() and (new.scheme == old.scheme or is_upgrade):
            return replace(self, shown=urlunsplit((new.scheme, new.netloc, new.path, "", "")))
        return None

    def other_half(self) -> "Address | None":
        """The endpoint that has the rest of a split graph. It is told none of this one's secrets."""
        url = os.environ.get("KGVERB_SCHOLARLY_ENDPOINT")
        if not url and self.is_wikidata:
            url = f"https://{_OTHER_HALVES[self.host]}/sparql"
        agent = {name: value for name, value in self.headers.items() if name == "User-Agent"}
        return _parse(url, agent) if url else None


def choose_address(settings: Settings) -> Address:
    if settings.graph is not None:
        return _of_sparql_store(settings.graph, settings)
    given = settings.endpoint if settings.endpoint is not None else os.environ.get("KGVERB_ENDPOINT")
    if given == "" and settings.endpoint is not None:
        raise InputError("the endpoint is empty; expected a URL, 'wikidata' or 'dbpedia'")
    name = (given or "wikidata").strip()
    address = replace(
        _parse(NAMED_ENDPOINTS.get(name.lower(), name), settings.headers), graphs=tuple(settings.named_graph)
    )
    # Credentials in the environment are for the user's own server; the public ones need none.
    return address if address.is_public or "Authorization" in address.headers else _with_environment(address)


def _of_sparql_store(graph: Any, settings: Settings) -> Address:
    import rdflib

    store = graph.store
    address = _parse(store.query_endpoint, {**store.kwargs.get("headers", {}), **settings.headers})
    is_one_graph = (
        store.context_aware
        and not isinstance(graph, rdflib.ConjunctiveGraph)
        and isinstance(graph.identifier, rdflib.URIRef)
        and str(graph.identifier) != _DEFAULT_GRAPH
    )
    return replace(
        address,
        parameters=(*address.parameters, *store.kwargs.get("params", {}).items()),
        graphs=tuple(settings.named_graph) or ((str(graph.identifier),) if is_one_graph else ()),
    )


def _parse(url: str, headers: Mapping[str, str]) -> Address:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        host = parts.netloc.rpartition("@")[2].encode("idna").decode()
    except ValueError:
        is_valid = False
    if not is_valid or not host.isprintable() or " " in host:
        # The text is not shown, since it may hold a password.
        raise InputError("the endpoint must be an http:// or https:// URL, 'wikidata' or 'dbpedia'")
    address = Address(
        urlunsplit((parts.scheme, host, quote(parts.path, safe="/%:@!$&'()*+,;="), "", "")),
        tuple((name, value) for name, value in parse_qsl(parts.query, True) if name != "query"),
        _checked(headers),
    )
    if parts.username is None or "Authorization" in address.headers:
        return address
    return _with_password(address, unquote(parts.username), unquote(parts.password or ""))


def _checked(headers: Mapping[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name):
            raise InputError("a header's name is empty or has a character that HTTP does not allow")
        if not _HEADER_VALUE.fullmatch(value):
            raise InputError(f"the value of the {name} header has a character that HTTP does not allow")
    return {name.title(): value for name, value in headers.items()}


def _with_environment(address: Address) -> Address:
    user, password = os.environ.get("KGVERB_USER", ""), os.environ.get("KGVERB_PASSWORD", "")
    if token := os.environ.get("KGVERB_TOKEN", "").strip():
        return replace(address, headers=_checked({**address.headers, "Authorization": f"Bearer {token}"}))
    if password and not user:
        raise InputError("KGVERB_PASSWORD is set, but KGVERB_USER is not")
    return _with_password(address, user, password) if user else address


def _with_password(address: Address, user: str, password: str) -> Address:
    encoded = b64encode(os.fsencode(f"{user}:{password}")).decode()
    return replace(
        address, headers={**address.headers, "Authorization": f"Basic {encoded}"}, passwords=(password,)
    )
