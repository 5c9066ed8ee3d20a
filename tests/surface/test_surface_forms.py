from decimal import Decimal

import pytest

from kgverb.facts import Date, Kind, Precision, Quantity, Text, Thing
from kgverb.frames import Role
from kgverb.messages import Listing, Tense
from kgverb.surface.adjectives import adjective
from kgverb.surface.inflection import conjugate, pluralise, singularise
from kgverb.surface.sounds import indefinite_article


@pytest.mark.parametrize(
    "phrase",
    [
        *("an 18th-century manor", "a 110-metre tower", "an 8-bit console", "an 11,000-seat arena"),
        *(
            "a university",
            "a European agency",
            "a one-act play",
            "an umpire",
            "an honorary consul",
            "an heir",
        ),
        *("an 1850 novel", "a 1,850-ton ship", "a 1980 film", "an 80-year war", "an 1100s castle"),
        *(
            "a Ukrainian",
            "a Ugandan",
            "a Uruguayan",
            "an Uzbek",
            "a U.S. state",
            "a UNESCO site",
            "a UK firm",
        ),
        *(
            "an unincorporated community",
            "an uninhabited island",
            "a unit",
            "a unanimous vote",
            "an urban area",
        ),
        *("an NHL team", "a NATO member", "a FIFA referee", "an R&B singer", "an X-ray", "a xylophonist"),
        *("an Austro-Hungarian", "an émigré", "a Honduran", "an hour", "an MP3 player", "a DJ", "an mRNA"),
    ],
)
def test_a_or_an_follows_the_sound(phrase):
    article, noun = phrase.split(" ", 1)
    assert indefinite_article(noun) == article


def test_the_article_is_chosen_after_adjectives_are_in_place(say):
    template = "{subject} {is} {a} / _:adjective / _:bare / ."
    assert say(template, "Italy", "poet") == "Ada Moss is an Italian poet."
    assert say(template, "France", "umpire") == "Ada Moss is a French umpire."


@pytest.mark.parametrize(
    ("noun", "said"),
    [("free software", "is free software"), ("ruins", "is ruins"), ("series", "is a series")],
)
def test_mass_and_plural_nouns_lose_the_article(say, noun, said):
    assert say.phrase("{is} {a} / _:bare", noun) == said


@pytest.mark.parametrize(
    "phrase",
    [
        *(
            "in the Netherlands",
            "in the United States",
            "in The Hague",
            "in Uganda",
            "in Ukraine",
            "in Paris",
        ),
        *("in the Duchy of Varnia", "at the University of Varnia", "at Varnia University", "on Varn Island"),
        *("in the Battle of Varnia", "in the Varnian Army", "in the Varnia Mountains", "in Lake Varn"),
        *(
            "in the Gambia",
            "on the Varn River",
            "at Utrecht University",
            "at the Varnian National University",
        ),
        *("in Varn Oblast", "in the Eocene", "in the Varn Building"),
        *("on the rue de Varn", "in Ocean City", "in the Varn Tribal Areas", "on the Varn Peninsula"),
        *("in Rhode Island", "in the Czech Republic", "in New York City", "at Harvard University"),
    ],
)
def test_places_take_their_article_and_preposition(say, phrase):
    name = phrase.split(" ", 1)[1].removeprefix("the ")
    assert say.phrase("{in} _", say.entry(name, value="place")) == phrase


