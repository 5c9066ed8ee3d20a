"""Prints the 200 descriptions on which truth and grammar are judged, each above its facts.

    python -m benchmarks.reading SEED

40 of each group, half from each Wikidata graph, a quarter at full length;
each entity has eight facts or more. The third of the entities that is kept from training is drawn first.
"""

import re
from itertools import islice
from pathlib import Path
from statistics import mean

import click

from benchmarks.draw import GROUPS, draw, read_entities, show
from benchmarks.graphs import GRAPHS
from kgverb import Verbalizer

EACH = 20  # from a group of a graph
FEWEST_FACTS = 8


@click.command()
@click.argument("seed", type=int)
@click.option(
    "--skip",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="Leave out the entities whose ids start this file's lines, such as an earlier sheet's.",
)
def main(seed, skip):
    verbalizers = {length: Verbalizer(sample=True, length=length) for length in ("paragraph", "full")}
    said = {length: [] for length in verbalizers}
    read = {id for path in skip for id in re.findall(r"^Q\d+", path.read_text("utf-8"), re.MULTILINE)}
    for graph in GRAPHS:
        pools = [
            [entity for entity in read_entities(graph, is_kept) if entity.iri.rpartition("/")[2] not in read]
            for is_kept in (True, False)
        ]
        for group in GROUPS:
            print(f"## {graph}, {group}\n")
            drawn = (
                e for pool in pools for e in draw(pool, verbalizers["full"], group, EACH, seed, FEWEST_FACTS)
            )
            for number, entity in enumerate(islice(drawn, EACH)):
                length = "paragraph" if number % 4 else "full"
                said[length].append(show(entity, verbalizers[length], with_facts=True))
    for length, counts in said.items():
        print(f"{len(counts)} at length {length}, with {mean(counts):.1f} facts said in each")


if __name__ == "__main__":
    main()
