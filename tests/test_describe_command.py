"""kgverb describe and kgverb.describe, on the sample."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import kgverb
from kgverb.cli import cli
from kgverb.settings import SHIPPED_MODEL


def run(*arguments):
    return CliRunner().invoke(cli, ["describe", "--sample", *arguments])


def test_the_command_and_the_call_agree():
    result = run("Q1225")
    assert result.exit_code == 0
    assert result.stdout == f"{kgverb.describe('Q1225', sample=True)}\n"
    assert result.stdout.startswith("Bruce Springsteen (born September 23, 1949) is an American singer")


def test_json_locates_each_value():
    described = json.loads(run("Q1225", "--format", "json").stdout)
    assert list(described) == ["id", "label", "text", "sentences", "omitted", "signature"]
    opening = described["sentences"][0]
    words = {fact["predicate"]: opening["text"][fact["start"] : fact["end"]] for fact in opening["facts"]}
    assert words["http://www.wikidata.org/prop/direct/P27"] == "American"
    assert {sentence["engine"] for sentence in described["sentences"]} == {"lpn"}


def test_candidates_are_ranked_and_led_by_the_text():
    for sentence in json.loads(run("Q1225", "--format", "json", "--candidates", "3").stdout)["sentences"]:
        scores = [candidate["score"] for candidate in sentence["candidates"]]
        assert scores == sorted(scores, reverse=True)
        assert sentence["candidates"][0]["text"] == sentence["text"]


def test_a_failed_entity_is_named_and_the_rest_described():
    result = run("Q999999999", "Q42")
    assert result.exit_code == 1
    assert "Q999999999" in result.stderr
    assert result.stdout.startswith("Douglas Adams")


def test_two_sources_are_wrong_usage():
    result = run("Q42", "--graph", "other.ttl")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "only one of" in result.stderr


def test_a_wrong_setting_is_named():
    with pytest.raises(kgverb.InputError, match="length is 'long'"):
        kgverb.Verbalizer(sample=True, length="long")


def test_torch_is_imported_only_for_a_new_frame(tmp_path):
    program = "import sys, kgverb; print(kgverb.describe('Q42', sample=True), 'torch' in sys.modules)"
    environment = os.environ | {"KGVERB_CACHE": str(tmp_path)}
    first, second = (
        subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert first.stdout.removesuffix("True\n") == second.stdout.removesuffix("False\n")
    assert first.stderr == second.stderr == ""


def test_a_phrase_newer_than_the_weights_is_used(tmp_path):
    model = shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    slot = '[place_of_birth]\nvalue = "place"\nverb = ["first saw daylight in _"]\n'
    (model / "phrasebook" / "learned.toml").write_text(slot)
    assert (
        "first saw daylight in Long Branch" in run("Q1225", "--model", str(model), "--length", "full").stdout
    )
