"""kgverb evaluate"""

from pathlib import Path
from typing import Any

import click

from kgverb.cli.options import PATH, wording_options
from kgverb.errors import InputError


@click.command()
@click.argument("file", type=PATH)
@wording_options
@click.option(
    "--hypotheses",
    metavar="FILE",
    type=PATH,
    help="Score these texts, one a line, instead of kgverb's.",
)
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
def evaluate(file: Path, hypotheses: Path | None, format_: str, **settings: Any) -> None:
    """Score texts for the triples of FILE against its references.

    A line is {"triples": [[subject, predicate, object], ...], "refs": [text, ...]}.
    Without references, only slot errors are counted.
    """
    import orjson

    from kgverb.lines import name_of, read_lines
    from kgverb.training.evaluation import score_texts, show_scores
    from kgverb.training.inputs import read_any_pairs
    from kgverb.verbalizer import Verbalizer

    if file == hypotheses:
        raise InputError(f"the pairs and the hypotheses cannot both be {name_of(file)}")
    pairs = list(read_any_pairs(file, needs_refs=None))
    if hypotheses:
        texts, signature = list(read_lines(hypotheses)), f"hypotheses:{hypotheses.name}"
        while len(texts) > len(pairs) and not texts[-1].strip():
            texts.pop()
        if len(texts) != len(pairs):
            raise InputError(f"{name_of(hypotheses)} has {len(texts)} lines for {len(pairs)} inputs")
    else:
        verbalizer = Verbalizer(**settings)
        texts = [said.text for said in verbalizer.verbalize_many(pair.triples for pair in pairs)]
        signature = verbalizer.signature
    scores = score_texts(texts, pairs, signature)
    click.echo(orjson.dumps(scores).decode() if format_ == "json" else show_scores(scores))
