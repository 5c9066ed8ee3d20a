"""The shipped network on frames that it was not trained on: ``python -m benchmarks.frames``."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from time import process_time

from benchmarks.data import DATA
from benchmarks.tables import table
from kgverb.frames import Frame
from kgverb.lpn.engine import SEARCHES, LpnEngine
from kgverb.model import Model
from kgverb.slots.syntax import compose, divide
from kgverb.training.planned_frames import count_frames, draw_entities
from kgverb.training.random_frames import RandomFrames
from kgverb.training.shipped import is_held_out

SEED = 1  # not training's
N_RANDOM = 2000


def draw_held_out(model: Model, count: int) -> list[Frame]:
    """Random frames that one sentence can say, of sets of slots that training leaves out."""
    random_frames = RandomFrames(model.phrasebook, Random(SEED))
    frames: dict[Frame, None] = {}
    while len(frames) < count:
        if is_held_out(frame := random_frames.draw()) and compose(frame, model.phrasebook):
            frames[frame] = None
    return list(frames)


def measure(weights: Mapping[Frame, int], engine: LpnEngine, model: Model) -> Counter[str]:
    """The summed weights of all the frames, and of those with each outcome."""
    frames = list(weights)
    totals: Counter[str] = Counter()
    drafted, written = engine.draft(frames, *SEARCHES[0]), engine.write(frames)
    for frame, drafts, templates in zip(frames, drafted, written, strict=True):
        gaps = [sorted(token for token in tokens if isinstance(token, int)) for _, tokens in drafts]
        outcomes = {
            "all": True,
            "slot error": any(found != list(range(len(frame.items))) for found in gaps),
            "first passes": bool(drafts and divide(frame, drafts[0][1], model.phrasebook)),
            "unsplit": any(template.engine == engine.name for template in templates),
        }
        totals.update({outcome: weights[frame] for outcome, holds in outcomes.items() if holds})
    return totals


def main() -> None:
    model = Model()
    engine = LpnEngine(model.folder, model.phrasebook)
    planned = count_frames(list(draw_entities(DATA, Random(SEED), held_out=True)), model)
    sets = {
        "held-out frames, random": dict.fromkeys(draw_held_out(model, N_RANDOM), 1),
        "held-out frames, as planned": dict.fromkeys(filter(is_held_out, planned), 1),
        "all distinct frames of held-out entities": dict.fromkeys(planned, 1),
        "all their sentences": planned,
    }
    start = process_time()
    engine.write(list(planned))
    seconds = process_time() - start
    rows = []
    for name, weights in sets.items():
        totals = measure(weights, engine, model)
        shares = (f"{totals[outcome] / totals['all']:.2%}" for outcome in ("first passes", "unsplit"))
        rows.append([name, f"{totals['all']:,}", str(totals["slot error"]), *shares])
    print(table(["", "count", "extra, repeated or missing slot", "best draft passes", "unsplit"], rows))
    print(
        f"\nmodel {model.hash}: {len(planned) / seconds:,.0f} new frames a CPU second, with the phrase check"
    )


if __name__ == "__main__":
    main()
