"""Files of triples, as people save them."""

import gzip
import json
from decimal import Decimal

import pytest

from kgverb.errors import InputError
from kgverb.facts import Date, Precision, Quantity, Text, Thing
from kgverb.pairs import MAX_NAME, MAX_TRIPLES, Pair, Triple, read_pairs, read_value

LINE = '{"triples": [["Zoë Ek", "birthPlace", "Malmö"]], "refs": ["Zoë Ek is from Malmö."]}'
PAIR = Pair((Triple("Zoë Ek", "birthPlace", "Malmö"),), ("Zoë Ek is from Malmö.",))


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}".encode(),
        f"{LINE}\r\n\r\n  {LINE} \r\n\r\n".encode("utf-8-sig"),
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
        f"{LINE}\r{LINE}\r".encode(),
    ],
)
def test_usual_ways_to_save_a_file(tmp_path, content):
    (tmp_path / "a.jsonl").write_bytes(content)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(content))
    for name in ("a.jsonl", "a.jsonl.gz"):
        assert list(read_pairs(tmp_path / name, needs_refs=True)) == [PAIR, PAIR]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:-9], "not JSON at column"),
        ("[1, 2]", 'expected one {"triples"'),
        ('{"triple": []}', 'expected one {"triples"'),
        ('{"triples": []}', "no triples"),
        ('{"triples": ["a", "b", "c"]}', "triple 1 is not [subject, predicate, object]"),
        ('{"triples": [["a", "b", "c"], ["a", "b"]]}', "triple 2 is not"),
        ('{"triples": [["a", "b", null]]}', "neither a string nor a number"),
        ('{"triples": [["a", " ", "c"]]}', "an empty part"),
        ('{"triples": [["a", "b", "c"]]}', 'expected "refs"'),
        ('{"triples": [["a", "b", "c"]], "refs": [""]}', "no text empty"),
        (json.dumps({"triples": [["a", "b", "c" * (MAX_NAME + 1)]]}), "longer than"),
        (json.dumps({"triples": [["a", "b", n] for n in range(MAX_TRIPLES + 1)]}), "more than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_by_number(tmp_path, line, cause):
    path = tmp_path / "a.jsonl"
    path.write_text(f"{LINE}\n\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.jsonl, line 3: ") as caught:
        list(read_pairs(path, needs_refs=True))
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b"\n", "is empty"),
        ("a.jsonl", LINE.encode("latin-1"), "is not UTF-8 text"),
        ("a.jsonl.gz", gzip.compress(LINE.encode(), mtime=0)[:-9], "is not a whole gzip file"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(read_pairs(tmp_path / name))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Joko_Widodo", Thing("", "Joko Widodo")),
        ('"1923-11-18"', Date("1923-11-18", 1923, 11, 18, Precision.DAY)),
        ("March 1999", Date("March 1999", 1999, 3, 0, Precision.MONTH)),
        ("3rd Feb 1990", Date("3rd Feb 1990", 1990, 2, 3, Precision.DAY)),
        ("1990/02/03", Date("1990/02/03", 1990, 2, 3, Precision.DAY)),
        ("03/02/1990", Text("03/02/1990")),  # February or March: it is said as it is written
        ("1923-13-40", Text("1923-13-40")),
        ("42 m", Quantity("42 m", Decimal(42), "metre")),
        ("50 Cent", Thing("", "50 Cent")),
        ("1984 (novel)", Thing("", "1984 (novel)")),
        ("007", Text("007")),
        ("https://example.org/a_b", Text("https://example.org/a_b")),
    ],
)
def test_values(text, value):
    assert read_value(text) == value
