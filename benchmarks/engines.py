"""Both engines on WebNLG, trained on 100, 1,000 and all examples: ``python -m benchmarks.engines``."""

import os
from pathlib import Path
from random import Random

import click
from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.scoring import evaluate, kgverb, read_rows, write_rows
from benchmarks.tables import table

SIZES = (100, 1000, None)
ENGINES = {"lpn": "#2b6cb0", "grammar": "#c05621"}  # with their colours
SEED = 0

_PATH = click.Path(path_type=Path)


def plot(scores: dict[str, dict[int, float]], path: Path) -> None:
    figure = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = figure.subplots()
    for engine, curve in scores.items():
        axes.plot(list(curve), list(curve.values()), "o-", color=ENGINES[engine], label=f"--engine {engine}")
    axes.set(xscale="log", xlabel="training examples", ylabel="BLEU on WebNLG's dev set")
    axes.set_xticks(list(curve), [f"{size:,}" for size in curve])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "kgverb"}):
        figure.savefig(path, metadata={"Date": None})


@click.command()
@click.option("--folder", type=_PATH, default="build/engines", show_default=True)
@click.option("--plot", "plot_path", type=_PATH, default="docs/engines.svg", show_default=True)
@click.option("--reuse", is_flag=True, help="Keep the folder's models, which are named ENGINE-SIZE.")
def main(folder: Path, plot_path: Path, reuse: bool) -> None:
    """Train each engine on random parts of the training set, score them on dev, and plot."""
    folder.mkdir(parents=True, exist_ok=True)
    train, dev = read_rows("webnlg-train"), write_rows(folder / "dev.jsonl", read_rows("webnlg-dev"))
    Random(SEED).shuffle(train)
    scores: dict[str, dict[int, float]] = {engine: {} for engine in ENGINES}
    rows = []
    for part in (train[:size] for size in SIZES):
        pairs = write_rows(folder / "train.jsonl", part)
        for engine, curve in scores.items():
            model, cost = folder / f"{engine}-{len(part)}", "reused"
            if not (reuse and model.exists()):
                start = os.times().children_user
                kgverb("train", "--pairs", pairs, "-o", model, "--engine", engine)
                cost = f"{os.times().children_user - start:.0f}"
            found = evaluate(dev, "--model", model, "--engine", engine)
            curve[len(part)] = found["BLEU"]["score"]
            figures = (f"{found[name]['score']:.1f}" for name in ("BLEU", "chrF++"))
            missing = f"{found['slot_errors']['missing']} of {found['triples']:,}"
            rows.append([f"{len(part):,}", engine, *figures, missing, cost])
    print(table(["examples", "engine", "BLEU", "chrF++", "triples missing", "CPU seconds to train"], rows))
    plot(scores, plot_path)


if __name__ == "__main__":
    main()
