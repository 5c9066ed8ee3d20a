"""Properties that hold whatever the facts are."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from items import DIRECT, PROPERTIES, amount, date, describe, entity, fact, thing

from kgverb import Failure
from kgverb.facts import Absent, Rank, Thing, identify

dates = st.builds(date, st.integers(-500, 2100).filter(bool)) | st.builds(
    date, st.integers(1900, 2030), st.integers(1, 12), st.integers(1, 28)
)
labels = st.sampled_from(
    ["human", "town", "film", "company", "war", "poet", "France", "York", "Tom Reed", "male"]
)
values = st.one_of(
    st.builds(thing, labels, has_ended=st.booleans()),
    dates,
    st.builds(amount, st.integers(0, 9999), st.sampled_from([None, "metre"])),
    st.sampled_from([*Absent, Thing("urn:test:unnamed", None)]),
)
facts = st.builds(
    fact,
    st.sampled_from(sorted(PROPERTIES)),
    values,
    rank=st.sampled_from(Rank),
    start=st.none() | dates,
    end=st.none() | dates | st.sampled_from(Absent),
)
lengths = st.sampled_from(["short", "sentence", "paragraph", "full"])


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(facts, max_size=14, unique=True), lengths)
def test_all_that_is_said_is_a_standing_fact(facts, length):
    result = describe(entity("Varn", *facts), length=length)
    if isinstance(result, Failure):
        assert result.kind == "nothing_to_say"
        return
    standing = {
        (each.predicate.iri, identify(each.value)) for each in facts if each.rank is not Rank.DEPRECATED
    }
    for sentence in result.sentences:
        assert not re.search(r"[{}<>_]|urn:|\bNone\b", sentence.text)
        for span in sentence.facts:
            assert (span.predicate, span.value) in standing
            assert sentence.text[span.start : span.end].strip()
    assert all(omission.predicate.startswith(DIRECT) and omission.count > 0 for omission in result.omitted)
