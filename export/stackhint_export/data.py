"""Reads the data folder, and splits it by question id."""

import lzma
from pathlib import Path
from typing import Literal, get_args

import msgspec

from stackhint.core.threads import Thread

LABELS = Path(__file__).parent / "labels"
Split = Literal["train", "validation", "test"]
Kind = Literal["rated", "unrated", "popular"]


class _Case(msgspec.Struct):
    split: str
    id: str = ""  # "so-QUESTION_ID" for a log that was pasted in a question
    question_id: int = 0


def split_of(question_id: int) -> Split:
    remainder = question_id % 10
    return "test" if remainder == 0 else "validation" if remainder == 1 else "train"


def read_threads(folder: Path, kind: Kind) -> list[Thread]:
    with lzma.open(folder / f"threads-{kind}.jsonl.xz") as lines:
        return msgspec.json.Decoder(Thread).decode_lines(lines.read())


def held_out_questions(folder: Path) -> set[int]:
    """The questions that test cases were taken from, whatever their ids end in."""
    files = (folder / f"{name}.jsonl" for name in ("queries", "advice", "questions"))
    cases = (case for file in files for case in msgspec.json.Decoder(_Case).decode_lines(file.read_bytes()))
    return {
        case.question_id or int(case.id.removeprefix("so-"))
        for case in cases
        if case.split == "test" and (case.question_id or case.id.startswith("so-"))
    }


def read_corpus(folder: Path) -> dict[int, Thread]:
    return {thread.question_id: thread for kind in get_args(Kind) for thread in read_threads(folder, kind)}


def learnable_threads(folder: Path) -> list[Thread]:
    """Every thread that no test depends on."""
    held_out = held_out_questions(folder)
    threads = read_corpus(folder).values()
    return [t for t in threads if split_of(t.question_id) != "test" and t.question_id not in held_out]