@pytest.mark.parametrize(
    ("token", "value", "said"),
    [
        ("_", "person", "Joan Rivers"),
        ("_", "name", "the Varnia Award"),
        ("_", "name", "Queen"),
        ("_", "name", "Heart"),
        ("_", "name", "Angus Wall"),
        ("_", "name", "the Senate"),
        ("_", "name", "the Coalition of Varnian Universities"),
        ("_", "name", "the Eastern Varnian Central Bank"),
        ("_", "name", "the 1964–65 Varnian Cup Winners' Cup"),
        ("_", "name", "the Japan national football team"),
        ("_", "name", "All Saints' Day"),
        ("_", "thing", "the film industry"),
        ("_", "thing", "an election"),
        ("_:the", "name", "Lake Varn"),
        ("_:the", "name", "a Grammy Award"),
        ("_:the", "name", "the Grammy Award for Best New Artist"),
        ("_", "name", "the Saint Varn Academy of Sciences"),
        ("_", "name", "a novelist"),
        ("_", "name", "the St. Louis Cardinals"),
        ("_", "name", "the Museum of Modernism"),
        ("_", "name", "the Second Varnian Republic"),
        ("_", "name", "the Varn (Keeling) Islands"),
        ("_", "name", "the Eleven Years' War"),
        ("_", "name", "Unitarian Universalism"),
        ("_", "thing", "the financial crisis of 1907"),
        ("_:the", "name", "Lake Constance"),
        ("_:the", "name", "Pickwick Lake"),
        ("_", "name", "the James E. Varn Award"),
        ("_", "thing", "the Varnian escudo"),
        ("_", "name", "the People's Republic of Varnia"),
        ("_", "name", "the Varnia men's national soccer team"),
        ("_", "name", "the Varnian and Indian War"),
        ("_", "name", "the 8th Riigikogu"),
        ("_", "name", "King's College"),
        ("_", "noun", "a stroke"),
        ("_", "noun", "lung cancer"),
        ("_", "thing", "physics"),
        ("_", "thing", "the siege of Varnia"),
        ("_:the", "name", "the Varn"),
        ("_:the", "name", "The Beatles"),
        ("_:the", "name", "Lake Ontario"),
        ("_:the", "name", "Varn Airport"),
        ("_:the", "name", "Varnia's Walk of Fame"),
        ("_", "thing", "the euro"),
        ("_:the", "name", "the Order of Merit (Chile)"),
        ("_:the", "name", "the Order of Merit (second class)"),
        ("_:bare", "name", "Governor (acting)"),
        ("_:the", "noun", "the guitar"),
        ("_:bare", "name", "Battle of Britain"),
    ],
)
def test_articles_of_values(say, token, value, said):
    label = said.removeprefix("the ").removeprefix("a ").removeprefix("an ")
    assert say.phrase(token, say.entry(label, value=value)) == said


@pytest.mark.parametrize(
    "said", ["President of France", "a member of the Riksdag", "a United States senator"]
)
def test_roles(say, said):
    assert say.phrase("served as _", said.removeprefix("a ")) == f"served as {said}"


@pytest.mark.parametrize(
    ("name", "kind", "said"),
    [
        ("Netherlands", Kind.PLACE, "The Netherlands is"),
        ("United States", Kind.PLACE, "The United States is"),
        ("Alps", Kind.PLACE, "The Alps are"),
        ("lion", Kind.TAXON, "The lion is"),
        ("University of Oslo", Kind.ORGANISATION, "The University of Oslo is"),
        ("Paris, Texas", Kind.PLACE, "Paris, Texas, is"),
        ("Paris, Texas", Kind.WORK, "Paris, Texas is"),
        ("A study of the cat in winter.", Kind.WORK, "“A study of the cat in winter” is"),
        ("[COLITIS IN TWELVE MICE (A STUDY).]", Kind.WORK, "COLITIS IN TWELVE MICE (A STUDY) is"),
        ("Colitis in Twelve Old Mice.", Kind.WORK, "Colitis in Twelve Old Mice is"),
        ("The Moss and Stone Bros.", Kind.WORK, "The Moss and Stone Bros. is"),
        ("The Girl with the Dragon Tattoo", Kind.WORK, "The Girl with the Dragon Tattoo is"),
        ("New York Yankees", Kind.ORGANISATION, "The New York Yankees are"),
        ("Joan Rivers", Kind.CONCEPT, "Joan Rivers is"),
        ("Liberal Party (Australia)", Kind.ORGANISATION, "The Liberal Party is"),
        ("eBay", Kind.ORGANISATION, "eBay is"),
        ("Battle of Britain", Kind.WORK, "Battle of Britain is"),
        ("The Birds", Kind.WORK, "The Birds is"),
        ("physics", Kind.CONCEPT, "Physics is"),
        ("hammer", Kind.CONCEPT, "A hammer is"),
        ("this item", Kind.CONCEPT, "This item is"),
        ("Ren Talby (politician)", Kind.PERSON, "Ren Talby is"),
        ("Katrin (Kit) Moller", Kind.PERSON, "Katrin (Kit) Moller is"),
        ("Stay (Till Dawn)", Kind.WORK, "Stay (Till Dawn) is"),
    ],
)
def test_subjects(say, name, kind, said):
    assert say("{subject} {is} / _:bare / .", "X", name=name, kind=kind) == f"{said} X."


