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


def test_a_phrase_that_is_newer_than_the_weights_is_said(book):
    tables = {**book.tables, "place_of_birth": {"verb": ["first saw daylight near _"]}}
    edited = LpnEngine(SHIPPED_MODEL, Phrasebook(tables), is_compiled=False)
    untouched = BIRTH._replace(items=BIRTH.items[:1])
    [(new, *_), (old, *_)] = edited.write([BIRTH, untouched])
    assert (new.engine, old.engine) == ("phrasebook", "lpn")
    assert "first saw daylight near 1" in " ".join(map(str, flatten(new.parts)))
    assert divide(BIRTH, flatten(new.parts), Phrasebook(tables))


def test_a_new_slot_of_known_words_is_decoded():
    book = Phrasebook({"hatching_place": {"verb": ["{was} born {in} _"]}})
    frame = BIRTH._replace(items=(Item("hatching_place"),))
    [(template,)] = LpnEngine(SHIPPED_MODEL, book, is_compiled=False).write([frame])
    assert flatten(template.parts) == ("{subject}", "{was}", "born", "{in}", 0, ".")
    assert template.engine == "lpn"


def test_threads_load_and_share_engines(engine, book, frames, three_threads):
    def write(batch):
        return engine.write(batch), LpnEngine(SHIPPED_MODEL, book).write(batch)

    batches = [frames[start:80:4] for start in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write, batches)) == [(engine.write(batch),) * 2 for batch in batches]
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(torch.get_num_threads).result() == 3


def torch_settings():
    return (
        torch.get_rng_state().tolist(),
        torch.get_num_threads(),
        torch.get_default_dtype(),
        torch.is_grad_enabled(),
        torch._C._get_graph_executor_optimize(),
        list(warnings.filters),
    )


@pytest.fixture
def three_threads():
    n_threads = torch.get_num_threads()
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(n_threads)


@pytest.mark.filterwarnings("error")
def test_it_warns_of_nothing_and_leaves_torch_as_it_was(book, three_threads):
    before = torch_settings()
    assert LpnEngine(SHIPPED_MODEL, book).write([BIRTH])[0]
    assert torch_settings() == before


@pytest.mark.parametrize(
    "setting", [torch.inference_mode, lambda: torch.autocast("cpu"), lambda: torch.device("meta")]
)
def test_a_host_programs_settings_change_no_template(engine, book, frames, setting):
    with setting():
        written = LpnEngine(SHIPPED_MODEL, book).write(frames[:20])
    assert written == engine.write(frames[:20])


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
