"""The paper's three networks, with its settings (section V.A), trained on the unvetted corpus."""

from collections import Counter
from functools import partial
from pathlib import Path

import torch

from benchmarks.paper.task import MAX_LENGTH, Predicates, Task, Words, slot_word, words_of
from kgverb.lpn.batching import stack
from kgverb.lpn.coding import END, UNKNOWN, Coded, Vocabulary
from kgverb.lpn.network import Architecture, Network
from kgverb.training.trainer import Schedule, fit

BEAM_WIDTH = 40
N_WORDS = 3000  # the paper gives no size


def train_and_write(
    task: Task, output_layer: str, *, n_epochs: int, seed: int, folder: Path, uses_bfloat16: bool
) -> tuple[list[list[Words]], list[float]]:
    """Each test frame's templates, best first, and each epoch's validation loss."""
    slot_words = list(map(slot_word, task.slots))
    counts = Counter(word for frame in task.training for s in task.sentences[frame] for word in words_of(s))
    general = [word for word, _ in counts.most_common() if word not in slot_words][:N_WORDS]
    can_point = output_layer != "seq2seq"
    vocabulary = Vocabulary(task.slots, [END, UNKNOWN, *general, *(() if can_point else slot_words)])
    word_ids = {word: number for number, word in enumerate(vocabulary.words)}

    def code(frame: Predicates, words: Words = ()) -> Coded:
        items = {slot_word(slot): index for index, slot in enumerate(frame)} if can_point else {}
        target = [items.get(word, len(frame) + word_ids.get(word, 1)) for word in (*words, END)]
        return Coded([[task.slots.index(slot)] for slot in frame], target=target)

    def examples(frames: list[Predicates]) -> list[Coded]:
        return [code(frame, words_of(sentence)) for frame in frames for sentence in task.sentences[frame]]

    architecture = Architecture(
        output_layer=output_layer,
        is_guided=False,
        n_layers=3,
        hidden_width=256,
        feature_width=100,
        word_width=150,
        dropout=0.5,
    )
    schedule = Schedule(
        max_epochs=n_epochs,
        patience=3,
        batch_size=256,
        learning_rate=0.001,
        decays=False,
        seed=seed,
        uses_bfloat16=uses_bfloat16,
        checkpoint=folder / f"{output_layer}.safetensors",
    )
    training, validation = examples(task.training), examples(task.validation)
    network, losses = fit(architecture, vocabulary, training, validation, schedule, partial(_start, training))
    network.requires_grad_(False)
    network.word_biases[word_ids[UNKNOWN]] = -torch.inf

    written = []
    for frame in task.test:
        columns, scores = network(*stack([code(frame)]), BEAM_WIDTH, MAX_LENGTH + 1, torch.inf)
        spelt = [*map(slot_word, frame), *vocabulary.words]
        finished = columns[0][scores[0].isfinite()].tolist()
        written.append([tuple(spelt[column] for column in row if spelt[column] != END) for row in finished])
    return written, losses


def _start(examples: list[Coded], network: Network) -> None:
    """The paper gives no first weights. These spare a short run the steps that only find their scale."""
    counts = Counter(column - len(example.features) for example in examples for column in example.target)
    frequencies = torch.tensor([1.0 + counts[word] for word in range(len(network.word_biases))])
    network.word_biases.copy_((frequencies / len(examples)).log())
    for lstm in (network.encoder, network.decoder):
        for name, weights in lstm.named_parameters():
            if name.startswith("weight_ih"):
                weights.normal_(std=2 / weights.size(1) ** 0.5)
            elif name.startswith("bias_ih"):
                weights.chunk(4)[1].fill_(1.0)  # the forget gate starts open
