"""What is sent, and to whom."""

import shutil
import ssl
import subprocess
from base64 import b64encode
from urllib.parse import urlsplit

import pytest
import servers
from servers import Reply
from wikibase_turtle import labels, statement, write_graph

from kgverb.settings import Settings
from kgverb.sources.opening import SAMPLE
from kgverb.sources.reader import Reader
from kgverb.sources.remote.addresses import choose_address

SECRET = "s3cret/Value"
BASIC = "Basic " + b64encode(f"ada:{SECRET}".encode()).decode()

# The environment, the options, the part before the host, the part after the path.
WAYS = {
    "token": ({"KGVERB_TOKEN": SECRET}, [], "", ""),
    "password": ({"KGVERB_USER": "ada", "KGVERB_PASSWORD": SECRET}, [], "", ""),
    "header": ({}, ["--header", f"x-api-key: {SECRET}"], "", ""),
    "password in the URL": ({}, [], "ada:s3cret%2FValue@", ""),
    "parameter": ({}, [], "", "?key=s3cret%2FValue"),
}


@pytest.fixture
def with_secret(describe, proxy):
    def run(way, *arguments):
        environment, options, user, parameters = WAYS[way]
        url = proxy.url.replace("//", "//" + user) + parameters
        result = describe("Q1225", "--endpoint", url, *options, *arguments, env=environment)
        assert "s3cret" not in result.output and BASIC.split()[1] not in result.output
        return result

    return run


@pytest.mark.parametrize(
    ("way", "name", "value"),
    [
        ("token", "Authorization", f"Bearer {SECRET}"),
        ("password", "Authorization", BASIC),
        ("password in the URL", "Authorization", BASIC),
        ("header", "X-Api-Key", SECRET),
    ],
)
def test_credentials_reach_the_endpoint(with_secret, proxy, way, name, value):
    proxy.play = lambda request: None if request.headers.get(name) == value else Reply(401)
    assert with_secret(way, "--format", "json").exit_code == 0


@pytest.mark.parametrize("status", [200, 401, 500])
@pytest.mark.parametrize("way", WAYS)
def test_a_secret_that_the_server_echoes_is_not_printed(with_secret, proxy, way, status):
    def echo(request):
        said = [request.headers.get(name, "") for name in ("Authorization", "X-Api-Key")]
        return Reply(status, " ".join([*said, SECRET, "s3cret%2FValue"]).encode())

    proxy.play = echo
    result = with_secret(way)
    assert result.exit_code == 3 and "***" in result.stderr


@pytest.mark.parametrize("status", [301, 307])
@pytest.mark.parametrize("way", WAYS)
def test_a_redirect_to_another_server_is_reported_and_not_followed(with_secret, proxy, way, status):
    with servers.proxy(proxy.upstream) as other:
        proxy.play = lambda request: Reply(status, headers=(("Location", f"{other.url}?key={SECRET}"),))
        result = with_secret(way)
    assert result.exit_code == 3 and other.url in result.stderr and not other.requests


