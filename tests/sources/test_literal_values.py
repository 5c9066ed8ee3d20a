import gzip
import json

import pytest
import rdflib

from kgverb.settings import Settings
from kgverb.sources.literals import parse_literal
from kgverb.sources.reader import Reader
from kgverb.sources.terms import XSD, Literal
from kgverb.tables import read_toml

# As written, then as kgverb keeps it.
VALUES = [
    ("-0250", "gYear", "-0250"),
    ("1620", "gYear", "1620"),
    ("1949-08:00", "gYear", "1949"),
    ("1949-09-08:00", "gYearMonth", "1949-09"),
    ("1949-09-23-08:00", "date", "1949-09-23"),
    ("1949-09-23T23:30:00-08:00", "dateTime", "1949-09-23"),
    ("-0043-03-15", "date", "-0043-03-15"),
    ("+007", "integer", "7"),
    ("1.50", "decimal", "1.5"),
    ("0.01" + "6" * 120, "decimal", "0.016666666666667"),
    ("1234567.89", "double", "1234567.89"),
    ("1.78", "float", "1.78"),
]


def test_values_are_the_same_however_a_source_respells_them(tmp_path, virtuoso):
    path = tmp_path / "graph.nt"
    lines = (
        f'<urn:a> <urn:p:{n:02}> "{text}"^^<{XSD}{kind}> .\n' for n, (text, kind, _) in enumerate(VALUES)
    )
    path.write_text("".join(lines))
    url = virtuoso.load(path, "urn:test:values")
    for source in ({"graph": path}, {"graph": rdflib.Graph().parse(path)}, {"endpoint": url}):
        (entity,) = Reader(Settings(**source)).read(["urn:a"])
        assert [fact.value.lexical for fact in entity.facts] == [kept for *_, kept in VALUES]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1949-13-01", "date"),
        ("1949-02-30", "date"),
        ("soon", "gYear"),
        ("INF", "double"),
        ("1e999", "double"),
    ],
)
def test_an_ill_formed_value_is_not_read(text, kind):
    assert parse_literal(Literal(text, XSD + kind)) is None


def test_years_that_python_cannot_hold_are_said_without_a_warning(describe, tmp_path):
    path = tmp_path / "graph.nt"
    path.write_text(
        f'<urn:x:Varnia> <urn:x:founded> "-0250"^^<{XSD}gYear> .\n'
        f'<urn:x:Varnia> <urn:x:rebuilt> "1620"^^<{XSD}gYear> .'
    )
    result = describe("urn:x:Varnia", "--graph", path)
    assert "250 BCE" in result.stdout and " 1620" in result.stdout and not result.stderr


def test_the_ids_in_the_table_of_qualifiers_have_their_labels(shared_data):
    with gzip.open(shared_data / "lexicon" / "wikidata-properties.jsonl.gz") as file:
        names = {row["id"]: {row["label"], *row.get("aliases", ())} for row in map(json.loads, file)}
    rules = read_toml("english/qualifiers.toml")["rule"]
    pairs = {pair for rule in rules for key in ("qualifiers", "on") for pair in rule.get(key, {}).items()}
    assert {(id, label) for id, label in pairs if id in names and label not in names[id]} == set()
