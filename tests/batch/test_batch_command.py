import contextlib
import csv
import io
import json
import os
import pty
import subprocess
import termios

import pytest
import rdflib

from kgverb import Verbalizer
from kgverb.sources import opening

WD = "http://www.wikidata.org/entity/"


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_row_for_each_row_and_a_bad_id_does_not_stop_the_run(batch, graph):
    given = ["q900000001", "wd:Q900000001", "https://www.wikidata.org/wiki/Q900000001#P31", "Q12x"]
    given += [f"{WD}Q900000001", "Q77", "q900000001"]
    result = batch("--graph", graph, input="\ufeff" + "\r\n".join(given) + "\r\n\r\n")
    out = rows(result)
    assert [row["input"] for row in out] == given
    assert [row.get("id") or row["error"]["kind"] for row in out] == [
        *[f"{WD}Q900000001"] * 3,
        "invalid_id",
        f"{WD}Q900000001",
        "not_found",
        f"{WD}Q900000001",
    ]
    assert out[3]["error"]["message"].startswith("line 4: ")
    assert (result.exit_code, result.stderr) == (
        1,
        "kgverb: 5 described, 2 failed (1 invalid_id, 1 not_found)\n",
    )


def test_a_placeholder_among_ids_is_not_taken_for_a_name(batch, tmp_path):
    (graph := tmp_path / "firms.ttl").write_text(
        '<urn:x:total> <http://www.w3.org/2000/01/rdf-schema#label> "Total" ; a <urn:x:Company> .'
    )
    out = rows(batch("--graph", graph, input="item,sales\nurn:x:total,1\n#N/A,2\n,3\nTotal,6\n"))
    assert [row.get("label") or row["error"]["message"] for row in out] == [
        "Total",
        "line 3: expected an id, found '#N/A'",
        "line 4: expected an id, found an empty cell",
        "line 5: expected an id, found 'Total'",
    ]
    assert rows(batch("--graph", graph, input="Total"))[0]["label"] == "Total"


def test_text_is_the_same_alone_and_in_any_batch(batch, tmp_path, monkeypatch):
    together = rows(batch("--all", "--sample"))
    ids = [row["input"] for row in together]
    assert len(ids) > 10
    assert ids == sorted(ids)
    monkeypatch.setenv("KGVERB_CACHE", str(tmp_path / "reversed"))
    assert rows(batch("--sample", input="\n".join(reversed(ids)))) == together[::-1]
    monkeypatch.setenv("KGVERB_CACHE", str(tmp_path / "alone"))
    for row in together:
        assert {"input": row["input"], **Verbalizer(sample=True).describe(row["input"]).to_dict()} == row


