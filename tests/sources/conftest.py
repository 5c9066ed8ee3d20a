import pytest
import servers
from click.testing import CliRunner

from kgverb.cli import cli
from kgverb.sources.opening import SAMPLE
from kgverb.sources.remote import client


@pytest.fixture(scope="session")
def describe():
    def run(*arguments, **options):
        command = ["describe", *map(str, arguments)]
        return CliRunner().invoke(cli, command, catch_exceptions=False, **options)

    return run


@pytest.fixture(scope="session")
def springsteen(describe):
    text = describe("Q1225", "--sample").stdout
    assert text.startswith("Bruce Springsteen")
    return text


@pytest.fixture(scope="session")
def sample_endpoint():
    with servers.oxigraph(SAMPLE) as url:
        yield url


@pytest.fixture
def proxy(sample_endpoint, monkeypatch):
    """In front of the sample graph. Waits that the server does not ask for are shortened."""
    monkeypatch.setattr(client, "BACK_OFF", 0.001)
    monkeypatch.setattr(client, "_resume_at", {})
    with servers.proxy(sample_endpoint) as proxy:
        yield proxy
