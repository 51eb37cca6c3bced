"""Turns the sentences that MiningNet points at into a hint that reads as whole statements."""

import re

from stackhint.core.report import Hint, Span
from stackhint.core.text import terms
from stackhint.posts.harm import warning_for
from stackhint.posts.passages import Passage, shown_code
from stackhint.posts.runs import announced, closed_before, word_count
from stackhint.posts.sentences import Post
from stackhint.posts.statements import looks_ahead, looks_back

HINT_WORDS = 70
_HINT_CHARACTERS = 1000
_BARE_LEAD_IN = 2  # terms, as in "Try this example:"


def _fits(post: Post, sentences: list[int]) -> bool:
    return word_count(post, sentences) <= HINT_WORDS


def _clause(text: str) -> str:
    """The start of a sentence that is too long to quote whole."""
    head = " ".join(text.split()[:HINT_WORDS])[:_HINT_CHARACTERS]
    if head == text:
        return text
    stops = [
        stop.start() for stop in re.finditer(r"[,;:] | [-–—] | \(", head) if head.count("`", 0, stop.start()) % 2 == 0
    ]
    return head[: stops[-1]] + "…" if stops and stops[-1] > len(head) / 3 else head + "…"


def _announces(post: Post, passage: Passage, at: int) -> bool:
    """It announces something other than the passage's code."""
    return at != passage.lead_in and looks_ahead(post, post.sentences[at])


def _whole(post: Post, passage: Passage, pointed: list[int]) -> list[int]:
    """With what the first sentence points back at, and the list or quotation that the last announces."""
    first = pointed[0]
    before = [first - 1] if first - 1 in passage.sentences and looks_back(post.sentences[first]) else []
    after = [at for at in announced(post, pointed[-1]) if at in passage.sentences]
    return [*(before if _fits(post, [*before, first]) else []), *pointed, *after]


def _within_limit(post: Post, passage: Passage, sentences: list[int]) -> list[int]:
    """A lead-in that says what the code is keeps its room."""
    lead_in, kept = passage.lead_in, list(sentences)
    needed = lead_in in passage.sentences and len(terms(post.sentences[lead_in or 0].text)) > _BARE_LEAD_IN
    if not needed:  # "How about:" would lead to the explanation that follows the code
        kept = [at for at in kept if at != lead_in or at == kept[-1] or not looks_ahead(post, post.sentences[at])]
    reserved = [lead_in] if needed and lead_in is not None and _fits(post, [*{kept[0], lead_in}]) else []
    while len(kept) > 1 and (_announces(post, passage, kept[-1]) or not _fits(post, [*{*kept, *reserved}])):
        kept.pop()
    return sorted({*kept, *reserved})


def quote(post: Post, passage: Passage, pointed: list[int], answer_id: int, site: str) -> Hint | None:
    """None for a lead-in whose sequel cannot be shown."""
    kept = _within_limit(post, passage, _whole(post, passage, pointed)) if pointed else []
    code, continues = shown_code(passage.code)
    if not code and (not kept or _announces(post, passage, kept[-1])):
        return None
    texts = [_clause(post.sentences[at].text) for at in kept]
    closed = (closed_before(post, text, following) for text, following in zip(texts, kept[1:], strict=False))
    spans = [Span(answer_id, text) for text in (*closed, *texts[-1:])]
    text = " ".join(span.text for span in spans)
    return Hint(
        text, spans, [answer_id], code or None, answer_id if code else None, continues, warning_for([text, code]), site
    )
