"""MiningNet's inputs: the spans of each answer that it may copy, and what it is told about them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stackhint.core.arrays import Arrays, Floats
from stackhint.core.text import terms
from stackhint.core.threads import Answer
from stackhint.models.inputs import CODE, NUMBER, EncoderInput, token_ids, whole_text
from stackhint.posts.sentences import Post

CONTEXT_WORDS = 500  # for each thread's three answers
ANSWERS_PER_THREAD = 3
MOST_SPANS = 12
STATEMENT_WORDS = 10  # the paper takes a paragraph of more words than this as a hint
_ENOUGH_WORDS = 60
_SPAN_TOKENS = 40
_CODE_TOKENS = 24
_QUESTION_TOKENS = 48

_NUMBER = re.compile(r"\$\$?[^$\s][^$]{0,200}[\\^_=][^$]{0,200}\$\$?|\b\d{5,}\b|\b0x[0-9a-fA-F]+\b")
_MARKS = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:edit|update)d?\b",
        r"\b(?:other|accepted|above|previous|existing) (?:answer|solution)|'s (?:answer|solution)|\s@\w",
        r"\b(?:worked|works) for me\b|\bin my case\b|\bsame (?:problem|issue|error)\b|\bi had\b",
        r"\bhope\b|\bthanks?\b",
        r"\b(?:also|another|alternative(?:ly)?)\b",
        r"\bi\b",
        r"\byour?\b",
        r"\bbecause\b|\bmeans\b|\breason\b",
        r"\bnote\b|\bsee\b|\bdocumentation\b|\bdocs\b",
        r"\bexample\b",
        r"\?",
        r"!",
        r"\b(?:think|guess|maybe|probably|perhaps|might)\b",
    )
]
_TAGS = ("<pre", "<code", "<a ", "<li", "<h", "<strong", "<em", "<blockquote", "<img", "<p>", "<br")

SPAN_FEATURES = 16
FORM_FEATURES = 5 + len(_TAGS) + len(_MARKS)
VOTE_FEATURES = 4
ANSWER_FEATURES = 2 * FORM_FEATURES + VOTE_FEATURES + 3


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """One answer as MiningNet reads it."""

    answer: Answer
    post: Post
    spans: list[int]  # indices in post.sentences
    encoder_input: EncoderInput  # yields the answer's vector, then one per span
    span_features: Floats
    form: Floats
    terms: frozenset[str]


def statement_blocks(post: Post) -> list[int]:
    return [
        index
        for index, block in enumerate(post.blocks)
        if block.kind == "paragraph" and len(block.text.replace("`", " ").split()) > STATEMENT_WORDS
    ]


def leading_sentences(post: Post) -> list[int]:
    """The answer's opening, through its first full paragraph."""
    last_block = next(iter(statement_blocks(post)), 0)
    kept, count = [], 0
    for index, sentence in enumerate(post.sentences):
        if count >= _ENOUGH_WORDS and sentence.block > last_block:
            break
        kept.append(index)
        count += len(sentence.text.split())
    return kept


def _within_budget(post: Post, kept: Sequence[int]) -> list[int]:
    spans: list[int] = []
    count = 0
    for index in kept[:MOST_SPANS]:
        count += len(post.sentences[index].text.split())
        if spans and count > CONTEXT_WORDS // ANSWERS_PER_THREAD:
            break
        spans.append(index)
    return spans


def _encoder_input(post: Post, spans: list[int]) -> EncoderInput:
    # The head of the first code blocks stays after [CODE]: often nothing else says what the answer is about.
    code = [index for index, block in enumerate(post.blocks) if block.kind == "code"][:2]
    opening = EncoderInput()
    for index in [*spans, None]:
        while code and (index is None or code[0] < post.sentences[index].block):
            opening.add(token_ids(f"{CODE} {post.blocks[code.pop(0)].text}", _CODE_TOKENS), pooled=False)
        if index is not None:
            text = post.sentences[index].text[:1000].replace("`", "")
            opening.add(token_ids(_NUMBER.sub(NUMBER, text), _SPAN_TOKENS))
    return opening.close()


def _span_features(post: Post, spans: list[int]) -> Floats:
    statements = statement_blocks(post)
    rows = []
    for index in spans:
        sentence = post.sentences[index]
        block = post.blocks[sentence.block]
        earlier = sum(other < sentence.block for other in statements)
        rows.append(
            [
                *(sentence.opens_block, sentence.closes_block, index == 0, math.log1p(index) / 2),
                *(sentence.block in statements, earlier == 0, earlier == 1),
                *(math.log1p(len(sentence.text.split())) / 2, math.log1p(len(block.text.split())) / 2),
                *(block.quoted, block.kind == "heading", block.kind == "item", sentence.text.endswith(":")),
                "code" in sentence.styles,
                post.code_beside(sentence, 1) is not None,
                post.code_beside(sentence, -1) is not None,
            ]
        )
    return np.array(rows, np.float32)


def _form(body: str, post: Post) -> Floats:
    prose = " ".join(sentence.text for sentence in post.sentences).lower()
    code = "\n".join(block.text for block in post.blocks if block.kind == "code")
    sizes = [len(body), len(prose), len(code), code.count("\n"), len(post.sentences)]
    counts = [*(body.count(tag) for tag in _TAGS), *(len(mark.findall(prose)) for mark in _MARKS)]
    return (np.log1p(np.array(sizes + counts, np.float32)) / 2).astype(np.float32)


def read_candidate(answer: Answer, post: Post, kept: Sequence[int]) -> Candidate:
    """`kept` are the sentences that passed the filter; there must be one."""
    spans = _within_budget(post, kept)
    said = frozenset(terms(" ".join(block.text for block in post.blocks)[:6000]))
    return Candidate(
        answer, post, spans, _encoder_input(post, spans), _span_features(post, spans), _form(answer.body, post), said
    )


def question_input(question: str) -> EncoderInput:
    return whole_text(question, _QUESTION_TOKENS)


def _votes(group: Sequence[Candidate]) -> Floats:
    scores = np.array([max(0, candidate.answer.score) for candidate in group], np.float32)
    accepted = np.array([candidate.answer.is_accepted for candidate in group], np.float32)
    columns = [
        accepted,
        scores / max(1, float(scores.sum())),
        scores / max(1, float(scores.max())),
        scores > scores.mean(),
    ]
    return np.stack(columns, 1).astype(np.float32)


def chooser_inputs(question: str, groups: Sequence[Sequence[Candidate]], *, with_votes: bool = True) -> Arrays:
    """Features of each answer beside its rivals. A group holds the answers of one thread."""
    asked = set(terms(question))
    by_thread = [asked & frozenset().union(*(candidate.terms for candidate in group)) for group in groups]
    spread = Counter(term for found in by_thread for term in found)
    weight = {term: math.log(1 + len(groups) / max(1, spread[term])) for term in asked}
    total = sum(weight.values()) or 1.0
    rows = []
    for group, found in zip(groups, by_thread, strict=True):
        form = np.stack([candidate.form for candidate in group])
        overlap = np.array([sum(weight[term] for term in asked & candidate.terms) / total for candidate in group])
        thread_overlap = np.full(len(group), sum(weight[term] for term in found) / total)
        matches = np.stack([overlap - overlap.mean(), np.full(len(group), overlap.mean()), thread_overlap], 1)
        rows.append(np.hstack([form - form.mean(0), form / 2, _votes(group) * with_votes, matches]))
    thread_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return {
        "features": np.vstack(rows).astype(np.float32),
        "same_thread": (thread_of[:, None] == thread_of).astype(np.float32),
    }
