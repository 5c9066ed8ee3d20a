import random
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from kgverb import Verbalizer
from kgverb.cli import cli
from kgverb.errors import InputError, NothingToSay
from kgverb.sources.iris import readable_name
from kgverb.sources.protocols import MAX_INCOMING

GRAPHS = Path(__file__).parent / "graphs"
SHOP, LIBRARY = "https://shop.example/", "http://library.example/record/"


@pytest.mark.parametrize(
    ("graph", "iri", "said", "unsaid"),
    [
        (
            "shop.jsonld",
            SHOP + "products/sku-10452",
            [
                "180 grams",
                "39.9",
                "euros",
                "rating of 4.6",
                "“A light kettle for two. Boils in four minutes!”",
            ],
            ["5012345678900", "http", "an offer", "a review"],
        ),
        (
            "shop.jsonld",
            SHOP + "products/sku-10001",
            ["pounds sterling", "butane", "2,600 watts"],
            ["additional"],
        ),
        ("shop.jsonld", SHOP + "#org", ["Kaigata 4, Bergen, Norway", "120 employees", "1998"], []),
        ("shop.jsonld", SHOP + "recipes/camp-porridge", ["10 minutes", "breakfast and camping"], ["PT10M"]),
        (
            "friends.ttl",
            "http://people.example/mira",
            ["Ana Ruiz", "Jon Sandvik", "She "],
            ["Card", "4711", "http"],
        ),
        ("friends.ttl", "http://people.example/jon", ["Harbour Lab from 2011 to 2019", "data engineer"], []),
        (
            "thesaurus.ttl",
            "http://terms.example/c_2",
            ["grain crops", "milling", "rye"],
            ["2009", "Getreide"],
        ),
        ("thesaurus.ttl", "http://terms.example/c_5", ["Milling"], ["Xl", "label"]),
        ("library.rdf", LIBRARY + "000417", ["Edmund Pike", "Ilona Varga", "English"], ["1921", "ISBN"]),
        ("library.rdf", LIBRARY + "000418", ["1981", "English", "Harbours in Winter"], ["978"]),
        ("library.rdf", LIBRARY + "000419", ["Edmund Pike", "Ilona Varga"], ["list"]),
        (
            "company.ttl",
            "http://corp.example/id/emp1042",
            ["Priya Nair", "senior engineer", "reports to Marcus Bell", "mentored by", "remote"],
            ["9f86", "p17", "individual", "first name"],
        ),
        (
            "company.ttl",
            "http://corp.example/id/billingService",
            ["Billing Service", "15.2", "deprecated"],
            [],
        ),
    ],
)
def test_ordinary_graphs(describe, graph, iri, said, unsaid):
    text = describe(GRAPHS / graph, iri).text
    assert [words for words in said if words not in text] == [], text
    assert [words for words in unsaid if words in text] == [], text


def test_properties_and_label_nodes_are_not_subjects():
    subjects = Verbalizer(graph=[GRAPHS / "company.ttl", GRAPHS / "thesaurus.ttl"]).source.subjects()
    assert "http://corp.example/id/emp7" in subjects
    assert not any(iri.endswith(("reportsTo", "p17", "xl_en_5")) for iri in subjects)


@pytest.mark.parametrize(
    ("naming", "name"),
    [
        ('rdfs:label "Zed"@de, "Ada"@en ; foaf:name "Other"', "Ada"),
        ('foaf:givenName "Ada" ; foaf:familyName "King"', "Ada King"),
        (':has_first_name "Ada" ; :last-name "King"', "Ada King"),
        ('dct:title "Notes"', "Notes"),
        ('a :Product ; :productName "Kettle"', "Kettle"),
        ('a :Order ; :productName "Kettle"', "Old Mill"),
        ('a foaf:Person ; foaf:title "Dr"', "Old Mill"),
    ],
)
def test_names_come_from_labels_and_else_from_the_iri(turtle, describe, naming, name):
    assert describe(turtle(f":old-mill {naming} ; :colour :red ."), ":old-mill").label == name


@pytest.mark.parametrize(
    ("naming", "name"),
    [
        (':has_name "Old Mill"', "old mill"),
        (':exactSynonym "The Wheel"', "The Wheel"),
        (':name "p53"', "p53"),
    ],
)
def test_a_name_is_found_in_any_vocabulary(turtle, describe, naming, name):
    graph = turtle(
        f':n1 {naming} ; rdfs:label "Mill" ; :colour :red . :n2 :note "{name}" ; dbp:label "{name}" .'
    )
    assert describe(graph, name).id == "http://example.org/n1"


