"""The kgverb command. Each subcommand lives in the module of its name, and imports its work late."""

import atexit
import gc
import logging
import sys
from importlib import import_module
from typing import Any

import click

from kgverb import __version__
from kgverb.errors import InputError, KgverbError

COMMANDS = ("describe", "batch", "verbalize", "train", "evaluate", "tree", "corpus", "export")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


class Commands(click.Group):
    """Loads a subcommand when it is called, and turns its errors into one line and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"kgverb.cli.{name}"), name) if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (KgverbError, OSError) as error:
            click.echo(f"kgverb: {_cause(error)}", err=True)
            ctx.exit(getattr(error, "exit_status", InputError.exit_status))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="kgverb")
def cli() -> None:
    """Describe knowledge-graph entities in English.

    Try: kgverb describe Q1225 --sample
    """


def main() -> None:
    # The stages make many objects and no cycles: at its usual pace, collecting takes a fifth of a batch.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # else Python walks all of torch's objects as it exits
    # rdflib logs a traceback for valid dates that Python cannot hold; kgverb parses dates itself.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    cli(prog_name="kgverb")
