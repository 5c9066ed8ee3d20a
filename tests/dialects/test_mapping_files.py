import pytest
from click.testing import CliRunner

from kgverb.cli import cli
from kgverb.errors import InputError
from kgverb.slots import mapping as mapping_module
from kgverb.slots.mapping import Mapping

HEAD = 'version = 1\n[prefixes]\nex = "http://example.org/"\n[predicates]\n'
GRAPH = """:p1 a foaf:Person ; :handle "Ida Rowe" ; :geb :Leeds ; :buddy :p2 ; :wage 900 ; :bossOf :p2 ;
    :laptop [ :serialCode "XK-11" ; :colour "grey" ] ; rdfs:comment "Ask first." .
    :p2 :handle "Max Fell" ."""


@pytest.fixture
def mapping(tmp_path):
    def save(text):
        path = tmp_path / "mapping.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return save


@pytest.fixture
def mapped(turtle, mapping, describe):
    def text(rules, id=":p1", **settings):
        path = mapping(f'{HEAD}"ex:handle" = {{ label = true }}\n{rules}')
        return describe(turtle(GRAPH), id, mapping=path, **settings).text

    return text


def test_a_label_names_the_subject_and_its_values_and_is_an_id(mapped):
    text = mapped("", id="Ida Rowe")
    assert "Ida Rowe" in text and "Max Fell" in text and "handle" not in text


@pytest.mark.parametrize(
    "name", ['"ex:geb"', "geb", '"http://example.org/geb"', '"<http://example.org/geb>"']
)
def test_a_slot(mapped, name):
    assert "born in Leeds" in mapped(f'{name} = {{ slot = "place_of_birth" }}')


def test_a_phrase_stays_text(mapped):
    assert "pairs up {{ 7 * 7 }} with Max Fell" in mapped('buddy = { phrase = "pairs up {{ 7 * 7 }} with" }')


def test_reverse_makes_the_value_the_subject(mapped):
    assert "Max Fell answers to" in mapped('bossOf = { phrase = "answers to", reverse = true }')


def test_hiding_reaches_inner_nodes_and_comments(mapped):
    assert all(words in mapped("") for words in ("900", "XK-11", "Ask first"))
    text = mapped("wage = { hide = true }\nserialCode = { hide = true }\ncomment = { hide = true }")
    assert "grey" in text and not any(words in text for words in ("900", "XK-11", "Ask first"))


@pytest.mark.parametrize(
    ("triples", "id", "name"),
    [
        ('dbr:Ida dbo:bSide "Kite" .', "dbr:Ida", "bSide"),
        ('dbr:Ida a dbo:Film ; dbo:country "Kite" .', "dbr:Ida", "country"),
        (
            'ns:m.0a ns:type.object.name "Ida" ; ns:people.person.religion "Kite" .',
            "m.0a",
            "people.person.religion",
        ),
        (':Ida <http://www.w3.org/2004/02/skos/core#broader> "Kite" .', ":Ida", "broader"),
        (':Ida :p9 "Kite" . :p9 rdfs:label "flies" .', ":Ida", "p9"),
        (':Ida schema:sku "Kite" .', ":Ida", "sku"),
    ],
)
def test_the_users_word_beats_every_dialects(turtle, mapping, describe, triples, id, name):
    path = mapping(f'{HEAD}"{name}" = {{ phrase = "goes with" }}')
    assert "goes with Kite" in describe(turtle(triples), id, mapping=path).text


def test_the_signature_follows_the_rules_and_not_their_layout(mapping):
    def digest(text):
        return Mapping.load(mapping(text)).digest

    plain = digest(HEAD + "wage = { hide = true }")
    assert plain == digest("\ufeffversion = 1\r\n# ours\r\n[predicates.wage]\r\nhide = true\r\n")
    assert plain != digest(HEAD + "age = { hide = true }")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "version = 1"),
        ("version = 2\n[predicates]\nwage = { hide = true }", "version 2 needs a later kgverb"),
        ("version = 1", r"\[predicates\]"),
        ("version = 1\n[predicate]", "unknown key 'predicate'"),
        ('version = 1\n[prefixes]\nex = ""', "takes lines such as"),
        (HEAD + "wage = {", "not valid TOML"),
        (HEAD + "wage = " + "[" * 5000, "not valid TOML"),
        (HEAD + 'wage = "hide"', "needs a table"),
        (HEAD + "wage = { hidden = true }", "unknown key 'hidden'"),
        (HEAD + 'wage = { hide = "yes" }', "true or false"),
        (HEAD + 'wage = { phrase = " " }', "empty"),
        (HEAD + 'wage = { hide = true, phrase = "earns" }', "only one of"),
        (HEAD + '"hr:wage" = { hide = true }', "prefix of 'hr:wage'"),
        (HEAD + '"ex:wage" = { hide = true }\n"http://example.org/wage" = { label = true }', "twice"),
        (HEAD.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_file_is_refused_with_its_cause(mapping, text, cause):
    with pytest.raises(InputError, match=cause) as raised:
        Mapping.load(mapping(text))
    assert "mapping.toml" in str(raised.value) and "\n" not in str(raised.value)


def test_a_file_past_the_limit_is_refused(mapping):
    with pytest.raises(InputError, match="larger than"):
        Mapping.load(mapping(b"#" * (mapping_module.MAX_BYTES + 1)))


def test_the_command_names_a_slot_that_does_not_exist(turtle, mapping):
    path = mapping(HEAD + 'geb = { slot = "birthplace" }')
    result = CliRunner().invoke(
        cli, ["describe", "Leeds", "--graph", str(turtle(GRAPH)), "--mapping", str(path)]
    )
    assert result.exit_code == 2 and "'birthplace'" in result.stderr
