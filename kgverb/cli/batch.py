"""kgverb batch"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from kgverb.cli.options import source_options, style_options
from kgverb.errors import InputError, SourceError

if TYPE_CHECKING:
    from kgverb.batch.summary import Summary

INTERRUPTED = 130  # as shells report Ctrl-C


def _check_encoding(ctx: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{name!r} is no known encoding") from None
    return name


@click.command()
@click.argument("list_name", metavar="[LIST]", required=False)
@click.option("--all", "is_all", is_flag=True, help="Describe every subject of the graph.")
@click.option("--query", metavar="SPARQL", help="Describe what this SELECT finds.")
@click.option("--column", metavar="NAME", help="The list's column of ids: its name or number.")
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="The list's encoding, if it is not UTF-8 or UTF-16.",
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="A .jsonl, .csv, .tsv, .nt or .ttl file.  [default: JSON Lines on standard output]",
)
@click.option("--overwrite", is_flag=True, help="Replace OUT, instead of going on with it.")
@click.option("--jobs", metavar="N", type=click.IntRange(1, 256), help="Use this many processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@source_options
@style_options
@click.pass_context
def batch(
    ctx: click.Context,
    list_name: str | None,
    is_all: bool,
    query: str | None,
    column: str | None,
    encoding: str | None,
    output: Path | None,
    overwrite: bool,
    jobs: int | None,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Describe many entities: one row out for each row in.

    LIST has an id a line, or is a CSV or TSV table; the default is standard input. If a run with -o is
    stopped, the same command goes on with it.

    Try: kgverb batch --all --sample -o sample.csv
    """
    from kgverb.batch.running import Batch
    from kgverb.verbalizer import Verbalizer

    has_list = not is_all and query is None
    if (list_name is not None) + is_all + (query is not None) > 1:
        raise click.UsageError("Give only one of LIST, --all and --query.")
    if has_list and list_name is None and sys.stdin.isatty():
        raise click.UsageError("Give a LIST, --all or --query, or pipe in the ids.")
    if not has_list and (column or encoding):
        raise click.UsageError("--column and --encoding are for a LIST.")
    if jobs and scheduler:
        raise click.UsageError("Give only one of --jobs and --scheduler.")

    run = Batch(
        verbalizer=Verbalizer(**settings),
        list_file=Path(list_name or "-") if has_list else None,
        query=query,
        column=column,
        encoding=encoding,
        output=None if output == Path("-") else output,
        overwrite=overwrite,
        jobs=jobs or 1,
        scheduler=scheduler,
        tell=_tell,
    )
    try:
        summary = run.run()
    except KeyboardInterrupt:
        _stop(ctx, "interrupted", run.kept, INTERRUPTED)
    except SourceError as error:
        _stop(ctx, str(error), run.kept, error.exit_status)
    except OSError as error:
        if run.kept is None or isinstance(error, BrokenPipeError):
            raise
        _stop(ctx, f"cannot write {output}: {error}", run.kept, InputError.exit_status)
    _tell(str(summary))
    ctx.exit(1 if summary.failed else 0)


def _stop(ctx: click.Context, cause: str, kept: "Summary | None", status: int) -> NoReturn:
    if kept and kept.rows:
        cause += f" ({kept.rows:,} rows are saved; the same command goes on from there)"
    _tell(cause)
    ctx.exit(status)


def _tell(note: str) -> None:
    click.echo(f"kgverb: {note}", err=True)
