"""Stacks coded frames into tensors."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from kgverb.lpn.coding import Coded


def group_by_size(coded: Sequence[Coded]) -> list[list[int]]:
    """The indices of the frames that may share a batch."""
    groups: dict[int, list[int]] = defaultdict(list)
    for index, frame in enumerate(coded):
        groups[len(frame.features)].append(index)
    return list(groups.values())


def pad(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    # Through numpy, which reads lists of integers several times faster than torch does.
    lengths = np.array([len(row) for row in rows])
    padded = np.full((len(rows), lengths.max()), filler, np.int64)
    padded[np.arange(padded.shape[1]) < lengths[:, None]] = np.fromiter(chain.from_iterable(rows), np.int64)
    return torch.from_numpy(padded)


def stack(coded: Sequence[Coded]) -> tuple[Tensor, Tensor, Tensor]:
    """The network's inputs, for frames of one size."""
    features, words, places, _ = zip(*coded, strict=True)
    return torch.from_numpy(np.array(features, np.int64)), pad(words, 0), pad(places, 0)
