"""kgverb describe"""

from typing import Any

import click

from kgverb.cli.options import source_options, style_options


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@source_options
@style_options
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json", "markdown", "html"]),
    default="text",
    show_default=True,
    help="Markdown and HTML link each value to its entity.",
)
@click.option(
    "--candidates",
    metavar="N",
    type=click.IntRange(0, 100),
    default=0,
    help="Show each sentence's N best wordings, with their scores.",
)
def describe(ids: tuple[str, ...], format_: str, **settings: Any) -> None:
    """Describe entities, each given by id, IRI, page URL or name.

    Example: kgverb describe Q1225 --sample
    """
    import orjson

    from kgverb.formats import render
    from kgverb.results import Failure
    from kgverb.verbalizer import Verbalizer

    has_failed = False
    for result in Verbalizer(**settings).describe_many(ids):
        if not isinstance(result, Failure):
            click.echo(render(result, format_))
            continue
        has_failed = True
        click.echo(f"kgverb: {result}", err=True)
        if format_ == "json":
            click.echo(orjson.dumps(result.to_dict()).decode())
    if has_failed:
        raise click.exceptions.Exit(1)
