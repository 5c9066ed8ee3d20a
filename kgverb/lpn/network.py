"""The encoder-decoder of Yeh, Huang and Chen, "Precise Description Generation for Knowledge Base Entities
with Local Pointer Network" (section III), with its beam search.

A template is a row of *columns*: column ``i`` points at item ``i``, and column ``n_items + j`` is word ``j``.
Sets of items are integers with a bit for each. All frames of a batch have the same number of items.
"""

from dataclasses import dataclass
from typing import Final

import torch
from torch import Tensor, nn

from kgverb.lpn.coding import ANYWHERE, SUFFIX_SHIFT
from kgverb.lpn.lstm import Lstm

OUTPUT_LAYERS = ("seq2seq", "gpn", "lpn")


@dataclass(frozen=True, kw_only=True)
class Architecture:
    """The defaults are kgverb's. Without ``is_guided``, the network is the paper's.

    A guided network reads a header before the items, is told at each step which items are still open, writes
    only words that the open items' phrases have, and cannot end while an item is open.
    """

    output_layer: str = "lpn"
    is_guided: bool = True
    n_layers: int = 1
    hidden_width: int = 128
    feature_width: int = 64
    word_width: int = 64
    dropout: float = 0.0


class Network(nn.Module):
    """Its inputs, which ``kgverb.lpn.coding`` makes, are

    - ``features`` ``(batch, n_positions, n_features)``: what the encoder reads, summed at each position;
    - ``words`` ``(batch, n_words)``: each frame's own vocabulary, the end token first;
    - ``places`` ``(batch, n_words)``: where each of those words may stand.

    Only a guided network looks at the last two. The weights start unset: load or randomise them.
    """

    can_point: Final[bool]
    is_local: Final[bool]
    is_guided: Final[bool]
    suffix_shift: Final[int]
    anywhere: Final[int]

    def __init__(self, architecture: Architecture, *, n_features: int, n_words: int) -> None:
        super().__init__()
        layer = OUTPUT_LAYERS.index(architecture.output_layer)
        self.can_point, self.is_local = layer > 0, layer > 1
        self.is_guided = architecture.is_guided
        self.suffix_shift, self.anywhere = SUFFIX_SHIFT, ANYWHERE
        hidden, feature, word = architecture.hidden_width, architecture.feature_width, architecture.word_width
        # Bare parameters, since each kind of submodule adds to the time that compiling takes.
        self.feature_embeddings = nn.Parameter(torch.empty(n_features, feature))
        self.item_embeddings = nn.Parameter(torch.empty(n_features, word))
        self.word_embeddings = nn.Parameter(torch.empty(n_words, word))
        self.word_weights = nn.Parameter(torch.empty(n_words, hidden))  # the paper's U
        self.word_biases = nn.Parameter(torch.empty(n_words))
        self.pointer_weights = nn.Parameter(torch.empty(hidden, hidden))  # the paper's W
        self.agenda_weights = nn.Parameter(torch.empty(hidden, 2 * word * self.is_guided))
        self.encoder, self.decoder = (
            Lstm(
                input_width=width,
                hidden_width=hidden,
                n_layers=architecture.n_layers,
                dropout=architecture.dropout,
            )
            for width in (feature, word * (1 + self.is_guided))
        )

    def randomise(self) -> None:
        hidden = self.decoder.hidden_width
        for weights in (self.feature_embeddings, self.item_embeddings, self.word_embeddings):
            nn.init.normal_(weights, std=0.5)
        for weights in (self.word_weights, self.pointer_weights):
            nn.init.normal_(weights, std=1 / hidden)
        nn.init.normal_(self.agenda_weights, std=hidden**-0.5)
        nn.init.zeros_(self.word_biases)
        for weights in (*self.encoder.parameters(), *self.decoder.parameters()):
            nn.init.uniform_(weights, -(hidden**-0.5), hidden**-0.5)

    def _encode(
        self, features: Tensor, words: Tensor, places: Tensor
    ) -> tuple[dict[str, Tensor], list[Tensor]]:
        """What every step of the decoder needs, and its first state."""
        states, last = self.encoder(torch.embedding(self.feature_embeddings, features).sum(2), [])
        n_headers = int(self.is_guided)
        states = states[:, n_headers:]
        inputs = torch.embedding(self.item_embeddings, features[:, n_headers:]).sum(2)
        bits = 2 ** torch.arange(states.size(1), device=features.device)
        memory = {"bits": bits, "inputs": inputs, "keys": states @ self.pointer_weights}
        if self.is_guided:
            memory["inputs"] = torch.cat([inputs, torch.embedding(self.word_embeddings, words)], 1)
            memory["weights"] = torch.embedding(self.word_weights, words)
            memory["biases"] = self.word_biases[words].unsqueeze(1)
            memory["places"] = places
            memory["agenda"] = torch.cat((states @ self.agenda_weights).chunk(2, 2), 1)
        return memory, last

    def _embed(self, memory: dict[str, Tensor], previous: Tensor, unused: Tensor) -> Tensor:
        """The decoder's input, ``(batch, n, width)``, from the last columns and the sets of unused items."""
        rows = torch.arange(previous.size(0), device=previous.device).unsqueeze(1)
        bits = memory["bits"]
        if self.is_guided:
            both = torch.stack([unused, unused & -unused], 2)  # all the open items, and the first of them
            is_on_agenda = (both.unsqueeze(3) & bits).flatten(2) != 0
            agenda = is_on_agenda.to(memory["agenda"].dtype) @ memory["agenda"]
            return torch.cat([memory["inputs"][rows, previous], agenda], 2)
        else:  # noqa: RET505 (TorchScript compiles only the branch that a constant takes)
            n_items = bits.size(0)
            item = memory["inputs"][rows, previous.clamp(max=n_items - 1)]
            word = torch.embedding(self.word_embeddings, (previous - n_items).clamp(min=0))
            return torch.where((previous < n_items).unsqueeze(2), item, word)

    def _predict(self, memory: dict[str, Tensor], hidden: Tensor, previous: Tensor, unused: Tensor) -> Tensor:
        """The next column's log probabilities, ``(batch, n, n_columns)``."""
        bits = memory["bits"]
        n_items = bits.size(0)
        # Equation 2: a local pointer sees only the items that it has not used.
        pointable = unused if self.is_local else torch.full_like(unused, -int(self.can_point))
        if self.is_guided:
            place = memory["places"].gather(1, (previous - n_items).clamp(min=0))
            place = place.masked_fill(previous < n_items, self.anywhere)
            is_prefix = place < (1 << self.suffix_shift)  # then its own item's gap must follow
            pointable = torch.where(is_prefix, pointable & place, pointable)
            here = unused | (self._bit(previous, n_items) << self.suffix_shift) | self.anywhere
            is_barred = (here.masked_fill(is_prefix, 0).unsqueeze(2) & memory["places"].unsqueeze(1)) == 0
            is_barred[:, :, 0] = unused != 0
            word_scores = hidden @ memory["weights"].transpose(1, 2) + memory["biases"]
            word_scores = word_scores.masked_fill(is_barred, -float("inf"))
        else:
            word_scores = hidden @ self.word_weights.t() + self.word_biases
        item_scores = hidden @ memory["keys"].transpose(1, 2)
        item_scores = item_scores.masked_fill((pointable.unsqueeze(2) & bits) == 0, -float("inf"))
        return torch.cat([item_scores, word_scores], 2).log_softmax(2, self.word_biases.dtype)

    def _bit(self, columns: Tensor, n_items: int) -> Tensor:
        """The item that each column points at, as a set."""
        return (columns < n_items).long() << columns.clamp(max=n_items)

    def loss(self, features: Tensor, words: Tensor, places: Tensor, targets: Tensor) -> Tensor:
        """The summed negative log likelihood of ``targets``, ``(batch, length)`` columns padded with -1."""
        memory, state = self._encode(features, words, places)
        n_items = len(memory["bits"])
        previous = nn.functional.pad(targets[:, :-1], (1, 0), value=-1)
        previous = previous.masked_fill(previous < 0, n_items)  # the end token also starts a template
        unused = memory["bits"].sum() - self._bit(previous, n_items).cumsum(1)
        hidden, _ = self.decoder(self._embed(memory, previous, unused), state)
        predicted = self._predict(memory, hidden, previous, unused).flatten(0, 1)
        return nn.functional.nll_loss(predicted, targets.flatten(), ignore_index=-1, reduction="sum")

    def forward(
        self, features: Tensor, words: Tensor, places: Tensor, beam_width: int, max_length: int, margin: float
    ) -> tuple[Tensor, Tensor]:
        """Beam search: columns, ``(batch, beam_width, length)``, and their log probabilities, best first.

        A template that is unfinished, or more than ``margin`` behind its frame's best, scores minus infinity.
        """
        memory, state = self._encode(features, words, places)
        n_frames, end = features.size(0), memory["bits"].size(0)
        rows = torch.arange(n_frames, device=features.device).unsqueeze(1)
        previous = torch.full_like(rows, end)
        unused = torch.full_like(rows, (1 << end) - 1)
        scores = torch.zeros_like(rows, dtype=self.word_biases.dtype)
        is_done = scores != 0
        columns = previous.unsqueeze(2)
        live = rows.flatten()  # the unfinished templates: the decoder runs, and has a state, only for them
        for _ in range(max_length):
            inputs = self._embed(memory, previous, unused)
            hidden, state = self.decoder(inputs.flatten(0, 1).index_select(0, live).unsqueeze(1), state)
            in_state = ((~is_done).flatten().cumsum(0) - 1).clamp(min=0).view_as(is_done)
            step = self._predict(memory, torch.embedding(hidden.squeeze(1), in_state), previous, unused)
            step = step.masked_fill(is_done.unsqueeze(2), -float("inf"))
            step[:, :, end].masked_fill_(is_done, 0.0)
            totals = (scores.unsqueeze(2) + step).flatten(1)
            scores, best = totals.topk(min(beam_width, totals.size(1)))
            scores = scores.masked_fill(scores < scores[:, :1] - margin, -float("inf"))
            origin = best.div(step.size(2), rounding_mode="floor")
            previous = best % step.size(2)
            columns = torch.cat([columns[rows, origin], previous.unsqueeze(2)], 2)
            unused = unused.gather(1, origin) & ~self._bit(previous, end)
            is_done = (previous == end) | scores.isinf()
            live = (~is_done).flatten().nonzero().squeeze(1)
            if live.numel() == 0:
                break
            kept = in_state.gather(1, origin).flatten().index_select(0, live)
            state = [part.index_select(1, kept) for part in state]
        return columns[:, :, 1:], scores.masked_fill(~is_done, -float("inf"))
