from pathlib import Path

import click


@click.command()
@click.argument("leads", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o", "--output", metavar="FILE", required=True, type=click.Path(dir_okay=False, path_type=Path)
)
@click.option("--phrases", is_flag=True, help="Also print each predicate's commonest phrases, with counts.")
def corpus(leads: Path, output: Path, phrases: bool) -> None:
    """Align texts with their facts, and write the sentences with gaps for the values.

    LEADS has lines of {"title": ..., "person": true, "paras": [...], "facts": [{"p": ..., "label": ...}]}.
    A twentieth of the titles is left out, for evaluation.
    """
    from kgverb.errors import InputError
    from kgverb.training.corpus import build_corpus, write_corpus
    from kgverb.training.leads import read_leads
    from kgverb.training.mining import list_phrases, mine_phrases

    if output.exists() and output.samefile(leads):
        raise InputError(f"{output} is the input; give another file to write")
    if not output.parent.is_dir():
        raise InputError(f"{output.parent} is not a folder")
    sentences = build_corpus(read_leads(leads))
    if not sentences:
        raise InputError(f"no sentence of {leads} names both its subject and one of its values")
    write_corpus(sentences, output)
    click.echo(f"{len(sentences):,} sentences written to {output}", err=True)
    if phrases:
        click.echo("\n".join(list_phrases(mine_phrases(sentences))))
