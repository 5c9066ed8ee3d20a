"""Whatever a server does, the result is the right text or a one-line error."""

import gzip
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
import servers
from servers import DROP, STALL, Reply
from wikibase_turtle import labels, statement, write_graph, year

from kgverb import Verbalizer
from kgverb.batch.streaming import CHUNK_SIZE
from kgverb.errors import SourceError
from kgverb.settings import Settings
from kgverb.sources.reader import Reader
from kgverb.sources.remote import client, transport

TRACE = b"SPARQL-QUERY: queryStr=SELECT\njava.util.concurrent.TimeoutException\n\tat java.base/Future.get"


def always(reply):
    return lambda request: reply


def rewriting(change):
    def play(request):
        reply = request.forward()
        return reply._replace(body=change(reply.body))

    return play


def capping(rows, *headers):
    def play(request):
        document = json.loads(request.forward().body)
        is_capped = len(document["results"]["bindings"]) >= rows
        del document["results"]["bindings"][rows:]
        return Reply(200, json.dumps(document).encode(), headers if is_capped else ())

    return play


def only_at(number, play):
    numbers = count()
    return lambda request: play(request) if next(numbers) == number else None


def assert_fails(result, cause):
    assert (result.exit_code, result.stdout) == (3, "")
    assert result.stderr.count("\n") == 1 and cause in result.stderr


