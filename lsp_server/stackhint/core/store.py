"""The cache that all of a user's processes share. When the disk fails or is busy, look-ups go on from memory."""

import hashlib
import logging
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

import msgspec

from stackhint.core.settings import home, private_folder

log = logging.getLogger(__name__)
T = TypeVar("T")

SIZE_LIMIT = 200 * 2**20
_FORMAT = 2
_MEMORY_ENTRIES = 64
_PATIENCE_MS = 500  # with another process's write, which takes about one
_USED_BYTES = """select (page_count - freelist_count) * page_size
    from pragma_page_count, pragma_freelist_count, pragma_page_size"""
_DROP_OLDEST = "delete from entry where rowid in (select rowid from entry where not lasting order by rowid limit 10)"


def content_key(*parts: object) -> str:
    """Keys are hashes, so that no error text is kept."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(tuple[float, float, kind])


def _prepare(db: sqlite3.Connection) -> None:
    """Writes only to a new file, or one of another format. So a cache that is locked can still be read."""

    def is_ready() -> bool:
        return bool(db.execute("pragma user_version").fetchone()[0] == _FORMAT)

    db.execute("pragma synchronous = normal")
    if is_ready():
        return
    with suppress(sqlite3.OperationalError):  # another process is doing the same
        db.execute("pragma journal_mode = wal")
    with db:
        db.execute("begin immediate")
        if not is_ready():
            for (table,) in db.execute("select name from sqlite_master where type = 'table'").fetchall():
                db.execute(f'drop table "{table}"')
            db.execute("create table entry(key text primary key, lasting, value)")
            db.execute(f"pragma user_version = {_FORMAT}")


class Store:
    def __init__(self) -> None:
        self.problem = ""  # until a write succeeds
        self._memory: dict[str, tuple[bytes, bool]] = {}
        self._db: sqlite3.Connection | None = None
        self._guard = threading.RLock()
        self._turns: weakref.WeakValueDictionary[str, threading.Semaphore] = weakref.WeakValueDictionary()

    def _opened(self) -> sqlite3.Connection:
        is_new = self._db is None
        if self._db is None:
            self._db = sqlite3.connect(
                private_folder("cache") / "cache.db", isolation_level=None, check_same_thread=False
            )
            self._close = weakref.finalize(self, self._db.close)
        self._db.execute(f"pragma busy_timeout = {0 if self.problem else _PATIENCE_MS}")
        if is_new or self.problem:
            _prepare(self._db)
        return self._db

    def _on_disk(self, action: Callable[[sqlite3.Connection], T]) -> T | None:
        with self._guard:
            try:
                return action(self._opened())
            except (OSError, sqlite3.Error) as error:
                if not self.problem:
                    log.warning("The cache cannot be used: %s", error)
                self.problem = str(error)
                if type(error) is sqlite3.DatabaseError:  # its subclasses mean full, locked or read-only
                    self._discard()
                return None

    def _discard(self) -> None:
        self._close()  # Windows cannot remove an open file
        self._db = None
        try:
            for path in sorted(home().glob("cache/cache.db*")):
                path.unlink()
            self.problem = ""
        except OSError as error:  # another process has it open, and will remove it when it meets the damage
            log.warning("Cannot remove the corrupt cache: %s", error)

    def get(self, key: str, kind: type[T]) -> tuple[T, float] | None:
        """The value, and its age in seconds."""
        query = "select value from entry where key = ?"
        row = self._memory.get(key) or self._on_disk(lambda db: db.execute(query, (key,)).fetchone())
        try:
            by_clock, by_uptime, value = _decoder(kind).decode(row[0] if row else b"")  # type: ignore[arg-type]
        except (msgspec.DecodeError, TypeError, UnicodeError):
            return None
        # The clock may have been set back, and the machine may have slept or restarted.
        age = max(time.time() - by_clock, time.monotonic() - by_uptime)
        return (value, age) if age >= 0 else None

    def put(self, key: str, value: object, *, lasting: bool = False) -> None:
        """A lasting entry is neither cleared nor dropped for room."""
        stored = msgspec.json.encode((time.time(), time.monotonic(), value))

        def write(db: sqlite3.Connection) -> bool:
            db.execute("insert or replace into entry values (?,?,?)", (key, lasting, stored))
            while db.execute(_USED_BYTES).fetchone()[0] > SIZE_LIMIT and db.execute(_DROP_OLDEST).rowcount:
                pass
            self.problem = ""
            return True

        with self._guard:
            self._memory.pop(key, None)
            if not self._on_disk(write):
                self._memory[key] = stored, lasting
                for old in [old for old, (_, lasts) in self._memory.items() if not lasts][:-_MEMORY_ENTRIES]:
                    del self._memory[old]

    def atomically(self, action: Callable[[], T]) -> T:
        """Runs reads and writes with no other thread or process in between."""

        def transaction(db: sqlite3.Connection) -> list[T]:
            with db:
                db.execute("begin immediate")
                return [action()]

        with self._guard:
            return (self._on_disk(transaction) or [action()])[0]

    @contextmanager
    def turn(self, key: str, at_once: int = 1) -> Iterator[None]:
        """Equal work takes turns, so that the second finds the first's result in the cache."""
        with self._guard:
            places = self._turns.setdefault(key, threading.Semaphore(at_once))
        with places:
            yield

    def clear(self) -> None:
        script = "delete from entry where not lasting; vacuum; pragma wal_checkpoint(truncate)"
        self._on_disk(lambda db: db.executescript(script))
