"""What an encoder reads. Training and serving share this tokenizing and batching."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from tokenizers import Tokenizer

from stackhint.core.arrays import Arrays, Floats
from stackhint.models.files import checked_path

CODE, NUMBER = "[CODE]", "[NUM]"
_START, _SEPARATOR = 101, 102
_CHARACTERS_PER_TOKEN = 12  # generous: only spares the tokenizer text that would be cut anyway


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(checked_path("tokenizer.json")))


def token_ids(text: str, limit: int) -> list[int]:
    ids: list[int] = _tokenizer().encode(text[: limit * _CHARACTERS_PER_TOKEN], add_special_tokens=False).ids
    return ids[:limit]


@dataclass(slots=True)
class EncoderInput:
    """Token ids, and the ranges of them that the encoder pools into one vector each."""

    ids: list[int] = field(default_factory=lambda: [_START])
    ranges: list[tuple[int, int]] = field(default_factory=list)

    def add(self, ids: list[int], *, pooled: bool = True) -> None:
        if pooled:
            self.ranges.append((len(self.ids), len(self.ids) + len(ids)))
        self.ids += ids

    def separate(self) -> None:
        self.ids.append(_SEPARATOR)

    def close(self) -> "EncoderInput":
        """Ends the text. Its first vector is then the mean of all its tokens."""
        self.separate()
        self.ranges.insert(0, (0, len(self.ids)))
        return self


def whole_text(text: str, limit: int) -> EncoderInput:
    whole = EncoderInput()
    whole.add(token_ids(text, limit), pooled=False)
    return whole.close()


def batches(texts: Sequence[EncoderInput], tokens: int) -> Iterator[tuple[list[int], Arrays]]:
    """Groups texts of like length, at most `tokens` a group with padding; yields indices and encoder inputs."""
    order = sorted(range(len(texts)), key=lambda index: -len(texts[index].ids))
    at = 0
    while at < len(order):
        width = len(texts[order[at]].ids)
        group = order[at : at + max(1, tokens // width)]
        at += len(group)
        ids = np.zeros((len(group), width), np.int64)
        mask = np.zeros((len(group), width), np.int32)
        pooling = np.zeros((len(group), max(len(texts[index].ranges) for index in group), width), np.float32)
        for row, index in enumerate(group):
            text = texts[index]
            ids[row, : len(text.ids)] = text.ids
            mask[row, : len(text.ids)] = 1
            for place, (start, end) in enumerate(text.ranges):
                pooling[row, place, start:end] = 1 / max(1, end - start)
        yield group, {"ids": ids, "mask": mask, "pooling": pooling}


def padded(rows: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Stacks matrices of unequal height; also returns the mask of real rows."""
    stack = np.zeros((len(rows), max(map(len, rows)), rows[0].shape[1]), np.float32)
    mask = np.zeros(stack.shape[:2], np.float32)
    for index, matrix in enumerate(rows):
        stack[index, : len(matrix)] = matrix
        mask[index, : len(matrix)] = 1
    return stack, mask
