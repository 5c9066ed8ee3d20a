"""A trained network on disk: one safetensors file, so that loading it runs no code."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
import torch
from torch import Tensor

from kgverb.errors import InputError
from kgverb.lpn.coding import Vocabulary
from kgverb.lpn.network import Architecture, Network

FILE_NAME = "lpn.safetensors"
FORMAT_VERSION = 1


class Weights(NamedTuple):
    architecture: Architecture
    vocabulary: Vocabulary
    network: Network


def build_network(architecture: Architecture, vocabulary: Vocabulary) -> Network:
    return Network(architecture, n_features=len(vocabulary.features), n_words=len(vocabulary.words))


def write_tensors(path: Path, tensors: Mapping[str, Tensor], notes: Mapping[str, Any]) -> None:
    """Replaces the file in one step, so that an interruption leaves the old one whole."""
    metadata = {"kgverb": json.dumps({"format": FORMAT_VERSION, **notes})}
    content = safetensors.torch.save({name: tensor.cpu() for name, tensor in tensors.items()}, metadata)
    draft = path.with_name(path.name + ".part")
    draft.write_bytes(content)
    draft.replace(path)


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            notes = json.loads(file.metadata()["kgverb"])
            if notes["format"] != FORMAT_VERSION:
                raise InputError(f"{path} has format {notes['format']}; this kgverb reads {FORMAT_VERSION}")
            return {name: file.get_tensor(name) for name in file.keys()}, notes  # noqa: SIM118 (not a dict)
    except FileNotFoundError:
        raise InputError(f"{path} is missing") from None
    except (safetensors.SafetensorError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def save_weights(folder: Path, weights: Weights) -> None:
    tensors = {name: tensor.half() for name, tensor in weights.network.state_dict().items()}
    notes = {"architecture": asdict(weights.architecture), "vocabulary": weights.vocabulary._asdict()}
    write_tensors(folder / FILE_NAME, tensors, notes)


def load_weights(folder: Path) -> Weights:
    """The network, ready to decode.

    It computes in double precision. In single precision the shape of a batch moves a score by enough to
    change how it rounds, and so now and then which template wins.
    """
    path = folder / FILE_NAME
    tensors, notes = read_tensors(path)
    try:
        architecture, vocabulary = Architecture(**notes["architecture"]), Vocabulary(**notes["vocabulary"])
        with torch.device("cpu"):  # whatever the host program's default is
            network = build_network(architecture, vocabulary).double().eval().requires_grad_(False)
        network.load_state_dict(tensors)
    except (ValueError, LookupError, TypeError, RuntimeError):
        raise InputError(f"{path} is damaged: its weights do not fit its description") from None
    if not all(weights.sum().isfinite() for weights in network.parameters()):
        raise InputError(f"{path} is damaged: some weights are not numbers")
    return Weights(architecture, vocabulary, network)
