from math import log

import pytest

from kgverb.errors import InputError
from kgverb.surface.names import NounPhrases
from kgverb.surface.ngrams import FILE_NAME, Ngrams, load_ngrams
from kgverb.training.ngrams import build_ngrams


@pytest.fixture
def path(tmp_path):
    texts = [f"She sang in the {name} Zorble, and he sang." for name in ("Red", "Old", "Big", "New")]
    build_ngrams(texts, tmp_path)
    return tmp_path / FILE_NAME


def test_scores_are_trigram_probabilities_with_backoff(path):
    ngrams = Ngrams(path)
    assert ngrams.score(["Red"], ["in", "the"]) == pytest.approx(log(1 / 4))
    assert ngrams.score(["sang"], ["Red", "he"]) == pytest.approx(log(0.4 * 4 / 4))
    assert ngrams.score(["She", "sang"]) == pytest.approx(log(4 / 44))


def test_an_unseen_name_is_judged_by_its_head(path):
    assert (
        NounPhrases(Ngrams()).odds_of_the("Grey Zorble")
        < 0
        < NounPhrases(Ngrams(path)).odds_of_the("Grey Zorble")
    )


def test_a_models_counts_are_added_to_the_shipped_ones(path):
    ngrams = load_ngrams(path.parent)
    assert ngrams.count("Zorble") == 4
    assert ngrams.count("was born in") > 1000


def test_no_text_gives_an_empty_model(tmp_path):
    build_ngrams([], tmp_path)
    assert Ngrams(tmp_path / FILE_NAME).count("the") == 0


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: content[:-1], "damaged"),
        (lambda content: content[:8] + b"\x09" + content[9:], "version 9"),
    ],
)
def test_a_bad_file_is_refused(path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        load_ngrams(path.parent)
