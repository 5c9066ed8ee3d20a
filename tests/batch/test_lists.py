import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgverb.batch.lists import SAMPLE_LINES, read_list
from kgverb.errors import InputError

WD = "http://www.wikidata.org/entity/"
DBR = "http://dbpedia.org/resource/"


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        listing = read_list(path, **options)
        return listing.columns, list(listing.rows)

    return read


def ids(listing):
    return [row.id for row in listing[1]]


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    "content",
    [
        "Q1\nQ2",
        "\ufeffQ1\r\nQ2\r\n\r\n",
        "Q1\rQ2\r",
        "Q1\r\nQ2\r\n".encode("utf-16"),
        "\ufeffQ1\nQ2\n".encode("utf-16-be"),
        "\n  Q1 \t\n\n\u00a0Q2\u200b\n",
        '"Q1"\n"Q2"\n',
        "# people, so far\nQ1  # the first\nQ2\n",
        "Q1,\nQ2,\n",
        "QID\nQ1\nQ2\n",
        "My people\n\nWikidata ID\nQ1\nQ2\n",
        "People to describe:\nQ1\nQ2\n",
        "\ufeffitem\nQ1\n\ufeffitem\nQ2\n",
        "Q1,Ann\nQ2,Bo\n",
        "who,height\nQ1,1.5\nQ2,1.7\n",
        "height;who\n1,5;Q1\n1,7;Q2\n",
        "sep=;\nname;item\nAnn;Q1\nBo;Q2\n",
        "Singers;;\nExported:;2024-01-01;\n;;\nname;who;\nAnn;Q1;\n;;\nBo;Q2;\n",
        "Items\nname, who\nAnn, Q1\nBo, Q2\n",
        'name\tid\n"Ann, ""A""\nLee"\tQ1\nBo\tQ2\n',
        ",id,site\n0,Q1,http://a.example/\n1,Q2,http://b.example/\n",
        "qid,P31,P21\nQ1,human,female\nQ2,human,male\n",
        "```\nname|id\nAnn|Q1\nBo|Q2\n```\n",
    ],
)
def test_a_list_as_people_save_it(read, content, name):
    assert ids(read(content, name)) == ["Q1", "Q2"]


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize("heading", [[], ["name"]])
@pytest.mark.parametrize(
    "lines",
    [
        [f"{DBR}Paris,_Texas", f"{DBR}Oxford,_Ohio"],
        [f"{DBR}Berlin", f"{DBR}Washington,D.C.", f"{DBR}Rome"],
        ["Q12x", "Q1", "Q2"],
        ["Q1", "Washington, D.C.", "Q2"],
        ["Bruce Springsteen", "Édith Piaf"],
        ["Q1", "Q1"],
    ],
)
def test_every_line_of_one_column_is_a_whole_id(read, lines, heading, name):
    assert ids(read("\n".join(heading + lines), name)) == lines


def test_a_name_that_begins_a_plain_list_is_no_header(read):
    assert ids(read("Paris, Texas\nQ1\nQ2\n")) == ["Paris, Texas", "Q1", "Q2"]
    assert ids(read("Paris, Texas\nOxford, Ohio\n")) == ["Paris, Texas", "Oxford, Ohio"]


def test_an_unquoted_comma_does_not_make_an_iri_another_entitys(read):
    assert ids(read(f"town,year\n{DBR}Paris,_Texas,1844\n", "t.csv")) == [f"{DBR}Paris,_Texas"]


@pytest.mark.parametrize(
    "content",
    [
        f"person\n{WD}Q1\n{WD}Q2\n",
        f"person,personLabel,image\n{WD}Q1,Ann,http://c.example/a.jpg\n{WD}Q2,Q2,\n",
        f"person\tpersonLabel\n{WD}Q1\tAnn, Lee\n{WD}Q2\tBo\n",
        f'?person\t?personLabel\n<{WD}Q1>\t"Ann"@en\n<{WD}Q2>\t"Bo"@en\n',
    ],
)
def test_query_service_downloads(read, content):
    assert [id.strip("<>") for id in ids(read(content))] == [f"{WD}Q1", f"{WD}Q2"]


def test_a_tsv_cell_keeps_its_own_quotation_marks(read):
    _, rows = read('id\tname\nQ1\t"Red" Mill\nQ2\t"Bo"@en\n"Q3" \t"Cy"\n', "t.tsv")
    assert [row.cells[1] for row in rows[:2]] == ['"Red" Mill', '"Bo"@en']
    assert rows[2].id == "Q3"


def test_rows_keep_their_cells_and_line_numbers(read):
    columns, rows = read('Title\n\nnote,id,born\n"a\nb",Q1\n\nno id,,1950\nx,Q12x,1960,more\n', "t.csv")
    assert columns == ("note", "id", "born", "column 4")
    assert rows == [
        ("Q1", 4, ["a\nb", "Q1", "", ""], False),
        ("", 7, ["no id", "", "1950", ""], True),
        ("Q12x", 8, ["x", "Q12x", "1960", "more"], False),
    ]


@pytest.mark.parametrize("column", ["spouse", " Spouse", "2"])
def test_the_column_can_be_named(read, column):
    assert ids(read("Spouse\nitem,spouse\nQ1,Q3\nQ2,Q4\n", column=column)) == ["Q3", "Q4"]


def test_other_encodings_and_gzip(read):
    assert ids(read("Édith\n".encode("cp1252"), encoding="cp1252")) == ["Édith"]
    assert ids(read(gzip.compress(b"who\nQ1\n"), "list.csv.gz")) == ["Q1"]


@pytest.mark.parametrize("content", ["", "\n \n", "name,item\n"])
def test_an_empty_list_has_no_rows(read, content):
    assert ids(read(content)) == []


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("item,spouse\nQ1,\nQ2,Q4\n", {}, "--column with one of 'item', 'spouse'"),
        ("Q1,Q2,Q3\n", {}, "--column with one of '1', '2', '3'"),
        ("name,item\nAnn,Q1\n", {"column": "id"}, "no column 'id'; it begins with 'name', 'item'"),
        ("id,id\nQ1,Q2\n", {"column": "id"}, "one of '1', '2'"),
        ('id,name\nQ1,"Ann\nQ2,Bo\nQ3,Cy\n', {}, "quote on line 2"),
        ('id,name\nQ1,"Ann\nQ2,Bo\nQ3,Cy"\n', {}, "quote on line 2"),
        ('name,id\nAnn,"Q1"\nBo,"Q12', {}, "quote on line 3"),
        ("id,name\nQ1,Édith\n".encode("cp1252"), {}, "not UTF-8.*--encoding"),
        (b"Q1\n" * 50 * SAMPLE_LINES + b"\xff", {}, "not UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00", {}, "save it as CSV"),
        ('[{"item": "Q1"}]', {}, "is JSON"),
        ("id,note\nQ1," + "x" * 200_000, {}, "131,072"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_unclear_is_refused_with_its_cause(read, content, options, cause):
    with pytest.raises(InputError, match=f"list.txt.*{cause}"):
        read(content, **options)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    notes=st.lists(st.text("ab é,;\t\"'\n|=").map(str.strip), min_size=1, max_size=5),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    at=st.sampled_from([0, 1]),
)
def test_whatever_a_spreadsheet_writes_is_read_back(tmp_path_factory, notes, delimiter, encoding, at):
    rows = [["item", "note"], *([f"Q{n + 1}", note] for n, note in enumerate(notes))]
    rows = [row[::-1] if at else row for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert [(row.id, row.cells) for row in read_list(path).rows] == [(row[at], row) for row in rows[1:]]