PASSING = {
    "429": (always(Reply(429, b"slow down", (("Retry-After", "0"),))), "HTTP 429"),
    "500": (always(Reply(500, b"<h1>Oops</h1>")), "HTTP 500): Oops"),
    "503": (always(Reply(503, headers=(("Retry-After", "Mon, 1 Jan 99999 00:00:00 GMT"),))), "HTTP 503"),
    "Blazegraph's time-out": (always(Reply(500, TRACE)), "timed out"),
    "QLever's time-out": (always(Reply(429, b'{"exception": "Operation timed out"}')), "timed out"),
    "a gateway's time-out": (always(Reply(504, b'{"errorType": "timeout"}')), "timed out"),
    "a dropped connection": (always(DROP), "cannot reach"),
    "an empty reply": (always(Reply(200)), "cut short"),
    "a cut reply": (rewriting(lambda body: body[: len(body) // 2] + TRACE), "cut short"),
    "QLever's cut": (rewriting(lambda body: body[:-40] + b"\n!!!!>># An error has occurred"), "cut short"),
    "bad gzip": (always(Reply(200, b"not gzip", (("Content-Encoding", "gzip"),))), "cannot reach"),
    "Virtuoso's anytime result": (
        lambda request: capping(2)(request)._replace(headers=(("X-SQL-State", "S1TAT"),)),
        "part of the answer",
    ),
}
FINAL = {
    "403": (Reply(403, b"Please set a user-agent"), "refused the query (HTTP 403): Please set a user-agent"),
    "401": (Reply(401), "KGVERB_TOKEN"),
    "400": (Reply(400, b"syntax\nerror\x1b[2J"), "HTTP 400): syntax error"),
    "a refusal with status 200": (Reply(200, b"You are banned"), "refused the query"),
    "an HTML page": (Reply(200, b"<html><style>a{}</style><p>Sign in</p></html>"), ": Sign in"),
    "other JSON": (Reply(200, b'{"error": "no"}'), "no SPARQL endpoint"),
    "a day's wait": (Reply(429, headers=(("Retry-After", "86400"),)), "86,400 seconds"),
}


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("fault", PASSING)
def test_a_fault_that_passes_changes_nothing(describe, proxy, springsteen, fault, number):
    proxy.play = only_at(number, PASSING[fault][0])
    assert describe("Q1225", "--endpoint", proxy.url).stdout == springsteen
    assert len(proxy.requests) > 3


@pytest.mark.parametrize("whole_replies", range(3))
@pytest.mark.parametrize("fault", PASSING)
def test_a_fault_that_lasts_is_one_line_after_a_few_attempts(describe, proxy, fault, whole_replies):
    play, cause = PASSING[fault]
    proxy.play = lambda request: play(request) if len(proxy.requests) > whole_replies else None
    assert_fails(describe("Q1225", "--endpoint", proxy.url), cause)
    assert len(proxy.requests) < 12


@pytest.mark.parametrize("fault", FINAL)
def test_a_refusal_is_reported_and_not_retried(describe, proxy, fault):
    reply, cause = FINAL[fault]
    proxy.play = only_at(1, always(reply))
    assert_fails(describe("Q1225", "--endpoint", proxy.url), cause)
    assert len(proxy.requests) == 2


@pytest.mark.parametrize("rows", [[1], [{"s": {"type": "uri", "value": 1}}, {"end": 1}]])
def test_rows_of_the_wrong_shape_are_an_error(describe, proxy, rows):
    proxy.play = always(
        Reply(200, json.dumps({"head": {"vars": []}, "results": {"bindings": rows}}).encode())
    )
    assert_fails(describe("Q1225", "--endpoint", proxy.url), proxy.url)


@pytest.mark.parametrize(
    "reply", [STALL, Reply(200, b" " * 10_000, seconds_a_byte=0.02)], ids=["stall", "drip"]
)
def test_a_server_that_takes_for_ever_is_given_up_on(describe, proxy, reply):
    proxy.play = always(reply)
    result = describe("Q1225", "--endpoint", proxy.url, env={"KGVERB_TIMEOUT": "0.3"})
    assert_fails(result, "did not answer within 0.3 seconds")


@pytest.mark.parametrize("number", range(2))
def test_one_stall_changes_nothing(describe, proxy, springsteen, number):
    proxy.play = only_at(number, always(STALL))
    assert describe("Q1225", "--endpoint", proxy.url, env={"KGVERB_TIMEOUT": "1"}).stdout == springsteen


def test_an_endpoint_that_cannot_be_reached_points_to_the_offline_options(describe):
    with socket.socket() as deaf:
        deaf.bind((servers.HOST, 0))
        result = describe("Q1225", "--endpoint", f"http://{servers.HOST}:{deaf.getsockname()[1]}/sparql")
    assert_fails(result, "refused; to work offline, use --sample or --graph")


def test_a_gzipped_reply_is_unpacked_up_to_a_limit(describe, proxy, springsteen, monkeypatch):
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 2**20)
    headers = (("Content-Encoding", "gzip"),)
    proxy.play = lambda request: Reply(200, gzip.compress(request.forward().body), headers)
    assert describe("Q1225", "--endpoint", proxy.url).stdout == springsteen
    proxy.play = always(Reply(200, gzip.compress(b" " * 2**22), headers))
    assert_fails(describe("Q1225", "--endpoint", proxy.url), "more than 1 MB")


def test_every_thread_waits_as_long_as_it_is_asked_to(proxy):
    proxy.play = only_at(0, always(Reply(429, headers=(("Retry-After", "2"),))))

    def read(id):
        return Reader(Settings(endpoint=proxy.url)).read([id])[0].label

    with ThreadPoolExecutor() as threads:
        first = threads.submit(read, "Q1225")
        while not (client._resume_at or first.done()):
            time.sleep(0.01)
        assert (read("Q7186"), first.result()) == ("Marie Curie", "Bruce Springsteen")
    refused, *later = proxy.requests
    assert min(request.time for request in later) - refused.time >= 2


def test_giving_up_keeps_what_is_finished(proxy):
    proxy.play = lambda request: PASSING["429"][0](request) if "Q7186" in request.query else None
    finished = []
    with pytest.raises(SourceError, match="gave up"):
        finished.extend(Verbalizer(endpoint=proxy.url).describe_many(["Q1225"] * CHUNK_SIZE + ["Q7186"]))
    assert [result.label for result in finished] == ["Bruce Springsteen"] * CHUNK_SIZE


def test_batches_shrink_after_a_time_out(proxy):
    ids = Reader(Settings(sample=True)).subjects()
    proxy.play = lambda request: Reply(500, TRACE) if request.query.count("node:Q") > 60 else None
    assert Reader(Settings(endpoint=proxy.url)).read(ids) == Reader(Settings(sample=True)).read(ids)
    assert len({request.query for request in proxy.requests}) == len(proxy.requests) > 4


@pytest.fixture(scope="module")
def prolific(tmp_path_factory):
    """A person of 250 triples, whose death comes last."""
    path = write_graph(
        tmp_path_factory.mktemp("prolific") / "graph.ttl",
        labels(Q1="Ren Talby"),
        *(labels(**{f"Q{n}": f"Work {n}"}) + statement("Q1", "P1", f"wd:Q{n}") for n in range(2, 126)),
        statement("Q1", "P570", year(2020)),
    )
    with servers.oxigraph(path) as url:
        yield path, url


@pytest.mark.parametrize("headers", [(), (("X-SPARQL-MaxRows", "100"),)])
def test_capped_replies_are_fetched_in_parts(prolific, headers):
    path, url = prolific
    with servers.proxy(url) as proxy:
        proxy.play = capping(100, *headers)
        (entity,) = Reader(Settings(endpoint=proxy.url)).read(["Q1"])
    assert [entity] == Reader(Settings(graph=path)).read(["Q1"])
    assert len(entity.facts) == 125 and entity.facts[-1].value.year == 2020


def test_pages_that_overlap_are_an_error(describe, prolific):
    with servers.proxy(prolific[1]) as proxy:
        proxy.play = lambda request: capping(100)(
            request._replace(body=request.body.replace(b"OFFSET+100", b"OFFSET+90"))
        )
        assert_fails(describe("Q1", "--endpoint", proxy.url), "do not add up")


def test_a_users_query_is_never_silently_capped(prolific):
    query = "PREFIX wdt: <http://www.wikidata.org/prop/direct/> SELECT ?o { ?s wdt:P1 ?o }"
    with servers.proxy(prolific[1]) as proxy:
        reader = Reader(Settings(endpoint=proxy.url))
        assert len(reader.select(query)) == 124
        proxy.play = capping(100)
        assert len(reader.select(query + " LIMIT 100")) == 100
        with pytest.raises(SourceError, match="cut the result at 100 rows"):
            reader.select(query)
