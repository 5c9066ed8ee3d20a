import json
import shutil
import subprocess
import sys

import pytest

from kgverb.grammar.storage import LEARNED_FILE

GRAMMAR = ("--engine", "grammar")


def test_evaluate_scores_a_trained_grammar(run_kgverb, grammar_inputs, grammar_model):
    result = run_kgverb("evaluate", grammar_inputs[0], *GRAMMAR, "--model", grammar_model, "--format", "json")
    scores = json.loads(result.stdout)
    assert scores["BLEU"]["score"] > 75
    assert "engine:grammar" in scores["signature"]


def test_describe_gives_spans_and_names_the_engine(run_kgverb):
    described = json.loads(run_kgverb("describe", "Q1225", "--sample", *GRAMMAR, "--format", "json").stdout)
    assert {sentence["engine"] for sentence in described["sentences"]} == {"grammar"}
    said = {
        each["text"][span["start"] : span["end"]] for each in described["sentences"] for span in each["facts"]
    }
    assert {"singer", "Long Branch"} <= said


def test_no_command_imports_torch(grammar_inputs, tmp_path):
    pairs, model, ids = str(grammar_inputs[0]), str(tmp_path / "model"), tmp_path / "ids.txt"
    ids.write_text("Q1225\n")
    commands = [
        ["train", "--pairs", pairs, "-o", model],
        ["verbalize", pairs, "--model", model],
        ["verbalize", pairs],
        ["evaluate", pairs, "--model", model],
        ["describe", "Q1225", "--sample", "--model", model],
        ["batch", str(ids), "--sample", "--jobs", "1", "-o", str(tmp_path / "out.jsonl")],
    ]
    program = f"""
import sys
from kgverb.cli import cli
for command in {commands!r}:
    assert not cli([*command, *{GRAMMAR!r}], standalone_mode=False), command
assert "torch" not in sys.modules
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "Springsteen" in result.stdout
    assert json.loads((tmp_path / "out.jsonl").read_text())["sentences"][0]["engine"] == "grammar"


def test_tree_draws_an_example(run_kgverb, grammar_inputs):
    pairs, lexicon = grammar_inputs
    text, root, *lines = run_kgverb("tree", pairs, 6, "--lexicon", lexicon).stdout.splitlines()
    assert ", which is in " in text
    assert root == f"[{text.split()[0]} berth {text.split()[4].rstrip(',')}]"
    assert {"├─ berth: is berthed at", "   ├─ realm: , which is in"} <= set(lines)
    assert lines[0] == f"├─ {text.split()[0]}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tree", "PAIRS", 9999], "no example 9999"),
        (["tree", "UNRELATED"], "no text names"),
        (["tree", "PAIRS", "--lexicon", "PAIRS"], "line 1"),
        (["train", "--pairs", "UNRELATED", "-o", "OUT", *GRAMMAR], "no text names"),
        (["train", "--pairs", "PAIRS", "-o", "OUT", *GRAMMAR, "--lexicon", "OUT"], "No such file"),
        (["train", "--pairs", "PAIRS", "-o", "OUT", "--lexicon", "PAIRS"], "--engine grammar"),
    ],
)
def test_bad_input_gets_one_line(run_kgverb, grammar_inputs, tmp_path, arguments, cause):
    paths = {"PAIRS": grammar_inputs[0], "UNRELATED": tmp_path / "unrelated.jsonl", "OUT": tmp_path / "out"}
    paths["UNRELATED"].write_text('{"triples": [["Ivo", "berth", "Wark"]], "refs": ["Nothing here."]}')
    result = run_kgverb(*(paths.get(argument, argument) for argument in arguments))
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert not paths["OUT"].exists()


def test_a_model_that_was_cut_short_gets_one_line(run_kgverb, grammar_inputs, grammar_model, tmp_path):
    path = shutil.copytree(grammar_model, tmp_path / "model") / LEARNED_FILE
    path.write_bytes(path.read_bytes()[:500])
    result = run_kgverb("verbalize", grammar_inputs[0], *GRAMMAR, "--model", path.parent)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert f"{LEARNED_FILE} is damaged" in result.stderr
