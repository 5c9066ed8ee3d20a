"""Which phrases a user's texts teach, and which are filtered out as doubtful."""

import tomllib

import pytest

from kgverb.model import load_model
from kgverb.pairs import Pair, check_triples
from kgverb.training.teaching import sampling
from kgverb.training.teaching.lessons import align_pairs, learn_habits, learn_slots
from kgverb.training.teaching.slots import write_toml

NAMES = [
    f"{first}{last}" for first in ("Kor", "Bri", "Dun", "Tal", "Var", "Fen") for last in ("vex", "mo", "by")
]


def pair(text, *triples):
    return Pair(check_triples([triple.split("|") for triple in triples]), (text,))


def each(text, predicate, names=NAMES, value="{} Town"):
    """A pair for each name, twice: S is the subject in the text, and V its value."""
    return 2 * [
        pair(
            text.replace("V", value.format(other)).replace("S", name),
            f"{name}|{predicate}|{value.format(other)}",
        )
        for name, other in zip(names, [f"Old{name.lower()}" for name in names], strict=True)
    ]


def learn(pairs):
    return tomllib.loads(write_toml(learn_slots(align_pairs(pairs), load_model(None))))


@pytest.mark.parametrize(
    ("text", "position", "phrase"),
    [
        ("S is shipped from V.", "verb", "{is} shipped from _"),
        ("S supplies V.", "verb", "{supplies} _"),
        ("The depot of S is V.", "clause", "the {depot/depots} of {subject} {is:value} _"),
        ("The depot of S is V.", "clause", "{its} {depot/depots} {is:value} _"),
        ("V is the depot of S.", "clause", "_ {is:value} the {depot/depots} of {subject}"),
    ],
)
def test_a_wording_becomes_a_phrase(text, position, phrase):
    assert phrase in learn(each(text, "depot"))["learned_depot"][position]


@pytest.mark.parametrize(
    ("predicate", "usual", "doubtful"),
    [
        ("depot", "S is stored in V.", each("S is not stored in V.", "depot", NAMES[:8])),
        ("depot", "S is stored in V.", each("S is a tool from V.", "depot")),  # says what S is
        ("depot", "S is stored in V.", each("S is stored in Brazilian V.", "depot")),
        ("depot", "S is stored in V.", 9 * each("S rusts in V.", "depot", NAMES[:1])),  # only this S
        ("depot", "The depot of S is V.", each("S is a depot of V.", "depot", NAMES[:8])),  # turned round
        ("depot", "S is stored in V.", each("S will be stored in V.", "depot")),
        ("drive", "S is powered by V.", each("S is powered by the V engine.", "drive")),  # says what V is
        ("landArea", "S has a land area of V.", each("S covers an area of V.", "landArea", NAMES[:4])),
        ("offshoot", "V is derived from S.", each("S is derived from V.", "offshoot", NAMES[:5])),
        ("gateName", "S has the gate name V.", each("S has a gate, and it is called V.", "gateName")),
        ("nationality", "S is a national of V.", each("S was born in V.", "nationality", NAMES[:12])),
    ],
)
def test_doubtful_phrases_are_left_out(predicate, usual, doubtful):
    (alone,), (mixed,) = (learn(each(usual, predicate) + more).values() for more in ([], doubtful))
    assert mixed["counts"] == alone["counts"]


def test_a_predicate_with_no_sure_phrase_keeps_its_usual_slot():
    assert learn([pair("Korvex sleeps in Ulm.", "Korvex|depot|Ulm")]) == {}


def test_a_year_and_a_day_share_a_phrase():
    years = [
        pair(f"{name} was oiled in 19{n + 10}.", f"{name}|service|19{n + 10}") for n, name in enumerate(NAMES)
    ]
    days = [pair(f"{name} was oiled on 3 May 1990.", f"{name}|service|1990-05-03") for name in NAMES]
    assert learn(years + days)["learned_service"]["counts"] == {"{was} oiled | {on} _": 2 * len(NAMES)}


def test_kinds_of_subject_that_are_worded_apart_get_their_own_phrases():
    towers = each("S stands in V.", "land", [f"{name} Tower" for name in NAMES])
    table = learn(towers + each("S comes from V.", "land"))["learned_land"]
    assert table["structure"]["verb"] == ["{stands} in _"]
    assert table["concept"]["verb"] == ["{comes} from _"]


def test_habits_of_order_and_of_joining():
    triples = ("Korvex|maker|Brill", "Korvex|depot|Ulm", "Korvex|colour|teal")
    habits = learn_habits(align_pairs(8 * [pair("Korvex is in Ulm and by Brill. It is teal.", *triples)]))
    assert habits.precedes("depot", "colour", 0.5) == habits.joins("depot", "maker", 0.5) == 0.9
    assert habits.joins("maker", "colour", 0.5) == 0.1


def test_a_large_file_is_sampled_within_bounds_and_keeps_its_rare_predicates(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_DRAWS", 300)
    monkeypatch.setattr(sampling, "MAX_PREDICATES", 40)

    def many():
        for n in range(6000):
            yield pair("A text.", f"s{n}|{'rare' if n % 2000 == 7 else f'p{n % (20 + n // 100)}'}|o")

    sample, n_read = sampling.sample_pairs(many(), seed=0)
    assert n_read == 6000
    assert 150 < len(sample) <= 300
    assert sum(each.triples[0].predicate == "rare" for each in sample) == 3
    assert sample == sampling.sample_pairs(many(), seed=0)[0] != sampling.sample_pairs(many(), seed=1)[0]
