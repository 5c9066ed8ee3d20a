import html
import json
import re
from random import Random

import pytest

from kgverb.errors import InputError
from kgverb.facts import Thing
from kgverb.formats import render
from kgverb.results import Description


@pytest.fixture
def describe(say):
    def described(label, iri="http://example.org/x", name="Ada Moss"):
        sentence = say.sentence("{subject} / likes _:bare / .", Thing(iri, label), name=name)
        return Description("urn:a", name, sentence.text, (sentence,), (), "")

    return described


@pytest.mark.parametrize(
    ("label", "markdown", "html"),
    [
        ("Finch & Daughters", "Finch & Daughters", "Finch &amp; Daughters"),
        ('The "Red" {{Mill}}', 'The "Red" {{Mill}}', 'The "Red" {{Mill}}'),
        ("When x < 3", r"When x \< 3", "When x &lt; 3"),
        ("M*A*S*H [sic]", r"M\*A\*S\*H \[sic\]", "M*A*S*H [sic]"),
        ("<script>&lt;", r"\<script\>\&lt;", "&lt;script&gt;&amp;lt;"),
    ],
)
def test_each_format_escapes_once(describe, label, markdown, html):
    description = describe(label)
    assert render(description, "text") == json.loads(render(description, "json"))["text"]
    assert render(description, "text") == f"Ada Moss likes {label}."
    assert render(description, "markdown") == f"Ada Moss likes [{markdown}](http://example.org/x)."
    assert render(description, "html") == f'<p>Ada Moss likes <a href="http://example.org/x">{html}</a>.</p>'


@pytest.mark.parametrize("iri", ["javascript:alert(1)", "data:text/html,x", "urn:x:y", "", "http://a b"])
def test_only_web_addresses_are_linked(describe, iri):
    assert render(describe("Ulm", iri), "markdown") == "Ada Moss likes Ulm."
    assert render(describe("Ulm", iri), "html") == "<p>Ada Moss likes Ulm.</p>"


def test_an_address_cannot_leave_its_link(describe):
    description = describe("Ulm", 'http://example.org/a_(b)?c&d"')
    assert "(http://example.org/a_%28b%29?c&d%22)" in render(description, "markdown")
    assert 'href="http://example.org/a_(b)?c&amp;d&quot;"' in render(description, "html")


@pytest.mark.parametrize(
    ("name", "start"), [("1. FC Ulm", r"1\. FC"), ("# One", r"\# One"), ("3.14", "3.14")]
)
def test_a_name_starts_no_list_or_heading(describe, name, start):
    assert render(describe("Ulm", name=name), "markdown").startswith(start)


def test_markup_adds_only_its_link_to_any_label(describe):
    random = Random(0)
    pieces = [*'a<>&[]()*_`\\!#"{}~|$ ', "&amp;", "<b>", "](javascript:x)", "</a>"]
    for _ in range(200):
        description = describe("Q" + "".join(random.choices(pieces, k=6)) + "q")
        page = re.fullmatch(
            r'<p>([^<>]*)<a href="[^"]*">([^<>]*)</a>([^<>]*)</p>', render(description, "html")
        )
        plain = r"((?:\\.|[^\\\[\]<>*_`])*)"
        source = re.fullmatch(
            rf"{plain}\[{plain}\]\(http://example.org/x\){plain}", render(description, "markdown")
        )
        assert html.unescape("".join(page.groups())) == description.text
        assert re.sub(r"\\(.)", r"\1", "".join(source.groups())) == description.text


def test_an_unknown_format_is_named(describe):
    with pytest.raises(InputError, match="'pdf'"):
        render(describe("Ulm"), "pdf")
