"""`srmgen list` and `srmgen templates`."""

import click

import srmgen
from srmgen.cli.output import json_option, print_columns, print_json
from srmgen.errors import counted


@click.command("list")
@json_option
def list_command(as_json: bool) -> None:
    """Show the problem families and the shipped banks."""
    families, banks = srmgen.list_families(), srmgen.list_banks()
    if as_json:
        print_json({"families": families, "banks": banks})
        return
    click.echo("Families (try: srmgen solve FAMILY)")
    print_columns([(family["id"], family["title"]) for family in families])
    click.echo("\nBanks (try: srmgen sheet BANK --out DIR)")
    print_columns([(b["name"], counted(b["problems"], "problem"), b["title"]) for b in banks])


@click.command()
@click.argument("folder", metavar="DIR")
def templates(folder: str) -> None:
    """Copy the page templates into DIR, to edit and pass to --templates."""
    written = srmgen.copy_templates(folder)
    click.echo(f"Copied {counted(len(written), 'template')} into {folder}.", err=True)
