"""What the commands share: options, exit statuses, and the two ways to print."""

import json
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click
import msgspec

from stackhint.core import limits
from stackhint.core.settings import Settings, load_settings
from stackhint.core.text import printable

Command = TypeVar("Command", bound=Callable[..., Any])
BAD_INPUT, UNAVAILABLE = 2, 3
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as the server would return it.")
site_option = click.option("--site", help="A Stack Exchange site, such as superuser or ai.stackexchange.com.")
language_option = click.option("--language", default="", help="The language, as an editor names it: python, cpp, ...")
never_send_option = click.option(
    "--never-send", "never_send", multiple=True, metavar="NAME", help="Keep this out of every query."
)


def source_options(command: Command) -> Command:
    source = click.option("--source", type=click.Choice(["api", "local", "opensearch"]), help="Use this source alone.")
    return json_option(source(site_option(command)))


def settings_for(source: str | None = None, site: str | None = None, never_send: tuple[str, ...] = ()) -> Settings:
    settings, problems = load_settings({"source": source, "site": site, "neverSend": never_send})
    if problems:
        raise limits.InputError(" ".join(problems))
    return settings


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
