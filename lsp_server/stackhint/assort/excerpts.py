"""An answer's summary as it is shown: ASSORT's sentences in their order, with all that they lead to."""

from collections.abc import Sequence
from itertools import pairwise

from stackhint.assort.parts import LEAD_WORDS, Part, Scored
from stackhint.core.report import Excerpt
from stackhint.posts.runs import announced, leads_to_code, word_count


def _stands_alone(scored: Scored, at: int) -> bool:
    """A heading or an "instead of:" says nothing without its code."""
    post = scored.post
    is_label = leads_to_code(post, at) and word_count(post, [at]) <= LEAD_WORDS
    return not is_label and post.blocks[post.sentences[at].block].kind != "heading"


def excerpts(scored: Scored, selected: Sequence[bool], codes: Sequence[Part]) -> list[Excerpt]:
    """`codes` are the answer's parts with code. The first is its main one, which is shown in any case."""
    post = scored.post
    chosen = {at for at, is_selected in enumerate(selected) if is_selected and scored.is_own(at)}
    promised = {later for at in chosen for later in announced(post, at)}
    steps = {part: {at for at in part.sentences if leads_to_code(post, at)} for part in codes}
    wanted = chosen | promised
    shown = [part for part in codes if part is codes[0] or wanted & {part.lead_in, *steps[part]}]
    leading = {at for part in shown for at in steps[part]}
    kept = {at for at in wanted if _stands_alone(scored, at)} | leading
    code_after = {part.lead_in: part.code for part in shown if part.lead_in is not None}
    summary = [Part(scored, [], part.code) for part in shown if part.lead_in is None]
    run: list[int] = []
    for at, following in pairwise([*sorted(kept | code_after.keys()), -1]):
        run += [at] if at in kept else []
        goes_on = following in promised or at in leading or post.sentences[following].block == post.sentences[at].block
        if at in code_after or following < 0 or not goes_on:
            summary.append(Part(scored, run, code_after.get(at, "")))
            run = []
    return [part.excerpt() for part in summary]
