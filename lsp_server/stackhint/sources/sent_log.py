"""The local record of every request that leaves the machine."""

import json
import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from stackhint.core.settings import home, private_folder

log = logging.getLogger(__name__)
FILE_BYTES = 512 * 2**10  # the log, and one older file of this size


def log_path() -> Path:
    return home() / "log" / "sent.jsonl"


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def record(url: str, sent: Mapping[str, object], *, with_key: bool = False) -> None:
    entry: dict[str, object] = {
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "url": without_login(url),
        "sent": sent,
    }
    if with_key:
        entry["withKey"] = True
    try:
        private_folder("log")
        path = log_path()
        if path.exists() and path.stat().st_size > FILE_BYTES:
            path.replace(path.with_suffix(".old.jsonl"))
        with path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")
    except OSError as error:
        log.warning("Cannot write the log of what was sent: %s", error)
