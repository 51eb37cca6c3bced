"""What the commands share: options, exit statuses, and the two ways to print."""

import json
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click
import msgspec

from stackhint.app.pipeline import Pipeline
from stackhint.core import limits
from stackhint.core.report import Report
from stackhint.core.settings import load_settings
from stackhint.core.text import printable

Command = TypeVar("Command", bound=Callable[..., Any])
BAD_INPUT, UNAVAILABLE = 2, 3
_EXIT = {"ok": 0, "noMatch": 1, "unavailable": UNAVAILABLE, "throttled": UNAVAILABLE}

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as the server would return it.")
site_option = click.option("--site", help="A Stack Exchange site, such as superuser or ai.stackexchange.com.")
never_send_option = click.option(
    "--never-send", "never_send", multiple=True, metavar="NAME", help="Keep this out of every query."
)


def source_options(command: Command) -> Command:
    source = click.option("--source", type=click.Choice(["api", "local", "opensearch"]), help="Use this source alone.")
    return json_option(source(site_option(command)))


def pipeline_for(source: str | None = None, site: str | None = None, never_send: tuple[str, ...] = ()) -> Pipeline:
    settings, problems = load_settings({"source": source, "site": site, "neverSend": never_send})
    if problems:
        raise limits.InputError(" ".join(problems))
    return Pipeline(settings)


def given_text(words: tuple[str, ...]) -> str:
    """The arguments, or else standard input."""
    if words and words != ("-",):
        return " ".join(words)
    if sys.stdin.isatty():
        raise limits.InputError("Give the error as an argument, or pipe it in: make 2>&1 | stackhint explain")
    data = sys.stdin.buffer.read(limits.ERROR_CHARACTERS + 1)
    limits.check_size("The error text", len(data), limits.ERROR_CHARACTERS, "bytes")
    return data.decode("utf-8-sig", "replace")


def print_json(result: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(result)))


def print_problem(message: str) -> None:
    click.echo(f"stackhint: {printable(message)}", err=True)


def finish(report: Report, as_json: bool) -> None:
    if as_json:
        print_json(report)
    elif _EXIT[report.status] == UNAVAILABLE:
        print_problem(report.message or report.status)
    else:
        from stackhint.cli.render import print_report

        print_report(report)
    sys.exit(_EXIT[report.status])
