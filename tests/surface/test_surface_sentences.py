import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgverb.facts import Absent, Date, Detail, Fact, Kind, Predicate, Text, Thing
from kgverb.frames import Role
from kgverb.messages import Listing, Tense
from kgverb.settings import SHIPPED_MODEL
from kgverb.surface.realiser import Realiser


def said_words(sentence):
    return [sentence.text[span.start : span.end] for span in sentence.facts]


@pytest.mark.parametrize(
    ("subject", "said"),
    [
        ({"pronoun": "she", "is_named": False}, "She plays for Ajax, and her spouse is Kim."),
        ({"pronoun": "he", "is_named": False}, "He plays for Ajax, and his spouse is Kim."),
        ({"pronoun": "they", "is_named": False}, "They play for Ajax, and their spouse is Kim."),
        ({"pronoun": "they"}, "Ada Moss plays for Ajax, and their spouse is Kim."),
    ],
)
def test_pronouns_and_their_verbs(say, subject, said):
    template = "{subject} / {plays} for _ / , and / {its} {spouse/spouses} {is} _ / ."
    assert say(template, "Ajax", "Kim", **subject) == said


def test_a_clause_agrees_with_its_own_subject(say):
    two = say.entry("Bern", "Graz")
    assert say("{its} {home/homes} {is} _ / .", two) == "Ada Moss's homes are Bern and Graz."
    assert say("{its} cast {includes} _ / .", two, is_named=False) == "Her cast includes Bern and Graz."
    assert say("_ {honours} {subject} / .", two, is_named=False) == "Bern and Graz honour Ada Moss."
    assert say("the {home/homes} of {subject} {is} _ / .", two) == "The homes of Ada Moss are Bern and Graz."


@pytest.mark.parametrize(
    ("dates", "tense", "said"),
    [
        ({"start": 1991}, Tense.PERFECT, "has been married to Kim since 1991"),
        ({"start": 1990, "end": 1998}, Tense.PAST, "was married to Kim from 1990 to 1998"),
        ({"start": 1990, "end": Absent.UNKNOWN}, Tense.PAST, "was married to Kim from 1990"),
        ({"end": 1989}, Tense.PAST, "was married to Kim until 1989"),
        ({"start": 1994, "end": 1994}, Tense.PAST, "was married to Kim in 1994"),
        ({"when": 1994}, Tense.PAST, "was married to Kim in 1994"),
        ({"end": Absent.NONE}, Tense.PRESENT, "is married to Kim"),
    ],
)
def test_a_fact_is_followed_by_its_dates(say, dates, tense, said):
    assert say.phrase("{is} married to _", say.entry(say.fact("Kim", **dates), tense=tense)) == said


def test_several_facts_have_their_dates_and_details_beside_them(say):
    mayor = say.fact("mayor", start=1977, end=1995, details=(Detail("of", Thing("", "Paris")),))
    entry = say.entry(mayor, say.fact("President of France", start=1995), tense=Tense.PAST)
    sentence = say.sentence("{subject} / {serves} as _ / and / died in _ / .", entry, "Ulm")
    assert sentence.text == (
        "Ada Moss served as mayor of Paris (1977–1995) and President of France (from 1995), and died in Ulm."
    )
    assert said_words(sentence) == ["mayor", "President of France", "Ulm"]


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        (("Ulm", "Graz", "Bern"), "Ulm, Graz and Bern"),
        (("Washington, D.C.", "Graz"), "Washington, D.C., and Graz"),
        (("Ulm", "Paris, Texas", "Bern"), "Ulm; Paris, Texas; and Bern"),
        (("Ulm", "Graz", "Trinidad and Tobago"), "Ulm, Graz, and Trinidad and Tobago"),
        (("Mercury (planet)", "Mercury (element)"), "Mercury (planet) and Mercury (element)"),
    ],
)
def test_lists(say, labels, said):
    assert say.phrase("_:bare", say.entry(*labels)) == said


def test_a_value_is_named_once_however_often_it_holds(say):
    marriages = [say.fact("Kim", start=start, end=start + 1) for start in (1960, 1970, 1980)]
    sentence = say.sentence("{its} {spouse/spouses} {was} _ / .", say.entry(*marriages), is_named=False)
    assert sentence.text == "Her spouse was Kim (1960–1961, 1970–1971 and 1980–1981)."
    assert said_words(sentence) == ["Kim"] * 3


def test_unlike_prepositions_are_each_said(say):
    assert say.phrase("{in} _", say.entry("Ulm", "Varn Studios")) == "in Ulm and at Varn Studios"
    assert (
        say.phrase("{in} _", say.entry("Ulm", "Bern", "Varn Studios"))
        == "in Ulm, in Bern and at Varn Studios"
    )


@pytest.mark.parametrize(
    ("label", "said"), [("African Americans", "African Americans are"), ("Buenos Aires", "Buenos Aires is")]
)
def test_a_value_that_is_a_subject_has_its_own_number(say, label, said):
    assert say.phrase("where _ {is} known", label) == f"where {said} known"