def test_a_large_dump_is_stored_once(batch, people, graph, unbroken, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MAX_BYTES_IN_MEMORY", 0)
    monkeypatch.setenv("KGVERB_CACHE", str(tmp_path))
    stores = []
    for _ in range(2):
        assert batch(people, "--graph", graph).stdout_bytes == unbroken
        stores.append({path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.sst")})
    assert stores[0] == stores[1] != {}


def test_all_leaves_out_subjects_with_nothing_to_say(batch):
    result = batch("--all", "--sample", "--only", "P569")
    assert result.exit_code == 0
    assert {"born" in row["text"] for row in rows(result)} == {True}


def test_a_query_gives_the_list(batch, graph):
    query = "SELECT ?s { ?s <http://www.wikidata.org/prop/direct/P19> ?o } ORDER BY DESC(STR(?s)) LIMIT 2"
    assert [row["label"] for row in rows(batch("--query", query, "--graph", graph))] == [
        "Ren Talby531",
        "Ren Talby530",
    ]


@pytest.mark.parametrize(("name", "delimiter"), [("out.csv", ","), ("OUT.TSV", "\t")])
def test_a_table_keeps_its_columns_and_holds_no_formula(batch, graph, tmp_path, name, delimiter):
    table = (
        "@label;Label;item\n=1+1;-5;Q900000001\n+A1;a,b;Q800000004\n-x;;Q800000003\n;;Q800000005\nz;;Q77\n"
    )
    batch("--graph", graph, "-o", tmp_path / name, input=table)
    header, *out = csv.reader(io.StringIO((tmp_path / name).read_text(encoding="utf-8")), delimiter=delimiter)
    assert header == [
        "'@label",
        "Label",
        "item",
        "kgverb_label",
        "resolved_id",
        "description",
        "status",
        "error",
    ]
    assert [[*row[:2], *row[3:5], row[6]] for row in out] == [
        ["'=1+1", "-5", "Ren Talby0", f"{WD}Q900000001", "ok"],
        ["'+A1", "a,b", "Ren Talby0", f"{WD}Q900000001", "redirected"],
        ["'-x", "", "Mercury", f"{WD}Q800000003", "housekeeping"],
        ["", "", '\'=Équal "Sign"', f"{WD}Q800000005", "thin"],
        ["z", "", "", "", "not_found"],
    ]
    assert out[3][5].startswith("'=Équal")
    assert out[4][7].startswith("line 6: ")


@pytest.mark.parametrize("name", ["out.nt", "out.ttl"])
def test_triples_parse_and_a_failure_stays_as_a_comment(batch, graph, tmp_path, name):
    table = 'id,note\nQ800000005,\n"Q1\n<a:a> <a:a> <a:a> .",\n'
    assert batch("--graph", graph, "-o", tmp_path / name, input=table).exit_code == 1
    text = rdflib.Literal(str(Verbalizer(graph=graph).describe("Q800000005")), lang="en")
    triple = (rdflib.URIRef(f"{WD}Q800000005"), rdflib.URIRef("http://schema.org/description"), text)
    assert list(rdflib.Graph().parse(tmp_path / name)) == [triple]
    comment = (tmp_path / name).read_text(encoding="utf-8").splitlines()[-1]
    assert json.loads(comment.removeprefix("#"))["error"]["kind"] == "invalid_id"


@pytest.mark.parametrize("step", ["read", "say"])
def test_a_fault_on_one_entity_costs_only_its_row(batch, endpoint, monkeypatch, step):
    work = getattr(Verbalizer, step)
    monkeypatch.setattr(
        Verbalizer, step, lambda self, ids, *rest: 1 / 0 if "Q900000002" in ids else work(self, ids, *rest)
    )
    result = batch("--endpoint", endpoint.url, input="Q900000001\nQ900000002\nQ900000003")
    assert [row.get("label") or row["error"]["kind"] for row in rows(result)] == [
        "Ren Talby0",
        "internal_error",
        "Ren Talby2",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["list.txt", "--all"], "only one of LIST"),
        (["--all", "--column", "id"], "for a LIST"),
        (["--jobs", "2", "--scheduler", "tcp://127.0.0.1:1"], "only one of --jobs"),
        (["--encoding", "klingon"], "no known encoding"),
        (["missing.txt", "-o", "out.csv"], "missing.txt"),
        (["-o", "out.xlsx"], "cannot write a .xlsx file"),
        (["-o", "missing/out.csv"], "missing/out.csv"),
    ],
)
def test_wrong_usage_leaves_nothing_behind(batch, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = batch("--sample", *arguments, input="Q1225")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_endless_pipe_is_described_until_its_reader_leaves(start, graph, unbroken):
    with subprocess.Popen(["yes", "Q900000001"], stdout=subprocess.PIPE) as endless:
        process = start("--graph", graph, stdin=endless.stdout)
        with process.stdout:
            first = process.stdout.readline()
        errors = process.stderr.read()
    # Not inside the block, which would wait for the pipe for ever if these failed.
    assert (first, errors) == (unbroken.splitlines(keepends=True)[1], b"")


def test_a_terminal_shows_progress(start, people, graph, unbroken):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    process = start(people, "--graph", graph, stderr=terminal)
    os.close(terminal)
    assert process.stdout.read() == unbroken
    shown = b""
    with contextlib.suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
        while text := file.read(4096):
            shown += text
    assert b"/533 [" in shown
    assert b"rows/s" in shown
