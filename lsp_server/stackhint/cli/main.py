"""The `stackhint` command."""

import importlib
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from stackhint import __version__
from stackhint.app.deferred import import_advice
from stackhint.cli import common
from stackhint.core.limits import InputError
from stackhint.models.files import ModelError
from stackhint.sources.base import SourceError

_MODULES = {
    "explain": "lookups",
    "ask": "lookups",
    "summarize": "lookups",
    **{name: name for name in ("query", "index", "demo", "doctor", "install", "serve")},
}


@contextmanager
def _stopping() -> Iterator[None]:
    """click would exit with 1, which means "no thread". Neither a request under way nor unread output is waited for."""
    try:
        yield
    except (KeyboardInterrupt, click.Abort):
        os._exit(common.INTERRUPTED)
    except BrokenPipeError:
        os._exit(common.PIPE_CLOSED)


class _Commands(click.Group):
    """Only the command that is run is imported."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _stopping():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _stopping():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name)
        return getattr(importlib.import_module(f"stackhint.cli.{module}"), cmd_name) if module else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def cli() -> None:
    """Credited Stack Overflow hints and summaries for the error in front of you."""


def main() -> None:
    logging.basicConfig(format="stackhint: %(message)s")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe or a file a code page, which lacks most letters
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        cli(prog_name="stackhint", windows_expand_args=False)  # or `*` and `%NAME%` would be sent expanded
    except InputError as error:
        common.print_problem(str(error))
        sys.exit(common.BAD_INPUT)
    except ImportError as error:
        common.print_problem(import_advice(error))
        sys.exit(common.UNAVAILABLE)
    except (SourceError, ModelError, OSError) as error:
        common.print_problem(str(error))
        sys.exit(common.UNAVAILABLE)
