import os
import resource
import signal

import pytest
from servers import DROP, STALL, Reply

from kgverb.sources.remote import client

FIRST = "Q900000001"
LAST = "Q900000532"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def few(batch, graph, out):
    """Runs a short batch, and again with what is given."""

    def few(*arguments, input=f"{FIRST}\n{LAST}"):
        return batch("--graph", graph, "-o", out, *arguments, input=input)

    assert few().exit_code == 0
    return few


def fail_last_chunk(endpoint, fault):
    endpoint.play = lambda request: LAST in request.query and fault


def reopen(endpoint):
    endpoint.play = lambda request: None
    endpoint.requests.clear()


def was_asked_for(endpoint, id):
    return any(id in request.query for request in endpoint.requests)


def journal(out):
    return out.with_name(f".{out.name}.kgverb")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_after_a_signal(batch, start, wait_until, endpoint, people, out, unbroken, stop):
    fail_last_chunk(endpoint, STALL)
    command = (people, "--endpoint", endpoint.url, "-o", out)
    process = start(*command)
    wait_until(lambda: out.exists() and out.read_bytes().count(b"\n") >= 256)

    rival = batch(*command, "--overwrite")
    assert (rival.exit_code, rival.stderr) == (2, f"kgverb: {out} is being written by another run\n")

    process.send_signal(stop)
    errors = process.communicate()[1].decode()
    if stop == signal.SIGINT:
        assert process.returncode == 130
        assert errors.startswith("kgverb: interrupted (")
    reopen(endpoint)
    result = batch(*command)
    assert out.read_bytes() == unbroken
    assert not was_asked_for(endpoint, FIRST)
    assert result.exit_code == 1  # for the bad id that the first run met
    assert result.stderr.endswith("532 described, 1 failed (1 invalid_id)\n")


