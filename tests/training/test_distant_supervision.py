import json
import unicodedata

import pytest
from click.testing import CliRunner

from benchmarks.aligner import judge, read_documents
from kgverb.cli import cli
from kgverb.facts import Kind
from kgverb.frames import Item
from kgverb.model import Model
from kgverb.slots.phrasebook import Phrasebook
from kgverb.training.corpus import Gap, build_corpus, read_corpus
from kgverb.training.leads import Lead, LeadFact, find_mentioned, is_held_out, read_leads
from kgverb.training.mentions import Matcher, tokenise
from kgverb.training.vetting import CountedPhrasebook, Vetter


def person(title, text, **facts):
    listed = (LeadFact(name, label) for name, labels in facts.items() for label in labels.split("|"))
    return Lead(title, True, (text,), tuple(listed))


def templates(*leads):
    return [
        " ".join(f"<{token.predicate}>" if isinstance(token, Gap) else token for token in sentence.tokens)
        for sentence in build_corpus(leads)
    ]


@pytest.mark.parametrize(
    ("label", "text", "found"),
    [
        ("1949-09-23", "on September 23, 1949.", "September 23 , 1949"),
        ("^1949-09-23T00:00:00Z/11", "on Sep 23, 1949", "Sep 23 , 1949"),
        ("1949-09-23", "on 23rd September 1949", "23rd September 1949"),
        ("1949-09-23", "in September 1949", "September 1949"),
        ("1949", "on 23 September 1949", "23 September 1949"),
        ("1949-09-23", "on 2 May 1949", None),
        ("Paris, Texas", "in Paris", "Paris"),
        ("SOCCER PLAYER", "a soccer player", "soccer player"),
        ("40400", "has 40,400 people", "40,400"),
        ("Her", "in her youth", None),
        ("Łódź", "born in Łódź.", "Łódź"),
        ("", "anything", None),
    ],
)
def test_a_value_is_found_in_its_usual_spellings(label, text, found):
    tokens = tokenise(text)
    mentions = [" ".join(tokens[start:end]) for start, end, *_ in Matcher([label]).find(tokens)]
    assert mentions == ([found] if found else [])


def test_a_lead_is_delexicalised():
    lead = person(
        "Ina Vos (singer)",
        "Ina Maria Vos (/vɔs/; born 3 May 1950) is a Dutch singer, poet and pianist. Fame came late. "
        "Vos's father taught at Delft University. She lives in Delft.",
        P569="1950-05-03",
        P27="Netherlands",
        P106="pianist|poet|singer|juggler",
        P551="Delft",
    )
    assert templates(lead) == ["{subject} ( born <P569> ) is a <P27> <P106> .", "{subject} lives in <P551> ."]
    mentioned = {fact.label: number for fact, number in find_mentioned(lead).items()}
    assert mentioned == {"1950-05-03": 0, "Netherlands": 0, "singer": 0, "poet": 0, "pianist": 0, "Delft": 3}


def test_an_ambiguous_value_takes_the_majority_of_its_context():
    both = person("Al Roe", "He was born in Rome. He died in Rome.", P19="Rome", P20="Rome")
    plain = person("Bo Doe", "He was born in Oslo. He died in Bern.", P19="Oslo", P20="Bern")
    assert templates(both, plain)[:2] == ["{subject} was born in <P19> .", "{subject} died in <P20> ."]


def test_only_sentences_of_vetted_phrases_are_kept():
    lead = person(
        "Al Roe",
        "Al Roe (1901–1980) was a Dutch painter. He is a painter who is currently a free agent. "
        "He was the father of Jo Roe. He died in the Netherlands. He was born in the Netherlands.",
        P569="1901",
        P570="1980",
        P27="Netherlands",
        P106="painter",
        P22="Jo Roe",
    )
    kept = Vetter(Model().phrasebook).divide(build_corpus([lead]))
    assert [[item.slot for item in frame.items] for frame, _ in kept] == [
        ["lifespan", "citizenship", "occupation"]
    ]


def test_real_text_weights_the_phrases():
    book = Phrasebook({"educated_at": {"verb": ["studied at _", "attended _"]}})
    leads = [person(f"Al Roe{n}", "Later he attended Eton, briefly.", P69="Eton") for n in range(40)]
    counted = CountedPhrasebook(book, Vetter(book).count_phrases(build_corpus(leads)))
    studied, attended = counted.phrases(Item("educated_at"), Kind.PERSON)
    assert attended.weight > studied.weight > 0


def test_the_command_writes_the_corpus_without_the_held_out_titles(tmp_path):
    titles = [f"Al Roe{number}" for number in range(60)]
    facts = [{"p": "wasBornIn", "label": "Oslo"}, {"p": "P20", "label": None}]
    lines = (
        json.dumps({"title": t, "person": True, "paras": ["He was born in Oslo."], "facts": facts})
        for t in titles
    )
    leads, output = tmp_path / "leads.jsonl", tmp_path / "corpus.jsonl"
    leads.write_text("\n".join(lines))
    result = CliRunner().invoke(cli, ["corpus", str(leads), "-o", str(output), "--phrases"])
    kept = [title for title in titles if not is_held_out(title)]
    assert [sentence.title for sentence in read_corpus(output)] == kept != titles
    assert result.stdout.split("\n")[:2] == [f"P19 ({len(kept)})", f"{len(kept):8} {{subject}} was born in _"]


def test_an_accent_may_be_a_character_of_its_own(tmp_path):
    text = unicodedata.normalize("NFD", "He was born in Málaga.")
    line = {"title": "Al Roe", "person": True, "paras": [text], "facts": [{"p": "P19", "label": "Málaga"}]}
    (tmp_path / "leads").write_text(json.dumps(line))
    assert templates(*read_leads(tmp_path / "leads")) == ["{subject} was born in <P19> ."]


def test_most_gaps_are_in_sentences_that_annotators_gave_as_evidence(shared_data):
    documents = read_documents(shared_data)
    corpus = build_corpus(document.lead for document in documents.values())
    verdicts = [right for sentence in corpus for right in judge(sentence, documents[sentence.title])]
    assert len(verdicts) > 1000
    assert sum(verdicts) >= 0.85 * len(verdicts)


@pytest.mark.parametrize(
    ("content", "output", "message"),
    [
        (b"", "out", "no sentence"),
        (b'\n{"title": "A", "paras": "text", "facts": []}', "out", "line 2"),
        (b'{"title": "A", "paras": [], "facts": [{"p": "P1", "label": 5}]}', "out", "line 1"),
        (b"{}", "leads", "is the input"),
    ],
)
def test_bad_leads_get_one_line(tmp_path, content, output, message):
    leads = tmp_path / "leads"
    leads.write_bytes(content)
    result = CliRunner().invoke(cli, ["corpus", str(leads), "-o", str(tmp_path / output)])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert leads.read_bytes() == content
