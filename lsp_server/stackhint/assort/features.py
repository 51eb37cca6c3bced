"""What ASSORT knows of a sentence besides its words. The columns and the ablations follow from the table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from math import log, log1p
from typing import NamedTuple

import numpy as np

from stackhint.core.arrays import Floats
from stackhint.core.text import terms, words
from stackhint.posts.blocks import Block
from stackhint.posts.sentences import Post, Sentence
from stackhint.posts.statements import WORD_CLASSES, is_content, is_imperative, looks_ahead, looks_back

CUE_PHRASES = (
    "however,|first,|in short,|in this case,|in general,|finally,|then,|alternatively,|in other words,|"
    "in addition,|in practice,|in fact,|otherwise,|if you care,|in contrast,|on the other hand,|below is|"
    "additionally,|furthermore,"
).split("|")
# Stands in for the paper's thesaurus of software terms: inline code, or a word shaped like a name.
_ENTITY = re.compile(r"`[^`]{1,60}`|(?<=\s)[A-Z]\w*|\b\w{1,40}[._#+][\w#+]+")


@dataclass(frozen=True, slots=True)
class Whole:
    """What all the sentences of an answer share."""

    post: Post
    entities: set[str]  # of the title and the tags
    asked: set[str]  # the title's terms
    count: int
    length: int
    longest: int
    paragraphs: int
    first_code: int  # the index of that block, or -1


@dataclass(frozen=True, slots=True)
class Place:
    """A sentence in its answer."""

    whole: Whole
    sentence: Sentence
    block: Block
    index: int
    characters_before: int
    text: str  # in lower case
    words: list[str]
    terms: set[str]
    code_before: bool  # of its paragraph
    code_after: bool

    def share_of(self, wanted: set[str]) -> float:
        return len(wanted & self.terms) / max(1, len(wanted))


class Feature(NamedTuple):
    group: str
    name: str
    of: Callable[[Place], float]


def _has_phrase(phrase: str) -> Callable[[Place], float]:
    return lambda s: phrase in s.text


FEATURES = (
    Feature("entity overlap", "has the title's entities", lambda s: s.share_of(s.whole.entities)),
    Feature("entity overlap", "has the title's terms", lambda s: s.share_of(s.whole.asked)),
    Feature("grammar", "has a comparative", lambda s: not WORD_CLASSES["comparatives"].isdisjoint(s.words)),
    Feature("grammar", "has a superlative", lambda s: not WORD_CLASSES["superlatives"].isdisjoint(s.words)),
    Feature("grammar", "is imperative", lambda s: is_imperative(s.sentence)),
    Feature("grammar", "is in the first person", lambda s: "i" in s.words or "my" in s.words),
    Feature("grammar", "is chatter", lambda s: not is_content(s.sentence)),
    Feature("grammar", "looks back", lambda s: looks_back(s.sentence)),
    *(Feature("cue phrases", f"has '{phrase}'", _has_phrase(phrase)) for phrase in CUE_PHRASES),
    Feature("position", "is first", lambda s: s.index == 0),
    Feature("position", "is second", lambda s: s.index == 1),
    Feature("position", "is last", lambda s: s.index == s.whole.count - 1),
    Feature("position", "share of sentences before", lambda s: s.index / s.whole.count),
    Feature("position", "nearness to the start", lambda s: 1 / (1 + s.index)),
    Feature("position", "sentences before", lambda s: log1p(s.index) / 2),
    Feature("position", "characters before", lambda s: log1p(s.characters_before) / 4),
    Feature("position", "sentences in the answer", lambda s: log(s.whole.count) / 2),
    Feature("position", "share of the sentences", lambda s: 1 / s.whole.count),
    Feature("code adjacency", "follows code", lambda s: s.sentence.opens_block and s.code_before),
    Feature("code adjacency", "leads to code", lambda s: s.sentence.closes_block and s.code_after),
    Feature("code adjacency", "its paragraph leads to code", lambda s: s.code_after),
    Feature("code adjacency", "leads to the first code", lambda s: s.sentence.block + 1 == s.whole.first_code),
    Feature("code adjacency", "comes after some code", lambda s: 0 <= s.whole.first_code < s.sentence.block),
    Feature("code adjacency", "announces what follows", lambda s: looks_ahead(s.whole.post, s.sentence)),
    Feature("code adjacency", "code blocks", lambda s: log1p(len(s.whole.post.blocks) - s.whole.paragraphs)),
    Feature("markup", "has inline code", lambda s: "code" in s.sentence.styles),
    Feature("markup", "has bold", lambda s: "bold" in s.sentence.styles),
    Feature("markup", "has a link", lambda s: "link" in s.sentence.styles),
    Feature("markup", "opens a list item", lambda s: s.block.starts_item and s.sentence.opens_block),
    Feature("markup", "is in a list item", lambda s: s.block.kind == "item" or s.block.starts_item),
    Feature("markup", "is a heading", lambda s: s.block.kind == "heading"),
    Feature("markup", "is quoted", lambda s: s.block.quoted),
    Feature("paragraphs", "opens its paragraph", lambda s: s.sentence.opens_block),
    Feature("paragraphs", "closes its paragraph", lambda s: s.sentence.closes_block),
    Feature("paragraphs", "paragraphs for each sentence", lambda s: s.whole.paragraphs / s.whole.count),
    Feature("length and form", "words", lambda s: log1p(len(s.words)) / 2),
    Feature("length and form", "is very short", lambda s: len(s.words) < 4),
    Feature("length and form", "ends in a colon", lambda s: s.text.endswith(":")),
    Feature("length and form", "is a question", lambda s: s.text.endswith("?")),
    Feature("length and form", "ends in a full stop", lambda s: s.text.endswith(".")),
    Feature("length and form", "starts in lower case", lambda s: s.sentence.text[0].islower()),
    Feature("length and form", "share of the characters", lambda s: len(s.text) / s.whole.length),
    Feature("length and form", "length beside the longest", lambda s: len(s.text) / s.whole.longest),
    Feature("length and form", "characters in the answer", lambda s: log(s.whole.length) / 4),
)


def sentence_features(title: str, tags: list[str], post: Post) -> Floats:
    """A row for each sentence, and a column for each of FEATURES."""
    lengths = [len(sentence.text) for sentence in post.sentences]
    whole = Whole(
        post=post,
        entities=set(terms(" ".join([*tags, *_ENTITY.findall(title)]))),
        asked=set(terms(title)),
        count=len(lengths),
        length=sum(lengths),
        longest=max(lengths),
        paragraphs=sum(sentence.opens_block for sentence in post.sentences),
        first_code=next((at for at, block in enumerate(post.blocks) if block.kind == "code"), -1),
    )
    places = (
        Place(
            whole=whole,
            sentence=sentence,
            block=post.blocks[sentence.block],
            index=index,
            characters_before=before,
            text=sentence.text.lower(),
            words=words(sentence.text),
            terms=set(terms(sentence.text)),
            code_before=post.code_beside(sentence, -1) is not None,
            code_after=post.code_beside(sentence, 1) is not None,
        )
        for index, (sentence, before) in enumerate(zip(post.sentences, accumulate([0, *lengths]), strict=False))
    )
    return np.array([[feature.of(place) for feature in FEATURES] for place in places], np.float32)
