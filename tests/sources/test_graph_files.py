import gzip
import json
import tarfile

import pyoxigraph
import pytest
import rdflib
import servers
from pyoxigraph import NamedNode, Quad, RdfFormat
from wikibase_turtle import WD, labels, statement, write_graph

from kgverb import Verbalizer
from kgverb.errors import InputError
from kgverb.settings import Settings
from kgverb.sources import opening
from kgverb.sources.local import disk
from kgverb.sources.reader import Reader

EXTENSIONS = ["ttl", "nt", "nq", "trig", "rdf", "jsonld"]
TRIPLE = "<urn:a> <urn:b> <urn:c> .\n"
RDF_XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\n'


@pytest.fixture(params=["in memory", "on disk"])
def either_store(request, monkeypatch):
    if request.param == "on disk":
        monkeypatch.setattr(opening, "MAX_BYTES_IN_MEMORY", 0)


def sample_as(extension):
    format = RdfFormat.from_extension(extension)
    graph = NamedNode("urn:graph") if format.supports_datasets else None
    quads = (Quad(*quad.triple, graph) for quad in pyoxigraph.parse(path=opening.SAMPLE))
    return pyoxigraph.serialize(quads, format=format)


def read(*paths, id="Q1", **settings):
    return Reader(Settings(graph=paths, **settings)).read([id])[0]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_format_gzipped_or_as_windows_saves_it(
    describe, springsteen, tmp_path, extension, either_store
):
    text = sample_as(extension)
    files = {
        f"graph.{extension}.gz": gzip.compress(text),
        f"My Graph.{extension.upper()}": b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        assert describe("Q1225", "--graph", tmp_path / name).stdout == springsteen


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *((f"a.{end}", f"{TRIPLE * 2}<urn:a> oops .\n{TRIPLE}", "line 3") for end in EXTENSIONS[:4]),
        (
            "a.ttl.gz",
            gzip.compress(f"{TRIPLE}a:b a:c a:d .".encode(), mtime=0),
            "line 2: The prefix a: has not been declared",
        ),
        ("a.rdf", f"{RDF_XML}<rdf:Description>\n</rdf:Wrong>\n\n</rdf:RDF>\n", "line 3"),
        ("a.rdf", f"{RDF_XML}\n<unknown:Thing/>\n\n</rdf:RDF>\n", "line 3"),
        (
            "a.rdf",
            f'{RDF_XML}<rdf:Description rdf:about="urn:a" rdf:value="b"/>\n<rdf:Description>',
            "line 3",
        ),
        ("a.jsonld", '{\n"@id": "urn:a",\n"urn:b" 1\n}', "line 3"),
        ("a.jsonld", '{\n"urn:b": 1,\n"@id": 3,\n"urn:c": 1\n}', "line"),
        ("a.nt", TRIPLE.encode("utf-16"), "UTF-16"),
        ("a.nt", f'{TRIPLE}<urn:a> <urn:b> "é" .\n'.encode("latin-1"), "line 2"),
        ("a.nt.gz", gzip.compress(TRIPLE.encode() * 99, mtime=0)[:-9], "not a whole gzip file"),
        ("a.nt.gz", TRIPLE, "not a whole gzip file"),
        ("a.nt", "", "no triples"),
        ("a.csv", TRIPLE, "cannot tell the format"),
        ("a.nt", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_file_is_named_with_the_cause(describe, tmp_path, name, content, cause, either_store):
    if content is not None:
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    result = describe("urn:a", "--graph", tmp_path / name)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert name in result.stderr and cause in result.stderr


def test_reading_a_file_fetches_nothing(describe, proxy, tmp_path):
    context, entity = tmp_path / "a.jsonld", tmp_path / "a.rdf"
    context.write_text(json.dumps({"@context": proxy.url, "@id": "urn:a", "name": "Ada"}))
    entity.write_text(
        f'<!DOCTYPE rdf:RDF [<!ENTITY far SYSTEM "{proxy.url}">]>\n{RDF_XML}'
        '<rdf:Description rdf:about="urn:a"><rdf:value>&far;</rdf:value></rdf:Description></rdf:RDF>'
    )
    assert "nothing is fetched from the network" in describe("urn:a", "--graph", context).stderr
    assert describe("urn:a", "--graph", entity).exit_code == 2
    assert not proxy.requests


def test_an_iri_that_a_real_dump_gets_wrong_spoils_nothing_else(tmp_path, either_store):
    path = tmp_path / "graph.nt"
    path.write_text("<urn:x:Ada> <urn:x:knows> <urn:x:100%> .\n<urn:x:Ada> <urn:x:knows> <urn:x:Hal> .\n")
    assert "Hal" in [fact.value.label for fact in read(path, id="urn:x:Ada").facts]


def test_files_are_merged_but_their_blank_nodes_are_not(tmp_path, either_store):
    paths = [
        write_graph(
            tmp_path / f"{name}.ttl",
            f"wd:Q1 p:{name} _:s . _:s wikibase:rank wikibase:NormalRank ; ps:{name} wd:Q2 ; pq:P1 wd:Q{n} .",
            "_:s pq:P1310 wd:Q3 ." * n,
        )
        for n, name in enumerate(["P19", "P20"])
    ]
    assert [fact.blocked == "disputed" for fact in read(*paths).facts] == [False, True]


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_named_graphs_limit_the_facts_on_every_source(tmp_path, either_store):
    path = write_graph(
        tmp_path / "graph.trig",
        "wd:Q1 wdt:P19 wd:Q2 . <urn:a> { wd:Q1 wdt:P20 wd:Q2 } <urn:b> { wd:Q1 wdt:P20 wd:Q2, wd:Q3 }",
    )
    dataset = rdflib.Dataset()
    dataset.parse(path)
    with servers.oxigraph(path) as url:
        for source in ({"graph": path}, {"graph": dataset}, {"endpoint": url}):
            readers = (
                Reader(Settings(**source, named_graph=some)) for some in ([], ["urn:a"], ["urn:a", "urn:b"])
            )
            assert [len(reader.read(["Q1"])[0].facts) for reader in readers] == [3, 1, 2]
    with pytest.raises(InputError, match="no named graph urn:c"):
        read(path, named_graph=["urn:a", "urn:c"])


def test_subjects_and_queries_agree_on_every_source(sample_endpoint, either_store):
    sources = [
        {"sample": True},
        {"graph": rdflib.Graph().parse(opening.SAMPLE)},
        {"endpoint": sample_endpoint},
    ]
    readers = [Reader(Settings(**source)) for source in sources]
    first, *others = [reader.subjects() for reader in readers]
    assert (
        others == [first, first] and WD + "Q1225" in first and all(iri.startswith(WD + "Q") for iri in first)
    )
    query = f"SELECT ?s {{ ?s <http://www.wikidata.org/prop/direct/P463> <{WD}Q1276681> }} ORDER BY ?s"
    assert all(WD + "Q1225" in reader.select(query) for reader in readers)
    for reader in readers:
        with pytest.raises(InputError, match="must be a SELECT"):
            reader.select("ASK { ?s ?p ?o }")


def test_the_store_on_disk_is_reused_until_it_is_stale_or_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("KGVERB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(opening, "MAX_BYTES_IN_MEMORY", 0)
    loads, load_files = [], disk.load_files
    monkeypatch.setattr(disk, "load_files", lambda *arguments: loads.append(load_files(*arguments)))
    path = write_graph(tmp_path / "graph.ttl", labels(Q1="Ren"))
    assert (read(path).label, read(path).label, len(loads)) == ("Ren", "Ren", 1)
    write_graph(path, labels(Q1="Hal"))
    assert (read(path).label, len(loads)) == ("Hal", 2)
    for damage in (lambda old: old[:9], lambda old: bytes(len(old))):
        for part in (tmp_path / "cache").rglob("*.sst"):
            part.write_bytes(damage(part.read_bytes()))
        assert read(path).label == "Hal"
    assert len(loads) == 4


def test_a_change_to_an_rdflib_graph_is_seen(tmp_path):
    path = write_graph(tmp_path / "graph.ttl", labels(Q1="Ren", Q2="Varnia"), statement("Q1", "P19", "wd:Q2"))
    graph = rdflib.Graph().parse(path)
    verbalizer = Verbalizer(graph=graph)
    assert "Varnia" in verbalizer.describe("Q1").text
    graph.set((rdflib.URIRef(WD + "Q2"), rdflib.RDFS.label, rdflib.Literal("Korvex", "en")))
    assert "Korvex" in verbalizer.describe("Q1").text


def test_files_as_wikidata_serves_them(describe, shared_data, tmp_path):
    with tarfile.open(shared_data / "graphs" / "wikidata-originals.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    paths = {path.stem: path for path in tmp_path.rglob("*.ttl")}
    with servers.oxigraph(*paths.values()) as url:
        from_server = Reader(Settings(endpoint=url)).read(paths)
    assert from_server == Reader(Settings(graph=list(paths.values()))).read(paths)
    adams = describe("Q42", "--graph", paths["Q42"]).stdout
    assert "Douglas Adams (March 11, 1952" in adams and "2001) was" in adams
    assert "February 27, 272" in describe("Q8413", "--graph", paths["Q8413"]).stdout  # a Julian date


@pytest.mark.parametrize(
    ("query", "fault"), [("SELECT * { ?s ?p }", "a syntax error"), ("SELECT * { ?s a ex:Mill }", "a prefix")]
)
def test_a_fault_in_a_query_is_named_with_its_place(query, fault):
    with pytest.raises(InputError, match=f"{fault}.* near line 1, column \\d+$"):
        Reader(Settings(sample=True)).select(query)


def test_a_url_is_not_taken_for_a_file():
    with pytest.raises(InputError, match="not a URL"):
        Reader(Settings(graph="https://example.org/people.ttl")).subjects()