def test_an_awkward_possessive_is_avoided(say):
    templates = {"{its} language {is} _ / .": 0.0, "{subject} / {is} in _ / .": -1.0}
    assert say(templates, "Dutch", name="Jaws", kind=Kind.WORK) == "Jaws is in Dutch."
    assert say(templates, "Dutch", name="Alien", kind=Kind.WORK) == "Alien's language is Dutch."


def test_a_relative_clause_is_best_said_last(say):
    clause = say.message("{who} / {has} _", "a port", kind=Kind.PLACE, role=Role.RELATIVE)
    message = say.message(
        "{subject} / left _ / and / joined _ / .", say.entry("Ulm", relative=clause), "Ajax"
    )
    (first,) = say.templates[message.frame]
    subject, left, joiner, joined, stop = first.parts
    say.templates[message.frame] += (first._replace(parts=(subject, joined, joiner, left, stop), score=-5.0),)
    sentence = Realiser(SHIPPED_MODEL, "en-US").realise(message, say.templates)
    assert sentence.text == "Ada Moss joined Ajax and left Ulm, which has a port."


def test_a_chain_is_closed_by_a_comma(say):
    chain = say.entry("Kent", "England", listing=Listing.CHAIN)
    assert say("born {in} _ / {on} _ / .", chain, Date("", 1900)) == "Born in Kent, England, in 1900."


@pytest.mark.parametrize("name", ["Korvex Inc.", "Hal Dunmore Jr.", "Go Home!", "Why?"])
def test_one_closing_mark(say, name):
    sentence = say.sentence("{subject} / likes _:bare / .", name)
    assert sentence.text == f"Ada Moss likes {name}"
    assert said_words(sentence) == [name]


def test_a_relative_clause_is_set_off_and_keeps_its_spans(say):
    clause = say.message(
        "{who} / {was} founded {on} _", Date("", 1850), kind=Kind.ORGANISATION, role=Role.RELATIVE
    )
    sentence = say.sentence(
        "{subject} / joined _ / and / left _ / .", say.entry("Ajax", relative=clause), "Ulm"
    )
    assert sentence.text == "Ada Moss joined Ajax, which was founded in 1850, and left Ulm."
    assert said_words(sentence) == ["Ajax", "1850", "Ulm"]


def test_words_and_values_are_never_template_source(say):
    entry = say.entry('The "Red" {{Mill}}', label="{{ 7 * 7 }}")
    assert say.phrase("{%raw%}x {label} _", entry) == '{%raw%}x {{ 7 * 7 }} The "Red" {{Mill}}'


def test_the_planners_own_words_have_no_span(say):
    assert say.sentence("_", Fact(Predicate("", None), Thing("", "place"))).facts == ()


def test_the_template_shows_its_slots(say):
    sentence = say.sentence("{subject} / {was} born {in} _ / .", say.entry("Ulm", slot="place_of_birth"))
    assert sentence.template == "{subject} {was} born {in} <place_of_birth>."


def test_an_opening_is_not_repeated(say):
    templates = {"{subject} / married _ / .": -0.5, "{its} spouse {is} _ / .": -1.0}
    assert say(templates, "Kim", is_named=False, previous="Ada Moss sings.") == "She married Kim."
    assert say(templates, "Kim", is_named=False, previous="She sings.") == "Her spouse is Kim."


def test_candidates_are_listed_best_first(say):
    templates = {"{subject} / studied at _ / .": -0.5, "{subject} / attended _ / .": -1.5}
    sentence = say.sentence(templates, "University of Varnia", candidates=3)
    texts, scores = zip(*sentence.candidates, strict=True)
    assert texts[0] == sentence.text == say(templates, "University of Varnia")
    assert texts[1:] == (
        "Ada Moss attended the University of Varnia.",
        "Ada Moss studied at University of Varnia.",
    )
    assert list(scores) == sorted(scores, reverse=True)


LABELS = st.text("aAbé .,-()'{}_!İß1\n", min_size=1, max_size=12) | st.text(min_size=1, max_size=5)
GAPS = ["_", "{in} _", "{a} _:bare", "_:the", "_:plural", "_:adjective", "_:bare -language", "as _", "( _ )"]


@settings(derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(LABELS, min_size=1, max_size=3),
    st.sampled_from(GAPS),
    st.sampled_from(["any", "noun", "place", "person"]),
    st.sampled_from(Kind),
    st.booleans(),
)
def test_any_labels_give_a_sentence_with_their_spans(say, labels, gap, value, kind, is_text):
    values = [Text(label) if is_text else Thing("", label) for label in labels]
    entry = say.entry(*values, value=value)
    sentence = say.sentence(f"{{subject}} / has {gap} / .", entry, name=labels[0], kind=kind, candidates=2)
    assert "\n" not in sentence.text
    for label, words in zip(labels, said_words(sentence), strict=True):
        assert not label.strip() or words.lower()[:1] == label.strip().lower()[:1]


def test_a_plural_name_makes_only_its_verb_plural(say):
    template = "_ {is:value} {a} ethnic {group/groups}"
    assert say.phrase(template, "African Americans") == "African Americans are an ethnic group"


def test_a_value_can_be_said_by_its_entrys_label(say):
    assert say.phrase("is not _:label", say.entry(Text("false"), label="deprecated")) == "is not deprecated"
