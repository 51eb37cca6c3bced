"""Writes threads into the local index, in one transaction a site: whatever stops it, the earlier index stays whole."""

import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec

from stackhint.core.settings import private_folder
from stackhint.core.threads import Thread
from stackhint.posts.plain import searchable_text
from stackhint.sources.base import SourceError
from stackhint.sources.local_index import (
    FORMAT_VERSION,
    advice_on,
    check_format,
    index_files,
    index_folder,
    thread_count,
)

_FTS = "content=question, content_rowid=id, tokenize='porter unicode61'"
_SCHEMA = (
    "create table question(id integer primary key, title, text, tags, score, created, answer_count)",
    "create table answers(id integer primary key, packed)",
    "create table parent(answer integer primary key, question)",
    "create table link(id, kind, other, primary key (id, kind, other)) without rowid",
    f"create virtual table titles using fts5(title, {_FTS})",
    f"create virtual table posts using fts5(title, text, tags, {_FTS})",
    f"pragma user_version = {FORMAT_VERSION}",
)
_BATCH = 2000
_REMOVAL_SECONDS = 3


def _write(db: sqlite3.Connection, threads: list[Thread]) -> None:
    # FTS5 starts a new segment whenever a row id goes down, so each batch goes in sorted.
    threads = sorted({thread.question_id: thread for thread in threads}.values(), key=lambda thread: thread.question_id)
    lookup = "select id, title, text, tags from question where id = ?"
    old = [row for thread in threads for row in db.execute(lookup, (thread.question_id,))]
    db.executemany("insert into titles(titles, rowid, title) values ('delete',?,?)", (row[:2] for row in old))
    db.executemany("insert into posts(posts, rowid, title, text, tags) values ('delete',?,?,?,?)", old)
    rows = [
        (
            t.question_id,
            t.plain_title,
            searchable_text(t.body),
            " ".join(t.tags),
            t.score,
            t.creation_date,
            len(t.answers),
        )
        for t in threads
    ]
    db.executemany("insert or replace into question values (?,?,?,?,?,?,?)", rows)
    db.executemany("insert into titles(rowid, title) values (?,?)", (row[:2] for row in rows))
    db.executemany("insert into posts(rowid, title, text, tags) values (?,?,?,?)", (row[:4] for row in rows))
    for thread in threads:
        own = thread.question_id
        db.execute(
            "insert or replace into answers values (?,?)", (own, zlib.compress(msgspec.json.encode(thread.answers), 1))
        )
        db.executemany("insert or replace into parent values (?,?)", ((a.answer_id, own) for a in thread.answers))
        links = [link for other in thread.linked for link in ((own, "link", other), (other, "link", own))]
        links += [
            link for other in thread.duplicate_of for link in ((own, "original", other), (other, "duplicate", own))
        ]
        db.executemany("insert or ignore into link values (?,?,?)", links)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise SourceError(
            f"Cannot write the index {path}: {error}. {advice_on(error, path)} The earlier index is unchanged."
        ) from error


@contextmanager
def _adding_to(path: Path) -> Iterator[Callable[[Thread], None]]:
    batch: list[Thread] = []

    def add(thread: Thread) -> None:
        batch.append(thread)
        if len(batch) == _BATCH:
            with _explained(path):  # here, or another site's transaction would take the blame
                _write(db, batch)
            batch.clear()

    with _explained(path), closing(sqlite3.connect(path, isolation_level=None, timeout=3)) as db:
        db.executescript("pragma page_size = 16384; pragma journal_mode = wal; pragma cache_size = -64000")
        db.execute("begin immediate")
        for statement in () if check_format(db, path) else _SCHEMA:
            db.execute(statement)
        yield add
        _write(db, batch)
        db.execute("commit")
        db.execute("pragma wal_checkpoint(truncate)")


def write_index(folder: Path, threads: Iterator[Thread]) -> dict[str, int]:
    """Adds each thread to its site's index, replacing one that it has. Returns their number, by site."""
    counts = Counter[str]()
    adders: dict[str, Callable[[Thread], None]] = {}
    with ExitStack() as transactions:
        for thread in threads:
            if thread.site not in adders:
                adders[thread.site] = transactions.enter_context(_adding_to(folder / f"{thread.site}.sqlite"))
            adders[thread.site](thread)
            counts[thread.site] += 1
    return counts


def _remove(path: Path) -> None:
    """Windows cannot remove a file that is open, as it is for a moment in each search."""
    deadline = time.monotonic() + _REMOVAL_SECONDS
    while True:
        try:
            return path.unlink(missing_ok=True)
        except PermissionError as error:
            if time.monotonic() > deadline:
                raise SourceError(
                    f"Cannot remove {path}: it is in use or read-only. Wait for any indexing to end, then try again."
                ) from error
            time.sleep(0.02)


class LocalWriter:
    """The index in the user's home folder."""

    def write_index(self, threads: Iterator[Thread]) -> dict[str, int]:
        return write_index(private_folder("index"), threads)

    def thread_counts(self) -> dict[str, int]:
        return {site: thread_count(path) for site, path in index_files(index_folder()).items()}

    def sites(self) -> Collection[str]:
        return index_files(index_folder()).keys()

    def remove_index(self, site: str) -> None:
        path = index_files(index_folder())[site]
        for suffix in ("", "-wal", "-shm"):
            _remove(path.with_name(path.name + suffix))
