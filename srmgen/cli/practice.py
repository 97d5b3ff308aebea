"""`srmgen practice`."""

from typing import Any

import click

import srmgen


@click.command()
@click.argument("bank", required=False)
@click.option("--port", type=int, metavar="N", help="The default is 8765, or any that is free.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option("--history", metavar="FILE", help="Instead of the one in your data folder.")
@click.option("--templates", metavar="DIR", help="Your own templates, used where present.")
def practice(bank: str | None, no_browser: bool, **options: Any) -> None:
    """Practice in your browser: fresh problems, timed mocks and your progress.

    With BANK, a name or a file, its problems are on offer too.
    """

    def on_start(address: str) -> None:
        click.echo(f"Practice at {address}\nPress Ctrl+C here to stop. Your history is kept.")
        if not no_browser:
            click.launch(address)

    srmgen.serve_practice(bank, on_start=on_start, **options)
