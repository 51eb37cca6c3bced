"""The labelled answers, read through the same parser as any post."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from stackhint.assort.features import Reading, read_answer
from stackhint.core.arrays import Floats
from stackhint.core.text import words
from stackhint.posts.sentences import Post, parse_post


class _Label(msgspec.Struct):
    text: str
    summative: bool


class _Line(msgspec.Struct):
    question_id: int
    title: str
    tags: list[str]
    question_type: str
    html: str | None
    sentences: list[_Label]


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


def _letters(post: Post) -> list[str]:
    return ["".join(words(sentence.text)) for sentence in post.sentences]


def _example(line: _Line) -> Example | None:
    # Most answers survive only as sentences, with BIGBLOCK where a code block stood.
    marked = [f"<p>{label.text.replace('<li>', '')}</p>" for label in line.sentences]
    post = parse_post(line.html or "".join(marked).replace("BIGBLOCK", "</p><pre><code>...</code></pre><p>"))
    ours = _letters(post)
    letters, owner = "".join(ours), np.repeat(np.arange(len(ours)), [len(text) for text in ours])
    at, truth, shares = 0, [], []
    for text, label in zip(marked, line.sentences, strict=True):
        key = "".join(_letters(parse_post(text.replace("BIGBLOCK", ""))))
        if key and (start := letters.find(key, at)) >= 0:
            at = start + len(key)
            truth.append(label.summative)
            shares.append(np.bincount(owner[start:at], minlength=len(ours)) / len(key))
    if not truth:
        return None
    reading = read_answer(line.title, line.tags, post)
    labels = np.array(truth, np.float32), np.array(shares, np.float32)
    return Example(line.question_id, line.title, line.tags, line.question_type, post, reading, *labels)


def read_examples(folder: Path) -> list[Example]:
    lines = msgspec.json.Decoder(_Line).decode_lines((folder / "summaries.jsonl").read_bytes())
    return [example for line in lines if (example := _example(line))]
