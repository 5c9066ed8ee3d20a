"""python -m benchmarks.speed [PART...]: prints a Markdown table of timings and their targets."""

import os
import platform
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks.speed import batches, calls, commands, endpoint, peers
from benchmarks.speed.measuring import Bench, Failed, Row

# Those that load graphs into this process come last: a child's peak memory starts at its parent's.
PARTS = {
    "start": commands.start_up,
    "file": batches.whole_file,
    "peer": peers.against_flan_t5,
    "endpoint": endpoint.against_its_queries,
    "scale": batches.longer_list,
    "jobs": batches.two_jobs,
    "forms": batches.inputs_and_outputs,
    "dialects": commands.dialects_and_engines,
    "training": commands.training,
    "styles": calls.styles,
    "plugins": calls.against_describe_many,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--peer-python",
    default=sys.executable,
    metavar="PATH",
    help="An interpreter with transformers, for google/flan-t5-small.  [default: this one]",
)
def main(parts: tuple[str, ...], peer_python: str) -> None:
    """Time kgverb. With no part named, all are run."""
    os.environ.pop("OMP_NUM_THREADS", None)  # as a user has it, and the peer is to have every core
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| work | measured | ratio | target | met |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KGVERB_CACHE"] = folder  # for the calls in this process
        bench = Bench(Path(folder), peer_python)
        for name in (name for name in PARTS if name in parts or not parts):
            start = time.perf_counter()
            try:
                for row in PARTS[name](bench):
                    print(row, flush=True)
            except Failed as error:
                print(Row(name, "failed"), flush=True)
                print(error, file=sys.stderr)
            print(f"{name}: {time.perf_counter() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
