"""Real SPARQL servers on loopback, and a proxy that plays faults in front of them."""

import gzip
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import pytest

HOST = "127.0.0.1"
START_SECONDS = 180

_VIRTUOSO_INI = """\
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = {host}:{sql_port}
DisableUnixSocket = 1
DirsAllowed = .
NumberOfBuffers = 20000
[HTTPServer]
ServerPort = {host}:{http_port}
[SPARQL]
ResultSetMaxRows = 10000
"""


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def _serving(command, folder, ready):
    """Runs a server from when its log says ``ready`` until the block is over."""
    log = Path(folder, "server.log")
    with log.open("wb") as file, subprocess.Popen(command, cwd=folder, stdout=file, stderr=file) as server:
        try:
            deadline = time.monotonic() + START_SECONDS
            while ready not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.02)
            yield
        finally:
            server.kill()


@contextmanager
def oxigraph(*files):
    """The URL of an Oxigraph server that holds ``files``."""
    program = Path(sys.executable).with_name("oxigraph")
    with tempfile.TemporaryDirectory() as folder:
        store = ["--location", Path(folder, "store")]
        load = [program, "load", *store, "--lenient", "--file", *files]
        loaded = subprocess.run(load, check=True, capture_output=True, text=True)
        assert "error" not in loaded.stderr.lower(), loaded.stderr
        (port,) = free_ports(1)
        with _serving([program, "serve-read-only", *store, "--bind", f"{HOST}:{port}"], folder, "Listening"):
            yield f"http://{HOST}:{port}/query"


class Virtuoso:
    def __init__(self, folder):
        self._folder = Path(folder)
        self._sql_port, http_port = free_ports(2)
        self.url = f"http://{HOST}:{http_port}/sparql"
        ini = _VIRTUOSO_INI.format(host=HOST, sql_port=self._sql_port, http_port=http_port)
        (self._folder / "virtuoso.ini").write_text(ini)

    def load(self, path, graph="urn:test:graph"):
        """Loads N-Triples or Turtle, and gives a URL that sees only that graph."""
        with gzip.open(path) if Path(path).suffix == ".gz" else Path(path).open("rb") as lines:
            # One geometry that it cannot read would make Virtuoso load nothing.
            (self._folder / "load.ttl").write_bytes(b"".join(x for x in lines if b"wktLiteral" not in x))
        # Row by row, since one large transaction deadlocks.
        self._execute(f"log_enable(2); DB.DBA.TTLP(file_to_string_output('load.ttl'), '', '{graph}', 255)")
        return f"{self.url}?default-graph-uri={graph}"

    @contextmanager
    def capped(self, rows):
        setting = "cfg_write(virtuoso_ini_path(), 'SPARQL', 'ResultSetMaxRows', '{}')"
        self._execute(setting.format(rows))
        try:
            yield
        finally:
            self._execute(setting.format(10_000))

    def _execute(self, sql):
        command = ["isql-vt", f"{HOST}:{self._sql_port}", "dba", "dba", f"exec={sql};"]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        assert b"*** Error" not in output, output  # isql-vt exits with 0 whatever happens


@contextmanager
def virtuoso():
    """An empty Virtuoso server. The test is skipped where there is none."""
    if not (shutil.which("virtuoso-t") and shutil.which("isql-vt")):
        pytest.skip("Virtuoso is not installed (Debian's virtuoso-opensource-7-bin)")
    with tempfile.TemporaryDirectory() as folder:
        server = Virtuoso(folder)
        with _serving(["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"], folder, "Server online"):
            yield server


class Reply(NamedTuple):
    status: int
    body: bytes = b""
    headers: tuple[tuple[str, str], ...] = ()
    seconds_a_byte: float = 0  # for a reply that drips


class Request(NamedTuple):
    method: str
    path: str
    body: bytes
    headers: dict[str, str]
    time: float
    upstream: str

    @property
    def query(self):
        return parse_qs(self.body.decode() or urlsplit(self.path).query)["query"][0]

    def forward(self):
        """The real server's reply."""
        target = urlsplit(self.upstream)
        parameters = "&".join(filter(None, [target.query, urlsplit(self.path).query]))
        headers = {name: self.headers[name] for name in ("Accept", "Content-Type") if name in self.headers}
        connection = HTTPConnection(target.netloc)
        try:
            connection.request(self.method, f"{target.path}?{parameters}", self.body or None, headers)
            reply = connection.getresponse()
            kept = [(k, v) for k, v in reply.getheaders() if k.lower().startswith(("content-type", "x-"))]
            return Reply(reply.status, reply.read(), tuple(kept))
        finally:
            connection.close()


DROP, STALL = "drop the connection", "never answer"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.title(): value for name, value in self.headers.items()}
        request = Request(self.command, self.path, body, headers, time.monotonic(), server.upstream)
        server.requests.append(request)
        reply = server.play(request) or request.forward()
        if reply is STALL:
            server.is_over.wait()
        elif reply is DROP:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        else:
            self._send(reply)

    do_POST = do_GET

    def _send(self, reply):
        self.send_response_only(reply.status)
        for name, value in reply.headers:
            self.send_header(name, value)
        self.end_headers()
        size = 1 if reply.seconds_a_byte else len(reply.body) + 1
        for start in range(0, len(reply.body), size):
            self.wfile.write(reply.body[start : start + size])
            time.sleep(reply.seconds_a_byte)


class Proxy(ThreadingHTTPServer):
    """Set ``play`` to a function from a Request to a Reply, DROP, STALL, or None for the real reply."""

    def __init__(self, upstream):
        super().__init__((HOST, 0), _Handler)
        self.upstream = upstream
        self.url = f"http://{HOST}:{self.server_port}/sparql"
        self.requests = []
        self.play = lambda request: None
        self.is_over = Event()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # a client may give up, or be killed
            super().handle_error(request, client_address)


@contextmanager
def proxy(upstream):
    with Proxy(upstream) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.is_over.set()
            server.shutdown()
