"""Draws from any number of pairs as many as are worth learning from, in one pass and bounded memory."""

import heapq
from collections.abc import Iterable
from random import Random

from tqdm import tqdm

from kgverb.pairs import Pair
from kgverb.planning.senses import predicate_words

PAIRS_PER_PREDICATE = 3000  # more teach nothing new
MAX_DRAWS = 60_000  # of a pair for a predicate; past this, every predicate's quota shrinks
MAX_PREDICATES = 10_000  # the first to be met; any others keep their usual slots
TEXTS_PER_PAIR = 10


def sample_pairs(pairs: Iterable[Pair], seed: int) -> tuple[list[Pair], int]:
    """All of a small file, or a random sample for each predicate; and how many pairs were read."""
    heaps: dict[str, list[tuple[float, int, Pair]]] = {}
    rng, quota, n_draws, number = Random(seed), PAIRS_PER_PREDICATE, 0, 0
    for number, (triples, refs) in enumerate(tqdm(pairs, desc="reading", unit="pair", disable=None), 1):
        draw = rng.random(), number, Pair(triples, refs[:TEXTS_PER_PAIR])
        for words in dict.fromkeys([predicate_words(triple.predicate) for triple in triples]):
            if words not in heaps and len(heaps) == MAX_PREDICATES:
                continue
            heap = heaps.setdefault(words, [])
            n_draws += len(heap) < quota
            (heapq.heappush if len(heap) < quota else heapq.heappushpop)(heap, draw)
        while n_draws > MAX_DRAWS:
            quota = quota * 3 // 4
            heaps = {words: sorted(heap)[-quota:] for words, heap in heaps.items()}
            n_draws = sum(map(len, heaps.values()))
    kept = {place: pair for heap in heaps.values() for _, place, pair in heap}
    return [kept[place] for place in sorted(kept)], number
