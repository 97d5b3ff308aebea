"""`srmgen verify`."""

import click

import srmgen
from srmgen.cli.output import json_option, print_json, print_notes, progress_bar
from srmgen.errors import counted, require


@click.command()
@click.argument("bank")
@click.option("--draws", default=100, show_default=True, help="How many of each problem to draw.")
@click.option("--seed", default=0, show_default=True, help="Another seed draws other problems.")
@json_option
def verify(bank: str, draws: int, seed: int, as_json: bool) -> None:
    """Draw many problems from BANK, and report any that cannot be printed or marked."""
    verification = srmgen.verify(bank, draws=draws, seed=seed, progress=progress_bar)
    if as_json:
        print_json(verification.as_dict())
    else:
        for found in verification.problems:
            state = counted(len(found.faults), "fault") if found.faults else "ok"
            sizes = f", {found.distinct} distinct of {found.drawn} drawn" if found.drawn else ""
            click.echo(f"{found.place}: {state}{sizes}")
            for kind, lines in (("Fault", found.faults), ("Note", found.notes)):
                for line in lines:
                    click.echo(f"  {kind}: {line}")
    print_notes(verification.notes)
    require(not verification.faults, f"{bank}: has {counted(len(verification.faults), 'fault')}.")
