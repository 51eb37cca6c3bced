"""`stackhint explain`, `ask` and `summarize`."""

import sys
from collections.abc import Callable
from functools import partial

import click

from stackhint.app.service import Service
from stackhint.cli import common, offers
from stackhint.cli.context import context_named_in
from stackhint.cli.render import finish, print_report
from stackhint.core.job import Job
from stackhint.core.report import Method
from stackhint.query.lookup import Lookup

_approve_option = click.option(
    "--approve", default="", metavar="QUERY", help="Also send this query, such as an offered one, as it is."
)


def _look_up(service: Service, plan: Callable[..., Lookup], approved: str, as_json: bool) -> None:
    """Without a hint, the fuller query is offered."""
    report = service.look_up(plan(approved=approved), Job())
    if report.offer and not (as_json or report.hint) and report.status in ("ok", "noMatch"):
        print_report(report)
        offers.show_offer(report.offer, report.queries)
        if not offers.approves(report.offer, click.get_current_context().info_name or ""):
            sys.exit(report.status != "ok")
        report = service.look_up(plan(approved=report.offer), Job())
        report.note = None  # it is on the screen
    finish(report, as_json)


@click.command()
@click.argument("text", nargs=-1)
@common.source_options
@common.never_send_option
@common.language_option
@_approve_option
def explain(
    text: tuple[str, ...],
    as_json: bool,
    source: str,
    site: str,
    never_send: tuple[str, ...],
    language: str,
    approve: str,
) -> None:
    """Explain an error. Without TEXT, reads standard input: make 2>&1 | stackhint explain"""
    service, log = common.service_for(source, site, never_send), common.given_text(text)
    _look_up(service, partial(service.error_lookup, log, language, context=context_named_in(log)), approve, as_json)


@click.command()
@click.argument("text", nargs=-1, required=True)
@common.source_options
@common.never_send_option
@common.language_option
@_approve_option
def ask(
    text: tuple[str, ...],
    as_json: bool,
    source: str,
    site: str,
    never_send: tuple[str, ...],
    language: str,
    approve: str,
) -> None:
    """Ask a question. Its plain words are sent; paths, hosts, secrets and your own names are not."""
    service = common.service_for(source, site, never_send)
    _look_up(service, partial(service.question_lookup, common.given_text(text), language), approve, as_json)


@click.command()
@click.argument("link", metavar="LINK|ID")
@common.source_options
@click.option("--method", type=click.Choice(["supervised", "indirect"]), default="supervised", show_default=True)
def summarize(link: str, as_json: bool, source: str, site: str, method: Method) -> None:
    """Summarize every answer to a question."""
    finish(common.service_for(source, site).summarize_link(link, Job(), method), as_json)