@pytest.mark.parametrize(
    ("triples", "said"),
    [
        (':loanPeriod "P1Y6M"^^xsd:duration', "18 months"),
        (':loanPeriod "P2Y"^^xsd:duration', "2 years"),
        (":season 2019", "2019"),
        (":venue :HallOfMirrors", "Hall of Mirrors"),
        ("dct:language <http://example.org/authority/language/ENG>", "English"),
        ('dct:temporal [ a dct:PeriodOfTime ; :endDate "2020-12-31"^^xsd:date ]', "December 31, 2020"),
        (':IAO_0000115 "A place." . :IAO_0000115 rdfs:label "definition"', "“A place.”"),
    ],
)
def test_values_as_they_are_meant(turtle, describe, triples, said):
    assert said in describe(turtle(f":Mill :colour :red ; {triples} ."), ":Mill").text


@pytest.mark.parametrize(
    "end",
    [
        "Q42",
        "item17",
        "4711",
        "3f2a9c1e-77b0-4c1d-9e55-0a1b2c3d4e5f",
        "a.html",
        "x?id=Ada",
        "card#me",
        "%FF%FE",
    ],
)
def test_an_id_does_not_pose_as_a_name(end):
    assert readable_name(f"http://example.org/{end}") is None


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ("Heron Press, Leeds", "Heron Press, Leeds"),
        ("Korvex, Inc.", "Korvex, Inc."),
        ("Pike, E. J.", "E. J. Pike"),
    ],
)
def test_only_a_personal_name_is_turned_round(turtle, describe, value, name):
    assert name in describe(turtle(f':Notes dc:creator "{value}" .'), ":Notes").text


@pytest.mark.parametrize(
    "authors",
    ["(:Ida_Rowe [ foaf:name 'Max Fell' ])", "[ a rdf:Seq ; rdf:_1 :Ida_Rowe ; rdf:_2 'Max Fell' ]"],
)
def test_the_items_of_a_list_are_values(turtle, describe, authors):
    text = describe(turtle(f":Notes schema:author {authors} ; :tag () ."), ":Notes").text
    assert "Ida Rowe" in text and "Max Fell" in text and "nil" not in text.lower()


def test_a_list_that_runs_in_a_circle_ends(turtle, describe):
    graph = turtle(""":Notes schema:author _:a .
        _:a rdf:first :Ida_Rowe ; rdf:rest _:b . _:b rdf:first :Max_Fell ; rdf:rest _:a .""")
    assert describe(graph, ":Notes").text.count("Max Fell") == 1


def test_a_nameless_node_is_said_by_its_parts(turtle, describe):
    graph = turtle(":Roadster :engine [ :power [ schema:value 90 ; schema:unitCode 'KWT' ] ] .")
    assert "engine power of 90 kilowatts" in describe(graph, ":Roadster").text


def test_a_membership_ends_with_its_interval(turtle, describe):
    graph = turtle("""@prefix org: <http://www.w3.org/ns/org#> .
        @prefix time: <http://www.w3.org/2006/time#> .
        :Lee_Chan a foaf:Person ; org:hasMembership [ a org:Membership ; org:organization :Korvex ;
            org:memberDuring [ time:hasBeginning [ time:inXSDgYear "2001"^^xsd:gYear ] ;
                time:hasEnd [ time:inXSDgYear "2005"^^xsd:gYear ] ] ] .""")
    assert "Korvex from 2001 to 2005" in describe(graph, ":Lee_Chan").text


@pytest.mark.parametrize(
    "rate",
    [
        "schema:currency 'USD' ; schema:value [ schema:value 40 ; schema:unitText 'HOUR' ]",
        "schema:priceCurrency 'USD' ; schema:price 40 ; schema:unitText 'HOUR'",
    ],
)
def test_a_rate_is_said_as_neither_of_its_units(turtle, describe, rate):
    assert "40" not in describe(turtle(f":Post :colour :red ; :wage [ {rate} ] ."), ":Post").text


def test_a_person_who_died_is_in_the_past(turtle, describe):
    graph = turtle(":Mary_Hale a foaf:Person ; :born 1950 ; :died 2001 ; :occupation 'miller' .")
    assert "was a miller" in describe(graph, ":Mary_Hale").text


def test_an_unknown_author_is_not_said(turtle, describe):
    with pytest.raises(NothingToSay):
        describe(turtle(":Notes schema:author [], <http://example.org/.well-known/genid/ab12> ."), ":Notes")


def test_shared_blank_nodes_are_read_once(turtle, describe):
    nodes = ", ".join(f"_:n{number}" for number in range(60))
    inner = "".join(f"_:n{number} :gear {nodes} ; :colour :red .\n" for number in range(60))
    assert "red" in describe(turtle(f":Mill :wheel {nodes} .\n{inner}"), ":Mill").text


