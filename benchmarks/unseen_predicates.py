"""The shipped model on Rel2Text and Quintd: ``python -m benchmarks.unseen_predicates``."""

import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import orjson

from benchmarks.scoring import HEADER, baseline_bleu, evaluate, kgverb, print_row, read_rows, write_rows
from kgverb.pairs import read_pairs
from kgverb.settings import SHIPPED_MODEL


def with_open_slots_only(folder: Path) -> Path:
    model = shutil.copytree(SHIPPED_MODEL, folder / "model")
    for path in (model / "phrasebook").iterdir():
        if path.name != "open.toml":
            path.unlink()
    return model


def count_spans(pairs: Path) -> tuple[int, int]:
    """The triples that have no span in the provenance, and the spans that have no triple."""
    unsaid = extra = 0
    lines = kgverb("verbalize", pairs, "--format", "json").splitlines()
    for pair, said in zip(read_pairs(pairs), map(orjson.loads, lines), strict=True):
        given = Counter(triple.predicate for triple in pair.triples)
        spans = Counter(fact["predicate"] for sentence in said["sentences"] for fact in sentence["facts"])
        unsaid, extra = unsaid + (given - spans).total(), extra + (spans - given).total()
    return unsaid, extra


@click.command()
@click.option("--tune", is_flag=True, help="Score Rel2Text's train, and leave dev unseen.")
def main(tune: bool) -> None:
    """Score predicates that no one planned for."""
    name = "rel2text-train" if tune else "rel2text-dev"
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        pairs = write_rows(folder / "rel2text.jsonl", read_rows(name))
        baseline = baseline_bleu(pairs)
        print(HEADER)
        print_row("shipped", name, evaluate(pairs), baseline, "49")
        print_row(
            "its open slots alone",
            name,
            evaluate(pairs, "--model", with_open_slots_only(folder)),
            baseline,
            "",
        )
        quintd = write_rows(folder / "quintd.jsonl", read_rows("quintd-dev"))
        scores = evaluate(quintd)
        unsaid, extra = count_spans(quintd)
        counted = ", ".join(f"{n} {error}" for error, n in scores["slot_errors"].items())
        print(f"\nquintd-dev, {scores['triples']} triples. Counted from the text: {counted}.", end=" ")
        print(f"From the provenance: {unsaid} unsaid, {extra} extra.")


if __name__ == "__main__":
    main()
