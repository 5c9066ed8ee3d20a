from dataclasses import replace
from random import Random

import pytest
import torch

from kgverb.errors import InputError
from kgverb.facts import Kind
from kgverb.frames import Frame, Item, Role
from kgverb.lpn.coding import END, Coded, Vocabulary
from kgverb.lpn.engine import LpnEngine
from kgverb.lpn.network import Architecture
from kgverb.slots.phrasebook import Phrasebook
from kgverb.slots.syntax import flatten
from kgverb.training import trainer
from kgverb.training.recipe import compose_sentences, train_lpn
from kgverb.training.trainer import Schedule, fit

TINY = Architecture(is_guided=False, n_layers=2, hidden_width=8, feature_width=4, word_width=4, dropout=0.3)
VOCABULARY = Vocabulary(["a", "b"], [END, "x", "y"])
X_THEN_ITEM, Y_ALONE = Coded([[0]], target=[2, 0, 1]), Coded([[0]], target=[3, 3, 3, 1])
EXAMPLES = [X_THEN_ITEM, Coded([[1], [0]], target=[1, 3, 0, 2])] * 10
SCHEDULE = Schedule(max_epochs=4, batch_size=4)


def train(schedule, examples=EXAMPLES, validation=EXAMPLES):
    network, losses = fit(TINY, VOCABULARY, examples, validation, schedule)
    return torch.nn.utils.parameters_to_vector(network.parameters()).tolist(), losses


def test_a_seed_fixes_the_weights():
    assert train(SCHEDULE) == train(SCHEDULE) != train(replace(SCHEDULE, seed=1))


def test_an_interrupted_run_resumes_and_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    unbroken = train(SCHEDULE)
    schedule = replace(SCHEDULE, checkpoint=tmp_path / "checkpoint")
    epochs, train_epoch = [], trainer._train_epoch

    def interrupted_once(run, *others):
        epochs.append(len(run.losses))
        train_epoch(run, *others)
        if len(epochs) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "_train_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train(schedule)
    assert train(schedule) == unbroken
    assert epochs == [0, 1, 2, 2, 3]


def test_a_run_at_a_constant_rate_can_be_given_more_epochs(tmp_path):
    schedule = replace(SCHEDULE, decays=False, checkpoint=tmp_path / "checkpoint")
    _, first_losses = train(replace(schedule, max_epochs=2))
    assert train(replace(schedule, max_epochs=1))[1] == first_losses
    assert train(schedule) == train(replace(schedule, checkpoint=None))


def test_a_checkpoint_of_other_data_is_not_resumed(tmp_path):
    schedule = replace(SCHEDULE, checkpoint=tmp_path / "checkpoint")
    train(schedule, EXAMPLES[:7])
    assert train(schedule) == train(SCHEDULE)


def test_training_stops_early_and_keeps_the_best_epoch():
    schedule = replace(SCHEDULE, max_epochs=30, decays=False)
    weights, losses = train(schedule, validation=[Y_ALONE])
    n_best = losses.index(min(losses)) + 1
    assert len(losses) == n_best + schedule.patience < 30
    assert weights == train(replace(schedule, max_epochs=n_best), validation=[Y_ALONE])[0]


@pytest.mark.parametrize("device", ["abacus", "meta", "cuda:99"])
def test_a_device_that_cannot_be_used_is_named(device):
    with pytest.raises(InputError, match=f"device '{device}'"):
        train(replace(SCHEDULE, device=device))


def test_composed_sentences_seldom_repeat_a_word():
    book = Phrasebook({"country": {"verb": ["trades in _"]}, "town": {"verb": ["trades at _", "sits at _"]}})
    frame = Frame(Kind.CONCEPT, Role.LATER, (Item("country"), Item("town")))
    sentences = compose_sentences([frame] * 200, book, Random(0))
    assert sum("sits" in flatten(parts) for _, parts in sentences) > 130  # 57 by the phrases' weights alone


def test_given_validation_sentences_are_not_trained_on(tmp_path):
    book = Phrasebook({"port": {"verb": ["sails to _", "rows to _"]}})
    sentences = set(
        compose_sentences([Frame(Kind.CONCEPT, Role.LATER, (Item("port"),))] * 20, book, Random(0))
    )
    trained_on, other = sorted(sentences)
    losses = train_lpn([trained_on] * 200, book, tmp_path, SCHEDULE, [other])
    assert min(losses) > 1 > 10 * min(train_lpn([trained_on] * 200, book, tmp_path, SCHEDULE))


def test_the_recipe_learns_to_write_a_frame_that_it_never_saw(tmp_path):
    verbs = ["sails to", "rows past", "fishes off", "anchors near", "steers for"]
    book = Phrasebook({verb: {"verb": [f"{verb} _"]} for verb in verbs})
    pairs = [(Item(first), Item(second)) for first in verbs for second in verbs if first < second]
    unseen, *seen = [Frame(Kind.CONCEPT, Role.LATER, items) for items in pairs]
    train_lpn(compose_sentences(seen * 20, book, Random(0)), book, tmp_path, Schedule(batch_size=16))
    [templates] = LpnEngine(tmp_path, book, is_compiled=False).write([unseen])
    assert flatten(templates[0].parts) == ("{subject}", "sails", "to", 0, "and", "steers", "for", 1, ".")
