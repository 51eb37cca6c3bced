"""Composes the hint from the beam's hypotheses."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from textwrap import dedent

from stackhint.core.report import Hint, Span
from stackhint.core.text import grams, overlap
from stackhint.hintminer.decoding import Hypothesis
from stackhint.hintminer.quoting import HINT_WORDS, Quote, quote, word_count
from stackhint.posts.harm import warning_for

CODE_LINES = 8
_LINE_CHARACTERS = 300


def _versions(hypothesis: Hypothesis) -> list[Quote]:
    """The whole quote, and each shorter start of it."""
    found = (
        quote(hypothesis.candidate, hypothesis.sentences[:count]) for count in range(len(hypothesis.sentences), 0, -1)
    )
    return list({version.texts: version for version in found if version}.values())[:4]


def _candidates(hypotheses: Sequence[Hypothesis]) -> Iterator[tuple[Quote, ...]]:
    versions = [found for hypothesis in hypotheses if (found := _versions(hypothesis))]
    yield from ((found[0],) for found in versions)
    for ours, theirs in combinations(versions, 2):
        for pair in ((first, second) for first in ours for second in theirs if first.candidate is not second.candidate):
            # A hint has room for one block of code.
            if word_count(pair[0].texts + pair[1].texts) <= HINT_WORDS and not all(part.needs_code for part in pair):
                yield pair[::-1] if pair[0].needs_code else pair


def consensus(hypotheses: Sequence[Hypothesis]) -> tuple[Quote, ...]:
    """The quotes that share the most wording with the hypotheses, weighed by their probabilities.

    When one answer is clearly best, that is its quote. When two are about as likely, it is one from each.
    """
    wanted = [
        (
            hypothesis.probability,
            grams(" ".join(hypothesis.candidate.post.sentences[at].text for at in hypothesis.sentences), 2),
        )
        for hypothesis in hypotheses
    ]

    def expected(quotes: tuple[Quote, ...]) -> float:
        said = grams(" ".join(text for part in quotes for text in part.texts), 2)
        return sum(probability * overlap(said, bigrams) for probability, bigrams in wanted)

    return max(_candidates(hypotheses), key=expected, default=())


def as_hint(quotes: Sequence[Quote]) -> Hint | None:
    if not quotes:
        return None
    spans = [Span(part.candidate.answer.answer_id, text) for part in quotes for text in part.texts]
    hint = Hint(" ".join(span.text for span in spans), spans, list(dict.fromkeys(span.answer_id for span in spans)))
    coded = max((part for part in quotes if part.code), key=lambda part: part.needs_code, default=None)
    if coded and coded.code:
        lines = dedent(coded.code).split("\n")
        hint.code = "\n".join(lines[:CODE_LINES])[: CODE_LINES * _LINE_CHARACTERS].rstrip()
        hint.code_answer_id, hint.code_continues = coded.candidate.answer.answer_id, hint.code != "\n".join(lines)
    hint.warning = warning_for([hint.text, hint.code or ""])
    return hint
