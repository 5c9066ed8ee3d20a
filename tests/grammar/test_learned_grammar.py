"""What a grammar says after training on the pairs of conftest.py."""

from collections import Counter
from random import Random

import pytest

from kgverb.grammar import search
from kgverb.grammar.storage import LEARNED_FILE, load_grammar


@pytest.mark.parametrize(
    ("triples", "text"),
    [
        (["Ivo|berth|Wark"], "Ivo is berthed at Wark."),
        (["Ivo|master|Di Orm"], "The master of Ivo is Di Orm."),
        (
            ["Wark|realm|Xand", "Ivo|berth|Wark", "Ivo|maker|Yorl"],
            "Ivo was made by Yorl and is berthed at Wark, which is in Xand.",
        ),
        (["Ivo|maker|Yorl", "Ivo|maker|Zeb", "Ivo|maker|Aum"], "Ivo was made by Yorl, Zeb and Aum."),
        (
            [
                "breakdown|site|granule",
                "cell|has-part|granule",
                "breakdown|object|salt",
                "breakdown|agent|pump",
            ],
            "The pump digests salt at the granule of the cell.",
        ),
        (["breakdown|site|channel", "breakdown|object|sugar"], "Sugar is digested at the channel."),
    ],
)
def test_a_connected_graph_is_one_sentence(say, triples, text):
    assert say(*triples).text == text


def test_an_unseen_event_is_said_as_a_verb(say):
    assert say("absorb|agent|pump", "absorb|object|salt").text == "The pump absorbs salt."


def test_a_join_that_the_texts_got_wrong_is_not_repeated(say):
    """They have "A's master is B and was made by C"."""
    text = say("Ivo|master|Di Orm", "Ivo|maker|Yorl").text
    assert "Di Orm and was" not in text
    assert "was made by Yorl" in text


def test_one_of_several_values_is_not_called_the_only_one(say):
    text = say("Ivo|master|Di Orm", "Ivo|master|Ed Pike").text
    assert "master of Ivo is" not in text and "master is" not in text
    assert "Di Orm and Ed Pike" in text


def test_a_triple_outside_the_spanning_tree_gets_a_further_sentence(say):
    first, second = say(
        "breakdown|agent|pump", "breakdown|object|salt", "breakdown|site|granule", "pump|has-part|granule"
    ).sentences
    assert "digests salt" in first.text
    assert len(first.facts) + len(second.facts) == 4


def test_an_unlearned_relation_is_left_to_the_phrasebook(say):
    first, second = say("Ivo|hull colour|Ochre", "Ivo|berth|Wark").sentences
    assert first.text == "Ivo is berthed at Wark."
    assert "hull colour" in second.text


@pytest.mark.parametrize("name", ["{subject}", "{is}", "{{ 7 * 7 }}", "…", "A and B", "'s"])
def test_a_name_is_only_text(say, name):
    (sentence,) = say(f"Ivo|berth|Port {name}").sentences
    assert sentence.text.startswith(f"Ivo is berthed at Port {name}")


def random_graph(rng, size):
    names = ["Ivo", "Wark", "Xand", "Yorl", "Zeb", "Aum", "1984", "2001-02-03", "pump", "salt", "breakdown"]
    names += [f"Isle{letter}" for letter in "abcdefghijklmnopqrst"[: rng.choice([0, size])]]
    relations = ["berth", "maker", "realm", "master", "agent", "object", "site", "has-part", "mascot"]
    return list({"|".join(map(rng.choice, (names, relations, names))): 0 for _ in range(size)})


@pytest.mark.parametrize("seed", range(40))
def test_every_triple_has_one_span(say, seed):
    triples = random_graph(Random(seed), 1 + seed // 2)
    spans = [(sentence, span) for sentence in say(*triples).sentences for span in sentence.facts]
    assert Counter(span.predicate for _, span in spans) == Counter(t.split("|")[1] for t in triples)
    for sentence, span in spans:
        words = sentence.text[span.start : span.end]
        assert words and (words == span.value or not span.value[0].isupper())


def test_work_grows_no_faster_than_the_number_of_triples(say, monkeypatch):
    fill, cells = search.Chart._fill, []
    monkeypatch.setattr(search.Chart, "_fill", lambda *arguments: cells.append(1) or fill(*arguments))
    for size in (20, 60):
        cells.clear()
        # Numbers are never listed, so this is the worst case: a star.
        said = say(*(f"Ivo|{('berth', 'maker')[number % 2]}|{number}" for number in range(size)))
        assert sum(len(sentence.facts) for sentence in said.sentences) == size
        assert 0 < len(cells) < 60 * size


def test_the_lexicon_is_expanded_and_unsaid_relations_are_counted(grammar_model):
    grammar = load_grammar(grammar_model / LEARNED_FILE)
    assert grammar.lexicon["breakdown"][("digests",)] > 1
    assert ("the", "cell") in grammar.lexicon["cell"]
    assert {wording.ordering for wording, _ in grammar.rules["object"]} == {"A B", "B A"}
