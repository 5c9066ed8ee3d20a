"""Asks one query, with the waits and retries that the server's answers call for."""

import http.client
import math
import re
import time
import urllib.error
import zlib
from contextlib import nullcontext, suppress
from email.utils import mktime_tz, parsedate_tz
from threading import Lock
from typing import NamedTuple
from urllib.parse import urljoin

import orjson

from kgverb.errors import SourceError
from kgverb.sources.protocols import MAX_REDIRECTS
from kgverb.sources.querying import Incomplete
from kgverb.sources.remote.addresses import Address
from kgverb.sources.remote.transport import Response, Transport
from kgverb.sources.texts import clean_text

MAX_WAIT = 600  # seconds; a server that asks for more is given up on
MAX_ATTEMPTS = 5
MAX_STALLS = 3  # in a row
BACK_OFF = 0.25  # seconds, doubled each time
WIKIDATA_WAIT = 60  # seconds, when it names none

_UNION = ("union-default-graph", "")  # Oxigraph otherwise leaves out named graphs
_TIMED_OUT = re.compile(r"timed? ?out|estimated execution time", re.IGNORECASE)
_TAGS = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<[^<>]*>", re.DOTALL | re.IGNORECASE)

# When each server may next be asked, for every thread and client of this process.
_resume_at: dict[str, float] = {}
_public_turn = Lock()  # a public server gets one request at a time


class Reply(NamedTuple):
    variables: list[str]
    bindings: list[dict[str, dict[str, str]]]
    may_be_capped: bool