def test_random_tangles_of_blank_nodes_give_one_text_and_no_id(turtle):
    chance = random.Random(0)
    predicates = [
        ":engine",
        ":part",
        "rdf:first",
        "rdf:rest",
        "rdf:_1",
        "schema:value",
        "a",
        "rdfs:subClassOf",
    ]
    triples = []
    for number in range(40):
        nodes = [f"_:blank{number}x{each}" for each in range(4)]
        values = [*nodes, f"<http://example.org/{number}/Mill>", ":Red_Kite", "7", "'oak'"]
        triples += [f"{values[4]} :colour :red ; :engine {nodes[0]} ."]
        triples += [
            f"{chance.choice(nodes)} {chance.choice(predicates)} {chance.choice(values)} ." for _ in range(9)
        ]
    ids = [f"http://example.org/{number}/Mill" for number in range(40)]

    def texts(lines):
        verbalizer = Verbalizer(graph=turtle("\n".join(lines)), length="full", engine="grammar")
        return [result.text for result in verbalizer.describe_many(ids)]

    said = texts(triples)
    assert not any(re.search("_:|blank|http|[0-9a-f]{12}", text) for text in said)
    assert texts(reversed(triples)) == said


def test_aliases_and_comments_are_said_only_at_full(turtle, describe):
    graph = turtle(""":Ada a schema:Person ; schema:birthPlace :London ; schema:alternateName "The Countess" ;
        rdfs:comment "She {{wrote}} 3 < 4 notes"@en, "Sie schrieb"@de .""")
    full, paragraph = describe(graph, ":Ada"), describe(graph, ":Ada", "paragraph")
    assert "Countess" in full.text and full.sentences[-1].text == "“She {{wrote}} 3 < 4 notes”"
    assert "Countess" not in paragraph.text and "wrote" not in paragraph.text


@pytest.mark.parametrize(("year", "said"), [("-0250", "250 BCE"), ("1620", "1620")])
def test_years_through_the_command(turtle, year, said):
    graph = turtle(f':Varna schema:foundingDate "{year}"^^xsd:gYear .')
    arguments = ["describe", "http://example.org/Varna", "--graph", str(graph), "--engine", "grammar"]
    result = CliRunner().invoke(cli, arguments)
    assert (result.exit_code, result.stderr) == (0, "") and said in result.stdout


def test_an_event_that_was_called_off_did_not_take_place(turtle, describe):
    graph = turtle(""":Fair a schema:Event ; schema:startDate "2020-05-02" ; schema:location :Leeds ;
        schema:eventStatus schema:EventCancelled .""")
    text = describe(graph, ":Fair").text
    assert "Cancelled" in text and "2020" not in text and "Leeds" not in text


def test_a_prize_does_not_receive_its_winner(turtle):
    graph = turtle(":Heron_Cup a :SportsPrize ; schema:award :Ida_Rowe . :Ida_Rowe a foaf:Person .")
    verbalizer = Verbalizer(graph=graph, incoming=True, engine="grammar")
    assert "won by Ida Rowe" in verbalizer.describe("http://example.org/Heron_Cup").text
    assert re.search(
        "(received|awarded) the Heron Cup", verbalizer.describe("http://example.org/Ida_Rowe").text
    )


class TestNamedGraphs:
    TRIG = """:Ada schema:birthPlace :London .
        :work { :Ada schema:worksFor :e1 . :e1 rdfs:label "Korvex" }
        :home { :Ada schema:spouse :William_King }"""

    def test_the_default_is_the_union(self, turtle, describe):
        text = describe(turtle(self.TRIG), ":Ada").text
        assert all(words in text for words in ("London", "Korvex", "William King"))

    def test_named_graphs_limit_the_facts(self, turtle, describe):
        text = describe(turtle(self.TRIG), ":Ada", named_graph="http://example.org/work").text
        assert "Korvex" in text and "London" not in text and "William" not in text

    def test_a_graph_that_is_not_there_is_named(self, turtle, describe):
        with pytest.raises(InputError, match="wrok"):
            describe(turtle(self.TRIG), ":Ada", named_graph="http://example.org/wrok")


class TestIncoming:
    def test_only_on_request_and_the_right_way_round(self, turtle, describe):
        graph = turtle(":Ada a foaf:Person ; schema:birthPlace :London . :Winter_Notes schema:author :Ada .")
        assert "Winter Notes" not in describe(graph, ":Ada").text
        assert "wrote Winter Notes" in describe(graph, ":Ada", incoming=True).text

    def test_the_twin_of_an_outgoing_fact_is_not_said_again(self, describe):
        text = describe(GRAPHS / "thesaurus.ttl", "http://terms.example/c_2", incoming=True).text
        assert [text.lower().count(word) for word in ("barley", "milling")] == [1, 1]

    def test_the_members_of_a_class_are_its_examples(self, describe):
        text = describe(GRAPHS / "company.ttl", "http://corp.example/ontology#Employee", incoming=True).text
        assert "examples" in text and "Marcus Bell" in text and "Reports" not in text

    def test_bounded_and_never_passed_off_as_complete(self, turtle, describe):
        books = "".join(f":b{n} rdfs:label 'Book {n}' ; schema:author :Ada .\n" for n in range(200))
        description = describe(turtle(":Ada a foaf:Person .\n" + books), ":Ada", incoming=True)
        assert 0 < description.text.count("Book") <= MAX_INCOMING
        assert re.search("includ|among", description.text)
