from decimal import Decimal

import pytest

from kgverb.facts import Kind, Quantity, Text, Thing


def thing(label, *classes):
    return Thing("http://example.org/value", label, classes=classes)


def bare(said):
    return said.removeprefix("the ")


@pytest.mark.parametrize(
    "said",
    [
        *("the Hochschule für Musik Varn", "the Centre des archives de Varn", "the Varner Stadtmuseum"),
        *(
            "the Stade de Varn",
            "the State Bank of Varnia",
            "the Second Varnian State",
            "the Eocene in Varnia",
        ),
        *("the 2011–12 Varnliga", "the 64th Varn Awards", "the Varn concentration camp", "the Uffizi"),
        *("the arrondissement of Évarne", "the hierarchy of ranks", "the Dniester"),
        *(
            "the rue de Varn",
            "the VR Class A55",
            "the Varnian Army Rangers",
            "Homo sapiens",
            "Les filles de Varn",
        ),
        *("SV Wacker Varn", "1. FC Union Varn", "Varn Football Club", "Club Universidad de Varn"),
        *("Title 11 of the Varnian Code", "University of Varn v Moss", "Varn National Airport"),
        *("Isle of Varn County", "Iron Age France", "Varn Province", "Tom Varnhooper"),
    ],
)
def test_a_names_shape_settles_its_article(say, said):
    assert say.phrase("of _", bare(said)) == f"of {said}"


@pytest.mark.parametrize(
    ("said", "its_class"),
    [
        ("the Varn", "river"),
        ("Varn", "village"),
        ("Varn Valley", "film"),
        ("Danube", "town"),
        ("Season of Varn", "record label"),
        ("Varn Corporation", "company"),
        ("Varnia, Idaho", "place"),
    ],
)
def test_a_values_class_tells_its_article(say, said, its_class):
    assert say.phrase("of _", say.entry(thing(bare(said), its_class))) == f"of {said}"


@pytest.mark.parametrize(
    ("template", "slot", "label", "said"),
    [
        ("of _", "part_of", "canton of France", "of a canton of France"),
        ("of _", "part_of", "canton of Varn", "of the canton of Varn"),
        ("of _", "part_of", "member of the Varn Senate", "of a member of the Varn Senate"),
        ("of _", "part_of", "capital of region", "of a capital of a region"),
        ("of _", "part_of", "abstract and concrete", "of “abstract and concrete”"),
        ("of _", "part_of", "written work", "of a written work"),
        ("of _", "part_of", "new wave", "of new wave"),
        ("of _", "part_of", "dominican friar", "of a Dominican friar"),
        ("of _", "part_of", "1994-95 Varn Cup", "of the 1994–95 Varn Cup"),
        ("of _", "part_of", "The Varn Association", "of the Varn Association"),
        ("of _", "part_of", "President of Republic of Varnia", "of the President of the Republic of Varnia"),
        ("of _", "part_of", "doctor of the Varn University", "of the doctor of Varn University"),
        ("of _", "part_of", "sports centre", "of a sports center"),
        ("of _", "part_of", "object of study", "of an object of study"),
        ("has _:plural", "has_part", "German American", "has German Americans"),
        ("as _", "position_held", "Chief Justice of Varnia", "as Chief Justice of Varnia"),
        ("after _", "named_after", "seven", "after the number seven"),
        ("on _:the", "based_on_unit", "degrees Celsius", "on the degree Celsius"),
        ("on _:the", "based_on_unit", "cubic metre", "on the cubic meter"),
        ("to _:the", "religious_order", "Varnician", "to the Varnicians"),
        ("under _:the", "licence", "proprietary software", "under proprietary software"),
        ("won _:the", "award", "Favorite Varn Album", "won the award for Favorite Varn Album"),
        ("won _:the", "award", "Farmer of the Year", "won the Farmer of the Year award"),
        ("measures _:bare", "measures", "age of a person", "measures the age of a person"),
        ("about _:plural", "main_subject", "invasion of Varnia", "about the invasion of Varnia"),
        ("makes _:plural", "product", "Internet encyclopedia", "makes Internet encyclopedias"),
        ("makes _:plural", "product", "Varn Sandwich", "makes Varn Sandwich"),
        ("for _:bare", "notable_work", "Varn effect", "for the Varn effect"),
        ("for _:bare", "notable_work", "Bust of Ada Moss", "for the Bust of Ada Moss"),
        ("for _:bare", "notable_work", "Varn Canal", "for the Varn Canal"),
        ("for _:bare", "notable_work", "Varn by Night", "for Varn by Night"),
        ("{in} _", "location", "Varner Waldstadion", "at the Varner Waldstadion"),
    ],
)
def test_a_value_has_the_form_that_its_slot_wants(say, template, slot, label, said):
    assert say.phrase(template, say.entry(label, slot=slot, value="thing")) == said


