from random import Random

import pytest

from kgverb.lpn.engine import LpnEngine
from kgverb.model import Model
from kgverb.slots.syntax import compose
from kgverb.training.random_frames import RandomFrames


@pytest.fixture(scope="session")
def book():
    return Model().phrasebook


@pytest.fixture(scope="session")
def engine(book):
    return LpnEngine(Model().folder, book)


@pytest.fixture(scope="session")
def frames(book):
    """Random frames that one sentence can say."""
    random_frames = RandomFrames(book, Random(1234))
    return [frame for frame in (random_frames.draw() for _ in range(400)) if compose(frame, book)]
