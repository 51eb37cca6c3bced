"""The labelled answers, read through the same parser as any post."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from stackhint.assort.reading import Reading, read_answer
from stackhint.core.arrays import Floats
from stackhint.core.text import letters
from stackhint.posts.sentences import Post, parse_post
from stackhint_export.assort.layout import Layouts, flat_html


class _Label(msgspec.Struct):
    text: str
    summative: bool


class Line(msgspec.Struct):
    question_id: int
    title: str
    tags: list[str]
    question_type: str
    html: str | None
    sentences: list[_Label]

    @property
    def texts(self) -> list[str]:
        return [label.text for label in self.sentences]


@dataclass(frozen=True, eq=False)
class Example:
    question_id: int
    title: str
    tags: list[str]
    question_type: str
    post: Post
    reading: Reading
    truth: Floats  # per labelled sentence
    shares: Floats  # (labelled sentences, our sentences): the two splitters do not always agree


def _prose(post: Post) -> list[str]:
    return [letters(sentence.text) for sentence in post.sentences]


def _example(line: Line, body: str) -> Example | None:
    post = parse_post(body)
    ours = _prose(post)
    prose, owner = "".join(ours), np.repeat(np.arange(len(ours)), [len(text) for text in ours])
    at, truth, shares = 0, [], []
    for label in line.sentences:
        key = "".join(_prose(parse_post(flat_html([label.text]))))
        if key and (start := prose.find(key, at)) >= 0:
            at = start + len(key)
            truth.append(label.summative)
            shares.append(np.bincount(owner[start:at], minlength=len(ours)) / len(key))
    if not truth:
        return None
    reading = read_answer(line.title, line.tags, post)
    labels = np.array(truth, np.float32), np.array(shares, np.float32)
    return Example(line.question_id, line.title, line.tags, line.question_type, post, reading, *labels)


def read_lines(folder: Path) -> list[Line]:
    return msgspec.json.Decoder(Line).decode_lines((folder / "summaries.jsonl").read_bytes())


def as_published(lines: Sequence[Line]) -> list[Example]:
    """Most answers survive only as sentences, and are then a paragraph for each."""
    return [example for line in lines if (example := _example(line, line.html or flat_html(line.texts)))]


def as_posts(lines: Sequence[Line], layouts: Layouts) -> list[Example]:
    """Each call draws new layouts for the answers whose own are lost."""
    bodies = (
        line.html or layouts.original(line.question_id, line.texts) or layouts.drawn(line.texts) for line in lines
    )
    return [example for line, body in zip(lines, bodies, strict=True) if (example := _example(line, body))]
