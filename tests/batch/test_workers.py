import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
from servers import Reply, free_ports

from kgverb.batch import workers
from kgverb.batch.streaming import READ_AT_ONCE


def running(processes):
    return [process for process in processes if process.is_running() and process.status() != "zombie"]


def test_jobs_give_the_same_bytes(batch, people, graph, unbroken, monkeypatch):
    monkeypatch.chdir(graph.parent)
    assert batch(people, "--graph", graph.name, "--jobs", 2).stdout_bytes == unbroken


def test_with_any_number_of_jobs_a_429_makes_the_whole_run_wait(batch, endpoint, people, unbroken):
    refused = []

    def play(request):
        if request.time < refused[0].time + 1 if refused else "Q900000300" in request.query:
            refused.append(request)
        return request in refused and Reply(429, b"", (("Retry-After", "1"),))

    endpoint.play = play
    assert batch(people, "--endpoint", endpoint.url, "--jobs", 2).stdout_bytes == unbroken
    assert 1 <= len(refused) <= READ_AT_ONCE  # others may have been on their way
    assert len(endpoint.requests) < 0.1 * 532


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda parent: os.killpg(parent.pid, signal.SIGINT), 130, "interrupted"),
        (lambda parent: parent.children()[-1].kill(), 3, "worker process died"),
        (lambda parent: parent.kill(), -signal.SIGKILL, ""),
    ],
    ids=["Ctrl-C", "a worker killed", "the parent killed"],
)
def test_a_stopped_run_leaves_no_worker(
    start, wait_until, people, graph, unbroken, tmp_path, stop, status, message
):
    (long := tmp_path / "long.txt").write_text(f"{people.read_text()}\n" * 30)
    out = tmp_path / "out.jsonl"
    process = start(long, "--graph", graph, "--jobs", 2, "-o", out)
    wait_until(lambda: out.exists() and out.stat().st_size)
    parent = psutil.Process(process.pid)
    children = parent.children()
    stop(parent)
    errors = process.communicate()[1].decode()
    assert process.returncode == status
    assert message in errors
    assert "Traceback" not in errors
    wait_until(lambda: not running(children))


@pytest.fixture
def cluster(tmp_path):
    """The address of a real scheduler on loopback, and its process and two workers', in another folder."""
    pytest.importorskip("distributed")
    (port,) = free_ports(1)
    address = f"tcp://127.0.0.1:{port}"
    common = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    worker = ["distributed.cli.dask_worker", address, "--nthreads=1", "--no-nanny", "--local-directory=."]
    processes = [
        subprocess.Popen([sys.executable, "-m", *command, *common], cwd=tmp_path, stderr=subprocess.DEVNULL)
        for command in (["distributed.cli.dask_scheduler", f"--port={port}"], worker, worker)
    ]
    yield address, *processes
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler_loses_no_row(
    batch, start, wait_until, cluster, people, graph, tmp_path
):
    from distributed import Client

    address, scheduler, first, second = cluster
    (long := tmp_path / "long.txt").write_text(f"{people.read_text()}\n" * 4)
    expected = batch(long, "--graph", graph).stdout_bytes
    out = tmp_path / "out.jsonl"

    with Client(address, timeout=120, set_as_default=False) as client:

        def start_until_held_by(worker, *options):
            worker.send_signal(signal.SIGSTOP)  # so that it is sure to hold rows
            process = start(long, "--graph", graph.name, "--scheduler", address, *options, cwd=graph.parent)
            wait_until(lambda: all(client.processing().values()))
            return process

        client.wait_for_workers(2, timeout=120)
        process = start_until_held_by(first)
        first.kill()
        assert process.communicate()[0] == expected
        process = start_until_held_by(second, "-o", out)

    scheduler.kill()
    assert process.communicate()[1].decode() == f"kgverb: lost the Dask scheduler at {address}\n"
    assert process.returncode == 3
    batch(long, "--graph", graph, "-o", out)
    assert out.read_bytes() == expected


def test_a_scheduler_that_is_not_there(batch, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = batch("--sample", "--scheduler", address, input="Q1225")
    assert (result.exit_code, result.stderr) == (3, f"kgverb: cannot reach a Dask scheduler at {address}\n")


def test_a_scheduler_without_workers(batch, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "WORKER_SECONDS", 0.2)
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty:
        result = batch("--sample", "--scheduler", empty.scheduler_address, input="Q1225")
    assert result.exit_code == 3
    assert "has no workers" in result.stderr
