from decimal import Decimal

import pytest

from kgverb.facts import Kind, Quantity, Text, Thing


def thing(label, *classes):
    return Thing("http://example.org/value", label, classes=classes)


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("People’s Bank of Varnia", "the People's Bank of Varnia"),
        ("Ada Moss, Jr.", "Ada Moss Jr."),
        ("John Varn Junior", "John Varn Jr."),
        ("John C Varn", "John C. Varn"),
        ("Atlético Junior", "Atlético Junior"),
        ("Varn Champions League 2010-11", "the 2010–11 Varn Champions League"),
        ("Varn Award for the Best Actor", "the Varn Award for Best Actor"),
        ("Museum Of Varn", "the Museum of Varn"),
        ("Varn occupation zone (Germany)", "the Varn occupation zone"),
        ("Varnian Empire (395-476 AD)", "the Varnian Empire"),
        ("president of Varnia", "the President of Varnia"),
        ("Varn agreement", "the Varn Agreement"),
        ("Aftermath of the Varn flood", "the aftermath of the Varn flood"),
        ("Mainland Portugal", "mainland Portugal"),
        ("Pre-Raphaelite Brotherhood", "the Pre-Raphaelite Brotherhood"),
        ("Varnology", "varnology"),
        ("Medellin", "Medellín"),
        ("Duchy of Milano", "the Duchy of Milan"),
        ("Scientology", "Scientology"),
        ("performing arts", "the performing arts"),
        ("economic, monetary and social union", "the economic, monetary and social union"),
        ("Varn Baptists", "the Varn Baptists"),
    ],
)
def test_an_entitys_label_is_mended(say, label, said):
    assert say.phrase("of _", say.entry(label, value="thing")) == f"of {said}"


@pytest.mark.parametrize("given", ["Ada Moss, Jr.", "Varnology", "L’Varn"])
def test_a_given_string_is_not(say, given):
    assert say.phrase("of _", say.entry(Thing("", given), value="thing")) == f"of {given}"


@pytest.mark.parametrize(
    ("template", "slot", "label", "said"),
    [
        ("include _:bare", "ethnicity", "Arab", "include Arabs"),
        ("include _:bare", "ethnicity", "Varnian", "include Varnians"),
        ("include _:bare", "ethnicity", "French", "include the French"),
        ("is _:the", "other_ethnicity", "Varnian Jews", "is Varnian Jews"),
        ("is _:people", "ethnicity", "German American", "is German American"),
        ("involved _", "participant", "Ojibwe", "involved the Ojibwe"),
        ("speaks _:bare", "languages_spoken", "Ojibwe", "speaks Ojibwe"),
        ("has _:plural", "has_part", "Arctic Ocean", "has the Arctic Ocean"),
        ("has _", "has_part", "island of Japan", "has islands of Japan"),
        ("after _", "named_after", "mountain", "after mountains"),
        ("after _", "named_after", "volt", "after the volt"),
        ("led by _:the", "head_of_government_office", "mayor", "led by a mayor"),
        ("include _:the", "instrument", "percussion instrument", "include percussion"),
        ("include _:bare", "genre", "screwball comedy film", "include screwball comedy"),
        ("include _:bare", "genre", "buddy film", "include buddy film"),
        ("with _:bare", "treatment", "antibiotic", "with antibiotics"),
        ("under “ _:bare ”", "subclass_of", "human behaviour", "under “human behavior”"),
        ("{in} _", "place_of_burial", "Varn Memorial Park", "at Varn Memorial Park"),
        ("of _", "member_of", "The Varnettes", "of the Varnettes"),
        ("of _", "member_of", "Nato", "of NATO"),
        ("borders _", "borders", "Varna, Italy", "borders Varna"),
        ("won _:the", "award", "Varn Guild Award", "won a Varn Guild Award"),
        ("uses _:the", "currency", "Varnian vatus", "uses the Varnian vatu"),
        ("{in} _", "location", "Oahu", "on Oahu"),
        ("{in} _", "location", "Varn Stage 9", "at Varn Stage 9"),
        ("{in} _", "location", "Varn-Haus", "at the Varn-Haus"),
        ("{is} {a} _:bare", "instance_of", "Colonial Colleges", "is a colonial college"),
    ],
)
def test_a_slot_tells_its_values_sense(say, template, slot, label, said):
    assert say.phrase(template, say.entry(label, slot=slot, value="thing")) == said


@pytest.mark.parametrize(
    "said",
    [
        *("Varn District", "Varn City District", "the Lake District", "the Varn Historic District"),
        *("Varn State", "Varn University of Technology", "Varn State Technical University", "Google Voice"),
        *("the Varner Städtetag", "the Verkehrsverbund Varn", "the Varn Coordination Centre Europe"),
        *("John Varnerhaus", "South Varnia and the North Varn Islands"),
    ],
)
def test_more_shapes_settle_an_article(say, said):
    assert say.phrase("of _", said.removeprefix("the ")) == f"of {said}"


