"""kgverb evaluate, against values worked by hand."""

import json
from math import exp

import pytest
from click.testing import CliRunner

from kgverb.cli import cli
from kgverb.pairs import check_triples
from kgverb.training.alignment import Aligner
from kgverb.training.metrics import bleu, chrf, meteor

PAIRS = [
    {
        "triples": [["Ann Ek", "birthPlace", "Malmö"]],
        "refs": ["Ann Ek was born in Malmö.", "Ek is from Malmö."],
    },
    {"triples": [["Tom Hale", "deathPlace", "York"]], "refs": ["Tom Hale died in York."]},
]


@pytest.mark.parametrize(
    ("texts", "references", "score"),
    [
        (["a b c d e"], [["a b c d f"]], 100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25),
        (["A b c d e"], [["a b c d e"]], 100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25),  # cased
        (["é b c d"], [["é b c d e f"]], 100 * exp(1 - 6 / 4)),  # the brevity penalty alone
        # A missing reference is not an empty one, which would be nearest in length to the second text.
        (["a b c d", "e"], [["x", "a b c d"], ["e f g h"]], 100 * exp(1 - 8 / 5)),
        ([""], [["a b c d"]], 0),
    ],
)
def test_bleu(texts, references, score):
    assert bleu(texts, references).value == pytest.approx(score)


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("ab", 100),
        # Precision and recall are 1/2 for letters and 0 for pairs and words; no other order occurs.
        ("ax", 100 * (1 / 2 + 0 + 0) / 3),
        ("", 0),
    ],
)
def test_chrf(text, score):
    assert chrf([text], [["ab"]]).value == pytest.approx(score)


# Banerjee and Lavie (2005): 10PR / (R + 9P), less half the cube of chunks over matches.
@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("The large cats sat", 100 * (1 - 0.5 * (1 / 4) ** 3)),  # by case and stem
        ("the large", 100 * (10 * 0.5 / 9.5) * (1 - 0.5 * (1 / 2) ** 3)),
        ("sat the large cat", 100 * (1 - 0.5 * (2 / 4) ** 3)),
        ("", 0),
    ],
)
def test_meteor(text, score):
    found = meteor([text], [["no", "the large cat sat"]])
    if found is None:
        pytest.skip("WordNet is not installed")
    assert found.value == pytest.approx(score)
    assert meteor(["auto"], [["car"]]).value == pytest.approx(50)  # synonyms


@pytest.mark.parametrize(
    ("text", "missing", "repeated", "added"),
    [
        ("Born on 3rd Feb 1901, Ek was a Dutch human who played in Serie A.", 0, 0, 0),
        ("Ann Ek, a human from the Netherlands, played in Serie A.", 1, 0, 0),
        ("Ann Ek (born February 4, 1901) was a Dutch human in Serie A.", 1, 0, 1),
        ("Ek, a Dutch human born on 1901-02-03, played in Serie A, in Serie A and for AC Milan.", 0, 1, 1),
        ("", 4, 0, 0),
    ],
)
def test_slot_errors_are_counted_from_the_text(text, missing, repeated, added):
    values = {"birthDate": "1901-02-03", "nationality": "Netherlands", "league": "Serie_A", "type": "human"}
    triples = check_triples([["Ann_Ek", *pair] for pair in values.items()])
    assert Aligner(triples).count_errors(text) == (missing, repeated, added)


@pytest.fixture
def evaluate(tmp_path):
    def run(*options, pairs=PAIRS, hypotheses=None):
        (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
        if hypotheses is not None:
            (tmp_path / "theirs.txt").write_bytes(hypotheses.encode("utf-8-sig"))
            options += ("--hypotheses", str(tmp_path / "theirs.txt"))
        return CliRunner().invoke(cli, ["evaluate", str(tmp_path / "pairs.jsonl"), *options])

    return run


def test_own_texts_score_like_another_system_s(evaluate):
    own = json.loads(evaluate("--format", "json").stdout)
    texts = "Ann Ek was born in Malmo\u0308.\r\nTom Hale died in York.\r\n\r\n"
    theirs = json.loads(evaluate("--format", "json", hypotheses=texts).stdout)
    assert own["BLEU"]["score"] == 100
    assert "nrefs:var|case:mixed|eff:no|tok:13a" in own["BLEU"]["signature"]
    assert "model:" in own.pop("signature")
    assert theirs == own | {"signature": "hypotheses:theirs.txt"}


def test_an_empty_hypothesis_keeps_its_place(evaluate):
    assert "missing  1 (50.00% of triples)" in evaluate(hypotheses="\nTom Hale died in York.\n").stdout


def test_hypotheses_must_be_as_many_as_the_inputs(evaluate):
    result = evaluate(hypotheses="One.\n")
    assert result.exit_code == 2
    assert "theirs.txt has 1 lines for 2 inputs" in result.stderr


def test_standard_input_serves_only_once():
    result = CliRunner().invoke(cli, ["evaluate", "-", "--hypotheses", "-"], json.dumps(PAIRS[0]))
    assert "cannot both be standard input" in result.stderr


def test_without_references_only_slot_errors_are_counted(evaluate):
    bare = [{"triples": pair["triples"]} for pair in PAIRS]
    assert json.loads(evaluate("--format", "json", pairs=bare).stdout).keys() == {
        "inputs",
        "triples",
        "slot_errors",
        "signature",
    }
    assert "line 2" in evaluate(pairs=[PAIRS[0], bare[1]]).stderr
