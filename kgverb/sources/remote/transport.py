"""One HTTP exchange, bounded in time and size. It follows no redirect and judges no status."""

import http.client
import io
import os
import re
import socket
import time
import urllib.request
import zlib
from collections.abc import Sequence
from email.message import Message
from typing import Any, NamedTuple

import SPARQLWrapper

from kgverb import __version__
from kgverb.errors import InputError
from kgverb.sources.querying import Incomplete
from kgverb.sources.remote.addresses import Address

DEFAULT_TIMEOUT = 65.0  # seconds; Wikidata's own limit is 60
MAX_REPLY_BYTES = 256 * 2**20

_CONTACT = "https://pypi.org/project/kgverb/"
_LONGEST_GET = 2000  # bytes of URL. Only GET is cached, but servers misread a long one
_BUFFER_BYTES = 2**22

Parameters = Sequence[tuple[str, str]]


class Response(NamedTuple):
    status: int
    headers: Message
    body: bytes


class Transport:
    def __init__(self) -> None:
        self.timeout = _timeout()
        self._agent = _agent()
        # Without urllib's handlers of errors and redirects, which would pass credentials on.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.ProxyHandler())
        self._opener.add_handler(_Handler())
        self._opener.add_handler(urllib.request.UnknownHandler())

    def send(self, address: Address, query: str, extra: Parameters) -> Response:
        """Reads against a deadline: a socket's time-out starts again with every byte."""
        deadline = time.monotonic() + self.timeout
        request = _Request(address, self._agent, query, extra).build()
        with self._opener.open(request, timeout=self.timeout) as response:
            is_gzipped = response.headers.get("Content-Encoding", "").lower() == "gzip"
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16) if is_gzipped else None
            body = bytearray()
            while chunk := _read_some(response):
                body += unpacker.decompress(chunk, MAX_REPLY_BYTES + 1 - len(body)) if unpacker else chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise Incomplete(f"{address.shown} sent more than {MAX_REPLY_BYTES >> 20} MB")
                if time.monotonic() > deadline:
                    raise TimeoutError
            return Response(response.status, response.headers, bytes(body))


class _Request(SPARQLWrapper.SPARQLWrapper):
    """SPARQLWrapper's request, for our opener: its own follows redirects and hides an error's headers."""

    def __init__(self, address: Address, agent: str, query: str, extra: Parameters) -> None:
        super().__init__(address.shown, returnFormat=SPARQLWrapper.JSON, agent=agent)
        self.setOnlyConneg(True)
        self.queryString, self.queryType = query, SPARQLWrapper.SELECT  # its guess may be an update
        for name, value in (*address.parameters, *extra):
            self.addParameter(name, value)
        for name, value in {"Accept-Encoding": "gzip", **address.headers}.items():
            self.addCustomHttpHeader(name, value)

    def build(self) -> urllib.request.Request:
        if len(self.queryString) > _LONGEST_GET or len(self._createRequest().full_url) > _LONGEST_GET:
            self.setMethod(SPARQLWrapper.POST)
        return self._createRequest()


class _BufferedResponse(http.client.HTTPResponse):
    """Reads the socket seldom, since after each read a thread must wait its turn for the interpreter."""

    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        self.fp.close()
        self.fp = io.BufferedReader(sock.makefile("rb", 0), _BUFFER_BYTES)


class _Connection(http.client.HTTPConnection):
    response_class = _BufferedResponse


class _SecureConnection(http.client.HTTPSConnection):
    response_class = _BufferedResponse


class _Handler(urllib.request.AbstractHTTPHandler):
    http_request = https_request = urllib.request.AbstractHTTPHandler.do_request_

    def http_open(self, request: urllib.request.Request) -> http.client.HTTPResponse:
        return self.do_open(_Connection, request)

    def https_open(self, request: urllib.request.Request) -> http.client.HTTPResponse:
        return self.do_open(_SecureConnection, request)


def _read_some(response: http.client.HTTPResponse) -> bytes:
    try:
        return response.read1(_BUFFER_BYTES)
    except http.client.IncompleteRead:
        return b""  # what has come will not parse, unless it is whole


def _agent() -> str:
    """As Wikimedia's policy asks: a name, a version, a way to reach the operator, and the library."""
    contact = os.environ.get("KGVERB_CONTACT", "").strip() or _CONTACT
    if not (contact.isascii() and contact.isprintable()):
        raise InputError("KGVERB_CONTACT must be a URL or mail address in ASCII")
    return f"kgverb/{__version__} ({contact}) SPARQLWrapper/{SPARQLWrapper.__version__}"


def _timeout() -> float:
    given = os.environ.get("KGVERB_TIMEOUT", "").strip()
    if not given:
        return DEFAULT_TIMEOUT
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", given) or not float(given):
        raise InputError(f"KGVERB_TIMEOUT is {given!r}; expected a number of seconds above 0")
    return float(given)
