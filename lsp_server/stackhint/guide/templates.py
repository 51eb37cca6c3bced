"""Fits a template such as `name '{name}' is not defined` to a text.

Only the words count, in their order, so quotes, case, punctuation and wrapped lines make no difference.
"""

import re
from bisect import bisect_left
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

_SLOT = re.compile(r"\{[a-z_]+\}")
# A quoted symbol is a word too: nothing else tells `';' expected` from `'}' expected`.
_WORD = re.compile(r"""\w+|(?<=['"`‘])[^\w\s'"`‘’]{1,3}(?=['"`’])""")
_SLOT_CHARACTERS = 700
_MOST_LINES = 4
_MOST_TRIES = 8


class Fit(NamedTuple):
    """The template `a {x} b` fits `a 1 b` with the wording `a`, `b` and the slots ``, `1`, ``."""

    start: int
    wording: tuple[str, ...]  # as the template spells it
    slots: tuple[str, ...]  # the text before, between and after the wording, within its lines

    @property
    def size(self) -> int:
        return sum(len(_WORD.findall(piece)) for piece in self.wording)


@cache
def _pieces(template: str) -> list[tuple[str, str]]:
    """Each run of fixed wording: its spelling, and its words as `WordedText` joins them."""
    runs = ((piece, " ".join(_WORD.findall(piece.lower()))) for piece in _SLOT.split(template))
    return [(piece, f" {words} ") for piece, words in runs if words]


def key_word(template: str) -> str:
    """A word that any text which the template fits must have. The longest is usually the rarest."""
    words: list[str] = re.findall(r"\w+", _SLOT.sub(" ", template))
    return max(words, key=len).lower()


class WordedText:
    def __init__(self, text: str) -> None:
        self.text = text
        self._places = list(_WORD.finditer(text))
        self.words = [place[0].lower() for place in self._places]
        self._joined = f" {' '.join(self.words)} "
        self._offsets = [0, *accumulate(len(word) + 1 for word in self.words)]

    def _span(self, at: int, words: str) -> tuple[int, int]:
        """From a place in the joined words to one in the text."""
        first, past = (bisect_left(self._offsets, offset) for offset in (at, at + len(words) - 1))
        return self._places[first].start(), self._places[past - 1].end()

    def _spans_from(self, at: int, pieces: list[str]) -> list[tuple[int, int]] | None:
        spans = []
        for words in pieces:
            at = self._joined.find(words, at, at + _SLOT_CHARACTERS + len(words))
            if at < 0:
                return None
            spans.append(self._span(at, words))
            at += len(words) - 1
        return spans if self.text.count("\n", spans[0][0], spans[-1][1]) < _MOST_LINES else None

    def fit(self, template: str) -> Fit | None:
        """Where it first fits."""
        wording, pieces = (list(part) for part in zip(*_pieces(template), strict=True))
        at = -1
        for _ in range(_MOST_TRIES):
            if (at := self._joined.find(pieces[0], at + 1)) < 0:
                break
            if spans := self._spans_from(at, pieces):
                start, end = spans[0][0], spans[-1][1]
                before, after = self.text[:start].rpartition("\n")[2], self.text[end:].partition("\n")[0]
                between = (self.text[left:right] for (_, left), (right, _) in pairwise(spans))
                return Fit(start, tuple(wording), (before, *between, after))
        return None
