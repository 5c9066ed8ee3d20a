import pytest

from kgverb.grammar import joins
from kgverb.grammar.rules import Context, State, Wording
from kgverb.grammar.verbs import finite_positions, passes_filters
from kgverb.training.induction.doubts import Doubts
from kgverb.training.induction.extraction import Use
from kgverb.training.induction.tagging import learn_verbs

VERBS = frozenset({"plays", "digests", "died", "results"})
BARE = State("name")


def wording(text):
    return Wording(tuple(text.split()), is_reversed=False)


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        ("the pump digests salt", True),
        ("salt is digested here", True),
        ("the digestion of salt", False),
        ("digests the pump salt", False),
        ("the pump salt digests", False),
        ("the pump digests plays salt", False),
    ],
)
def test_the_three_finite_verb_filters(sentence, passes):
    words = sentence.split()
    finite = finite_positions(words, VERBS)
    assert passes_filters([place in finite for place in range(len(words))]) is passes


def test_finite_verbs_are_told_from_participles():
    sentences = [
        "name died in name",
        "name is located in name",
        "name outranks name",
        "the ranks of name",
        "the cell gulps salts too",
    ]
    assert learn_verbs([tuple(each.split()) for each in sentences], [("gulps",), ("salts",)]) == {
        "died",
        "outranks",
        "gulps",
    }


@pytest.mark.parametrize(
    ("form", "is_root", "texts", "fits"),
    [
        ("name", True, ["<A> is in <B>", "<A> and has <B>"], True),
        ("name", True, ["<A> , born in <B>", "<A> , is in <B>"], True),
        ("name", True, ["the head of <A> is <B>", "<A> and {its} seat is <B>"], True),
        ("name", True, ["<B> is the head of <A>", "<A> , which is in <B>"], True),
        ("name", False, ["<A> , where the head is <B>", "<A> and the seat is <B>"], True),
        ("name", True, ["<A> is in <B>", "<A> has <B>"], False),
        ("name", True, ["<A> 's ground is <B>", "<A> and has <B>"], False),
        ("name", True, ["<B> is the voice of <A>", "<A> was made by <B>"], False),
        ("name", True, ["<A> is in <B>", "<A> and the head is <B>"], False),
        ("name", True, ["<A> is in <B>", "<A> , which has <B>"], False),
        ("name", True, ["<A> is in <B>", "<A> and <B>"], False),
        ("name", False, ["<A> , where the head is <B>", "<A> and is in <B>"], False),
        ("name", True, ["<A> is from <B>", "<A> , <B>"], False),
        ("name", False, ["<A> is in <B>"], False),
        ("name", True, ["<A> height is <B>"], False),
        ("name", True, ["the book is followed by <A> , <B>"], False),
        ("active", True, ["<A> at <B>", "<A> , resulting in <B>"], True),
        ("active", True, ["<A> , resulting in <B>", "<A> at <B>"], False),
        ("active", True, ["<A> using <B>", "<B> <A>", "<A> at <B>"], False),
        ("infinitive", True, ["the use of <B> is <A>"], True),
        ("infinitive", True, ["<B> is <A>"], False),
        ("infinitive", True, ["<B> is energy for <A>"], False),
        ("noun", False, ["<A> of <B>", "<A> of <B>"], False),
        ("noun", False, ["<A> , <B>"], False),
    ],
)
def test_only_wordings_that_keep_their_meaning_join(form, is_root, texts, fits):
    state, verdicts = State(form, verbs=int(form == "active")), []
    for each in map(wording, texts):
        finite = finite_positions(each.words, VERBS)
        verdicts.append(joins.fits(each, Context(is_root, state, BARE, "", ""), finite))
        state = each.apply(state, BARE, len(finite))
    assert verdicts == [True] * (len(texts) - 1) + [fits]


def uses(relation, text, subjects, is_alone=True):
    context = Context(True, BARE, BARE, "", "")
    return [(Use(relation, wording(text), context, f"S{n}", is_alone), 1) for n in range(subjects)]


@pytest.mark.parametrize(
    ("relation", "text", "subjects", "is_alone", "is_usable"),
    [
        ("country", "<A> is located in <B>", 20, True, True),
        ("country", "<A> , <B>", 5, False, True),
        ("country", "<A> was invented in <B>", 1, True, False),
        ("country", "<A> is a dish from <B>", 20, True, False),
        ("country", "the town <A> is in <B>", 20, True, False),
        ("country", "the main country of <A> is <B>", 20, True, False),
        ("country", "<A> is not in <B>", 20, True, False),
        ("country", "<A> before being in <B>", 20, False, False),
        ("3rdRunway", "the 3rd runway of <A> is <B>", 5, True, True),
        ("3rdRunway", "the runway of <A> is <B>", 5, True, False),
        ("nationality", "<A> , <B>", 20, False, False),
        ("derivative", "<B> is {a} derivative of <A>", 5, True, True),
        ("derivative", "<A> is {a} derivative of <B>", 5, True, False),
    ],
)
def test_a_wording_that_says_more_or_less_is_not_learned(relation, text, subjects, is_alone, is_usable):
    tried = uses(relation, text.replace(" a ", " {a} "), subjects, is_alone)
    usual = uses("country", "<A> is in <B>", 20) + uses("nationality", "<A> is from <B>", 20)
    assert Doubts(usual + tried, VERBS).is_usable(tried[0][0]) is is_usable