@pytest.mark.parametrize(
    ("label", "said"),
    [
        *[(noun, noun.lower()) for noun in ("Children's music", "Anti-war", "Animated series")],
        *[(noun, noun) for noun in ("Master of Ceremonies", "Mormonism")],
        *[(noun, noun.lower()) for noun in ("Singer-songwriter", "Rock music", "Film Producer", "Baker")],
        *[
            (noun, noun)
            for noun in ("English teacher", "DJ", "Catholic priest", "Formula One driver", "Church of Varn")
        ],
    ],
)
def test_common_nouns_lose_their_capitals(say, label, said):
    assert say.phrase("_:bare", say.entry(label, value="noun")) == said


@pytest.mark.parametrize(
    ("name", "its_class", "said"),
    [
        ("Varn", "river", "The Varn"),
        ("oersted", "unit of measurement", "The oersted"),
        ("Varnian peso", "currency", "The Varnian peso"),
        ("Varn Games", "video game developer", "Varn Games"),
        ("painter", "profession", "Painter"),
        ("Thames", "market town", "Thames"),
        ("E Street Band", "rock band", "The E Street Band"),
        ("Prime Minister of Varnia", "position", "The Prime Minister of Varnia"),
    ],
)
def test_a_subjects_class_tells_its_article(say, name, its_class, said):
    assert (
        say("{subject} {is} / _ / .", "X", name=name, kind=Kind.CONCEPT, classes=[its_class])
        == f"{said} is X."
    )


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("countries bordering the Baltic Sea", "is a country bordering the Baltic Sea"),
        ("organisms known by a name", "is an organism known by a name"),
        ("retroviruses", "is a retrovirus"),
        ("Academy Awards", "is an Academy Award"),
        ("physics", "is physics"),
        ("organism", "is an organism"),
        ("marines", "is marines"),
        ("public broadcasting", "is public broadcasting"),
        ("office building", "is an office building"),
        ("painting", "is a painting"),
        ("business", "is a business"),
        ("Varnian Games", "is an edition of the Varnian Games"),
        ("Methodism", "is Methodism"),
        ("article covering several topics", "is an article covering several topics"),
    ],
)
def test_a_class_is_said_of_one_member(say, label, said):
    assert say.phrase("{is} {a} / _:bare", say.entry(label, value="noun")) == said


@pytest.mark.parametrize("said", ["cultural heritage site in Varnia", "Polish duchy", "Soviet republic"])
def test_a_class_loses_only_the_capital_of_a_common_word(say, said):
    assert say.phrase("{a} _:bare", say.entry(said[0].upper() + said[1:], value="thing")) == f"a {said}"


def test_a_type_is_of_one_member(say):
    assert say.phrase("{is} a type of _:bare", say.entry("rubles", value="thing")) == "is a type of ruble"


def test_nouns_after_an_uncounted_one_have_their_own_article(say):
    classes = say.entry("free software", "editor", "tool", value="noun")
    assert say.phrase("{is} {a} _:bare", classes) == "is free software, an editor and a tool"


@pytest.mark.parametrize("said", ["novels", "poetry", "rock and roll", "music supervisors"])
def test_a_kind_is_plural_only_if_it_is_counted(say, said):
    assert say.phrase("_:plural", say.entry(said.removesuffix("s"), value="thing")) == said


def test_a_graphs_label_has_its_everyday_wording(say):
    assert say.phrase("plays _:bare", say.entry("drum kit", "drum", slot="instrument")) == "plays drums"
    assert (
        say.phrase("_:bare", say.entry("horror film", slot="genre", value="thing"), kind=Kind.WORK)
        == "horror film"
    )
    assert (
        say.phrase("genres include _:bare", say.entry("horror film", slot="genre")) == "genres include horror"
    )