def test_after_a_full_disk(batch, start, people, graph, out, unbroken):
    limit = len(unbroken) * 2 // 3
    command = (people, "--graph", graph, "-o", out)
    process = start(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    (line,) = process.communicate()[1].decode().splitlines()
    assert process.returncode == 2
    assert f"cannot write {out}" in line
    assert out.read_bytes().splitlines() == unbroken.splitlines()[:256]
    batch(*command)
    assert out.read_bytes() == unbroken


def test_after_an_expired_token_from_standard_input(batch, endpoint, people, out, unbroken):
    def run(token):
        secrets = ("--header", f"X-Key: {token}")
        options = {"input": people.read_text(), "env": {"KGVERB_TOKEN": token}}
        return batch("--endpoint", endpoint.url, "-o", out, *secrets, **options)

    def play(request):
        return LAST in request.query and "old" in request.headers["Authorization"] and Reply(401)

    endpoint.play = play
    stopped = run("old-secret")
    assert stopped.exit_code == 3
    assert "512 rows are saved" in stopped.stderr
    run("new-secret")
    assert out.read_bytes() == unbroken
    assert "secret" not in journal(out).read_text() + stopped.stderr


@pytest.mark.parametrize(
    "fault",
    [DROP, Reply(429, b"slow down", (("Retry-After", "0"),)), Reply(502), Reply(200, b"Access denied")],
    ids=["dropped", "429", "502", "refused"],
)
def test_giving_up_keeps_the_finished_rows(batch, endpoint, people, out, unbroken, monkeypatch, fault):
    monkeypatch.setattr(client, "BACK_OFF", 0)
    command = (people, "--endpoint", endpoint.url, "-o", out)
    fail_last_chunk(endpoint, fault)
    stopped = batch(*command)
    assert (stopped.exit_code, stopped.stderr.count("\n")) == (3, 1)
    assert "512 rows are saved" in stopped.stderr
    assert out.read_bytes().splitlines() == unbroken.splitlines()[:512]
    reopen(endpoint)
    batch(*command)
    assert out.read_bytes() == unbroken
    assert not was_asked_for(endpoint, FIRST)


@pytest.mark.parametrize("options", [(), ("--overwrite",)])
def test_a_query_is_not_asked_again(batch, endpoint, tmp_path, options):
    """It might now answer otherwise."""
    out = tmp_path / "out.csv"
    query = "SELECT ?s { ?s <http://www.wikidata.org/prop/direct/P19> ?o } ORDER BY STR(?s)"
    command = ("--query", query, "--endpoint", endpoint.url, "-o", out, *options)
    fail_last_chunk(endpoint, Reply(403))
    assert batch(*command).exit_code == 3
    reopen(endpoint)
    assert batch(*command).exit_code == 0
    assert not was_asked_for(endpoint, FIRST)
    assert not was_asked_for(endpoint, query)
    labels = [line.split(",")[1] for line in out.read_text().splitlines()]
    assert labels == ["label", *(f"Ren Talby{n}" for n in range(532))]


@pytest.mark.parametrize(("output_share", "journal_share"), [(0.001, 1), (0.7, 1), (0.7, 0.85), (1, 0.85)])
def test_after_a_crash_that_cut_either_file(batch, people, graph, out, unbroken, output_share, journal_share):
    batch(people, "--graph", graph, "-o", out)
    for path, share in ((out, output_share), (journal(out), journal_share)):
        os.truncate(path, int(path.stat().st_size * share))
    assert "532 described" in batch(people, "--graph", graph, "-o", out).stderr
    assert out.read_bytes() == unbroken


def test_a_finished_batch_is_left_as_it_is(few, out):
    before = out.read_bytes(), journal(out).read_bytes()
    result = few()
    assert result.exit_code == 0
    assert "already complete" in result.stderr
    assert (out.read_bytes(), journal(out).read_bytes()) == before
    assert "already complete" not in few("--overwrite").stderr + few("--overwrite").stderr


def test_a_deleted_output_is_written_anew(few, out):
    out.unlink()
    assert few(input=LAST).exit_code == 0
    assert out.read_text().count("\n") == 1


def check_refused(few, out, cause, *arguments, **options):
    before = out.read_bytes()
    result = few(*arguments, **options)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert out.read_bytes() == before
    assert few("--overwrite", input=LAST).exit_code == 0
    assert out.read_text().count("\n") == 1


def test_another_list_is_refused(few, out):
    check_refused(few, out, "another list", input=f"{FIRST}\n{LAST}\n{LAST}")


def test_other_options_are_refused(few, out):
    check_refused(few, out, "other options", "--length", "short")


def test_a_changed_graph_is_refused(few, out, tmp_path):
    more = tmp_path / "more.nt"
    more.write_text("<a:a> <a:b> <a:c> .\n")
    check_refused(few, out, "another graph", "--graph", more)


@pytest.mark.parametrize(
    "edit", [lambda text: "mine", lambda text: text + "mine", lambda text: text.replace("poet", "bard")]
)
def test_an_edited_output_is_refused(few, out, edit):
    out.write_text(edit(out.read_text()))
    check_refused(few, out, "has changed")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "already exists"), ("", "damaged"), ("[1]\n", "damaged"), ('{"format":2}\n', "later version")],
)
def test_a_file_without_a_usable_journal_is_refused(few, out, content, cause):
    journal(out).unlink()
    if content is not None:
        journal(out).write_text(content)
    check_refused(few, out, cause)


def test_overwrite_keeps_the_old_file_until_there_is_a_result(batch, endpoint, out):
    out.write_text("mine")
    fail_last_chunk(endpoint, Reply(403))
    assert batch("--endpoint", endpoint.url, "-o", out, "--overwrite", input=LAST).exit_code == 3
    assert out.read_text() == "mine"


def test_an_input_is_never_overwritten(batch, people, graph, tmp_path):
    for given in (people, graph):
        before = given.read_bytes()
        (link := tmp_path / given.name).symlink_to(given)
        result = batch(people, "--graph", graph, "-o", link, "--overwrite")
        assert result.exit_code == 2
        assert "one of the inputs" in result.stderr
        assert given.read_bytes() == before
