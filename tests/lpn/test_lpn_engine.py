import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kgverb.errors import InputError
from kgverb.facts import Kind
from kgverb.frames import MAX_ITEMS, Frame, Item, Role, Shape
from kgverb.lpn import weights
from kgverb.lpn.engine import LpnEngine
from kgverb.settings import SHIPPED_MODEL
from kgverb.slots.phrasebook import Phrasebook
from kgverb.slots.syntax import divide, flatten

BIRTH = Frame(Kind.PERSON, Role.LATER, (Item("date_of_birth"), Item("place_of_birth")))


@pytest.fixture(scope="module")
def untrained_engine(book, tmp_path_factory):
    """The shipped network with random weights: the guarantees must not depend on what it has learned."""
    folder = tmp_path_factory.mktemp("untrained")
    architecture, vocabulary, _ = weights.load_weights(SHIPPED_MODEL)
    torch.manual_seed(0)
    network = weights.build_network(architecture, vocabulary)
    network.randomise()
    weights.save_weights(folder, weights.Weights(architecture, vocabulary, network))
    return LpnEngine(folder, book, is_compiled=False)


def test_compiled_and_uncompiled_agree_singly_and_in_shuffled_batches(engine, book, frames):
    uncompiled = LpnEngine(SHIPPED_MODEL, book, is_compiled=False)
    assert isinstance(engine._network, torch.jit.ScriptModule)
    assert not isinstance(uncompiled._network, torch.jit.ScriptModule)
    expected = dict(zip(frames, engine.write(frames), strict=True))
    rng = Random(0)
    for decoder in (engine, uncompiled):
        for size in [1] * 25 + [2, 7, 60, len(frames)]:
            batch = rng.sample(frames, size)
            assert decoder.write(batch) == [expected[frame] for frame in batch]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(data=st.data())
def test_every_draft_has_each_item_exactly_once(engine, untrained_engine, book, data):
    kind = data.draw(st.sampled_from(Kind))
    names = [slot.name for slot in book.slots(kind)]
    items = st.lists(
        st.builds(Item, st.sampled_from(names), st.sampled_from(Shape)), min_size=1, max_size=MAX_ITEMS
    )
    frame = Frame(kind, data.draw(st.sampled_from(Role)), tuple(data.draw(items)))
    for decoder in (engine, untrained_engine):
        for _, tokens in decoder.draft([frame], 8, 20.0)[0]:
            assert sorted(token for token in tokens if isinstance(token, int)) == list(
                range(len(frame.items))
            )
        for template in decoder.write([frame])[0]:
            assert divide(frame, flatten(template.parts), book) == template.parts


def test_nearly_every_frame_is_written_unsplit(engine, frames):
    written = engine.write(frames)
    assert sum(map(bool, written)) >= 0.97 * len(frames)
    for templates in written:
        scores = [template.score for template in templates]
        assert scores == sorted(scores, reverse=True)


def test_two_slots_share_their_verb(engine):
    best = flatten(engine.write([BIRTH])[0][0].parts)
    assert best.count("born") == 1
    assert (best[best.index(0) - 1], best[best.index(1) - 1]) == ("{on}", "{in}")


@pytest.mark.parametrize(
    "frame",
    [
        BIRTH._replace(items=()),
        BIRTH._replace(items=(Item("no such slot"), Item("place_of_birth"))),
        BIRTH._replace(items=(Item("spouse"),) * 70),
        BIRTH._replace(links=(-1, 0)),
    ],
)
def test_a_frame_that_it_cannot_say_gets_no_template(engine, frame):
    assert engine.write([frame, BIRTH])[0] == ()


def test_the_phrasebook_may_change_after_training(book):
    tables = {
        "place_of_birth": {"verb": ["first saw daylight near _"]},
        "hatching_place": {"verb": ["{was} born {in} _"]},
    }
    edited = LpnEngine(SHIPPED_MODEL, Phrasebook(tables), is_compiled=False)
    new_phrase, new_slot = edited.write([BIRTH._replace(items=(Item(name),)) for name in tables])
    assert new_phrase == ()
    assert flatten(new_slot[0].parts) == ("{subject}", "{was}", "born", "{in}", 0, ".")


def test_threads_share_an_engine(engine, frames):
    batches = [frames[start:40:4] for start in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(engine.write, batches)) == list(map(engine.write, batches))


def test_loading_warns_of_nothing_and_draws_no_random_number(book):
    state = torch.get_rng_state()
    with warnings.catch_warnings(action="error"):
        assert LpnEngine(SHIPPED_MODEL, book).write([BIRTH])[0]
    assert torch.equal(state, torch.get_rng_state())


def test_it_runs_under_a_torch_without_torchscript(engine, book, monkeypatch):
    expected = engine.write([BIRTH])
    monkeypatch.delattr(torch.jit, "script")
    assert LpnEngine(SHIPPED_MODEL, book).write([BIRTH]) == expected


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: b"", "is damaged"),
        (lambda content: content[: len(content) // 2], "is damaged"),
        (lambda content: content.replace(b'format\\": 1', b'format\\": 7'), "has format 7"),
        (lambda content: content.replace(b'n_layers\\": 1', b'n_layers\\": 2'), "do not fit"),
        (lambda content: content[:-2] + b"\xff\xff", "not numbers"),
    ],
)
def test_damaged_weights_are_refused(book, tmp_path, damage, message):
    path = tmp_path / weights.FILE_NAME
    shutil.copy(SHIPPED_MODEL / path.name, path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=message):
        LpnEngine(tmp_path, book)


def test_missing_weights_are_named(book, tmp_path):
    with pytest.raises(InputError, match=r"lpn\.safetensors is missing"):
        LpnEngine(tmp_path, book)