class Client:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._transport = Transport()
        self._extra = [("default-graph-uri", graph) for graph in address.graphs]
        if not (self._extra or address.is_public or "default-graph-uri" in dict(address.parameters)):
            self._extra = [_UNION]
        self._has_answered = False
        self._stalls = 0

    def ask(self, query: str) -> Reply:
        """The reply, if it is whole JSON. Incomplete means that a smaller query might succeed."""
        with _public_turn if self._address.is_public else nullcontext():
            return self._ask(query)

    def _ask(self, query: str) -> Reply:
        for attempt in range(MAX_ATTEMPTS):
            self._wait_for_turn()
            wait: float = BACK_OFF * 2**attempt
            try:
                response = self._follow(query)
            except (OSError, http.client.HTTPException, zlib.error) as error:
                failure = self._unreachable(error)
            else:
                self._has_answered, self._stalls = True, 0
                if response.status == 200:
                    return self._parse(response)
                failure = self._refusal(response)
                if response.status in (429, 503):
                    wait = self._wait_asked_for(response, 4 * wait)
            if attempt + 1 < MAX_ATTEMPTS or wait > BACK_OFF * 2**attempt:
                self._pause(wait)
        raise type(failure)(f"{failure} (gave up after {MAX_ATTEMPTS} attempts)")

    def _follow(self, query: str) -> Response:
        for _ in range(MAX_REDIRECTS):
            response = self._transport.send(self._address, query, self._extra)
            if response.status == 400 and _UNION in self._extra and b"union-default-graph" in response.body:
                self._extra = []
            elif response.status in (301, 302, 303, 307, 308) and response.headers["Location"]:
                self._address = self._redirected(response.headers["Location"])
            else:
                return response
        raise SourceError(f"{self._address.shown} redirects too many times")

    def _redirected(self, location: str) -> Address:
        try:
            target = urljoin(self._address.shown, location).partition("?")[0]
            if address := self._address.moved(target):
                return address
        except ValueError:
            target = "an invalid address"
        shown = self._excerpt(re.sub(r"//[^/]*@", "//", target))
        raise SourceError(
            f"{self._address.shown} redirects to {shown}; give that as the endpoint if you trust it"
        )

    def _parse(self, response: Response) -> Reply:
        name, body = self._address.shown, response.body.removeprefix(b"\xef\xbb\xbf")
        if "X-SQL-State" in response.headers:  # Virtuoso's "anytime" results are valid JSON
            raise Incomplete(f"{name} ran out of time and gave only part of the answer")
        try:
            document = orjson.loads(body)
            variables, bindings = document["head"]["vars"], document["results"]["bindings"]
            if (
                isinstance(variables, list)
                and isinstance(bindings, list)
                and {*map(type, bindings)} <= {dict}
            ):
                return Reply(variables, bindings, "X-SPARQL-MaxRows" in response.headers)
        except orjson.JSONDecodeError:
            if body[:1000].lstrip()[:1] in (b"{", b""):
                raise Incomplete(f"{name} sent a reply that was cut short") from None
        except (KeyError, TypeError):
            pass
        raise SourceError(f"{name} refused the query, or is no SPARQL endpoint: {self._quote(response)}")

    def _unreachable(self, error: Exception) -> SourceError:
        """The failure to report if no retry helps; one that no retry can help is raised."""
        name = self._address.shown
        cause = getattr(error, "reason", error) if isinstance(error, urllib.error.URLError) else error
        hint = "; to work offline, use --sample or --graph FILE"
        if isinstance(cause, TimeoutError):
            self._stalls += 1
            is_connected = cause is error
            kind = Incomplete if is_connected and self._stalls < MAX_STALLS else SourceError
            raise kind(f"{name} did not answer within {self._transport.timeout:g} seconds{hint}") from None
        why = self._excerpt(str(getattr(cause, "strerror", None) or cause) or type(cause).__name__)
        failure = SourceError(f"cannot reach {name}: {why}{hint}")
        is_dropped = isinstance(
            cause, ConnectionResetError | BrokenPipeError | http.client.HTTPException | zlib.error
        )
        if not (self._has_answered or is_dropped):
            raise failure from None
        return failure

    def _refusal(self, response: Response) -> SourceError:
        """As _unreachable, for an answer with an error status."""
        status = response.status
        verb = "refused the query" if status < 500 else "failed"
        message = f"{self._address.shown} {verb} (HTTP {status}): {self._quote(response)}"
        if status == 401:
            message += "; credentials come from KGVERB_TOKEN, or KGVERB_USER and KGVERB_PASSWORD"
        if status in (413, 414, 431):
            raise Incomplete(message)
        if status not in (408, 429) and status < 500:
            raise SourceError(message)
        # QLever reports a time-out as 429, Blazegraph as 500.
        is_timeout = status == 504 or _TIMED_OUT.search(response.body[-20_000:].decode(errors="replace"))
        if is_timeout and status != 503 and "Retry-After" not in response.headers:
            raise Incomplete(f"{self._address.shown} timed out (HTTP {status})")
        return SourceError(message)

    def _wait_asked_for(self, response: Response, otherwise: float) -> float:
        asked = response.headers.get("Retry-After", "").strip()
        if re.fullmatch(r"[0-9]{1,18}(\.[0-9]+)?", asked):
            return float(asked)
        if date := parsedate_tz(asked):
            with suppress(ValueError, OverflowError):
                return mktime_tz(date) - time.time()
        return WIKIDATA_WAIT if self._address.is_wikidata else otherwise

    def _pause(self, seconds: float) -> None:
        name = self._address.shown
        _resume_at[name] = max(_resume_at.get(name, 0), time.monotonic() + seconds)

    def _wait_for_turn(self) -> None:
        name = self._address.shown
        while (left := _resume_at.get(name, 0) - time.monotonic()) > 0:
            if left > MAX_WAIT:
                raise SourceError(f"{name} asks to be left alone for {math.ceil(left):,} seconds")
            time.sleep(left)

    def _quote(self, response: Response) -> str:
        text = self._address.redact(response.body[:20_000].decode(errors="replace"))
        return self._excerpt(_TAGS.sub(" ", text)) or "no reason given"

    def _excerpt(self, text: str) -> str:
        line = self._address.redact(clean_text(text))
        return line if len(line) <= 160 else line[:160] + "..."
