"""Scores one text for each input, whichever system wrote it."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from kgverb.pairs import Pair
from kgverb.training.alignment import Aligner, SlotErrors
from kgverb.training.metrics import bleu, chrf, meteor

_METRICS = {"BLEU": bleu, "chrF++": chrf, "METEOR": meteor}


def score_texts(texts: Sequence[str], pairs: Sequence[Pair], signature: str) -> dict[str, Any]:
    """The figures, as JSON has them. ``signature`` says what wrote the texts."""
    errors = [Aligner(pair.triples).count_errors(text) for text, pair in zip(texts, pairs, strict=True)]
    texts, references = _composed(texts), [_composed(pair.refs) for pair in pairs]
    scores = {name: metric(texts, references) for name, metric in _METRICS.items()} if all(references) else {}
    return {
        "inputs": len(pairs),
        "triples": sum(len(pair.triples) for pair in pairs),
        **{
            name: score and {"score": round(score.value, 2), "signature": score.signature}
            for name, score in scores.items()
        },
        "slot_errors": SlotErrors(*map(sum, zip(*errors, strict=True)))._asdict(),
        "signature": signature,
    }


def _composed(texts: Sequence[str]) -> list[str]:
    """An accent scores the same, however it is encoded."""
    return [unicodedata.normalize("NFC", text) for text in texts]


def show_scores(scores: dict[str, Any]) -> str:
    lines = [f"inputs   {scores['inputs']}, with {scores['triples']} triples"]
    for name in filter(scores.__contains__, _METRICS):
        score = scores[name]
        missing = "not scored: it needs WordNet, from nltk_data or Debian's wordnet-base"
        lines.append(f"{name:8} " + (f"{score['score']:.2f}  {score['signature']}" if score else missing))
    lines += [
        f"{name:8} {n} ({n / scores['triples']:.2%} of triples)" for name, n in scores["slot_errors"].items()
    ]
    return "\n".join([*lines, f"system   {scores['signature']}"])
