"""Whatever it is given, each command gives the right result or one clear line."""

import gzip
import json
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner

import kgverb
from kgverb.cli import cli
from kgverb.settings import SHIPPED_MODEL
from kgverb.sources import opening

KGVERB = Path(sys.executable).with_name("kgverb")
BRUCE = ("describe", "Q1225", "--sample")
NOISE = random.Random(0).randbytes(5000)

PAIR = {"triples": [["Ada Lovelace", "birthPlace", "London"]], "refs": ["Ada Lovelace was born in London."]}
PAIRS = (json.dumps(PAIR) + "\n").encode()
TURTLE = b'<urn:x:ada> <http://www.w3.org/2000/01/rdf-schema#label> "Ada" ; <urn:x:birthPlace> "London" .\n'
LEAD = b'{"title": "Ada", "paras": ["Ada was born in London."], "facts": [{"p": "P19", "label": "London"}]}\n'

# Each file that a command reads: the command, the file's name, and a good file.
READERS = {
    "graph": ("describe urn:x:ada --graph {}", "in.ttl", TURTLE),
    "graph of a batch": ("batch --all --graph {} -o out.csv", "in.ttl", TURTLE),
    "mapping": (
        "describe Q1225 --sample --mapping {}",
        "in.toml",
        b"version = 1\n[predicates]\nP19 = { hide = true }\n",
    ),
    "verbalize": ("verbalize {}", "in.jsonl", PAIRS),
    "evaluate": ("evaluate {}", "in.jsonl", PAIRS),
    "train": ("train --pairs {} -o model", "in.jsonl", PAIRS),
    "train a grammar": ("train --pairs {} -o model --engine grammar", "in.jsonl", PAIRS),
    "tree": ("tree {}", "in.jsonl", PAIRS),
    "corpus": ("corpus {} -o out.jsonl", "in.jsonl", LEAD),
    "list": ("batch {} --sample -o out.csv", "in.csv", b'id,note\nQ1225,"a long note on this singer"\n'),
}
SPOILERS = {
    "empty": lambda good: b"",
    "binary": lambda good: NOISE,
    "truncated": lambda good: good[: len(good) * 3 // 4],
    "of another shape": lambda good: b'{"format_version": 1, "triples": 1}\n',
    "nested": lambda good: b"[" * 100_000,
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, cache=None, **options):
    environment = {"KGVERB_CACHE": str(cache)} if cache else {}
    return CliRunner().invoke(
        cli, list(map(str, arguments)), env=environment, catch_exceptions=False, **options
    )


def start(*arguments, cache=None, **options):
    environment = {**os.environ, "KGVERB_CACHE": str(cache)} if cache else None
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([KGVERB, *map(str, arguments)], env=environment, text=True, **options)


def check_refused(result, *causes):
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith("kgverb: ")
    assert line.isprintable()
    assert len(line) < 500
    for cause in causes:
        assert cause in line


@pytest.fixture(scope="module")
def warm_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("warm")


@pytest.fixture(scope="module")
def right(warm_cache):
    """What ``BRUCE`` prints."""
    text = run(*BRUCE, cache=warm_cache).stdout
    assert text.startswith("Bruce Springsteen")
    return text


@pytest.mark.parametrize("spoiler", SPOILERS)
@pytest.mark.parametrize("reader", READERS)
def test_a_spoilt_file_is_named(reader, spoiler):
    command, name, good = READERS[reader]
    Path(name).write_bytes(SPOILERS[spoiler](good))
    result = run(*command.format(name).split())
    if spoiler == "empty" and result.exit_code == 0:
        assert reader in ("verbalize", "list")  # nothing is a fair thing to give these
    elif (reader, spoiler) == ("list", "nested"):
        assert "1 invalid_id" in result.stderr
    else:
        check_refused(result, name)
        assert os.listdir() == [name]  # noqa: PTH208


@pytest.mark.parametrize("kind", ["missing", "a folder", "a cut gzip file"])
@pytest.mark.parametrize("reader", READERS)
def test_a_file_that_cannot_be_read_is_named(reader, kind):
    command, name, good = READERS[reader]
    if kind == "a folder":
        Path(name).mkdir()
    elif kind == "a cut gzip file":
        Path(name := f"{name}.gz").write_bytes(gzip.compress(good)[:-12])
    result = run(*command.format(name).split())
    assert result.exit_code == 2
    assert name in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("reader", [name for name in READERS if "graph" not in name.split()])
def test_an_endless_file_is_refused(reader):
    command, name, _ = READERS[reader]
    Path(name).symlink_to("/dev/zero")
    check_refused(run(*command.format(name).split()), name)


@pytest.mark.parametrize(
    "triples",
    [[["a", "knows", f"b{n}"] for n in range(5000)], [["a" * 100_000, "knows", "b"]]],
    ids=["many triples", "a long name"],
)
def test_an_input_past_a_limit_is_refused(triples):
    check_refused(run("verbalize", "-", input=json.dumps({"triples": triples})), "line 1")


@pytest.mark.parametrize("engine", ["lpn", "grammar"])
@pytest.mark.parametrize("subject", ["Zed0", "Zed{}"], ids=["a star", "a chain"])
def test_the_largest_input_is_said_in_full(engine, subject):
    triples = [[subject.format(n), "birthPlace", f"Zed{n + 1}"] for n in range(1000)]
    text = run("verbalize", "-", "--engine", engine, input=json.dumps({"triples": triples})).stdout
    assert {word.strip(".,;").removesuffix("'s") for word in text.split()} >= {o for _, _, o in triples}


@pytest.mark.parametrize("id", ["", "Q" + "9" * 5000, "x" * 100_000, "a\x1b[2Jb", "\udcff", "<", "} #"])
def test_an_odd_id_fails_alone(id, right):
    result = run("describe", id, "Q1225", "--sample")
    assert (result.exit_code, result.stdout) == (1, right)
    (line,) = result.stderr.splitlines()
    assert line.isprintable()
    assert len(line) < 500


@pytest.mark.parametrize(
    "more",
    [
        "<urn:x:part> " + "[ <urn:x:part> " * 5000 + '"core"' + " ]" * 5000,
        "<urn:x:member> (" + ' "one"' * 5000 + ")",
        "<urn:x:member> _:ring . _:ring rdf:first 1 ; rdf:rest _:ring",
        "<urn:x:knows> " + ", ".join(f'"Friend {n}"' for n in range(20_000)),
        " ; ".join(f'<urn:x:knows{n}> "Friend"' for n in range(2000)),
        '<urn:x:motto> "' + "la " * 300_000 + '"',
        f'<urn:x:height> {"9" * 10_000} ; <urn:x:width> 1e999 ; <urn:x:born> "{"9" * 5000}"^^xsd:gYear',
        "<urn:x:spouse> <urn:x:ada> ; a <urn:x:ada> ; rdfs:subClassOf <urn:x:ada>",
    ],
    ids=["deep", "a long list", "an endless list", "values", "predicates", "text", "numbers", "loops"],
)
def test_a_huge_or_tangled_entity_is_described(more):
    prefixes = "".join(
        f"@prefix {name}: <{getattr(rdflib, name.upper())}> .\n" for name in ("rdf", "rdfs", "xsd")
    )
    Path("in.ttl").write_text(f"{prefixes}{TURTLE.decode()}<urn:x:ada> {more} .\n")
    result = run("describe", "urn:x:ada", "--graph", "in.ttl")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "born in London" in result.stdout
    assert len(result.stdout) < 10_000


def spoil_rows(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE frames SET templates = (SELECT templates FROM frames LIMIT 1)")


def make_folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(NOISE),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: path.write_bytes(path.read_bytes()[:4200].ljust(path.stat().st_size, b"\xff")),
        spoil_rows,
        make_folder,
    ],
    ids=["binary", "truncated", "overwritten", "other rows", "a folder"],
)
def test_a_damaged_cache_changes_nothing(warm_cache, right, spoil):
    cache = shutil.copytree(warm_cache, Path("cache").absolute())
    (path,) = cache.rglob("*.sqlite")
    spoil(path)
    result = run(*BRUCE, cache=cache)
    assert (result.exit_code, result.stdout, result.stderr) == (0, right, "")