def test_a_facts_dates_follow_no_other_brackets(say):
    values = say.entry(say.fact("Varn Zone (Germany)", start=1945, end=1949), "Varnia")
    assert say.phrase("of _", values) == "of the Varn Zone (1945–1949) and Varnia"


def test_a_common_noun_among_places_has_its_article(say):
    assert say.phrase("in _", say.entry("border region", value="place")) == "in a border region"


def test_units_keep_their_british_spelling_elsewhere(say):
    assert say.phrase("on _:the", "cubic metre", locale="en-GB") == "on the cubic metre"


@pytest.mark.parametrize(
    ("name", "kind", "classes", "said"),
    [
        ("Varnian Wikipedia", Kind.WORK, ["Wikipedia language edition"], "The Varnian Wikipedia is"),
        ("2012 Varn Film Festival", Kind.WORK, ["film festival edition"], "The 2012 Varn Film Festival is"),
        ("Varn Universe", Kind.WORK, ["film"], "Varn Universe is"),
        ("Three grey circles", Kind.WORK, ["painting"], "“Three grey circles” is"),
        ('"A pot from Varn"', Kind.WORK, ["scholarly article"], "“A pot from Varn” is"),
        ("Varn Celtics", Kind.ORGANISATION, ["basketball team"], "The Varn Celtics are"),
        ("Varnian American", Kind.CONCEPT, ["ethnic group"], "Varnian Americans are"),
        ("miles per hour", Kind.CONCEPT, ["unit of speed"], "The mile per hour is"),
        ("varnichos", Kind.CONCEPT, ["unit of length"], "The varnichos is"),
        ("pound Scots", Kind.CONCEPT, ["currency"], "The pound Scots is"),
        ("Varn Painting.", Kind.WORK, ["painting"], "“Varn Painting” is"),
        ("dub", Kind.CONCEPT, ["music genre"], "Dub is"),
        ("member of the Varn Senate", Kind.CONCEPT, ["position"], "Member of the Varn Senate is"),
    ],
)
def test_a_subjects_class_tells_its_form(say, name, kind, classes, said):
    assert say("{subject} {is} / _ / .", "X", name=name, kind=kind, classes=classes) == f"{said} X."


@pytest.mark.parametrize(
    ("name", "kind", "said"),
    [
        ("county of Maine", Kind.CONCEPT, "A county of Maine"),
        ("Rowing coach", Kind.CONCEPT, "A rowing coach"),
        ("benedictine abbey", Kind.CONCEPT, "A Benedictine abbey"),
        ("video game", Kind.WORK, "A video game"),
    ],
)
def test_a_subject_with_superclasses_names_a_kind(say, name, kind, said):
    assert say("{subject} {is} / _ / .", "X", name=name, kind=kind, superclasses=["thing"]) == f"{said} is X."


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("University of Varn", "The University of Varn"),
        ("Scale model of Varn", "Scale model of Varn"),
        ("varnic acid", "Varnic acid"),
        ("Pinball, 1973", "Pinball, 1973"),
        ("Varn, Texas", "Varn, Texas,"),
    ],
)
def test_a_subject_that_is_only_a_string_is_changed_only_where_that_is_sure(say, name, said):
    assert say("{subject} {is} / _ / .", "X", name=name, kind=Kind.CONCEPT, iri="") == f"{said} is X."


def test_a_plural_without_s_has_a_whole_possessive(say):
    said = say("{its} home {is} _ / .", "X", name="The Varn Women", kind=Kind.ORGANISATION, classes=["band"])
    assert said == "The Varn Women's home is X."


def test_ranges(say):
    assert say.phrase("pages _", say.entry(Text("57-80"), slot="pages")) == "pages 57–80"
    codes = say.entry(Text("17000–17099"), slot="postal_code")
    assert say("{its} {code/codes} {is} _ / .", codes, kind=Kind.PLACE, name="Varn") == (
        "Varn's codes are 17000–17099."
    )


def test_latin_units_and_ratings(say):
    assert say.phrase("_", say.entry(Quantity("8", Decimal(8), "congius"))) == "8 congii"
    assert say.phrase("_", say.entry(2450, label="Elo rating")) == "2450"
