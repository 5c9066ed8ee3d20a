import pyoxigraph
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from wikibase_turtle import WD, definition, labels, statement, write_graph

from kgverb.errors import EntityError, InvalidId
from kgverb.settings import Settings
from kgverb.sources.ids import Id, IdKind, parse_id
from kgverb.sources.reader import Reader
from kgverb.sources.sparql import write
from kgverb.sources.terms import Literal

SPELLINGS = {
    Id(IdKind.ITEM, "Q1225"): ["Q1225", "q1225", " wd:Q1225\r", "\ufeffQ1225"],
    Id(IdKind.IRI, WD + "Q1225"): [
        WD + "Q1225",
        f"<{WD}Q1225>",
        "https://www.wikidata.org/entity/Q1225",
        "https://www.wikidata.org/wiki/Q1225#P31",
        "https://m.wikidata.org/wiki/q1225?uselang=en",
        "www.wikidata.org/wiki/Special:EntityData/Q1225.json",
        "https://www.wikidata.org/w/index.php?title=Q1225&oldid=1",
    ],
    Id(IdKind.MID, "m.0gcs9"): [
        "m.0gcs9",
        "M.0GCS9",
        "/m/0gcs9",
        "ns:m.0gcs9",
        "http://rdf.freebase.com/ns/m.0gcs9",
    ],
    Id(IdKind.MID, "g.11b6_x"): ["/g/11b6_x"],
    Id(IdKind.IRI, "http://dbpedia.org/resource/Ren_Talby_(politician)"): [
        "dbr:Ren Talby (politician)",
        "https://dbpedia.org/page/Ren_Talby_(politician)",
    ],
    Id(IdKind.IRI, "http://dbpedia.org/resource/Why_Zürich%3F"): [
        "http://dbpedia.org/resource/Why_Zürich%3F",
        "https://dbpedia.org/page/Why_Z%C3%BCrich%3F#top",
    ],
    Id(IdKind.IRI, "https://base.example.org/entity/Q7"): ["https://base.example.org/wiki/Item:Q7"],
    Id(IdKind.NAME, "Q Continuum"): ["Q Continuum"],
}
SYNTAX = st.lists(
    st.sampled_from([*"\"'\\<>{}#;.$?@^ \n\tu", "\\u0022", "\\U00000022", "0022", "} DROP ALL #", "é", "😀"]),
    max_size=8,
).map("".join)


@pytest.mark.parametrize("expected", SPELLINGS, ids=lambda id: id.text)
def test_each_spelling_of_an_id(expected):
    assert {parse_id(given) for given in SPELLINGS[expected]} == {expected}


@pytest.mark.parametrize(
    "given", ["", " ", "_:b0", "a\x00b", "\ud800", "http://a b", "<urn:a> } #>", "Q" * 3000]
)
def test_what_can_be_no_id(given):
    with pytest.raises(InvalidId):
        parse_id(given)


@settings(derandomize=True, deadline=None, database=None)
@given(SYNTAX)
def test_any_text_stays_one_literal_in_a_query(text):
    (row,) = pyoxigraph.Store().query(f"SELECT ({write(Literal(text))} AS ?text) {{}}")
    assert row["text"].value == text


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(
    st.sampled_from(["", "Q1225", "m.0", "urn:a", "dbr:", "http://example.org/"]), SYNTAX.filter(str.strip)
)
@example("", 'Bruce Springsteen"@en "')
@example("urn:a", "##%")
@example(WD, f"Q1> <{WD}Q1225")
def test_no_id_changes_or_breaks_a_query(sample_endpoint, start, text):
    (result,) = Reader(Settings(endpoint=sample_endpoint)).read([start + text])
    assert isinstance(result, EntityError)


def test_a_name_full_of_syntax_is_found_on_virtuoso(virtuoso, tmp_path):
    path = write_graph(tmp_path / "graph.ttl", labels(Q1=r"""é \"a\" '''b''' {c} \\user # ?d"""))
    reader = Reader(Settings(endpoint=virtuoso.load(path, "urn:test:syntax")))
    found, missed = reader.read([r"""é "a" '''b''' {c} \user # ?d""", r"\u0022 } #"])
    assert (found.iri, missed.kind) == (WD + "Q1", "not_found")


@pytest.mark.parametrize("id", ["Q1225", WD + "Q1225", "bruce springsteen"])
def test_three_requests_are_enough(describe, proxy, springsteen, id):
    assert describe(id, "--endpoint", proxy.url).stdout == springsteen
    assert len(proxy.requests) <= 3


@pytest.mark.parametrize(
    ("id", "message"),
    [("Q999999", "Q999999 was not found"), ("Q12x", "not a valid id"), ("Nobody", "nothing named 'Nobody'")],
)
def test_a_missing_entity_is_named_and_the_others_are_described(describe, springsteen, id, message):
    result = describe(id, "Q1225", "--sample")
    assert (result.exit_code, result.stdout) == (1, springsteen)
    assert message in result.stderr


def test_namesakes_are_listed_with_a_description_each(describe, tmp_path):
    path = write_graph(
        tmp_path / "graph.ttl",
        labels(Q1="Ren Talby", Q2="Ren Talby", Q3="poet", Q4="painter"),
        definition("P106", "Ren Talby"),
        *(
            statement(id, "P31", "wd:Q5") + statement(id, "P106", job)
            for id, job in [("Q1", "wd:Q3"), ("Q2", "wd:Q4")]
        ),
    )
    result = describe("Ren Talby", "--graph", path)
    assert result.exit_code == 1 and "fits 2 entities" in result.stderr
    first, second = result.stderr.split(";")
    assert WD + "Q1" in first and "poet" in first and WD + "Q2" in second and "painter" in second
