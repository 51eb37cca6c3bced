"""Turns the sentences that MiningNet points at into a quote that reads as whole statements."""

import re
from dataclasses import dataclass

from stackhint.hintminer.context import Candidate
from stackhint.posts.sentences import Post
from stackhint.posts.statements import is_content, is_fragment, looks_ahead, looks_back

HINT_WORDS = 70
_HINT_CHARACTERS = 1000


@dataclass(frozen=True, slots=True)
class Quote:
    candidate: Candidate
    texts: tuple[str, ...]
    code: str | None
    needs_code: bool  # its words point at the code


def word_count(texts: tuple[str, ...] | list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def fits(post: Post, sentences: list[int]) -> bool:
    return word_count([post.sentences[at].text for at in sentences]) <= HINT_WORDS


def _clause(text: str) -> str:
    """The start of a sentence that is too long to quote whole."""
    head = " ".join(text.split()[:HINT_WORDS])[:_HINT_CHARACTERS]
    if head == text:
        return text
    stops = [
        stop.start() for stop in re.finditer(r"[,;:] | [-–—] | \(", head) if head.count("`", 0, stop.start()) % 2 == 0
    ]
    return head[: stops[-1]] + "…" if stops and stops[-1] > len(head) / 3 else head + "…"


def _announced_code(post: Post, at: int) -> str | None:
    return post.code_beside(post.sentences[at], 1) if looks_ahead(post, post.sentences[at]) else None


def _dangles(post: Post, at: int) -> bool:
    """It announces something other than code."""
    return looks_ahead(post, post.sentences[at]) and post.code_beside(post.sentences[at], 1) is None


def _with_antecedent(post: Post, kept: list[int]) -> list[int]:
    first = post.sentences[kept[0]]
    follows_code = first.opens_block and post.code_beside(first, -1) is not None
    if kept[0] and looks_back(first) and not follows_code and is_content(post.sentences[kept[0] - 1]):
        return [kept[0] - 1, *kept]
    return kept


def _with_sequel(post: Post, kept: list[int]) -> list[int]:
    """A lead-in goes on into the list or quotation that it announces."""
    return [*kept, kept[-1] + 1] if _dangles(post, kept[-1]) and kept[-1] + 1 < len(post.sentences) else kept


def quote(candidate: Candidate, sentences: list[int]) -> Quote | None:
    post = candidate.post
    kept = [at for at in sentences if is_content(post.sentences[at])]
    if not kept:
        return None
    kept = _with_antecedent(post, kept)
    # The code comes after the hint's words, so a sentence that leads into code must be the last of them.
    end = next((at for at in kept if _announced_code(post, at)), kept[-1])
    kept = _with_sequel(post, [at for at in kept if at <= end])
    while len(kept) > 1 and (_dangles(post, kept[-1]) or not fits(post, kept)):
        kept.pop()
    first, last = post.sentences[kept[0]], post.sentences[kept[-1]]
    before = post.code_beside(first, -1) if first.opens_block else None
    needed = _announced_code(post, kept[-1]) or (before if looks_back(first) or is_fragment(post, first) else None)
    code = needed or (post.code_beside(last, 1) if last.closes_block else None) or (before if kept[0] == 0 else None)
    return Quote(candidate, tuple(_clause(post.sentences[at].text) for at in kept), code, needed is not None)
