"""Writes the end of commands.md from each command's --help: ``make docs``."""

from pathlib import Path

import click

from kgverb.cli import COMMANDS, cli

PAGE = Path(__file__).with_name("commands.md")
MARK = "<!-- The rest is written by `make docs`. -->\n"


def updated_page():
    group = click.Context(cli, info_name="kgverb", terminal_width=100, **cli.context_settings)
    sections = []
    for name in COMMANDS:
        context = click.Context(cli.get_command(group, name), group, name)
        sections.append(f"\n## {name}\n\n```text\n{context.get_help()}\n```\n")
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(updated_page(), encoding="utf-8")
