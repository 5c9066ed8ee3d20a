"""A stacked LSTM. It computes as ``nn.LSTM``, which TorchScript takes a fifth of a second to compile."""

import torch
from torch import Tensor, nn


class Lstm(nn.Module):
    """Its weights have the names and shapes of ``nn.LSTM``'s, and start unset."""

    def __init__(self, *, input_width: int, hidden_width: int, n_layers: int, dropout: float) -> None:
        super().__init__()
        self.hidden_width, self.n_layers, self.dropout = hidden_width, n_layers, float(dropout)
        for layer in range(n_layers):
            shapes = {
                "weight_ih": (hidden_width if layer else input_width,),
                "weight_hh": (hidden_width,),
                "bias_ih": (),
                "bias_hh": (),
            }
            for name, shape in shapes.items():
                self.register_parameter(
                    f"{name}_l{layer}", nn.Parameter(torch.empty(4 * hidden_width, *shape))
                )
        self.weights: list[Tensor] = list(self.parameters())

    def forward(self, inputs: Tensor, state: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        """``(batch, length, input_width)`` to ``(batch, length, hidden_width)``. An empty state is zeros."""
        if len(state) == 0:
            state = [inputs.new_zeros(self.n_layers, inputs.size(0), self.hidden_width)] * 2
        outputs, hidden, cell = torch.lstm(
            inputs,
            state,
            self.weights,
            has_biases=True,
            num_layers=self.n_layers,
            dropout=self.dropout,
            train=self.training,
            bidirectional=False,
            batch_first=True,
        )
        return outputs, [hidden, cell]
