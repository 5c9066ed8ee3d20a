"""kgverb's whole process against google/flan-t5-small's greedy, batched decoding of the same facts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import orjson

from benchmarks.data import DATA
from benchmarks.speed.measuring import TRUTHY, WEBNLG, Bench, Row, rate, spread, unpacked

SAMPLE = 64


def against_flan_t5(bench: Bench) -> Iterator[Row]:
    batch = ("batch", "--all", "--graph", TRUTHY, "--length", "sentence")
    sentences, on_all_cores = bench.kgverb(*batch), bench.kgverb(*batch, "--jobs", os.cpu_count())
    said = spread(sentences.output.read_bytes().splitlines(), SAMPLE)
    cache = bench.new_folder()
    first, repeated = (bench.kgverb("verbalize", WEBNLG, cache=cache) for _ in range(2))
    grammar = bench.kgverb("verbalize", WEBNLG, "--engine", "grammar")
    inputs = spread(unpacked(WEBNLG), SAMPLE)

    labels = _property_labels()
    prompts = (
        bench.write([_prompt(_triples_said(orjson.loads(line), labels)) for line in said]),
        bench.write([_prompt(orjson.loads(line)["triples"]) for line in inputs]),
    )
    peer = bench.run(bench.peer_python, Path(__file__).with_name("flan.py"), *prompts)
    for_sentences, for_webnlg = map(float, peer.output.read_text().split())
    for work, run, seconds, target in (
        ("one sentence for each entity of the truthy graph", sentences, for_sentences, 150),
        ("the same on every core, as flan-t5-small is run", on_all_cores, for_sentences, None),
        ("`verbalize` on webnlg-dev, empty cache", first, for_webnlg, None),
        ("`verbalize` on webnlg-dev, repeated", repeated, for_webnlg, 150),
        ("`verbalize` on webnlg-dev, grammar, empty cache", grammar, for_webnlg, None),
    ):
        count = run.count_lines()
        measured = f"{rate(count, run.seconds)}; flan-t5-small, {rate(SAMPLE, seconds)}"
        ratio = (count / run.seconds) / (SAMPLE / seconds)
        yield Row(f"{work}: rate, to flan-t5-small's", measured, ratio, at_least=target)


def _property_labels() -> dict[str, str]:
    lines = unpacked(DATA / "lexicon" / "wikidata-properties.jsonl.gz")
    return {row["id"]: row["label"] for row in map(orjson.loads, lines)}


def _triples_said(description: dict, labels: dict[str, str]) -> Iterator[Sequence[str]]:
    for sentence in description["sentences"]:
        for fact in sentence["facts"]:
            name = fact["predicate"].rpartition("/")[2]
            yield description["label"], labels.get(name, name), sentence["text"][fact["start"] : fact["end"]]


def _prompt(triples: Iterable[Sequence[str]]) -> str:
    facts = "; ".join(", ".join(triple).replace("_", " ") for triple in triples)
    return f"Write a sentence that describes this data: {' '.join(facts.split())}"
