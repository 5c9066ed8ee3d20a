"""The decoder as one TorchScript file, which needs nothing but torch."""

import json
from itertools import product
from pathlib import Path

import torch
from torch import nn

from kgverb import __version__
from kgverb.facts import Kind
from kgverb.frames import MAX_ITEMS, Item, Role, Shape
from kgverb.lpn.coding import ANYWHERE, Coder
from kgverb.lpn.compiling import serialise
from kgverb.lpn.engine import SEARCHES, STEPS_PER_ITEM
from kgverb.lpn.weights import FORMAT_VERSION, Weights, load_weights
from kgverb.slots.phrasebook import Phrasebook

NOTES_NAME = "kgverb.json"


class StandaloneDecoder(nn.Module):
    """The network with the coder's tables, so that it takes and gives strings."""

    items: dict[str, tuple[list[int], dict[int, int]]]

    def __init__(self, weights: Weights, book: Phrasebook) -> None:
        super().__init__()
        coder = Coder(weights.vocabulary, book)
        self.network = weights.network
        self.words = weights.vocabulary.words
        self.shared_places = dict.fromkeys(range(1 + weights.vocabulary.n_joiners), ANYWHERE)
        self.margin, self.steps_per_item = SEARCHES[0][1], STEPS_PER_ITEM
        self.headers = {
            f"{kind} {role} {size}": coder.code_header(kind, role, size)
            for kind, role, size in product(Kind, Role, range(1, MAX_ITEMS + 1))
        }
        self.items = {
            f"{kind} {slot.name}/{shape}": coder.code_item(Item(slot.name, shape), kind)
            for kind, shape in product(Kind, Shape)
            for slot in book.slots(kind)
        }

    def forward(self, kind: str, role: str, items: list[str], beam_width: int = 4) -> list[tuple[str, float]]:
        """One frame's templates and their log probabilities, best first.

        An item is "slot" or "slot/shape", and its gap is written "<item>".
        """
        header = f"{kind} {role} {len(items)}"
        if header not in self.headers:
            raise ValueError(f"no frame has the kind {kind}, the role {role} and {len(items)} items")
        features = [self.headers[header]]
        places = self.shared_places.copy()
        for index, item in enumerate(items):
            key = f"{kind} {item}" if "/" in item else f"{kind} {item}/plain"
            if key not in self.items:
                raise ValueError(f"a {kind} has no item {item}")
            item_features, item_places = self.items[key]
            features.append(item_features)
            for word, place in item_places.items():
                places[word] = places.get(word, 0) | (place << index)
        words = list(places.keys())
        columns, scores = self.network(
            torch.tensor([features]),
            torch.tensor([words]),
            torch.tensor([list(places.values())]),
            beam_width,
            self.steps_per_item * (len(items) + 1),
            self.margin,
        )
        spelt = [f"<{item}>" for item in items] + [self.words[word] for word in words]
        templates: list[tuple[str, float]] = []
        for row, score in zip(columns[0], scores[0]):  # noqa: B905 (TorchScript has no strict zip)
            if bool(score.isfinite()):
                written = [spelt[int(column)] for column in row[row != len(items)]]
                templates.append((" ".join(written), float(score)))
        return templates


def export_decoder(model_folder: Path, book: Phrasebook, path: Path) -> None:
    weights = load_weights(model_folder)
    notes = {"format": FORMAT_VERSION, "kgverb": __version__, "vocabulary": weights.vocabulary._asdict()}
    path.write_bytes(serialise(StandaloneDecoder(weights, book), {NOTES_NAME: json.dumps(notes)}))
