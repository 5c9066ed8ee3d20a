"""python -m benchmarks.speed [GROUP...]: prints a Markdown table of timings and their targets."""

import os
import platform
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.speed import batches, commands, endpoint, peers, plugins
from benchmarks.speed.measuring import Bench

GROUPS = {
    "start": commands.start_up,
    "file": batches.whole_file,
    "peer": peers.against_flan_t5,
    "endpoint": endpoint.against_its_queries,
    "scale": batches.longer_list,
    "jobs": batches.two_jobs,
    "plugins": plugins.against_describe_many,
    "dialects": commands.dialects_and_engines,
}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option(
    "--peer-python",
    default=sys.executable,
    metavar="PATH",
    help="An interpreter with transformers, for google/flan-t5-small.  [default: this one]",
)
def main(groups: tuple[str, ...], peer_python: str) -> None:
    """Time kgverb. With no group, all are run."""
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| work | measured | ratio | target | met |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), peer_python)
        for name in groups or GROUPS:
            for row in GROUPS[name](bench):
                print(row, flush=True)


main()
