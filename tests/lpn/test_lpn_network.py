from collections import Counter

import pytest
import torch

from kgverb.lpn.batching import stack
from kgverb.lpn.coding import Coded
from kgverb.lpn.compiling import compile_module
from kgverb.lpn.lstm import Lstm
from kgverb.lpn.network import OUTPUT_LAYERS, Architecture, Network

N_ITEMS = END = 3
INPUTS = stack([Coded([[1], [2], [3]]), Coded([[4], [4], [0]])])


def untrained(output_layer):
    """One of the paper's networks, with so few words that it points often."""
    torch.manual_seed(0)
    architecture = Architecture(
        output_layer=output_layer, is_guided=False, n_layers=2, hidden_width=8, feature_width=4, word_width=6
    )
    network = Network(architecture, n_features=5, n_words=2)
    network.randomise()
    return network.double().eval().requires_grad_(False)


def search(network):
    columns, scores = network(*INPUTS, 200, 6, torch.inf)
    return [
        (frame, row[: row.index(END) + 1], score)
        for frame in range(2)
        for row, score in zip(columns[frame].tolist(), scores[frame].tolist(), strict=True)
        if score > -torch.inf
    ]


@pytest.mark.parametrize(("output_layer", "most_uses"), [("seq2seq", {0}), ("gpn", {3, 4, 5}), ("lpn", {1})])
def test_only_a_local_pointer_uses_an_item_at_most_once(output_layer, most_uses):
    uses = [Counter(row)[item] for _, row, _ in search(untrained(output_layer)) for item in range(N_ITEMS)]
    assert max(uses) in most_uses


def test_the_papers_network_may_end_with_an_item_unused():
    assert [END] in [row for _, row, _ in search(untrained("lpn"))]


@pytest.mark.parametrize("output_layer", OUTPUT_LAYERS)
def test_the_search_scores_a_template_as_training_does(output_layer):
    network = untrained(output_layer)
    for frame, row, score in search(network)[::5]:
        loss = network.loss(*(tensor[frame : frame + 1] for tensor in INPUTS), torch.tensor([row]))
        assert score == pytest.approx(-loss.item())


def test_the_lstm_computes_as_torchs():
    theirs = torch.nn.LSTM(3, 5, 2, batch_first=True)
    ours = Lstm(input_width=3, hidden_width=5, n_layers=2, dropout=0.0)
    ours.load_state_dict(theirs.state_dict())
    inputs = torch.randn(4, 6, 3)
    torch.testing.assert_close(ours(inputs, []), theirs(inputs))


def test_the_papers_network_compiles():
    network = untrained("gpn")
    assert search(compile_module(network)) == search(network)
