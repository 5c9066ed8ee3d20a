"""The one training loop: for the shipped model, users' models and the paper's experiment."""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from tqdm import tqdm

from kgverb.errors import InputError
from kgverb.lpn.batching import group_by_size, pad, stack
from kgverb.lpn.coding import Coded, Vocabulary
from kgverb.lpn.network import Architecture, Network
from kgverb.lpn.weights import build_network, read_tensors, write_tensors

POOL = 16  # batches whose sentences are sorted by length together, to save padding
MAX_GRADIENT_NORM = 5.0


@dataclass(frozen=True, kw_only=True)
class Schedule:
    max_epochs: int = 4
    patience: int = 2  # epochs without a better validation loss before training stops
    batch_size: int = 128
    learning_rate: float = 0.01
    decays: bool = True  # whether the rate falls evenly to nothing by the last epoch
    seed: int = 0
    device: str = "cpu"
    uses_bfloat16: bool = False  # faster for a large network, on hardware that has it
    checkpoint: Path | None = None  # written after each epoch; the same training, started again, resumes


class _Batches:
    """Examples as padded tensors, in one group for each size of frame."""

    def __init__(self, examples: Sequence[Coded], schedule: Schedule) -> None:
        self.schedule = schedule
        groups = ([examples[index] for index in indices] for indices in group_by_size(examples))
        self.groups = [(*stack(group), pad([example.target for example in group], -1)) for group in groups]
        self.n_tokens = sum(len(example.target) for example in examples)

    def deal(self, rng: Random) -> list[tuple[int, list[int]]]:
        """One epoch's batches, each as a group and rows of it."""
        size = self.schedule.batch_size
        batches = []
        for number, (*_, targets) in enumerate(self.groups):
            lengths = (targets >= 0).sum(1).tolist()
            rows = rng.sample(range(len(lengths)), len(lengths))
            for start in range(0, len(rows), POOL * size):
                pool = sorted(rows[start : start + POOL * size], key=lengths.__getitem__)
                batches += [(number, pool[first : first + size]) for first in range(0, len(pool), size)]
        rng.shuffle(batches)
        return batches

    def loss(self, network: Network, group: int, rows: list[int]) -> Tensor:
        index, device = torch.tensor(rows), torch.device(self.schedule.device)
        features, words, places, targets = (tensor[index].to(device) for tensor in self.groups[group])
        n_words, length = int((places != 0).sum(1).max()), int((targets >= 0).sum(1).max())
        with torch.autocast(device.type, torch.bfloat16, enabled=self.schedule.uses_bfloat16):
            return network.loss(features, words[:, :n_words], places[:, :n_words], targets[:, :length])


class _Run:
    """All that changes from epoch to epoch, and so all that a checkpoint holds."""

    def __init__(self, network: Network, fingerprint: str) -> None:
        self.network, self.fingerprint = network, fingerprint
        self.optimizer = torch.optim.Adam(network.parameters(), fused=True)
        self.losses: list[float] = []
        self.best: dict[str, Tensor] = {}

    def record(self, loss: float) -> None:
        if loss < min(self.losses, default=math.inf):
            self.best = {name: tensor.clone() for name, tensor in self.network.state_dict().items()}
        self.losses.append(loss)

    def n_stale_epochs(self) -> int:
        return len(self.losses) - 1 - self.losses.index(min(self.losses)) if self.losses else 0

    def save(self, path: Path) -> None:
        states = {"last": self.network.state_dict(), "best": self.best} | self.optimizer.state_dict()["state"]
        tensors = {f"{key}/{name}": tensor for key, state in states.items() for name, tensor in state.items()}
        write_tensors(path, tensors, {"fingerprint": self.fingerprint, "losses": self.losses})

    def resume(self, path: Path) -> None:
        tensors, notes = read_tensors(path)
        if notes.get("fingerprint") != self.fingerprint:
            return  # of other data or settings
        states: dict[str, dict[str, Tensor]] = {}
        for full_name, tensor in tensors.items():
            key, _, name = full_name.partition("/")
            states.setdefault(key, {})[name] = tensor
        self.network.load_state_dict(states.pop("last"))
        self.best, self.losses = states.pop("best"), notes["losses"]
        moments = {int(key): state for key, state in states.items()}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})


def check_device(name: str) -> None:
    try:
        torch.zeros(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0].partition(". ")[0]
        raise InputError(f"the device {name!r} cannot be used: {reason}") from None


def fit(
    architecture: Architecture,
    vocabulary: Vocabulary,
    training: Sequence[Coded],
    validation: Sequence[Coded],
    schedule: Schedule,
    initialise: Callable[[Network], None] | None = None,
) -> tuple[Network, list[float]]:
    """A new network as it was at its best epoch, and each epoch's validation loss per token."""
    check_device(schedule.device)
    torch.manual_seed(schedule.seed)
    network = build_network(architecture, vocabulary)
    network.randomise()
    if initialise:
        with torch.no_grad():
            initialise(network)
    network.to(schedule.device)
    train, valid = _Batches(training, schedule), _Batches(validation, schedule)
    # With a constant rate, a run may go on for more epochs than it was first given.
    n_epochs = schedule.max_epochs if schedule.decays else 0
    settings = (architecture, vocabulary, replace(schedule, max_epochs=n_epochs, device="", checkpoint=None))
    digest = hashlib.sha256(repr(settings).encode())
    for group in train.groups + valid.groups:
        for tensor in group:
            digest.update(tensor.numpy().data)
    run = _Run(network, digest.hexdigest())
    if schedule.checkpoint and schedule.checkpoint.exists():
        run.resume(schedule.checkpoint)

    while len(run.losses) < schedule.max_epochs and run.n_stale_epochs() < schedule.patience:
        with tqdm(
            desc=f"epoch {len(run.losses) + 1}/{schedule.max_epochs}", unit="batch", disable=None
        ) as bar:
            _train_epoch(run, train, bar)
            network.eval()
            with torch.no_grad():
                total = sum(valid.loss(network, *batch).item() for batch in valid.deal(Random(0)))
            run.record(total / valid.n_tokens)
            bar.set_postfix(validation_loss=f"{run.losses[-1]:.4f}")
        if schedule.checkpoint:
            run.save(schedule.checkpoint)
    network.load_state_dict(run.best)
    return network.cpu().eval(), run.losses


def _train_epoch(run: _Run, train: _Batches, bar: tqdm) -> None:
    schedule, epoch = train.schedule, len(run.losses)
    # Seeded by the epoch, so that a resumed run ends with the weights of an unbroken one.
    rng = Random(f"{schedule.seed}/{epoch}")
    torch.manual_seed(rng.getrandbits(32))
    batches = train.deal(rng)
    bar.reset(len(batches))
    run.network.train()
    for step, batch in enumerate(batches):
        progress = (epoch + step / len(batches)) / schedule.max_epochs
        run.optimizer.param_groups[0]["lr"] = schedule.learning_rate * (1 - progress * schedule.decays)
        run.optimizer.zero_grad()
        (train.loss(run.network, *batch) / schedule.batch_size).backward()
        torch.nn.utils.clip_grad_norm_(run.network.parameters(), MAX_GRADIENT_NORM)
        run.optimizer.step()
        bar.update()
