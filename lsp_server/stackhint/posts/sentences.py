"""Blocks to sentences that remember where they came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from stackhint.core import limits
from stackhint.posts.blocks import Block, Style, parse_blocks

_GAP = re.compile(r"""(?P<stop>[.!?])[)\]"'”’]{0,3}(?: \[\d\d?\])?\s+(?=\S)|\n\s*(?=\S)""")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(])(?:(?i:e\.?g|i\.?e|vs|cf|viz|approx|resp|incl|esp|fig|sec|mrs?|dr|al|p\.s|a\.k\.a)|[A-Z])$|(?:^|\n)\s*\d\d?$"
)
_MAY_CONTINUE = re.compile(r"(?:\betc|\.\.|\d)$")
_WRAPPED_LINE = 50  # characters; a shorter line was broken on purpose, as in a list
_STYLE_BITS: dict[Style, int] = {"code": 1, "bold": 2, "italic": 4, "link": 8, "struck": 16}


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    block: int  # index in Post.blocks
    opens_block: bool
    closes_block: bool
    styles: frozenset[Style]


@dataclass(frozen=True, slots=True)
class Post:
    blocks: list[Block]
    sentences: list[Sentence]

    def code_beside(self, sentence: Sentence, step: int) -> str | None:
        """The code block just after (step 1) or just before (step -1) the sentence's block."""
        index = sentence.block + step
        return self.blocks[index].text if 0 <= index < len(self.blocks) and self.blocks[index].kind == "code" else None


def _ends_sentence(text: str, gap: re.Match[str]) -> bool:
    before, following = text[max(0, gap.start() - 10) : gap.start()], text[gap.end()]
    if not gap["stop"]:
        line = text[max(0, gap.start() - _WRAPPED_LINE) : gap.start()]
        wrapped = len(line) == _WRAPPED_LINE and "\n" not in line and not line.rstrip().endswith(":")
        return not (following.islower() and wrapped)
    if gap["stop"] == "." and _ABBREVIATION.search(before):
        return False
    hesitant = gap["stop"] != "." or gap[0].strip() != "." or _MAY_CONTINUE.search(before)
    return following.isupper() or not hesitant


def _split(block: Block, index: int) -> Iterator[Sentence]:
    text = block.text.rstrip()
    bits = bytearray(len(text))
    for style, start, end in block.styles:
        bits[start:end] = bytes(bit | _STYLE_BITS[style] for bit in bits[start:end])
    cuts = [
        gap.end()
        for gap in _GAP.finditer(text)
        if not bits[gap.start()] & _STYLE_BITS["code"] and _ends_sentence(text, gap)
    ]
    ranges = [(start, end) for start, end in pairwise([0, *cuts, len(text)]) if text[start:end].strip()]
    for place, (start, end) in enumerate(ranges):
        present = set(bits[start:end])
        styles = frozenset(style for style, bit in _STYLE_BITS.items() if any(bit & found for found in present))
        yield Sentence(" ".join(text[start:end].split()), index, place == 0, place == len(ranges) - 1, styles)


def parse_post(body: str) -> Post:
    blocks = parse_blocks(body)
    found = (
        sentence for index, block in enumerate(blocks) if block.kind != "code" for sentence in _split(block, index)
    )
    sentences = list(islice(found, limits.POST_SENTENCES + 1))
    limits.check_size("A post", len(sentences), limits.POST_SENTENCES, "sentences")
    return Post(blocks, sentences)
