"""Reads the data folder, and splits it by question id."""

import lzma
from pathlib import Path
from typing import Literal

import msgspec

from stackhint.core.threads import Thread

Split = Literal["train", "validation", "test"]


def split_of(question_id: int) -> Split:
    remainder = question_id % 10
    return "test" if remainder == 0 else "validation" if remainder == 1 else "train"


def read_threads(folder: Path, kind: Literal["rated", "unrated"]) -> list[Thread]:
    with lzma.open(folder / f"threads-{kind}.jsonl.xz") as lines:
        return msgspec.json.Decoder(Thread).decode_lines(lines.read())
