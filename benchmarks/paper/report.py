"""Tables II to IV beside the paper's figures, and a plot of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.paper.task import Scores, Task
from benchmarks.tables import table

PAPER = {
    "Seq2Seq": Scores(27.04, 23.29, 40.59, (33.57, 44.36, 33.75)),
    "GPN": Scores(27.58, 17.41, 23.88, (1.43, 25.64, 37.50)),
    "LPN": Scores(29.04, 0.00, 7.65, (1.43, 5.27, 21.25)),
}


def tables(task: Task, results: Mapping[str, Scores]) -> Iterator[str]:
    frames = task.training
    sentences = [sentence for frame in frames for sentence in task.sentences[frame]]
    sizes = Counter(min(len(frame), 4) for frame in frames)
    statistics = [
        ("slot types", len({slot for frame in frames for slot in frame}), 100),
        ("distinct frames", len(frames), 536),
        ("sentences", len(sentences), 1_335_619),
        ("relation mentions", sum(len(sentence.gaps) for sentence in sentences), 1_480_257),
        ("tokens", sum(len(sentence.tokens) for sentence in sentences), 21_420_685),
        *((f"frames of size {size}", sizes[size], count) for size, count in ((1, 100), (2, 355), (3, 79))),
        ("frames of size 4 or more", sizes[4], 2),
    ]
    rows = [[name, f"{ours:,}", f"{theirs:,}"] for name, ours, theirs in statistics]
    yield "Table II. The training set.\n\n" + table(["", "here", "paper"], rows)

    def cells(name: str) -> list[str]:
        *ours, by_size = results[name]
        figures = [f"{figure:.2f}" for figure in (*ours, *by_size)]
        if name not in PAPER:
            return figures
        *theirs, by_size = PAPER[name]
        return [f"{figure} ({paper:.2f})" for figure, paper in zip(figures, (*theirs, *by_size), strict=True)]

    rows = [[name, *cells(name)[:3]] for name in results]
    header = ["model", "METEOR", "extra slots", "missing slots"]
    yield "Table III. Percent, with the paper's in brackets.\n\n" + table(header, rows)
    rows = [[name, *cells(name)[3:]] for name in results]
    n_frames = Counter(map(len, task.test))
    header = ["model", *(f"N={size} ({n_frames[size]} frames)" for size in (1, 2, 3))]
    yield "Table IV. Templates with a slot error, by the size of the frame.\n\n" + table(header, rows)


def plot(results: Mapping[str, Scores], path: Path) -> None:
    figure = Figure(figsize=(9, 2.8), layout="constrained")
    titles = ("METEOR", "Extra slots (%)", "Missing slots (%)")
    for field, (axes, title) in enumerate(zip(figure.subplots(1, 3), titles, strict=True)):
        for shift, label, source, colour in (
            (-0.2, "paper", PAPER, "#b0b0b0"),
            (0.2, "here", results, "#2b6cb0"),
        ):
            places = [list(results).index(name) + shift for name in source]
            bars = axes.bar(
                places, [scores[field] for scores in source.values()], 0.4, label=label, color=colour
            )
            axes.bar_label(bars, fmt="%.1f", fontsize=8)
        axes.set(title=title, xticks=range(len(results)), xticklabels=list(results), yticks=[])
        axes.margins(y=0.12)
        axes.spines[["top", "right", "left"]].set_visible(False)
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "kgverb"}):
        figure.savefig(path, metadata={"Date": None})
