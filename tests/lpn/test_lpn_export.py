import json
import subprocess
import sys

import pytest
import torch
from click.testing import CliRunner

from kgverb.cli import cli
from kgverb.facts import Kind
from kgverb.frames import Frame, Item, Role, Shape
from kgverb.lpn.engine import SEARCHES

WITHOUT_KGVERB = """
import json, sys
sys.modules["kgverb"] = None
import torch
notes = {"kgverb.json": ""}
decoder = torch.jit.load(sys.argv[1], _extra_files=notes)
try:
    decoder("person", "later", ["no_such_slot"])
except torch.jit.Error as error:
    refusal = str(error)
templates = decoder("person", "later", ["place_of_birth", "spouse/former"])
print(json.dumps([templates, json.loads(notes["kgverb.json"]), refusal]))
"""


@pytest.mark.filterwarnings("error")
def test_the_exported_file_decodes_without_kgverb(engine, tmp_path):
    path = tmp_path / "decoder.pt"
    result = CliRunner().invoke(cli, ["export", "-o", str(path)])
    assert (result.exit_code, result.output) == (0, "")
    run = subprocess.run([sys.executable, "-c", WITHOUT_KGVERB, path], capture_output=True, check=True)
    templates, notes, refusal = json.loads(run.stdout)

    frame = Frame(Kind.PERSON, Role.LATER, (Item("place_of_birth"), Item("spouse", Shape.FORMER)))
    gaps = {0: "<place_of_birth>", 1: "<spouse/former>"}
    expected = {
        " ".join(gaps.get(token, token) for token in tokens): score
        for score, tokens in engine.draft([frame], *SEARCHES[0])[0]
    }
    assert expected
    assert {text: round(score, 3) for text, score in templates} == expected
    assert notes["format"] == 1
    assert "{was} born {in}" in notes["vocabulary"]["words"]
    assert "a person has no item no_such_slot" in refusal


def test_a_folder_that_does_not_exist_gets_one_line(tmp_path):
    result = CliRunner().invoke(cli, ["export", "-o", str(tmp_path / "nowhere" / "decoder.pt")])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "nowhere" in result.stderr


def test_a_torch_without_torchscript_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.delattr(torch.jit, "script")
    result = CliRunner().invoke(cli, ["export", "-o", str(tmp_path / "decoder.pt")])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "no TorchScript" in result.stderr
