"""kgverb verbalize says each given triple once, and nothing else."""

import json
import shutil
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

from kgverb import Verbalizer
from kgverb.cli import cli
from kgverb.pairs import check_triples, read_pairs
from kgverb.settings import SHIPPED_MODEL
from kgverb.training.alignment import Aligner, SlotErrors


@pytest.fixture(scope="module")
def verbalizer():
    return Verbalizer()


@pytest.fixture(scope="module")
def say(verbalizer):
    return lambda *triples: verbalizer.verbalize([triple.split("|") for triple in triples]).text


def predicates_said(description):
    return Counter(span.predicate for sentence in description.sentences for span in sentence.facts)


def test_a_line_of_text_for_each_line():
    lines = [
        {"triples": [["Joko_Widodo", "birthPlace", "Surakarta"]]},
        {
            "triples": [
                ["The {{Mill}}", "motto text", "Grind\non <b>and</b> on"],
                ["The {{Mill}}", "floors", 3],
            ]
        },
    ]
    given = "".join(json.dumps(line) + "\n" for line in lines)
    first, second = CliRunner().invoke(cli, ["verbalize", "-"], input=given).stdout.splitlines()
    assert first == "Joko Widodo was born in Surakarta."
    assert "The {{Mill}}" in second
    assert "Grind on and on" in second
    said = json.loads(
        CliRunner().invoke(cli, ["verbalize", "-", "--format", "json"], given).stdout.splitlines()[0]
    )
    assert said["sentences"][0]["facts"] == [
        {"predicate": "birthPlace", "value": "Surakarta", "start": 24, "end": 33}
    ]


def test_a_bad_line_ends_with_status_2():
    result = CliRunner().invoke(cli, ["verbalize", "-"], input='{"triples": [["a", "b"]]}\n')
    assert result.exit_code == 2
    assert result.stderr == "kgverb: standard input, line 1: triple 1 is not [subject, predicate, object]\n"


def test_a_linked_subject_gets_a_relative_clause(say):
    text = say("Tom Hale|birthPlace|Leeds", "Moss Tower|architect|Tom Hale")
    assert text.startswith(("Moss Tower", "The Moss Tower"))
    assert text.endswith("Tom Hale, who was born in Leeds.")


@pytest.mark.parametrize(
    ("triples", "said"),
    [
        (["Ann Ek|birthPlace|Tirstrup", "Tirstrup|country|Denmark"], "born in Tirstrup, Denmark."),
        (["Ann Ek|deathPlace|Paraguay", "Ann Ek|deathPlace|Asunción"], "died in Asunción, Paraguay."),
        (
            ["Vik College|country|India", "Vik College|state|Kerala", "Vik College|city|Kochi"],
            "in Kochi, Kerala, India.",
        ),
    ],
)
def test_places_within_places_are_one_phrase(say, triples, said):
    assert say(*triples).endswith(said)


@pytest.mark.parametrize(
    "triples",
    [
        ["Rhine River|state|Basel", "Rhine River|country|Germany"],
        ["Korvex Company|location|Basel", "Korvex Company|country|Germany"],
        ["Ann Ek|residence|Basel", "Ann Ek|residence|Germany"],
    ],
)
def test_places_that_may_lie_apart_are_not(say, triples):
    assert "Basel, Germany" not in say(*triples)


@pytest.mark.parametrize("name", ["California", "Moss Tower", "Ulm, Germany"])
def test_a_name_shows_its_kind(say, name):
    assert " in the United States" in say(f"{name}|country|United States")


def test_a_surname_stands_only_for_one_who_was_named(say):
    facts = ["birthPlace|Leeds", "almaMater|Yale", "award|Moss Prize", "employer|Korvex", "deathPlace|York"]
    alone = say(*(f"Sarah Hale|{fact}" for fact in facts))
    assert alone.count("Sarah Hale") == 1 < alone.count("Hale")
    couple = say(*(f"{name} Hale|{fact}" for name in ("Sarah", "Thomas") for fact in facts))
    assert couple.count("Hale") == couple.count("Sarah Hale") + couple.count("Thomas Hale")


def test_gender_comes_from_the_triples_alone(say):
    facts = ["birthPlace|Leeds", "almaMater|Yale", "award|Moss Prize", "employer|Korvex", "deathPlace|York"]
    triples = [f"Sarah Hale|{fact}" for fact in facts]
    assert not {"she", "her", "he", "his", "it"} & set(say(*triples).lower().split())
    assert {"he", "his"} & set(say(*triples, "Sarah Hale|gender|male").lower().split())


