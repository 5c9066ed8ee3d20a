from pathlib import Path

import click

from benchmarks.data import DATA
from benchmarks.paper import networks, own_recipe, report
from benchmarks.paper.task import score, set_task
from kgverb.training.shipped import load_corpus

ROOT = Path(__file__).parents[2]


@click.command(context_settings={"show_default": True})
@click.option("--epochs", default=16, help="At most, for each of the paper's networks.")
@click.option("--seed", default=0)
@click.option("--bfloat16/--float32", default=True, help="bfloat16 is faster only on a CPU that has it.")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=ROOT / "build" / "paper",
    help="For the corpus and the checkpoints, from which a second run goes on.",
)
def main(epochs: int, seed: int, bfloat16: bool, folder: Path) -> None:
    """Train Seq2Seq, GPN, LPN and kgverb's recipe; print Tables II to IV and draw docs/paper.svg."""
    folder.mkdir(parents=True, exist_ok=True)
    task = set_task(load_corpus(DATA, folder / "corpus.jsonl"), seed)
    results = {}
    for name in report.PAPER:
        written, losses = networks.train_and_write(
            task, name.lower(), n_epochs=epochs, seed=seed, folder=folder, uses_bfloat16=bfloat16
        )
        click.echo(f"{name}: validation loss by epoch {' '.join(f'{loss:.3f}' for loss in losses)}")
        results[name] = score(task, written)
    results["kgverb"] = score(task, own_recipe.train_and_write(task, seed=seed, folder=folder / "kgverb"))
    for table in report.tables(task, results):
        click.echo(f"\n{table}")
    report.plot(results, ROOT / "docs" / "paper.svg")


main()
