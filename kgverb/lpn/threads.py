"""Decodes on one core. Its operations are so small that torch's threads would mostly spin, waiting."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch

_SETTING = threading.Lock()  # else one caller could take another's 1 for the host program's setting


@contextmanager
def on_one_core() -> Iterator[None]:
    with _SETTING:
        n_threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield
        finally:
            torch.set_num_threads(n_threads)
