"""Prints the 200 descriptions on which truth and grammar are judged, each above its facts.

    python -m benchmarks.reading SEED

40 of each group, half from each Wikidata graph, a quarter at full length;
each entity has eight facts or more.
"""

from statistics import mean

import click

from benchmarks.draw import GROUPS, draw, read_entities, show, unseen_option
from benchmarks.graphs import GRAPHS
from kgverb import Verbalizer

EACH = 20  # from a group of a graph
FEWEST_FACTS = 8


@click.command()
@click.argument("seed", type=int)
@click.option("--page", default=1, help="A later page has other entities, as far as a group has enough.")
@unseen_option
def main(seed, page, unseen):
    verbalizers = {length: Verbalizer(sample=True, length=length) for length in ("paragraph", "full")}
    said = {length: [] for length in verbalizers}
    for graph in GRAPHS:
        entities = read_entities(graph, unseen)
        for group in GROUPS:
            print(f"## {graph}, {group}\n")
            drawn = list(draw(entities, verbalizers["full"], group, EACH * page, seed, FEWEST_FACTS))
            for number, entity in enumerate(drawn[-EACH:]):
                length = "paragraph" if number % 4 else "full"
                said[length].append(show(entity, verbalizers[length], with_facts=True))
    for length, counts in said.items():
        print(f"{len(counts)} at length {length}, with {mean(counts):.1f} facts said in each")


if __name__ == "__main__":
    main()