@pytest.mark.parametrize(
    ("label", "its_class", "said"),
    [
        ("Varnel", "unit of length", "the varnel"),
        ("Novo Cruzeiro", "currency", "the novo cruzeiro"),
        ("Great Year", "unit of time", "the Great Year"),
        ("The Varnettes", "rock band", "the Varnettes"),
        ("The Varnettes", "film", "The Varnettes"),
    ],
)
def test_a_class_tells_a_labels_case(say, label, its_class, said):
    assert say.phrase("of _:the", say.entry(thing(label, its_class), value="thing")) == f"of {said}"


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("The lady fired': Varn and the vote", "‘The lady fired’: Varn and the vote"),
        ('A talk on "Varn" (NAID 123)', "A talk on ‘Varn’"),
        ("Ada Moss (1888¿1893)", "Ada Moss (1888–1893)"),
        ("Prelude To Varn c. 1680-1914)", "Prelude to Varn c. 1680–1914"),
        ("THE ROLE OF DNA IN HEALTH", "The Role of DNA in Health"),
        ("A talk" + " on Varn" * 30 + " Recl", "A talk" + " on Varn" * 30 + "…"),
    ],
)
def test_a_quoted_title_is_mended(say, title, said):
    assert say.phrase("{subject}", name=title, kind=Kind.WORK, classes=["scholarly article"]) == f"“{said}”"


@pytest.mark.parametrize(
    ("name", "kind", "its_class", "said"),
    [
        ("Varn", Kind.WORK, "song", "“Varn” is"),
        ("Arab", Kind.CONCEPT, "ethnic group", "The Arabs are"),
        ("Varnian people", Kind.CONCEPT, "ethnic group", "The Varnian people are"),
        ("performing arts", Kind.CONCEPT, "academic discipline", "The performing arts are"),
        ("square micrometers", Kind.CONCEPT, "unit of area", "The square micrometer is"),
        ("Varnel", Kind.CONCEPT, "unit of length", "The varnel is"),
        ("Category:Varn islands", Kind.CONCEPT, "Wikimedia category", "Category:Varn islands is"),
        ("art of painting", Kind.CONCEPT, "art form", "Painting is"),
        ("thermae", Kind.STRUCTURE, "structure", "Thermae are"),
        ("64th Varn Awards", Kind.EVENT, "ceremony", "The 64th Varn Awards is"),
    ],
)
def test_subjects(say, name, kind, its_class, said):
    assert say("{subject} {is} / _ / .", "X", name=name, kind=kind, classes=[its_class]) == f"{said} X."


@pytest.mark.parametrize("said", ["John Roberts's", "Varn, Texas's", "The Varnettes'"])
def test_a_title_that_is_a_persons_or_a_towns_name_is_no_plural(say, said):
    assert say.phrase("{its} cast", name=said.rpartition("'")[0], kind=Kind.WORK) == f"{said} cast"


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("R. TALBY", "R. Talby"),
        ("TALBY R.", "R. Talby"),
        ("Talby RK", "R. K. Talby"),
        ("X-S Talby", "X.-S. Talby"),
        ("Ada Mcvarn", "Ada McVarn"),
        ("Henry II", "Henry II"),
    ],
)
def test_bylines(say, given, said):
    assert say.phrase("by _", say.entry(Text(given), slot="author", value="name")) == f"by {said}"


@pytest.mark.parametrize(
    ("template", "labels", "said"),
    [
        ("_", ["Spain", "Varn and Oster"], "Spain as well as Varn and Oster"),
        ("_", ["rock and roll", "jazz", "folk"], "rock and roll, jazz, and folk"),
        ("a type of _:bare", ["document", "book"], "a type of document and book"),
        ("a type of _:bare", ["biology", "field of work"], "a type of biology and a field of work"),
        (
            "a type of _:bare",
            ["head of state", "head of government"],
            "a type of head of state and head of government",
        ),
        ("{is} {a} _:bare", ["town", "port"], "is a town and port"),
        ("{is} {a} _:bare", ["town in Norway", "port"], "is a town in Norway and a port"),
    ],
)
def test_lists_show_where_their_items_part(say, template, labels, said):
    assert say.phrase(template, say.entry(*labels, value="thing")) == said


def test_a_comma_parts_two_clauses(say):
    said = say("{subject} / {plays} for _ / and / {its} spouse {is} _ / .", "Ajax", "Kim")
    assert said == "Ada Moss plays for Ajax, and her spouse is Kim."


@pytest.mark.parametrize("said", ["a goodwill ambassador", "an auxiliary bishop", "ambassador"])
def test_an_office_that_many_hold_has_an_article(say, said):
    assert say.phrase("served as _", said.split(" ", 1)[-1]) == f"served as {said}"


def test_postal_codes_in_one_string_are_a_list(say):
    codes = say.entry(Text("1701, 1702, 1703"), slot="postal_code")
    assert say.phrase("_", codes) == "1701, 1702 and 1703"


@pytest.mark.parametrize(
    ("amount", "unit", "said"),
    [
        ("16", "digitus", "16 digiti"),
        ("6", "plethron", "6 plethra"),
        ("2", "Varnel", "2 varnels"),
        ("12.5", "euro", "12.50 euros"),
        ("12.5", "pound", "12.5 pounds"),
    ],
)
def test_units(say, amount, unit, said):
    assert say.phrase("_", say.entry(Quantity(amount, Decimal(amount), unit))) == said
