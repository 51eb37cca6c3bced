"""A Stack Exchange data dump, as threads. Its tables are joined in a scratch database, so memory stays flat."""

import html
import lzma
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import py7zr
import py7zr.io

from stackhint.core.limits import InputError
from stackhint.core.settings import private_folder
from stackhint.core.threads import Answer, Owner, Thread
from stackhint.sources.indexing.selection import Progress, Selection
from stackhint.sources.indexing.xml_rows import Row, RowParser

_TABLES = ("posts", "postlinks", "users")
_WATERMARKS = {1_000_000_001, 1_000_000_010}  # invented posts in the June 2025 dumps
_DUPLICATE = 3
_CHUNK = 2**20


def _seconds(date: str | None) -> int | None:
    return int(datetime.fromisoformat(date).replace(tzinfo=UTC).timestamp()) if date else None


class _Scratch:
    def __init__(self, site: str, selection: Selection) -> None:
        self.site, self.selection = site, selection
        # SQLite unlinks a nameless database at once, so not even a kill leaves it behind.
        self.db = sqlite3.connect("", check_same_thread=False)
        folder = str(private_folder("index")).replace("'", "''")
        self.db.executescript(f"""
            pragma temp_store_directory = '{folder}'; pragma journal_mode = off; pragma cache_size = -64000;
            create table question(id integer primary key, title, body, tags, score, created, accepted);
            create table answer(
                id integer primary key, parent integer, body, score, user integer, name, license, created, edited
            );
            create table left_out(id integer primary key);
            create table link(source integer, target integer, kind integer);
            create table user(id integer primary key, name);""")

    def posts(self, row: Row) -> None:
        post, kind, score = int(row["Id"]), row["PostTypeId"], int(row.get("Score", 0))
        parent = int(row.get("ParentId", 0))
        if "DeletionDate" in row or post in _WATERMARKS:
            return
        if kind == "1" and self.selection.keeps(tags := re.findall(r"[^<>|]+", row.get("Tags", "")), score):
            question = (row.get("Title", ""), row.get("Body", ""), " ".join(tags), score)
            values = (post, *question, _seconds(row.get("CreationDate")), int(row.get("AcceptedAnswerId", 0)))
            self.db.execute("insert or replace into question values (?,?,?,?,?,?,?)", values)
        elif kind == "1":
            self.db.execute("insert or ignore into left_out values (?)", (post,))
        elif kind == "2" and not self.db.execute("select 1 from left_out where id = ?", (parent,)).fetchone():
            credit = (row.get("OwnerUserId"), row.get("OwnerDisplayName"), row.get("ContentLicense"))
            dates = (_seconds(row.get("CreationDate")), _seconds(row.get("LastEditDate")))
            answer = (post, parent, row.get("Body", ""), score, *credit, *dates)
            self.db.execute("insert or replace into answer values (?,?,?,?,?,?,?,?,?)", answer)

    def postlinks(self, row: Row) -> None:
        link = (int(row["PostId"]), int(row["RelatedPostId"]), int(row["LinkTypeId"]))
        self.db.execute("insert into link values (?,?,?)", link)

    def users(self, row: Row) -> None:
        self.db.execute("insert or replace into user values (?,?)", (int(row["Id"]), row.get("DisplayName")))

    def _answers(self, question: int, accepted: int) -> list[Answer]:
        rows = self.db.execute(
            "select answer.id, body, score, user, coalesce(user.name, answer.name), license, created, edited "
            "from answer left join user on user.id = answer.user where parent = ?",
            (question,),
        )
        return [
            Answer(post, body, score, post == accepted, self._owner(user, name), license_, created, edited)
            for post, body, score, user, name, license_, created, edited in rows
        ]

    def _owner(self, user: int | None, name: str | None) -> Owner:
        return Owner(name and html.escape(name), f"https://{self.site}/users/{user}" if user else None)

    def threads(self, progress: Progress) -> Iterator[Thread]:
        self.db.executescript("create index by_parent on answer(parent); create index by_source on link(source);")
        (total,) = self.db.execute("select count(*) from question").fetchone()
        links = "select target, kind from link join question on question.id = target where source = ?"
        for done, row in enumerate(self.db.execute("select * from question"), 1):
            post, title, body, tags, score, created, accepted = row
            thread = Thread(post, html.escape(title), body, tags.split(), score, None, created, site=self.site)
            thread.answers = self._answers(post, accepted)
            for target, kind in self.db.execute(links, (post,)):
                (thread.duplicate_of if kind == _DUPLICATE else thread.linked).append(target)
            progress("Indexing threads", done, total)
            yield thread


