"""The frames that the planner makes of real graphs' entities."""

import datetime
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from kgverb.facts import Entity
from kgverb.frames import Frame
from kgverb.model import Model
from kgverb.planning.planner import Planner
from kgverb.planning.salience import Salience
from kgverb.settings import CHOICES, Settings
from kgverb.slots.matching import SlotMap
from kgverb.sources.reader import Reader

# How many entities to draw from each graph.
GRAPHS = {"wikidata.nt.gz": 3000, "wikidata-truthy.nt.gz": 4000, "freebase.nt.gz": 1000, "dbpedia.nt.gz": 100}
TODAY = datetime.date(2027, 1, 1)  # fixed, since plans depend on who may still be alive


def is_unseen(iri: str) -> bool:
    """Whether the entity is of the third that no plan is learned from."""
    return zlib.crc32(iri.encode()) % 3 == 0


def draw_entities(
    data_folder: Path, rng: Random, graphs: Mapping[str, int] = GRAPHS, *, held_out: bool = False
) -> Iterator[Entity]:
    """Random entities to train on, or with ``held_out`` from the unseen ones."""
    for name, n_entities in graphs.items():
        reader = Reader(Settings(graph=data_folder / "graphs" / name))
        subjects = [iri for iri in reader.subjects() if is_unseen(iri) == held_out]
        found = reader.read(rng.sample(subjects, min(n_entities, len(subjects))))
        yield from (entity for entity in found if isinstance(entity, Entity))


def count_frames(entities: list[Entity], model: Model) -> Counter[Frame]:
    """The frames of the entities' descriptions, of every length."""
    slots, salience = SlotMap(model.phrasebook), Salience.load(model)
    frames: Counter[Frame] = Counter()
    for length in CHOICES["length"]:
        planner = Planner(slots, salience, Settings(length=length), TODAY)
        for message in (message for entity in entities for message in planner.plan(entity).messages):
            frames[message.frame] += 1
            frames.update(entry.relative.frame for entry in message.entries if entry.relative)
    return frames
