import subprocess
import sys
import time
from pathlib import Path

import pytest
import servers
from click.testing import CliRunner

from kgverb.batch.streaming import CHUNK_SIZE
from kgverb.cli import cli

PEOPLE = [f"Q{900000001 + n}" for n in range(2 * CHUNK_SIZE + 20)]

GRAPH = """
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
wd:Q5 rdfs:label "human"@en .
wd:Q4167410 rdfs:label "Wikimedia disambiguation page"@en .
wd:Q800000001 rdfs:label "poet"@en .
wd:Q800000002 rdfs:label "Varnia"@en .
wd:Q800000003 rdfs:label "Mercury"@en ; wdt:P31 wd:Q4167410 .
wd:Q800000004 owl:sameAs wd:Q900000001 .
wd:Q800000005 rdfs:label "=Équal \\"Sign\\""@en ; wdt:P31 wd:Q5 ; wdt:P106 wd:Q800000001 .
""" + "".join(
    f'wd:{id} rdfs:label "Ren Talby{n}"@en ; wdt:P31 wd:Q5 ; wdt:P106 wd:Q800000001 ;'
    " wdt:P19 wd:Q800000002 .\n"
    for n, id in enumerate(PEOPLE)
)


@pytest.fixture(scope="session")
def graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("batch") / "people.ttl"
    path.write_text(GRAPH, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def people(graph):
    """A list of three chunks, with a bad id in the first."""
    path = graph.with_name("people.txt")
    path.write_text("\n".join(["Q12x", *PEOPLE]))
    return path


@pytest.fixture(scope="session")
def batch():
    def run(*arguments, **options):
        return CliRunner().invoke(cli, ["batch", *map(str, arguments)], catch_exceptions=False, **options)

    return run


@pytest.fixture(scope="session")
def unbroken(batch, people, graph):
    return batch(people, "--graph", graph).stdout_bytes


@pytest.fixture
def start():
    """Starts the command as a process, in a group of its own as a shell does."""
    processes = []

    def start(*arguments, **options):
        command = [Path(sys.executable).with_name("kgverb"), "batch", *map(str, arguments)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        processes.append(subprocess.Popen(command, start_new_session=True, **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait_until


@pytest.fixture(scope="session")
def people_server(graph):
    with servers.oxigraph(graph) as url:
        yield url


@pytest.fixture
def endpoint(people_server):
    with servers.proxy(people_server) as proxy:
        yield proxy
