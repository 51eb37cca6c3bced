"""`stackhint query`."""

import click

from stackhint.cli import common


@click.command()
@click.argument("text", nargs=-1)
@common.json_option
@common.never_send_option
@common.language_option
def query(text: tuple[str, ...], as_json: bool, never_send: tuple[str, ...], language: str) -> None:
    """Show all that `explain` could send for an error. Sends nothing."""
    queries = common.service_for(never_send=never_send).error_lookup(common.given_text(text), language).queries
    if as_json:
        common.print_json({"queries": queries})
    elif queries:
        click.echo("\n".join(queries))
    else:
        common.print_problem("Nothing would be sent: the text has no public error wording.")
