"""`stackhint explain`, `ask` and `summarize`."""

import click

from stackhint.cli import common
from stackhint.cli.render import finish
from stackhint.core.job import Job
from stackhint.core.report import Method


@click.command()
@click.argument("text", nargs=-1)
@common.source_options
@common.never_send_option
@common.language_option
def explain(
    text: tuple[str, ...], as_json: bool, source: str, site: str, never_send: tuple[str, ...], language: str
) -> None:
    """Explain an error. Without TEXT, reads standard input: make 2>&1 | stackhint explain"""
    service = common.service_for(source, site, never_send)
    finish(service.look_up(service.error_lookup(common.given_text(text), language), Job()), as_json)


@click.command()
@click.argument("text", nargs=-1, required=True)
@common.source_options
@common.never_send_option
@common.language_option
def ask(
    text: tuple[str, ...], as_json: bool, source: str, site: str, never_send: tuple[str, ...], language: str
) -> None:
    """Ask a question. It is sent as typed, but for secrets and the never-send list."""
    service = common.service_for(source, site, never_send)
    finish(service.look_up(service.question_lookup(common.given_text(text), language), Job()), as_json)


@click.command()
@click.argument("link", metavar="LINK|ID")
@common.source_options
@click.option("--method", type=click.Choice(["supervised", "indirect"]), default="supervised", show_default=True)
def summarize(link: str, as_json: bool, source: str, site: str, method: Method) -> None:
    """Summarize every answer to a question."""
    finish(common.service_for(source, site).summarize_link(link, Job(), method), as_json)
