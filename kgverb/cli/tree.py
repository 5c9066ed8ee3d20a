"""kgverb tree"""

from pathlib import Path

import click

from kgverb.cli.options import PATH


@click.command()
@click.argument("file", type=PATH)
@click.argument("numbers", metavar="[NUMBER]...", type=click.IntRange(1), nargs=-1)
@click.option("--lexicon", metavar="FILE", type=PATH, help="Words for concepts, as for train.")
def tree(file: Path, numbers: tuple[int, ...], lexicon: Path | None) -> None:
    """Show how the grammar engine aligns an example's texts with its triples.

    FILE is what train reads, and all of it is learned from. Its examples are numbered from 1;
    the default is the first.
    """
    from kgverb.training.induction.showing import show_trees
    from kgverb.training.inputs import read_any_pairs

    click.echo(show_trees(list(read_any_pairs(file)), numbers or (1,), lexicon))