def test_a_given_string_is_not_reworded(say):
    assert say.phrase("plays _:bare", say.entry(Thing("", "drum kit"), slot="instrument")) == "plays drum kit"


def test_a_name_given_as_text_is_a_persons_unless_it_names_a_body(say):
    authors = say.entry(Text("Jianhong Sun"), Text("Varnian Heart Association"), value="name")
    assert say.phrase("by _", authors) == "by Jianhong Sun and the Varnian Heart Association"


def test_prose_is_quoted_once(say):
    steps = Text("Boil the milk. Stir in the rice.")
    assert say("it says _ / .", steps) == say("it says “ _ ” / .", steps) == f"It says “{steps.text}”"


def test_each_value_has_its_own_quotation_marks(say):
    assert say.phrase("styled “ _:bare ”", say.entry("Sir", "Excellency")) == "styled “Sir” and “Excellency”"


def test_an_interval_of_one_has_no_number(say):
    intervals = [Quantity("", Decimal(amount), "year") for amount in (1, 4)]
    assert [say.phrase("every _", say.entry(each)) for each in intervals] == ["every year", "every 4 years"]


def test_languages_as_modifiers(say):
    languages = say.entry("English language", "French")
    assert say.phrase("_:bare -language / _:bare", languages, "film") == "English- and French-language film"


@pytest.mark.parametrize(
    ("thing", "word"),
    [
        (Thing("", "Kingdom of Varnia", demonym="Varnian"), "Varnian"),
        (Thing("", "Kingdom of Prussia", demonym="Prussian"), "Prussian"),
        (Thing("", "Duchy of Varnia"), None),
        (Thing("", "Netherlands", demonym="Dutchman"), "Dutch"),
        (Thing("", "Spain", demonym="Spaniard"), "Spanish"),
        (Thing("", "United States", demonym="Americans"), "American"),
        (Thing("", "Georgia"), "Georgian"),
        (Thing("", "Georgia", broader=(Thing("", "United States"),)), None),
        (Thing("", "Aberdeen"), None),
    ],
)
def test_adjectives(thing, word):
    assert adjective(thing) == word


def test_several_citizenships(say):
    countries = say.entry("France", "Poland")
    assert say.phrase("{a} / _:adjective / _:bare", countries, "physicist") == "a French and Polish physicist"


def test_states_that_share_an_adjective_share_its_span(say):
    sentence = say.sentence("_:adjective", say.entry("Germany", "Weimar Republic"), role=Role.SHORT)
    assert sentence.text == "German"
    assert [(span.start, span.end) for span in sentence.facts] == [(0, 6), (0, 6)]


def test_a_template_that_needs_a_missing_adjective_loses(say):
    templates = {"{a} / _:adjective poet": 0.0, "a poet / from _": -9.0}
    assert say.phrase(templates, "Duchy of Varnia") == "a poet from the Duchy of Varnia"
    assert say.phrase(templates, "Netherlands") == "a Dutch poet"


@pytest.mark.parametrize(
    ("date", "said"),
    [
        (Date("", 1911, 1, 1, Precision.YEAR), "in 1911"),
        (Date("", 1911, 1, 1, Precision.DAY), "on January 1, 1911"),
        (Date("", 1867, 8, 1, Precision.MONTH), "in August 1867"),
        (Date("", 1700, 2, 29, Precision.DAY), "on February 29, 1700"),
        (Date("", -44, 3, 15, Precision.DAY), "on March 15, 44 BCE"),
        (Date("", -120), "in 120 BCE"),
        (Date("", -1), "in 1 BCE"),
        (Date("", 14), "in 14 CE"),
        (Date("", 1620), "in 1620"),
        (Date("", 1500, is_circa=True), "around 1500"),
        (Date("", 1994, precision=Precision.DECADE), "in the 1990s"),
        (Date("", 1900, precision=Precision.CENTURY), "in the 19th century"),
        (Date("", 2001, precision=Precision.CENTURY), "in the 21st century"),
        (Date("", 1101, precision=Precision.CENTURY), "in the 12th century"),
        (Date("", -3000, precision=Precision.MILLENNIUM), "in the 3rd millennium BCE"),
        (Date("", -40_000, precision=Precision.EPOCH), "around 40,000 BCE"),
        (Date("", -13_798_000_000, precision=Precision.EPOCH), "about 13.798 billion years ago"),
    ],
)
def test_dates_keep_their_precision(say, date, said):
    assert say("it began {on} _", say.entry(date)) == f"It began {said}."


