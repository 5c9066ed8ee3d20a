"""The option groups that several commands take. Their names are the fields of ``Settings``."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from kgverb.settings import CHOICES

PATH = click.Path(path_type=Path, allow_dash=True)

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _group(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _choice(name: str, default: str | None, help: str) -> Decorator:
    return click.option(
        f"--{name}", type=click.Choice(CHOICES[name]), default=default, show_default=True, help=help
    )


def _parse_headers(ctx: click.Context, option: click.Parameter, lines: tuple[str, ...]) -> dict[str, str]:
    if not all(":" in line for line in lines):
        raise click.BadParameter("expected 'NAME: VALUE'")  # not shown, since it may be a secret
    return {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in lines)}


source_options = _group(
    click.option(
        "--endpoint",
        metavar="URL",
        help="A SPARQL endpoint, 'wikidata' or 'dbpedia'.  [default: KGVERB_ENDPOINT, else wikidata]",
    ),
    click.option(
        "--graph",
        metavar="FILE",
        multiple=True,
        callback=lambda ctx, option, files: files or None,
        help="An RDF file, gzipped or not. Repeatable.",
    ),
    click.option("--sample", is_flag=True, help="Use the small graph that comes with kgverb."),
    click.option("--named-graph", metavar="IRI", multiple=True, help="Read only this graph. Repeatable."),
    _choice("dialect", None, "How to read the triples.  [default: detected]"),
    click.option("--mapping", metavar="FILE", help="What your own predicates mean."),
    click.option(
        "--header",
        "headers",
        metavar="'NAME: VALUE'",
        multiple=True,
        callback=_parse_headers,
        help="An HTTP header for the endpoint. Repeatable.",
    ),
)

engine_option = _choice("engine", "lpn", "What writes the sentences.")
model_option = click.option("--model", metavar="DIR", help="A model that 'kgverb train' wrote.")
wording_options = _group(engine_option, model_option, _choice("locale", "en-US", "For dates and numbers."))

style_options = _group(
    _choice("length", "paragraph", "How much to say."),
    click.option(
        "--only",
        metavar="PREDICATE",
        multiple=True,
        help="Say exactly the facts of this predicate: an id, IRI, label or slot. Repeatable.",
    ),
    click.option("--exclude", metavar="PREDICATE", multiple=True, help="Never say this one. Repeatable."),
    click.option("--incoming", is_flag=True, help="Add facts that point at the entity."),
    wording_options,
)
