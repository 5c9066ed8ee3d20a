import os
import signal
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest
from servers import Reply

from kgverb.batch import workers


def running(processes):
    return [process for process in processes if process.is_running() and process.status() != "zombie"]


def test_jobs_give_the_same_bytes(batch, people, graph, unbroken, monkeypatch):
    monkeypatch.chdir(graph.parent)
    assert batch(people, "--graph", graph.name, "--jobs", 2).stdout_bytes == unbroken


def test_with_any_number_of_jobs_an_endpoint_gets_one_request_at_a_time(batch, endpoint, people, unbroken):
    """So when it answers 429, everything waits."""
    busy, overlaps = threading.Lock(), []

    def play(request):
        overlaps.append(not busy.acquire(blocking=False))
        time.sleep(0.05)
        busy.release()
        return len(overlaps) == 4 and Reply(429, b"", (("Retry-After", "1"),))

    endpoint.play = play
    assert batch(people, "--endpoint", endpoint.url, "--jobs", 2).stdout_bytes == unbroken
    refused, repeated = endpoint.requests[3:5]
    assert repeated.query == refused.query
    assert repeated.time - refused.time >= 1
    assert not any(overlaps)
    assert len(overlaps) < 0.1 * 532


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
    """A real scheduler on loopback, and two worker processes in another folder."""
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with distributed.LocalCluster(**options) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path}"]
        processes = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(2)]
        yield cluster, processes
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_loses_no_row(
    batch, start, wait_until, cluster, people, graph, tmp_path
):
    cluster, processes = cluster
    (long := tmp_path / "long.txt").write_text(f"{people.read_text()}\n" * 4)
    wait_until(lambda: len(cluster.scheduler.workers) == 2)
    # Stopped, it is sure to hold rows when it is killed.
    processes[0].send_signal(signal.SIGSTOP)
    process = start(long, "--graph", graph.name, "--scheduler", cluster.scheduler_address, cwd=graph.parent)
    wait_until(lambda: all(worker.processing for worker in list(cluster.scheduler.workers.values())))
    processes[0].kill()
    assert process.communicate()[0] == batch(long, "--graph", graph).stdout_bytes


def test_a_scheduler_that_is_not_there(batch, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = batch("--sample", "--scheduler", address, input="Q1225")
    assert (result.exit_code, result.stderr) == (3, f"kgverb: cannot reach a Dask scheduler at {address}\n")
