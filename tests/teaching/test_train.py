"""kgverb train, on a small invented domain."""

import io
import json
import shutil
import tomllib
from itertools import product

import pytest
from click.testing import CliRunner

from kgverb import Verbalizer
from kgverb.cli import cli
from kgverb.pairs import Pair, check_triples
from kgverb.training import trainer
from kgverb.training.teaching import run

MAKERS = ["Korvex", "Brill", "Dunmore", "Talby", "Varnia"]
TOWNS = ["Leeds", "Malmö", "Ulm", "Porto", "Ghent", "Turku", "Basel", "Cork"]
NEW = [["Quill 7", "maker", "Finch"], ["Quill 7", "depot", "Oslo"]]


def pairs():
    for number, (maker, town, style) in enumerate(product(MAKERS, TOWNS, range(5))):
        name = f"Lathe {number}"
        made, kept = [name, "maker", maker], [name, "depot", town]
        yield [
            {"triples": [made], "refs": [f"{name} is forged by {maker}."]},
            {"triples": [kept], "refs": [f"{name} is warehoused in {town}."]},
            {"triples": [made, kept], "refs": [f"{name} is warehoused in {town} and forged by {maker}."]},
        ][min(style, 2)]


@pytest.fixture(scope="module", autouse=True)
def few_random_frames():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run, "N_RANDOM_FRAMES", 150)
        patch.setattr(run, "MAX_REPEATS", 2)
        yield


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "pairs.jsonl"
    path.write_text("".join(json.dumps(pair) + "\n" for pair in pairs()))

    def invoke(output, *options, pairs=path):
        return CliRunner().invoke(
            cli, ["train", "--pairs", str(pairs), "-o", str(output), "--epochs", "3", *options]
        )

    return invoke


@pytest.fixture(scope="module")
def trained(train, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "model"
    result = train(folder)
    assert result.exit_code == 0, result.output
    assert "Learned from 200 pairs.\n2 of 2 predicates got phrases" in result.stderr
    assert "Validation loss by epoch: " in result.stderr
    return folder


@pytest.fixture
def copied(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "model")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_learns_the_phrases_and_their_order(trained):
    said = Verbalizer(model=trained).verbalize(NEW)
    assert said.text == "Quill 7 is warehoused in Oslo and forged by Finch."
    assert said.sentences[0].engine == "lpn"


def test_predicates_that_it_never_saw_still_work(trained):
    verbalizer = Verbalizer(model=trained, sample=True)
    assert (
        "is compatible with Brill"
        in verbalizer.verbalize([*NEW, ["Quill 7", "compatibleWith", "Brill"]]).text
    )
    assert "born in Ulm" in verbalizer.verbalize([["Ann Ek", "birthPlace", "Ulm"]]).text
    assert "Long Branch" in verbalizer.describe("Q1225").text


def test_a_mapping_overrules_what_was_learned(trained, tmp_path):
    (tmp_path / "map.toml").write_text('version = 1\n[predicates]\nmaker = { phrase = "comes from" }\n')
    verbalizer = Verbalizer(model=trained, mapping=tmp_path / "map.toml")
    assert verbalizer.verbalize(NEW[:1]).text == "Quill 7 comes from Finch."


def test_its_phrases_have_counts_and_can_be_edited(copied):
    path = copied / "phrasebook" / "learned.toml"
    text = path.read_text(encoding="utf-8")
    assert tomllib.loads(text)["learned_depot"]["counts"] == {"{is} warehoused in _": 160}
    path.write_text(text.replace("warehoused in", "shelved at"), encoding="utf-8")
    assert "shelved at Oslo" in Verbalizer(model=copied).verbalize(NEW).text


@pytest.mark.parametrize(
    "edit", ['verb = ["{is} forged by"]', 'verb = "{is} forged by _"', "verb = [", "kinds = 5"]
)
def test_a_wrong_edit_is_named(copied, edit):
    (copied / "phrasebook" / "learned.toml").write_text(f'[learned_maker]\nnames = ["maker"]\n{edit}\n')
    result = CliRunner().invoke(cli, ["verbalize", "-", "--model", str(copied)], json.dumps({"triples": NEW}))
    assert result.exit_code == 2
    assert "learned" in result.stderr


def test_a_model_holds_only_data(trained):
    assert {path.suffix for path in contents(trained)} <= {".json", ".toml", ".bin", ".safetensors"}


def test_a_pickle_in_place_of_the_weights_is_not_run(copied, tmp_path):
    witness = tmp_path / "ran"
    (copied / "lpn.safetensors").write_text(f"cos\nmkdir\n(V{witness}\ntR.")
    result = CliRunner().invoke(cli, ["verbalize", "-", "--model", str(copied)], json.dumps({"triples": NEW}))
    assert result.exit_code == 2
    assert "lpn.safetensors" in result.stderr
    assert not witness.exists()


def test_an_interrupted_run_damages_nothing_and_resumes(train, trained, copied, monkeypatch):
    learned = copied / "phrasebook" / "learned.toml"
    learned.write_text("# my edits\n")
    (copied / "notes.txt").write_text("mine")
    before, epochs, train_epoch = contents(copied), [], trainer._train_epoch

    def interrupt_the_third(*arguments):
        epochs.append(None)
        if len(epochs) == 3:
            raise KeyboardInterrupt
        train_epoch(*arguments)

    monkeypatch.setattr(trainer, "_train_epoch", interrupt_the_third)
    assert train(copied).exit_code == 1
    assert contents(copied) == before
    assert train(copied).exit_code == 0
    assert len(epochs) == 4
    assert [path.name for path in copied.parent.iterdir()] == ["model"]
    kept = {str(path): content for path, content in contents(copied).items() - contents(trained).items()}
    assert kept == {"notes.txt": b"mine", "phrasebook/learned.toml.bak": b"# my edits\n"}


def test_another_seed_gives_other_weights(train, trained, tmp_path):
    train(tmp_path / "other", "--seed", "1")
    assert (tmp_path / "other" / "lpn.safetensors").read_bytes() != (trained / "lpn.safetensors").read_bytes()


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        ([{"triples": NEW, "refs": ["Finch."]}, {"triples": NEW}], [], 'line 2: expected "refs"'),
        ([{"triples": NEW, "refs": ["Nothing here."]}], [], "nothing to learn"),
        ([], ["--device", "abacus"], "the device 'abacus' cannot be used"),
        ([], ["--lexicon", "words.tsv"], "only for the grammar engine"),
    ],
)
def test_bad_input_leaves_the_old_model_whole(train, copied, tmp_path, lines, options, cause):
    (tmp_path / "bad.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    before = contents(tmp_path)
    result = train(copied, *options, pairs=tmp_path / "bad.jsonl")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert contents(tmp_path) == before


def test_a_folder_of_other_files_is_not_replaced(train, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "is not a model" in train(tmp_path).stderr
    assert list(contents(tmp_path).values()) == [b"mine"]


def test_one_pair_is_enough_for_a_working_model(train, tmp_path):
    (tmp_path / "one.jsonl").write_text(json.dumps(next(pairs())))
    assert train(tmp_path / "model", pairs=tmp_path / "one.jsonl").exit_code == 0
    assert "Finch" in Verbalizer(model=tmp_path / "model").verbalize(NEW).text


def test_a_terminal_gets_progress_bars(tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    run.train([Pair(check_triples(NEW), ("Quill 7 is by Finch.",))], tmp_path / "model", max_epochs=1)
    assert all(step in terminal.getvalue() for step in ("reading", "aligning", "composing", "epoch 1/1"))