def test_the_dead_are_in_the_past_and_sensitive_facts_are_said(say):
    text = say("Ann Ek|religion|Buddhism", "Ann Ek|occupation|baker", "Ann Ek|deathDate|1990-02-03")
    assert "Buddhis" in text
    assert "was a baker" in text


def test_an_undated_relation_is_not_claimed_for_today(say):
    assert "is married" not in say(
        "Ann Ek|birthDate|1990-02-03", "Ann Ek|spouse|Bo Ek", "Ann Ek|spouse|Cy Ek"
    )


def test_nothing_that_a_label_says_is_lost(say):
    assert "mother" in say("Ann Ek|mother|Eva Ek")
    assert say("Ann Ek|worksFor|Korvex") == "Ann Ek works for Korvex."


@pytest.mark.parametrize(
    ("triple", "said"),
    [
        ("Korvex 9|calligrapher|Sarah Hale", "Sarah Hale is the calligrapher of Korvex 9."),
        ("Korvex 9|lighting engineer|Sarah Hale", "Sarah Hale is the lighting engineer for Korvex 9."),
        ("Korvex 9|jury member|Sarah Hale", "Sarah Hale is a jury member of Korvex 9."),
        ("Korvex 9|first customer|Sarah Hale", "Sarah Hale is the first customer of Korvex 9."),
        ("Sarah Hale|lucky stone|Brill", "Sarah Hale's lucky stone is Brill."),
        ("Sarah Hale|sibling of|Thomas Hale", "Thomas Hale is a sibling of Sarah Hale."),
        ("Korvex 9|chief executive|Sarah Hale", "Sarah Hale has been the chief executive of Korvex 9."),
        ("Korvex 9|replaced by|Brill", "Korvex 9 was replaced by Brill."),
    ],
)
def test_a_lone_fact_stays_close_to_its_label(say, triple, said):
    assert say(triple) == said


@pytest.mark.parametrize(
    ("triple", "word"),
    [
        ("Ulm, Germany|located in time zone|Brill", "time zone"),
        ("Ulm, Germany|located in the present-day administrative territorial entity|Brill", "present-day"),
        ("Sarah Hale|languages spoken|Danish", "include"),
        ("Korvex 9|diaspora|Danish diaspora", "Danish diaspora"),
        ("Korvex 9|origin story|Zorbu velan", "Zorbu velan"),
    ],
)
def test_a_lone_fact_loses_nothing(say, triple, word):
    assert word in say(triple)


def test_a_value_comes_first_only_where_nothing_follows(say):
    assert not say("Korvex 9|calligrapher|Sarah Hale", "Korvex 9|wingspan|3 m").startswith("Sarah")
    assert not say("Korvex 9|calligrapher|Sarah Hale", "Sarah Hale|birthPlace|Leeds").startswith("Sarah")


def test_any_graph_has_each_triple_said_once(verbalizer):
    names = ["Ann Ek", "Tom Hale", "Leeds", "Denmark", "Moss Tower", "Korvex", "Aarhus, Denmark", "oak"]
    values = [*names, *names, "1990-02-03", "1990", "4.5 km", "true", "Danish", "x < 3"]
    predicates = [
        "birthPlace",
        "country",
        "location",
        "isPartOf",
        "city",
        "spouse",
        "hasAuthor",
        "occupation",
        "type",
        "gender",
        "deathDate",
        "designedBy",
        "numberOfFloors",
        "nationality",
        "image",
        "P31",
    ]
    rng = Random(0)
    sets = [
        check_triples(
            [[rng.choice(names[:width]), rng.choice(predicates), rng.choice(values)] for _ in range(n)]
        )
        for n in range(1, 13)
        for width in (1, 3, 8)
        for _ in range(6)
    ]
    for triples, description in zip(sets, verbalizer.verbalize_many(sets), strict=True):
        assert predicates_said(description) == Counter(triple.predicate for triple in triples), triples
        assert description.text == verbalizer.verbalize(triples).text


def test_every_triple_of_quintd_is_said_and_nothing_else(verbalizer, shared_data):
    sets = [pair.triples for pair in read_pairs(shared_data / "bench" / "quintd-dev.jsonl.gz")]
    for triples, description in zip(sets, verbalizer.verbalize_many(sets), strict=True):
        assert predicates_said(description) == Counter(triple.predicate for triple in triples)
        assert Aligner(triples).count_errors(description.text)._replace(repeated=0) == SlotErrors()


def test_a_model_without_some_open_slots_still_says_every_triple(tmp_path):
    model = shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (model / "phrasebook" / "open.toml").unlink()
    assert "Varn" in Verbalizer(model=model).verbalize([["Korvex", "zorbles with", "Varn"]]).text