@pytest.mark.parametrize("is_on_disk", [False, True], ids=["in memory", "on disk"])
@pytest.mark.parametrize("kind", ["read-only", "a file"])
def test_a_cache_that_cannot_be_written_changes_nothing(right, monkeypatch, kind, is_on_disk):
    if is_on_disk:
        monkeypatch.setattr(opening, "MAX_BYTES_IN_MEMORY", 0)
    cache = Path("cache").absolute()
    cache.mkdir(0o500) if kind == "read-only" else cache.touch()
    result = run(*BRUCE, cache=cache)
    assert (result.exit_code, result.stdout, result.stderr) == (0, right, "")


def test_a_cache_that_another_program_holds_changes_nothing(warm_cache, right):
    cache = shutil.copytree(warm_cache, Path("cache").absolute())
    with closing(sqlite3.connect(next(cache.rglob("*.sqlite")))) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert run(*BRUCE, cache=cache).stdout == right


def test_processes_share_a_new_cache_though_the_disk_is_full_for_one():
    command = ("batch", "--all", "--sample", "--engine", "grammar")
    expected = run(*command)
    processes = [start(*command, cache="cache") for _ in range(3)]
    processes.append(
        start(*command, cache="cache", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    )
    for process in processes:
        assert process.communicate() == (expected.stdout, expected.stderr)
    assert run(*command, cache=Path("cache").absolute()).stdout == expected.stdout


@pytest.mark.parametrize("spoil", [lambda data: NOISE, lambda data: data[:-1]], ids=["binary", "truncated"])
def test_a_damaged_store_is_built_again(right, monkeypatch, warm_cache, spoil):
    monkeypatch.setattr(opening, "MAX_BYTES_IN_MEMORY", 0)
    assert run(*BRUCE, cache=warm_cache).stdout == right
    tables = list(warm_cache.rglob("*.sst"))
    assert tables
    for path in tables:
        path.write_bytes(spoil(path.read_bytes()))
    assert run(*BRUCE, cache=warm_cache).stdout == right


@pytest.fixture
def model():
    return shutil.copytree(SHIPPED_MODEL, Path("copy"))


MODEL_FILES = sorted(path.name for path in SHIPPED_MODEL.glob("*.*"))


def describe_with(model, name):
    return run(*BRUCE, "--model", model, "--engine", "grammar" if "grammar" in name else "lpn")


@pytest.mark.parametrize("spoiler", ["missing", "empty", "binary", "truncated", "of another shape"])
@pytest.mark.parametrize("name", MODEL_FILES)
def test_a_damaged_file_of_the_model_is_named(model, right, name, spoiler):
    path = model / name
    if spoiler == "missing":
        path.unlink()
    else:
        path.write_bytes(b"[1]" if spoiler == "of another shape" else SPOILERS[spoiler](path.read_bytes()))
    result = describe_with(model, name)
    if (name, spoiler) == ("ngrams.bin", "missing"):
        assert result.stdout == right  # a model need have no counts of its own
    else:
        check_refused(result, name)


@pytest.mark.parametrize("name", [name for name in MODEL_FILES if name.endswith(".json")])
def test_a_file_of_the_model_with_wrong_values_is_named(model, name):
    path = model / name
    path.write_text(json.dumps(dict.fromkeys(json.loads(path.read_bytes()), ["x"])))  # noqa: RUF024
    check_refused(describe_with(model, name), name if name != "model.json" else "version")


@pytest.mark.parametrize("name", sorted(path.name for path in SHIPPED_MODEL.glob("phrasebook/*")))
def test_each_damaged_file_of_the_phrasebook_is_named(model, name):
    (model / "phrasebook" / name).write_bytes(NOISE)
    check_refused(describe_with(model, name), name)


@pytest.mark.parametrize("content", ['[a]\nverb = ["was', "a = 1", "a = " + "[" * 100_000])
def test_a_phrasebook_of_another_shape_is_named(model, content):
    (model / "phrasebook" / "a.toml").write_text(content)
    check_refused(describe_with(model, ""), "a.toml")


def test_a_slot_of_another_shape_is_named(model):
    (model / "phrasebook" / "z.toml").write_text("[place_of_birth]\nverb = 1")
    check_refused(describe_with(model, ""), "place_of_birth")


def test_a_model_without_its_phrasebook_is_refused(model):
    shutil.rmtree(model / "phrasebook")
    check_refused(describe_with(model, ""), "phrasebook")


@pytest.mark.parametrize(
    "command",
    [
        "describe Q1225 --sample",
        "batch --all --sample -o out.csv",
        "verbalize -",
        "evaluate -",
        "export -o out.pt",
    ],
)
def test_a_model_of_a_later_format_is_refused(model, command):
    (model / "model.json").write_text('{"format_version": 99}')
    check_refused(run(*command.split(), "--model", model, input=PAIRS), "version 99")
    assert list(Path().iterdir()) == [model]


@pytest.mark.parametrize("command", [BRUCE, ("batch", "--all", "--sample"), ("verbalize", "in.jsonl")])
def test_output_that_goes_nowhere(command):
    """A closed pipe is no news, and a full disk is one line."""
    Path("in.jsonl").write_bytes(PAIRS)
    run(*command)  # so that the processes need not load torch
    process = start(*command)
    process.stdout.close()
    assert process.stderr.read() == ""
    process.wait()
    if Path("/dev/full").exists():
        with Path("/dev/full").open("w") as full:
            process = start(*command, stdout=full)
        (line,) = process.communicate()[1].splitlines()
        assert process.returncode == 2
        assert "No space left" in line


@pytest.mark.parametrize("engine", ["lpn", "grammar"])
@pytest.mark.parametrize("is_rdflib", [False, True], ids=["a file", "an rdflib graph"])
def test_threads_that_share_a_new_verbalizer_get_the_same_texts(monkeypatch, request, engine, is_rdflib):
    graph = rdflib.Graph().parse(opening.SAMPLE) if is_rdflib else opening.SAMPLE
    alone = kgverb.Verbalizer(graph=graph, engine=engine)
    ids = alone.source.subjects()
    expected = [*alone.describe_many(ids), alone.verbalize(PAIR["triples"])]

    monkeypatch.setenv("KGVERB_CACHE", str(Path("cache").absolute()))
    shared = kgverb.Verbalizer(graph=graph, engine=engine)
    interval = sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(interval))
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as threads:
        futures = [threads.submit(shared.describe, id) for id in ids]
        futures.append(threads.submit(shared.verbalize, PAIR["triples"]))
    assert [future.result() for future in futures] == expected