def test_a_redirect_on_the_same_server_keeps_the_query(describe, proxy, springsteen):
    moved = Reply(301, headers=(("Location", "/new"),))
    proxy.play = lambda request: None if request.path.startswith("/new") else moved
    assert describe("Q1225", "--endpoint", proxy.url).stdout == springsteen
    proxy.play = lambda request: moved
    assert "redirects too many times" in describe("Q1225", "--endpoint", proxy.url).stderr


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is needed to make a certificate")
def test_https_needs_a_trusted_certificate(describe, proxy, springsteen, tmp_path):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    names = ["-subj", "/CN=test", "-addext", f"subjectAltName=IP:{servers.HOST}"]
    subprocess.run([*command.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
    arguments = ["Q1225", "--endpoint", proxy.url.replace("http:", "https:")]
    assert "certificate verify failed" in describe(*arguments).stderr and not proxy.requests
    assert describe(*arguments, env={"SSL_CERT_FILE": str(tmp_path / "cert")}).stdout == springsteen


def test_credentials_in_the_environment_are_not_for_the_public_endpoints(monkeypatch):
    monkeypatch.setenv("KGVERB_TOKEN", SECRET)
    assert [choose_address(Settings(endpoint=name)).headers for name in ("wikidata", "dbpedia")] == [{}, {}]
    assert choose_address(Settings()).other_half().host == "query-scholarly.wikidata.org"


@pytest.mark.parametrize(
    ("options", "environment", "cause"),
    [
        (["--endpoint", f"ftp://ada:{SECRET}@localhost/"], {}, "must be an http"),
        (["--endpoint", ""], {}, "is empty"),
        (["--header", f"Key: {SECRET}\r\nX: y"], {}, "Key header"),
        (["--header", SECRET], {}, "NAME: VALUE"),
        (["--named-graph", "a> b"], {}, "not a valid IRI"),
        ([], {"KGVERB_PASSWORD": SECRET}, "KGVERB_USER"),
        ([], {"KGVERB_TIMEOUT": "soon"}, "KGVERB_TIMEOUT"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_sent(describe, proxy, options, environment, cause):
    result = describe("Q1225", *options, env={"KGVERB_ENDPOINT": proxy.url, **environment})
    assert result.exit_code == 2 and cause in result.stderr and SECRET not in result.stderr
    assert not proxy.requests


def test_requests_are_as_wikimedia_asks(describe, proxy):
    describe("Q1225", env={"KGVERB_ENDPOINT": proxy.url, "KGVERB_CONTACT": "ada@example.org"})
    assert len(proxy.requests) == 3
    for request in proxy.requests:
        agent = request.headers["User-Agent"]
        assert agent.startswith("kgverb/") and "(ada@example.org) SPARQLWrapper/" in agent
        prefixes = [line.split()[1] for line in request.query.splitlines() if line.startswith("PREFIX")]
        assert len(prefixes) == len(set(prefixes)) and "SERVICE" not in request.query
        assert len(request.path) < 2100 and (request.method == "POST") == (not urlsplit(request.path).query)


def test_the_scholarly_endpoint_has_the_other_half(describe, tmp_path):
    stub = "wd:Q7 <http://wikiba.se/queryService#subgraph> <urn:scholarly> .\n"
    main = write_graph(tmp_path / "main.ttl", stub, labels(Q3="scholarly article"))
    papers = write_graph(
        tmp_path / "papers.ttl",
        labels(Q7="On Vulpa", Q8="On Varnia", Q9="On Korvex"),
        *(statement(id, "P31", "wd:Q3") + statement(id, "P50", "wd:Q1225") for id in ("Q7", "Q8")),
        statement("Q8", "P144", "wd:Q9"),
    )
    with (
        servers.oxigraph(SAMPLE, main) as url,
        servers.oxigraph(papers) as other,
        servers.proxy(other) as half,
    ):
        environment = {"KGVERB_SCHOLARLY_ENDPOINT": half.url, "KGVERB_TOKEN": SECRET}
        result = describe("Q7", "Q8", "Q99", "--endpoint", url, "--length", "full", env=environment)
    stubbed, unmentioned = result.stdout.splitlines()
    assert "On Vulpa" in stubbed and "Bruce Springsteen" in stubbed
    assert "On Varnia" in unmentioned and "On Korvex" in unmentioned
    assert "Q99 was not found" in result.stderr
    assert not any("Authorization" in request.headers for request in half.requests)


def test_an_entity_that_always_times_out_fails_alone(proxy):
    def play(request):
        return Reply(504) if "node:Q1225" in request.query and "wikibase:claim " in request.query else None

    proxy.play = play
    failed, described = Reader(Settings(endpoint=proxy.url)).read(["Q1225", "Q7186"])
    assert (failed.kind, described.label) == ("entity_failed", "Marie Curie") and "timed out" in str(failed)


def test_an_entity_whose_incoming_facts_time_out_fails_alone(proxy):
    proxy.play = lambda request: Reply(504) if "Q1225> AS ?o" in request.query else None
    failed, described = Reader(Settings(endpoint=proxy.url, incoming=True)).read(["Q1225", "Q7186"])
    assert (failed.kind, described.label) == ("entity_failed", "Marie Curie")
