"""The shipped phrasebook and predicate tables, as data."""

import gzip
import json
import re
from collections import Counter

import pytest

from kgverb.facts import Kind, Predicate
from kgverb.frames import Frame, Item, Role, Shape
from kgverb.settings import DATA
from kgverb.slots.matching import GENDER, HIDDEN, SlotMap
from kgverb.slots.phrasebook import Phrasebook, Position
from kgverb.slots.syntax import compose
from kgverb.tables import read_rows

BOOK = Phrasebook.load(DATA / "model" / "phrasebook")
NAMED = {name: table for name, table in BOOK.tables.items() if not name.startswith("open_")}
SLOTS = SlotMap(BOOK)
TOKEN = re.compile(
    r"_(:(bare|the|plural|adjective|people))?|\{[a-z]+(:value|:plural|(/[a-z]+){1,2})?\}|[\w'(),“”-]+"
)


def slots_of(kind):
    return [slot for slot in BOOK.slots(kind) if slot.name in NAMED]


def wikidata(property_id):
    return Predicate(f"http://www.wikidata.org/prop/direct/{property_id}", None)


def wordings(slot):
    return [" ".join(phrase.tokens) for phrase in slot.phrases + slot.partial_phrases]


def slot_taking(name, label, kind=Kind.PERSON):
    slot = SLOTS.accepting(BOOK.slot(name, kind), kind, label)
    return slot and slot.name


def test_there_are_enough_slots():
    assert len(NAMED) >= 250
    assert sum(len(table.get("kinds", Kind)) <= 3 for table in NAMED.values()) >= 250
    assert sum(table.get("kinds") == ["person"] for table in NAMED.values()) >= 60


@pytest.mark.parametrize("kind", Kind)
def test_every_slot_makes_a_sentence_in_every_shape(kind):
    frames = [
        Frame(kind, Role.LATER, (Item(slot.name, shape),)) for slot in slots_of(kind) for shape in Shape
    ]
    assert [frame.items for frame in frames if not compose(frame, BOOK)] == []


@pytest.mark.parametrize("kind", Kind)
def test_a_shortened_list_says_so(kind):
    for slot in slots_of(kind):
        assert slot.partial_phrases or slot.count != "several", slot.name
        for phrase in slot.partial_phrases:
            assert re.search("includ|among other", " ".join(phrase.tokens)), slot.name


@pytest.mark.parametrize("kind", Kind)
def test_phrases_hold_only_known_tokens(kind):
    tokens = {t for slot in slots_of(kind) for wording in wordings(slot) for t in wording.split()}
    assert [token for token in tokens if not TOKEN.fullmatch(token)] == []


@pytest.mark.parametrize("kind", Kind)
def test_no_phrase_carries_a_fact_of_its_own(kind):
    claims = re.compile(
        r"\b(currently|now|still|only|best|famous|graduated|stars|starring|retired(?! from s))\b|\d"
    )
    assert [wording for slot in slots_of(kind) for wording in wordings(slot) if claims.search(wording)] == []


@pytest.mark.parametrize("kind", Kind)
def test_a_relation_that_can_end_is_never_a_modifier(kind):
    """A modifier has no tense, so it would claim the relation for today."""
    for slot in slots_of(kind):
        assert slot.time != "changing" or slot.positions <= {Position.VERB, Position.CLAUSE}, slot.name


@pytest.mark.parametrize("kind", Kind)
def test_a_variant_is_as_sensitive_and_as_final_as_its_slot(kind):
    for slot in slots_of(kind):
        for name in filter(None, (slot.otherwise, *dict(slot.for_class))):
            other = BOOK.slot(name, kind)
            assert other, slot.name
            assert (other.sensitive, other.ends) == (slot.sensitive, slot.ends), slot.name


def test_slots_name_real_slots_and_kinds():
    for name, table in NAMED.items():
        kinds = set(table.get("kinds", Kind))
        assert kinds <= set(Kind), name
        assert table.keys() & set(Kind) <= kinds, name
        assert table.get("inverse", name) in NAMED, name


def test_a_name_has_one_meaning():
    names = Counter(label for table in NAMED.values() for label in table["names"])
    assert [label for label, count in names.items() if count > 1 or label != label.lower()] == []


@pytest.mark.parametrize("table", sorted(path.name for path in (DATA / "predicates").glob("*.tsv")))
def test_tables_name_real_slots(table):
    rows = [row for row in read_rows(f"predicates/{table}") if row[0] != "@base"]
    assert {slot for row in rows for slot in row[1].split()} - {HIDDEN, GENDER} <= BOOK.tables.keys()


def test_every_wikidata_row_names_a_real_property(shared_data):
    with gzip.open(shared_data / "lexicon" / "wikidata-properties.jsonl.gz") as lines:
        known = {json.loads(line)["id"] for line in lines}
    said = {row[0] for row in read_rows("predicates/wikidata.tsv") if row[1] != HIDDEN}
    assert said - known <= {"@base", "P7", "P9", "P558"}  # deleted since, but in older dumps