class _Table(py7zr.io.NullIO):
    """Where a table's bytes go, from a file or out of an archive."""

    def __init__(self, parser: RowParser, on_bytes: Callable[[int], None]) -> None:
        self.parser, self.on_bytes, self.done = parser, on_bytes, 0

    def write(self, data: bytes | bytearray) -> int:
        for at in range(0, len(data), _CHUNK):
            self.parser.feed(bytes(data[at : at + _CHUNK]))
        self.done += len(data)
        self.on_bytes(self.done)
        return len(data)


class _Reader(py7zr.io.WriterFactory):
    def __init__(self, scratch: _Scratch, progress: Progress) -> None:
        self.scratch, self.progress = scratch, progress
        self.tables: dict[str, _Table] = {}

    def open(self, table: str, name: str, size: int) -> _Table:
        parser = RowParser(name, table, getattr(self.scratch, table))
        self.tables[table] = _Table(parser, lambda done: self.progress(f"Reading {table}", done, size))
        return self.tables[table]

    def create(self, filename: str) -> _Table:
        return self.tables[Path(filename).stem.lower()]

    def read_xml(self, path: Path, table: str) -> None:
        sink = self.open(table, str(path), path.stat().st_size)
        with path.open("rb") as file:
            while data := file.read(_CHUNK):
                sink.write(data)

    def read_archive(self, path: Path) -> None:
        try:
            with path.open("rb") as file, py7zr.SevenZipFile(file) as archive:
                members = [member for member in archive.list() if _table_of(Path(member.filename)) in _TABLES]
                for member in members:
                    self.open(_table_of(Path(member.filename)), f"{member.filename} in {path}", member.uncompressed)
                archive.extract(targets=[member.filename for member in members], factory=self)
        except InputError:
            raise
        except (
            py7zr.exceptions.ArchiveError,
            py7zr.PasswordRequired,
            lzma.LZMAError,
            zlib.error,
            EOFError,
            ValueError,
        ) as error:
            raise InputError(f"{path} is cut off, damaged or not a 7z archive ({error}). Download it again.") from error


def _table_of(path: Path) -> str:
    """`Posts.xml` and `stackoverflow.com-Posts.7z` both hold posts."""
    return path.stem.rpartition("-")[2].lower() if path.suffix.lower() in (".xml", ".7z") else ""


def _files(path: Path) -> dict[str, Path]:
    """The posts, and the other tables of the same dump that lie beside them."""
    if path.is_dir():
        found = [file for file in sorted(path.iterdir(), reverse=True) if _table_of(file) == "posts"]
        if not found:
            raise InputError(f"{path} has no Posts.xml.")
        path = found[0]
    if _table_of(path) != "posts":
        return {"posts": path}
    prefix = path.stem[: -len("posts")]
    beside = [
        file
        for file in path.parent.iterdir()
        if file.suffix == path.suffix and file.stem.rpartition("-")[0] == prefix[:-1]
    ]
    return {_table_of(file): file for file in beside if _table_of(file) in _TABLES} | {"posts": path}


def read_dump(path: Path, site: str, selection: Selection, progress: Progress) -> Iterator[Thread]:
    scratch = _Scratch(site, selection)
    with closing(scratch.db):
        reader = _Reader(scratch, progress)
        for table, file in _files(path).items():
            if file.suffix.lower() == ".7z":
                reader.read_archive(file)
            else:
                reader.read_xml(file, table)
        if "posts" not in reader.tables:
            raise InputError(f"{path} has no Posts.xml.")
        for sink in reader.tables.values():
            sink.parser.feed(b"", last=True)
        yield from scratch.threads(progress)
