"""`stackhint serve`."""

import click

from stackhint.lsp import stdio


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # LSP clients add it
def serve() -> None:
    """Run the language server on standard input and output."""
    stdio.serve()