def test_a_property_is_listed_once():
    ids = Counter(row[0] for row in read_rows("predicates/wikidata.tsv"))
    assert ids.most_common(1)[0][1] == 1


@pytest.mark.parametrize(
    ("predicate", "subject_is_parent"),
    [
        *((wikidata(property_id), False) for property_id in ("P22", "P25", "P8810")),
        *((Predicate("urn:x", label), False) for label in ("hasFather", "parent", "childOf", "son of")),
        (wikidata("P40"), True),
        *((Predicate("urn:x", label), True) for label in ("hasChild", "children", "parentOf", "mother of")),
    ],
)
@pytest.mark.parametrize("is_incoming", [False, True])
def test_parent_and_child_are_never_swapped(predicate, subject_is_parent, is_incoming):
    slot = SLOTS.find(predicate, Kind.PERSON, is_incoming).slot
    as_parent = ("{is} the {father/mother/parent} of _", "{its} children {includes:plural} _")
    as_child = ("{is} the {son/daughter/child} of _", "{its} parents {includes:plural} _")
    assert set(wordings(slot)) <= set(as_parent if subject_is_parent != is_incoming else as_child)


@pytest.mark.parametrize(
    "property_id",
    [
        *("P91", "P13260", "P8824"),
        *("P140", "P611", "P708", "P1598", "P3501", "P8929", "P9929"),
        *("P172", "P470", "P3716", "P4425", "P12011"),
        *("P1050", "P1853", "P3205"),
        *("P1399", "P1437", "P1595", "P1596", "P1840", "P2632", "P7781", "P11922"),
    ],
)
def test_private_matters_are_sensitive(property_id):
    assert SLOTS.find(wikidata(property_id), Kind.PERSON).slot.sensitive


@pytest.mark.parametrize(
    "property_id", ["P20", "P119", "P157", "P509", "P570", "P1196", "P1786", "P3909", "P4602"]
)
def test_signs_of_death_are_marked(property_id):
    assert SLOTS.find(wikidata(property_id), Kind.PERSON).slot.ends


@pytest.mark.parametrize(
    ("name", "label", "taker"),
    [
        ("cause_of_death", "lung cancer", "cause_of_death"),
        ("cause_of_death", "traffic collision", "fatal_accident"),
        ("cause_of_death", "hanging", "violent_death"),
        ("cause_of_death", "terrorist attack", "other_cause_of_death"),
        ("award", "Fellow of the Royal Society", "honorary_rank"),
        ("award", "Rock and Roll Hall of Fame", "hall_of_fame"),
        ("award", "honorary doctor of the University of Varnia", "honorary_rank"),
        ("award", "Varnian Academy of Film", "honoured_by"),
        ("award", "Varnian Footballer of the Year", "honorary_title"),
        ("award", "gold medal", "common_award"),
        ("award", "Order of Lenin", "award"),
        ("award", "Academy Award for Best Actor", "award"),
        ("occupation", "acting", None),
        ("occupation", "king", "occupation"),
        ("field_of_work", "physics", "field_of_work"),
        ("field_of_work", "physicist", "worked_as"),
        ("cause_of_death", "killed in action", "circumstance_of_death"),
        ("time_period", "20th century", "time_period"),
        ("time_period", "Roman Empire", "time_of"),
        ("instrument", "guitar", "instrument"),
        ("instrument", "voice", "vocals"),
        ("party", "independent politician", None),
        ("party", "Independent Labour Party", "party"),
        ("religion", "Catholicism", "religion"),
        ("religion", "Episcopal Church", "denomination"),
    ],
)
def test_a_phrase_takes_only_values_that_fit_it(name, label, taker):
    assert slot_taking(name, label) == taker


@pytest.mark.parametrize(
    ("name", "kind", "subject_class", "variant"),
    [
        ("publication_date", Kind.WORK, "scholarly article", "date_published"),
        ("publication_date", Kind.WORK, "comic book film", "date_released"),
        ("publication_date", Kind.WORK, "map", "publication_date"),
        ("performer", Kind.WORK, "studio album", "recording_artist"),
        ("performer", Kind.WORK, "film", "performer"),
        ("inception", Kind.ORGANISATION, "rock band", "date_formed"),
        ("genre", Kind.ORGANISATION, "rock group", "band_genre"),
        ("genre", Kind.ORGANISATION, "record label", "genre"),
        ("country", Kind.CONCEPT, "currency", "used_in"),
        ("country", Kind.CONCEPT, "modern language", "spoken_in"),
        ("capital", Kind.PLACE, "county of Varnia", "seat"),
        ("discoverer", Kind.CONCEPT, "chemical element", "discovered_by"),
    ],
)
def test_a_verb_fits_the_class_of_its_subject(name, kind, subject_class, variant):
    assert SLOTS.for_class(BOOK.slot(name, kind), kind, [subject_class]).name == variant
