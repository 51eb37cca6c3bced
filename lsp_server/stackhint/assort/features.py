"""ASSORT's inputs: an answer in encoder windows, and the features of each sentence."""

import math
import re
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.text import terms, words
from stackhint.models.inputs import CODE, EncoderInput, token_ids
from stackhint.posts.sentences import Post
from stackhint.posts.statements import is_imperative

WINDOW_TOKENS = 256
_TITLE_TOKENS = 32
_SENTENCE_TOKENS = 64

CUE_PHRASES = (
    "however,|first,|in short,|in this case,|in general,|finally,|then,|alternatively,|in other words,|"
    "in addition,|in practice,|in fact,|otherwise,|if you care,|in contrast,|on the other hand,|below is|"
    "additionally,|furthermore,"
).split("|")
_COMPARATIVE = re.compile(
    r"\b(?:better|worse|more|less|fewer|\w{2,12}er than|"
    r"(?:fast|slow|easi|simpl|saf|short|long|clean|small|larg|bigg|quick|cheap|new|old|nic|high|low)er)\b"
)
_SUPERLATIVE = re.compile(r"\b(?:best|worst|most|least|(?!requ|inter|sugg|manif|unitt|dig|pyt)\w{3,12}est)\b")
# Stands in for the paper's thesaurus of software terms: inline code, or a word shaped like a name.
_ENTITY = re.compile(r"`[^`]{1,60}`|(?<=\s)[A-Z]\w*|\b\w{1,40}[._#+][\w#+]+")

FEATURE_GROUPS = {
    "entity overlap": 2,
    "comparatives and superlatives": 2,
    "imperatives": 1,
    "cue phrases": len(CUE_PHRASES),
    "position": 8,
    "code adjacency": 2,
    "inline code": 1,
    "bold": 1,
    "list items": 2,
    "length and form": 17,
}
FEATURE_COUNT = sum(FEATURE_GROUPS.values())


@dataclass(frozen=True, slots=True)
class Reading:
    windows: list[EncoderInput]  # after its whole-window vector, each yields one per sentence
    features: Floats


def _windows(title: str, post: Post) -> list[EncoderInput]:
    title_ids = token_ids(title, _TITLE_TOKENS)
    code = token_ids(CODE, 1)
    windows: list[EncoderInput] = []
    for sentence in post.sentences:
        ids = token_ids(sentence.text, _SENTENCE_TOKENS)
        if not windows or len(windows[-1].ids) + len(ids) > WINDOW_TOKENS:
            windows.append(EncoderInput())
            windows[-1].add(title_ids, pooled=False)
            windows[-1].separate()
            if sentence.opens_block and post.code_beside(sentence, -1):
                windows[-1].add(code, pooled=False)
        windows[-1].add(ids)
        if sentence.closes_block and post.code_beside(sentence, 1):
            windows[-1].add(code, pooled=False)
    return [window.close() for window in windows]


def _features(title: str, tags: list[str], post: Post) -> Floats:
    entities = set(terms(" ".join([*tags, *_ENTITY.findall(title)])))
    asked = set(terms(title))
    count, rows = len(post.sentences), []
    lengths = [len(sentence.text) for sentence in post.sentences]
    sum_length, longest = sum(lengths), max(lengths)
    paragraphs = sum(sentence.opens_block for sentence in post.sentences)
    code_blocks = math.log1p(len(post.blocks) - paragraphs)
    for index, (sentence, before) in enumerate(zip(post.sentences, accumulate([0, *lengths]), strict=False)):
        block, lower, styles = post.blocks[sentence.block], sentence.text.lower(), sentence.styles
        said, tokens = set(terms(lower)), words(lower)
        rows.append(
            [
                len(entities & said) / max(1, len(entities)),
                len(asked & said) / max(1, len(asked)),
                bool(_COMPARATIVE.search(lower)),
                bool(_SUPERLATIVE.search(lower)),
                is_imperative(sentence),
                *(phrase in lower for phrase in CUE_PHRASES),
                *(index == 0, index == 1, index == count - 1, index / count, 1 / (1 + index)),
                *(math.log1p(index) / 2, math.log(count) / 2, 1 / count),
                sentence.opens_block and post.code_beside(sentence, -1) is not None,
                sentence.closes_block and post.code_beside(sentence, 1) is not None,
                "code" in styles,
                "bold" in styles,
                block.starts_item and sentence.opens_block,
                block.kind == "item" or block.starts_item,
                *(math.log1p(len(tokens)) / 2, len(tokens) < 4, lower.endswith(":"), lower.endswith("?")),
                *(block.kind == "heading", block.quoted, "link" in styles, sentence.opens_block),
                *(sentence.closes_block, sentence.text[0].islower(), lower.endswith("."), len(lower) / sum_length),
                *(
                    math.log1p(before) / 4,
                    math.log(sum_length) / 4,
                    len(lower) / longest,
                    paragraphs / count,
                    code_blocks,
                ),
            ]
        )
    return np.array(rows, np.float32)


def read_answer(title: str, tags: list[str], post: Post) -> Reading:
    return Reading(_windows(title, post), _features(title, tags, post))
