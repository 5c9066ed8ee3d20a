"""kgverb train"""

from pathlib import Path
from typing import Any

import click

from kgverb.cli.options import PATH, engine_option


@click.command()
@click.option("--pairs", metavar="FILE", type=PATH, required=True, help="Triples with their texts.")
@click.option("-o", "--output", metavar="DIR", type=PATH, required=True, help="The model's folder.")
@engine_option
@click.option("--lexicon", metavar="FILE", type=PATH, help="Words for concepts, for the grammar engine.")
@click.option("--device", default="cpu", show_default=True, help="Where torch trains, such as cuda.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True)
@click.option(
    "--epochs",
    "max_epochs",
    type=click.IntRange(1),
    default=4,
    show_default=True,
    help="At most so many; training stops when validation no longer improves.",
)
def train(pairs: Path, output: Path, **options: Any) -> None:
    """Learn your domain and style from triples and their texts.

    A line of FILE is {"triples": [[subject, predicate, object], ...], "refs": [text, ...]}.
    An interrupted run goes on when it is started again.
    """
    from kgverb.training.inputs import read_any_pairs
    from kgverb.training.teaching import run

    report = run.train(read_any_pairs(pairs), output, **options)
    sampled = f" of the {report.n_read:,}" * (report.n_read > report.n_pairs)
    notes = [
        f"Learned from {report.n_pairs:,}{sampled} pairs.",
        f"{report.n_slots:,} of {report.n_predicates:,} predicates got phrases,"
        f" which you can read and edit in {output / 'phrasebook' / 'learned.toml'}.",
    ]
    if report.losses:
        notes.append(f"Validation loss by epoch: {', '.join(f'{loss:.3f}' for loss in report.losses)}.")
    engine = " --engine grammar" * (options["engine"] == "grammar")
    click.echo("\n".join([*notes, f"Use it with --model {output}{engine}"]), err=True)
