"""kgverb batch against a local Oxigraph server, beside the same requests sent alone."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from benchmarks.speed.measuring import GRAPHS, KGVERB, Bench, Row, listed, rate

OXIGRAPH = KGVERB.with_name("oxigraph")
HOST = "127.0.0.1"


class Request(NamedTuple):
    method: str
    path: str
    body: bytes
    headers: dict[str, str]

    def send(self, port: int) -> HTTPResponse:
        connection = HTTPConnection(HOST, port)
        connection.request(*self)
        return connection.getresponse()


def against_its_queries(bench: Bench) -> Iterator[Row]:
    ids = listed("wikidata-entities.tsv")
    path = bench.write(ids)
    with _oxigraph(bench) as port:
        with _recording(port) as (proxy, requests):
            bench.kgverb("batch", path, "--endpoint", f"http://{HOST}:{proxy}/query")
        start = time.perf_counter()
        for request in requests:
            request.send(port).read()
        alone = time.perf_counter() - start
        run = bench.kgverb("batch", path, "--endpoint", f"http://{HOST}:{port}/query")
    work = "a list against an Oxigraph server"
    measured = f"{rate(len(ids), run.seconds)}; its queries alone take {alone:.2f} s"
    yield Row(f"{work}: rate", measured, alone / run.seconds, at_least=0.8)
    yield Row(
        f"{work}: requests an entity", f"{len(requests)} requests", len(requests) / len(ids), at_most=0.1
    )


@contextmanager
def _oxigraph(bench: Bench) -> Iterator[int]:
    store = bench.new_folder()
    bench.run(OXIGRAPH, "load", "--location", store, "--file", GRAPHS / "wikidata.nt.gz")
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    command = [OXIGRAPH, "serve-read-only", "--location", store, "--bind", f"{HOST}:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            server.stderr.readline()  # it says that it is listening
            yield port
        finally:
            server.terminate()


@contextmanager
def _recording(port: int) -> Iterator[tuple[int, list[Request]]]:
    """The port of a proxy for ``port``, and the requests that pass through it."""
    requests = []

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            requests.append(request := Request(self.command, self.path, body, dict(self.headers)))
            reply = request.send(port)
            self.send_response_only(reply.status)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(reply.read())

        do_POST = do_GET

    with ThreadingHTTPServer((HOST, 0), Proxy) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy.server_port, requests
        proxy.shutdown()
