"""Writes templates with a trained local pointer network, and keeps those that pass the phrase check."""

from collections.abc import Sequence
from math import isfinite
from pathlib import Path

from torch import inference_mode

from kgverb.frames import MAX_ITEMS, Frame, Part, Template
from kgverb.lpn.batching import group_by_size, stack
from kgverb.lpn.coding import Coder
from kgverb.lpn.compiling import compile_module, without_warm_up
from kgverb.lpn.threads import on_one_core
from kgverb.lpn.weights import load_weights
from kgverb.slots.phrasebook import Phrasebook
from kgverb.slots.syntax import Joiner, Token, divide

N_TEMPLATES = 4
MARGIN = 3.0  # a template this far behind the best that passed would never be chosen
# Each search's beam width and margin. The second is for the frames that the first leaves with nothing.
SEARCHES = ((4, 4.0), (16, 12.0))
STEPS_PER_ITEM = 4  # a joiner, a prefix, the gap and a suffix
BATCH_SIZE = 512
SCORE_DIGITS = 3

Draft = tuple[float, list[Token]]


class LpnEngine:
    name = "lpn"

    def __init__(self, model_folder: Path, book: Phrasebook, *, is_compiled: bool = True) -> None:
        with on_one_core():
            _, vocabulary, network = load_weights(model_folder)
        self._book = book
        self._coder = Coder(vocabulary, book)
        self._network = compile_module(network) if is_compiled else network

    def write(self, frames: Sequence[Frame]) -> list[tuple[Template, ...]]:
        """Each frame's templates, best first, whatever else is in the batch; none if it must be split."""
        written: dict[Frame, tuple[Template, ...]] = dict.fromkeys(frames, ())
        waiting = sayable = [f for f in written if 0 < len(f.items) <= MAX_ITEMS and not f.links]
        for beam_width, margin in SEARCHES:
            for frame, drafts in zip(waiting, self.draft(waiting, beam_width, margin), strict=True):
                written[frame] = self._check(frame, drafts)
            waiting = [frame for frame in waiting if not written[frame]]
        for frame in sayable:
            if not all(self._coder.knows(item, frame.kind) for item in frame.items):
                written[frame] = self._with_new_phrases(frame, written[frame])
        return [written[frame] for frame in frames]

    def draft(self, frames: Sequence[Frame], beam_width: int, margin: float) -> list[list[Draft]]:
        """Each frame's scores and tokens as the network writes them, best first, before the phrase check."""
        coded = [self._coder.code(frame) for frame in frames]
        drafts: list[list[Draft]] = [[] for _ in frames]
        for group in group_by_size(coded):
            max_length = STEPS_PER_ITEM * (len(frames[group[0]].items) + 1)
            for start in range(0, len(group), BATCH_SIZE):
                batch = group[start : start + BATCH_SIZE]
                with on_one_core(), without_warm_up(), inference_mode():
                    columns, scores = self._network(
                        *stack([coded[index] for index in batch]), beam_width, max_length, margin
                    )
                for index, rows, totals in zip(batch, columns.tolist(), scores.tolist(), strict=True):
                    found = (
                        (round(total, SCORE_DIGITS) + 0.0, self._coder.read(coded[index], row))  # no -0.0
                        for row, total in zip(rows, totals, strict=True)
                        if isfinite(total)
                    )
                    drafts[index] = sorted(found, key=lambda draft: (-draft[0], str(draft[1])))
        return drafts

    def _check(self, frame: Frame, drafts: list[Draft]) -> tuple[Template, ...]:
        passed: dict[tuple[Part, ...], Template] = {}
        lowest = -float("inf")
        for score, tokens in drafts:
            if score < lowest or len(passed) == N_TEMPLATES:
                break
            if parts := divide(frame, tokens, self._book):
                passed.setdefault(parts, Template(parts, score, self.name))
                lowest = max(lowest, score - MARGIN)
        return tuple(passed.values())

    def _with_new_phrases(self, frame: Frame, templates: tuple[Template, ...]) -> tuple[Template, ...]:
        """The network cannot write a phrase that is newer than it, so the phrasebook's choice leads."""
        [joined] = Joiner(self._book).write([frame])
        if not joined or (templates and templates[0].parts == joined[0].parts):
            return templates
        return (*joined, *(template for template in templates if template.parts != joined[0].parts))
