"""One small model, trained by the command on made-up ships and on made-up events in a cell."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from kgverb import Verbalizer
from kgverb.cli import cli

SHIPS = ["Arvel", "Brinda", "Corvo", "Dalmar", "Elgan", "Fenna", "Gorlan", "Hesper"]
PORTS = ["Kelm", "Lorvik", "Mardon", "Nessel", "Orrin"]
YARDS = ["Pelka", "Quarn", "Rostel", "Sundal"]
LANDS = ["Tarvia", "Ulmora", "Vessia"]
PARTS = ["vesicle", "membrane", "channel", "granule"]
LEXICON = "# concept, phrases\nRelease-Event\treleases\tis released\nbreakdown\tdigests\tis digested\n"


def ship_pairs(rng):
    ship, port, yard, land = map(rng.choice, (SHIPS, PORTS, YARDS, LANDS))
    berth, maker, realm = [ship, "berth", port], [ship, "maker", yard], [port, "realm", land]
    master = [ship, "master", rng.choice(["Ann Wex", "Bo Yarl", "Cy Zorn"])]
    yield [berth], f"{ship} is berthed at {port}."
    yield [maker], f"{ship} was made by {yard}."
    yield [realm], f"{port} is in {land}."
    yield [master], f"The master of {ship} is {master[2]}."
    yield [maker, berth], f"{ship} was made by {yard} and is berthed at {port}."
    yield [berth, realm], f"{ship} is berthed at {port}, which is in {land}."
    yield [maker, berth, realm], f"{ship} was made by {yard} and is berthed at {port}, which is in {land}."
    yield [master, maker], f"{ship}'s master is {master[2]} and was made by {yard}."


def event_pairs(rng):
    event, verb, passive = rng.choice(
        [("release event", "releases", "is released"), ("breakdown", "digests", "is digested")]
    )
    agent, thing, site = rng.choice(["pump", "carrier"]), rng.choice(["salt", "sugar"]), rng.choice(PARTS)
    roles = [[event, "agent", agent], [event, "object", thing], [event, "site", site]]
    yield roles[:2], f"The {agent} {verb} {thing}."
    yield roles, f"The {agent} {verb} {thing} at the {site}."
    yield roles[1:], f"{thing.title()} {passive} at the {site}."
    yield [*roles, ["cell", "has-part", site]], f"The {agent} {verb} {thing} at the {site} of the cell."


@pytest.fixture(scope="session")
def grammar_inputs(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("grammar"), Random(0)
    pairs = [pair for _ in range(12) for make in (ship_pairs, event_pairs) for pair in make(rng)]
    lines = (json.dumps({"triples": triples, "refs": [text]}) + "\n" for triples, text in pairs)
    (folder / "pairs.jsonl").write_text("".join(lines))
    (folder / "lexicon.tsv").write_text(LEXICON)
    return folder / "pairs.jsonl", folder / "lexicon.tsv"


@pytest.fixture(scope="session")
def run_kgverb():
    return lambda *arguments: CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def grammar_model(grammar_inputs, run_kgverb):
    pairs, lexicon = grammar_inputs
    folder = pairs.with_name("model")
    result = run_kgverb("train", "--pairs", pairs, "--lexicon", lexicon, "-o", folder, "--engine", "grammar")
    assert result.exit_code == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def say(grammar_model):
    verbalizer = Verbalizer(model=grammar_model, engine="grammar")
    return lambda *triples: verbalizer.verbalize([triple.split("|") for triple in triples])
