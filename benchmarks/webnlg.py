"""WebNLG, through kgverb train and kgverb evaluate: ``python -m benchmarks.webnlg``."""

import os
from collections.abc import Sequence
from pathlib import Path
from random import Random

import click

from benchmarks.scoring import HEADER, baseline_bleu, evaluate, kgverb, print_row, read_rows, write_rows

LEFT_OUT = ("Artist", "Building", "MeanOfTransportation")
N_HELD_OUT = 1000
MODELS = ("shipped", "trained", "unseen")


@click.command()
@click.argument("models", nargs=-1, type=click.Choice(MODELS))
@click.option("--folder", type=click.Path(path_type=Path), default="build/webnlg", show_default=True)
@click.option("--tune", is_flag=True, help="Score on a held-out part of train, and leave dev unseen.")
def main(models: Sequence[str], folder: Path, tune: bool) -> None:
    """Score the shipped model, a trained one, and one that has not seen three categories."""
    folder.mkdir(parents=True, exist_ok=True)
    train, dev, name = read_rows("webnlg-train"), read_rows("webnlg-dev"), "dev"
    if tune:
        Random(0).shuffle(train)
        train, dev, name = train[N_HELD_OUT:], train[:N_HELD_OUT], "held-out train"
    print(HEADER)
    for model in models or MODELS:
        is_unseen = model == "unseen"
        learned = (row for row in train if not (is_unseen and row["category"] in LEFT_OUT))
        scored = (row for row in dev if not is_unseen or row["category"] in LEFT_OUT)
        training = write_rows(folder / f"{model}-train.jsonl", learned)
        pairs = write_rows(folder / f"{model}-scored.jsonl", scored)
        if model == "shipped":
            print_row("shipped", name, evaluate(pairs), baseline_bleu(pairs), "38")
            continue
        start = os.times().children_user
        kgverb("train", "--pairs", training, "-o", folder / model)
        cost = f"({(os.times().children_user - start) / 60:.1f} CPU minutes)"
        scores, baseline = evaluate(pairs, "--model", folder / model), baseline_bleu(pairs, training)
        if is_unseen:
            title = f"trained without {', '.join(LEFT_OUT)} {cost}"
            print_row(title, f"those categories of {name}", scores, baseline, f"{baseline + 8:.1f}")
        else:
            print_row(f"trained {cost}", name, scores, baseline, "55")


if __name__ == "__main__":
    main()
