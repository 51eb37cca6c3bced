"""Keeps the slow steps' results in build/vocabulary. Delete that folder after changing a reader or a package."""

import logging
import pickle
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

log = logging.getLogger(__name__)
_FOLDER = Path("build/vocabulary")
T = TypeVar("T")


def cached(name: str, settings: object, compute: Callable[[], T]) -> T:
    path = _FOLDER / f"{name} {zlib.crc32(repr(settings).encode()):08x}.pickle"
    if not path.exists():
        log.info("reading the %s", name)
        _FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(compute()))
    result: T = pickle.loads(path.read_bytes())
    return result