def test_dates_by_locale(say):
    entries = say.entry(Date("", 1879, 3, 14, Precision.DAY)), "Ulm"
    assert say("born {on} _ / in _ / .", *entries) == "Born on March 14, 1879, in Ulm."
    assert say("born {on} _ / in _ / .", *entries, locale="en-GB") == "Born on 14 March 1879 in Ulm."


@pytest.mark.parametrize(
    ("dates", "said"),
    [
        ((Date("", 1809), Date("", 1865)), "(1809–1865)"),
        (
            (Date("", 1809, 2, 12, Precision.DAY), Date("", 1865, 4, 15, Precision.DAY)),
            "(February 12, 1809 – April 15, 1865)",
        ),
        ((Date("", -63, is_circa=True), Date("", 114)), "(c. 63 BCE – 114 CE)"),
    ],
)
def test_ranges(say, dates, said):
    entry = say.entry(*dates, listing=Listing.RANGE)
    assert say("{subject} / ( _ ) / wrote .", entry) == f"Ada Moss {said} wrote."


@pytest.mark.parametrize(
    ("amount", "unit", "said"),
    [
        ("1.2", "metre", "1.2 metres"),
        ("1", "meter", "1 metre"),
        ("30", "inch", "30 inches"),
        ("6", "foot", "6 feet"),
        ("4200", None, "4,200"),
        ("5", "square kilometre", "5 square kilometres"),
        ("90", "kilometre per hour", "90 kilometres per hour"),
        ("-3.5", "degree Celsius", "−3.5 degrees Celsius"),
        ("6.6", "percent", "6.6%"),
        ("12", "km", "12 km"),
        ("18", "years old", "18 years"),
        ("50", "hertz", "50 hertz"),
        ("0.00012345", "pound sterling", "0.00012345 pounds sterling"),
        ("5.972E+24", "kilogram", "5.972 × 10²⁴ kilograms"),
    ],
)
def test_quantities_keep_their_units(say, amount, unit, said):
    assert say.phrase("_", say.entry(Quantity(amount, Decimal(amount), unit)), locale="en-GB") == said


def test_a_noun_follows_its_number(say):
    for template in ("{has} _ children", "{has} _ {child/children}"):
        assert [say.phrase(template, number) for number in (1, 3)] == ["has 1 child", "has 3 children"]


def test_a_plural_noun_of_the_phrase_loses_its_article(say):
    said = [say.phrase("has {a} {hub/hubs} at _", say.entry(*hubs)) for hubs in (["Ulm"], ["Ulm", "Bern"])]
    assert said == ["has a hub at Ulm", "has hubs at Ulm and Bern"]
    assert say.phrase("has {a} small {hub/hubs} at _", say.entry("Ulm", "Bern")).startswith("has small hubs")


def test_a_year_given_as_a_number_is_not_grouped(say):
    assert say.phrase("_", say.entry(1994, label="model year")) == "1994"


@pytest.mark.parametrize(
    ("singular", "plural"),
    [("city", "cities"), ("place of origin", "places of origin"), ("human", "humans"), ("genus", "genera")],
)
def test_plurals(singular, plural):
    assert (pluralise(singular), pluralise(plural), singularise(plural)) == (plural, plural, singular)


@pytest.mark.parametrize(
    "forms", ["is are been were", "has have had had", "lies lie lain lay", "coaches coach coached coached"]
)
def test_conjugation(forms):
    verb, base, participle, past = forms.split()
    assert [conjugate(verb, tense, True) for tense in Tense] == [base, f"have {participle}", past]
