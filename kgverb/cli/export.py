from pathlib import Path

import click

from kgverb.cli.options import model_option


@click.command()
@click.option(
    "-o", "--output", metavar="FILE.pt", required=True, type=click.Path(dir_okay=False, path_type=Path)
)
@model_option
def export(output: Path, model: str | None) -> None:
    """Write the network and its beam search as one TorchScript file.

    It runs without kgverb, and so without the phrase check:

    \b
        decoder = torch.jit.load("FILE.pt")
        decoder("person", "later", ["place_of_birth", "spouse/former"])
    """
    from kgverb.lpn.export import export_decoder
    from kgverb.model import load_model

    loaded = load_model(model)
    export_decoder(loaded.folder, loaded.phrasebook, output)
