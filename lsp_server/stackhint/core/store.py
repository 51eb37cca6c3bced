"""The cache that all of a user's processes share. When the disk fails, look-ups go on from memory."""

import gc
import hashlib
import logging
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import diskcache
import msgspec

from stackhint.core.settings import home, private_folder

log = logging.getLogger(__name__)
T = TypeVar("T")

SIZE_LIMIT = 200 * 2**20
_MEMORY_ENTRIES = 64
_DISK_FAULTS = (OSError, sqlite3.Error, diskcache.Timeout)


def content_key(*parts: object) -> str:
    """Keys are hashes, so that no error text is kept."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(tuple[float, kind])


class Store:
    def __init__(self) -> None:
        self.problem = ""
        self._memory: dict[str, bytes] = {}
        self._disk: diskcache.Cache | None = None
        self._guard = threading.RLock()
        self._turns: weakref.WeakValueDictionary[str, threading.Lock] = weakref.WeakValueDictionary()

    def _opened(self) -> diskcache.Cache:
        if self._disk is None:
            folder = private_folder("cache")
            # Values are JSON bytes, held in the database itself: never pickled, never half written.
            self._disk = diskcache.Cache(folder, timeout=1, size_limit=SIZE_LIMIT, disk_min_file_size=2**30)
        return self._disk

    def _on_disk(self, action: Callable[[diskcache.Cache], T]) -> T | None:
        with self._guard:
            try:
                return action(self._opened())
            except _DISK_FAULTS as error:
                if not self.problem:
                    log.warning("The cache cannot be used: %s", error)
                self.problem = str(error) or "it is busy"
                corrupt = type(error) is sqlite3.DatabaseError  # its subclasses mean full, locked or read-only
            if corrupt:  # only now has the error's traceback let go of the connection
                self._discard()
            return None

    def _discard(self) -> None:
        # Windows cannot remove an open file, and diskcache's `close` leaves the other threads' connections open.
        self._disk = None
        gc.collect()
        try:
            for path in sorted(home().glob("cache/cache.db*")):
                path.unlink()
            self.problem = ""
        except OSError as error:  # another process has it open, and will remove it when it meets the damage
            log.warning("Cannot remove the corrupt cache: %s", error)

    def get(self, key: str, kind: type[T]) -> tuple[T, float] | None:
        """The value, and its age in seconds."""
        stored = self._memory.get(key) or self._on_disk(lambda disk: disk.get(key))
        try:
            written, value = _decoder(kind).decode(stored or b"")  # type: ignore[arg-type]
        except (msgspec.DecodeError, TypeError, UnicodeError):
            return None
        return value, time.time() - written

    def put(self, key: str, value: object) -> None:
        stored = msgspec.json.encode((time.time(), value))
        with self._guard:
            self._memory.pop(key, None)
            if not self._on_disk(lambda disk: disk.set(key, stored)):
                self._memory[key] = stored
                if len(self._memory) > _MEMORY_ENTRIES:
                    del self._memory[next(iter(self._memory))]

    def atomically(self, action: Callable[[], T]) -> T:
        """Runs reads and writes with no other thread or process in between."""

        def transaction(disk: diskcache.Cache) -> list[T]:
            with disk.transact():
                return [action()]

        with self._guard:
            return (self._on_disk(transaction) or [action()])[0]

    @contextmanager
    def turn(self, key: str) -> Iterator[None]:
        """Equal work takes turns, so that the second finds the first's result in the cache."""
        with self._guard:
            lock = self._turns.setdefault(key, threading.Lock())
        with lock:
            yield

    def clear(self) -> None:
        self._on_disk(lambda disk: disk.clear())
