"""kgverb verbalize"""

from pathlib import Path
from typing import Any

import click

from kgverb.cli.options import PATH, wording_options


@click.command()
@click.argument("file", type=PATH)
@wording_options
@click.option("--mapping", metavar="FILE", help="What your own predicates mean.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
def verbalize(file: Path, format_: str, **settings: Any) -> None:
    """Say every triple of each line of FILE, or of standard input if it is -.

    A line is {"triples": [[subject, predicate, object], ...]}, and gives one line of text.
    """
    from kgverb.formats import render
    from kgverb.pairs import read_pairs
    from kgverb.verbalizer import Verbalizer

    for description in Verbalizer(**settings).verbalize_many(pair.triples for pair in read_pairs(file)):
        click.echo(render(description, format_))
