"""`stackhint index`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from stackhint.cli import common
from stackhint.core.limits import InputError
from stackhint.core.settings import Settings, private_folder
from stackhint.core.sites import site_host
from stackhint.sources.indexing.selection import Progress, Selection
from stackhint.sources.local_index import index_files, index_folder, thread_count


@contextmanager
def _progress_bars() -> Iterator[Progress]:
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), refresh_per_second=4) as bars:
        tasks: dict[str, rich.progress.TaskID] = {}

        def advance(step: str, done: int, total: int) -> None:
            if step not in tasks:
                tasks[step] = bars.add_task(step)
            bars.update(tasks[step], completed=done, total=total)

        yield advance


def _counts(shared: Settings | None) -> dict[str, int]:
    if shared:
        from stackhint.sources.indexing.opensearch_writer import thread_counts

        return thread_counts(shared)
    return {site: thread_count(path) for site, path in index_files(index_folder()).items()}


def _remove(shared: Settings | None, site: str) -> None:
    from stackhint.sources.indexing import local_writer, opensearch_writer

    if site not in (_counts(shared) if shared else index_files(index_folder())):
        raise InputError(f"{site} is not indexed. `stackhint index --list` shows what is.")
    if shared:
        opensearch_writer.remove_index(shared, site)
    else:
        local_writer.remove_index(index_files(index_folder())[site])


def _add(shared: Settings | None, path: Path, site: str | None, selection: Selection) -> tuple[str, int]:
    from stackhint.sources.indexing import local_writer, opensearch_writer
    from stackhint.sources.indexing.inputs import read_threads

    with _progress_bars() as progress:
        threads = read_threads(path, site, selection, progress)
        if shared:
            return opensearch_writer.write_index(shared, threads)
        return local_writer.write_index(private_folder("index"), threads)


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path), required=False)
@common.site_option
@common.json_option
@click.option("--source", type=click.Choice(["local", "opensearch"]), default="local", show_default=True)
@click.option("--tags", multiple=True, help="Only questions with one of these tags, separated by commas.")
@click.option("--min-score", type=int, help="Only questions with at least this score.")
@click.option("--list", "listing", is_flag=True, help="List what is indexed.")
@click.option("--remove", metavar="SITE", help="Remove a site from the index.")
def index(
    path: Path | None,
    site: str | None,
    as_json: bool,
    source: str,
    tags: tuple[str, ...],
    min_score: int | None,
    listing: bool,
    remove: str | None,
) -> None:
    """Index a Stack Exchange dump (a folder, a .7z or Posts.xml), or threads as .jsonl[.xz]."""
    if (path is not None) + listing + (remove is not None) != 1:
        raise click.UsageError("Give one of PATH, --list and --remove.")
    shared = common.pipeline_for().settings if source == "opensearch" else None
    if path:
        selection = Selection(frozenset(re.findall(r"[^\s,;]+", " ".join(tags).lower())), min_score)
        counts, label = dict([_add(shared, path, site and site_host(site), selection)]), "Indexed "
    elif remove:
        _remove(shared, site_host(remove))
        counts, label = _counts(shared), f"Removed {site_host(remove)}. Left: "
    else:
        counts, label = _counts(shared), ""
    if as_json:
        common.print_json({"threads": counts})
    else:
        click.echo(
            label + ("\n".join(f"{name}: {count:,} threads" for name, count in counts.items()) or "nothing is indexed.")
        )
