"""The `stackhint` command."""

import io
import logging
import sys
import tempfile
from pathlib import Path

import click

from stackhint import __version__
from stackhint.app.pipeline import Method, Pipeline
from stackhint.cli import common
from stackhint.cli.doctor import doctor
from stackhint.cli.index import index
from stackhint.cli.install import install
from stackhint.core.job import Job
from stackhint.core.limits import InputError
from stackhint.core.settings import Settings
from stackhint.core.sites import DEMO_SITE
from stackhint.models.files import ModelError
from stackhint.sources.base import SourceError

_SAMPLE = Path(__file__).parent / "sample"
_language_option = click.option("--language", default="", help="The language, as an editor names it: python, cpp, ...")


@click.group(commands=[index, doctor, install], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def cli() -> None:
    """Credited Stack Overflow hints and summaries for the error in front of you."""


@cli.command()
@click.argument("text", nargs=-1)
@common.source_options
@common.never_send_option
@_language_option
def explain(
    text: tuple[str, ...], as_json: bool, source: str, site: str, never_send: tuple[str, ...], language: str
) -> None:
    """Explain an error. Without TEXT, reads standard input: make 2>&1 | stackhint explain"""
    pipeline = common.pipeline_for(source, site, never_send)
    common.finish(pipeline.look_up(pipeline.error_lookup(common.given_text(text), language), Job()), as_json)


@cli.command()
@click.argument("text", nargs=-1, required=True)
@common.source_options
@common.never_send_option
@_language_option
def ask(
    text: tuple[str, ...], as_json: bool, source: str, site: str, never_send: tuple[str, ...], language: str
) -> None:
    """Ask a question. It is sent as typed, but for secrets and the never-send list."""
    pipeline = common.pipeline_for(source, site, never_send)
    common.finish(pipeline.look_up(pipeline.question_lookup(common.given_text(text), language), Job()), as_json)


@cli.command()
@click.argument("link", metavar="LINK|ID")
@common.source_options
@click.option("--method", type=click.Choice(["supervised", "indirect"]), default="supervised", show_default=True)
def summarize(link: str, as_json: bool, source: str, site: str, method: Method) -> None:
    """Summarize every answer to a question."""
    common.finish(common.pipeline_for(source, site).summarize_link(link, Job(), method), as_json)


@cli.command()
@click.argument("text", nargs=-1)
@common.json_option
@common.never_send_option
@_language_option
def query(text: tuple[str, ...], as_json: bool, never_send: tuple[str, ...], language: str) -> None:
    """Show all that `explain` could send for an error. Sends nothing."""
    queries = common.pipeline_for(never_send=never_send).error_lookup(common.given_text(text), language).queries
    if as_json:
        common.print_json({"queries": queries})
    elif queries:
        click.echo("\n".join(queries))
    else:
        common.print_problem("Nothing would be sent: the text has no public error wording.")


@cli.command()
@common.json_option
def demo(as_json: bool) -> None:
    """Run the real pipeline on a small model-written sample. Needs no network."""
    from stackhint.sources.indexing.inputs import read_threads
    from stackhint.sources.indexing.local_writer import write_index
    from stackhint.sources.indexing.selection import Selection

    error = (_SAMPLE / "error.txt").read_text(encoding="utf-8")
    notice = "This demo's threads are model-written samples, not Stack Overflow posts."
    if not as_json:
        click.echo(f"$ python invoices.py 2>&1 | stackhint explain\n{error}")
    with tempfile.TemporaryDirectory() as folder:
        write_index(Path(folder), read_threads(_SAMPLE / "threads.jsonl", DEMO_SITE, Selection(), lambda *_: None))
        pipeline = Pipeline(Settings(source="local"), index=Path(folder))
        report = pipeline.look_up(pipeline.error_lookup(error), Job(network=False))
    report.message = report.message or notice
    common.finish(report, as_json)


@cli.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # LSP clients add it
def serve() -> None:
    """Run the language server on standard input and output."""
    from stackhint.lsp.stdio import serve

    serve()


def main() -> None:
    logging.basicConfig(format="stackhint: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot hold every character of a post
    try:
        cli(prog_name="stackhint")
    except InputError as error:
        common.print_problem(str(error))
        sys.exit(common.BAD_INPUT)
    except (SourceError, ModelError, OSError) as error:
        common.print_problem(str(error))
        sys.exit(common.UNAVAILABLE)
