"""Saved grammars, lexicons and KBGen's files."""

import json
import shutil
from random import Random

import pytest

from kgverb.errors import InputError
from kgverb.grammar.generation import Generator
from kgverb.grammar.judging import Scorer
from kgverb.grammar.storage import LEARNED_FILE, load_grammar, save_grammar
from kgverb.pairs import Triple
from kgverb.surface.ngrams import Ngrams
from kgverb.training.induction.lexicon import read_lexicon
from kgverb.training.kbgen import read_examples

TRIPLES = """(KBGEN-INPUT
  :TRIPLES ((|Grind101| |agent| |Stone-Mill202|)
    (|Grind101| |object| |Rye303|) (|Grind101| |object| |Rye304|))
  :INSTANCE-TYPES ((|Grind101| |instance-of| |Grind|) (|Stone-Mill202| |instance-of| |Stone-Mill|)
    (|Rye303| |instance-of| |Rye|) (|Rye304| |instance-of| |Rye|)))
"""
ALIGNED = """[1 Rye] [2 and] [3 oats] [4 are ground] [5 by] [6 a mill] .

(KBGEN-INPUT
  :TRIPLES ((|Grind101| |agent| |Mill202| 5) (|Grind101| |object| |Coordination7| 4)
    (|Coordination7| |coordinates| |Rye303| 2) (|Coordination7| |coordinates| |Oat404| 2))
  :INSTANCE-TYPES ((|Grind101| |instance-of| |Grind| 4) (|Mill202| |instance-of| |Mill| 6)
    (|Rye303| |instance-of| |Rye| 1) (|Oat404| |instance-of| |Oat| 3)))
"""


def test_a_grammar_is_saved_whole_with_a_line_for_each_rule(grammar_model, tmp_path):
    saved = grammar_model / LEARNED_FILE
    save_grammar(load_grammar(saved), tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == saved.read_text()
    ordering = json.loads(saved.read_text())["relations"]["maker"]["A r B"]
    assert ordering["count"] == sum(rule[0] for rule in ordering["rules"])
    assert json.dumps(ordering["rules"][0], separators=(",", ":")) + "," in map(
        str.strip, saved.read_text().splitlines()
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":7', "format version 7"),
        ('"relations"', '"relation"', "damaged.*relations"),
        ("was made by <B>", "was made by", "must have <A> and <B>"),
        ("was made by <B>", "was _ by <B>", "a phrasebook's gap"),
        ('"largest":', '"largest":-', "no count"),
        ('"verbs":[', '"verbs":', "damaged"),
    ],
)
def test_a_damaged_grammar_is_named(grammar_model, tmp_path, old, new, cause):
    (tmp_path / "g.json").write_text((grammar_model / LEARNED_FILE).read_text().replace(old, new))
    with pytest.raises(InputError, match=f"g.json.*{cause}"):
        load_grammar(tmp_path / "g.json")


def spoil(content, rng):
    key = rng.choice(list(content) if isinstance(content, dict) else range(len(content)))
    if content[key] and isinstance(content[key], dict | list) and rng.random() < 0.9:
        spoil(content[key], rng)
    else:
        content[key] = rng.choice([None, -1, 0, 2.5, "", "x", [], [[1]], {}, {"x": {}}, True])


def test_any_edit_gives_a_grammar_or_a_message(grammar_model, tmp_path):
    triples = [
        Triple("Ivo", "berth", "Wark"),
        Triple("Wark", "realm", "Xand"),
        Triple("Ivo", "maker", "Yorl"),
    ]
    triples += [Triple("breakdown", "agent", "pump"), Triple("breakdown", "object", "salt")]
    refused = 0
    for seed in range(150):
        content = json.loads((grammar_model / LEARNED_FILE).read_text())
        spoil(content, Random(seed))
        (tmp_path / "g.json").write_text(json.dumps(content))
        try:
            Generator(Scorer(load_grammar(tmp_path / "g.json"), Ngrams())).generate(triples, {})
        except InputError:
            refused += 1
    assert 50 < refused < 150


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lexicon_is_read_as_a_spreadsheet_saves_it(tmp_path, encoding):
    path = tmp_path / "words.tsv"
    path.write_bytes(
        'Liver-Cell\t"the liver cell"\t\r\n\t\t\r\nliver_cell\t hépatocyte \r\n'.encode(encoding)
    )
    assert read_lexicon(path) == {"liver cell": {("the", "liver", "cell"): 1, ("hépatocyte",): 1}}


@pytest.mark.parametrize(
    ("content", "cause"), [("", "is empty"), ("a\tb\nrye,the rye\n", "line 2.*tab"), ("\tb\n", "line 1")]
)
def test_a_bad_lexicon_is_named(tmp_path, content, cause):
    (tmp_path / "words.tsv").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_lexicon(tmp_path / "words.tsv")


def test_kbgen_is_read_from_a_file_a_folder_or_an_archive(tmp_path):
    folder = tmp_path / "set"
    folder.mkdir()
    (folder / "a.trip").write_text(TRIPLES)
    (folder / "a.sent").write_text("A stone mill grinds rye .\n")
    (example,) = read_examples(folder / "a.trip")
    assert example.pair.refs == ("A stone mill grinds rye.",)
    assert [triple.object for triple in example.pair.triples] == ["stone mill", "rye", "rye (2)"]
    shutil.make_archive(tmp_path / "set", "gztar", folder)
    assert read_examples(folder) == read_examples(tmp_path / "set.tar.gz") == [example]


def test_kbgen_alignments_give_the_lexicon_and_the_answer_key(tmp_path):
    (tmp_path / "a.ali").write_text(ALIGNED)
    (example,) = read_examples(tmp_path)
    assert example.relation_words == {
        ("grind", "agent", "mill"): ["by"],
        ("grind", "object", "rye"): [],
        ("grind", "object", "oat"): [],
    }
    lexicon = read_lexicon(tmp_path)
    assert (lexicon["grind"], lexicon["rye"]) == ({("are", "ground"): 1}, {("rye",): 1})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.trip", b"(nothing)", "has no .KBGEN-INPUT"),
        ("a.trip", b"\xff\xfe(", "not UTF-8"),
        ("a.trip", TRIPLES.encode()[:100], "cut short"),
        ("a.trip", b" " * 1_000_001, "larger than"),
        ("a.tar.gz", b"\x1f\x8b\x08", "not a whole tar archive"),
        ("a.sent", b"Rye .", "holds none"),
    ],
    ids=range(6),
)
def test_a_bad_kbgen_file_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_examples(tmp_path / name)


def test_all_of_kbgen_is_read(shared_data):
    examples = read_examples(shared_data / "bench" / "kbgen.tar.gz")
    assert len(examples) == 107
    assert all(example.pair.refs and example.concept_words for example in examples)
