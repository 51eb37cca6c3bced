"""Gives answers that survive only as sentences the paragraphs and code blocks of real posts."""

import html
import random
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import SGDClassifier

from stackhint.core.text import letters, words
from stackhint.core.threads import Thread
from stackhint.posts.plain import searchable_text
from stackhint.posts.sentences import Post, Sentence, parse_post

CODE_MARK = "BIGBLOCK"  # in some of the labelled answers, it stands where a code block stood
_CODE = "</p><pre><code>...</code></pre><p>"
_GAPS = (" ", "</p><p>", _CODE)
_SAMPLE = 8000


def flat_html(sentences: Sequence[str]) -> str:
    """A paragraph for each sentence, which no real post is."""
    return "".join(f"<p>{text.replace('<li>', '')}</p>" for text in sentences).replace(CODE_MARK, _CODE)


def _clues(before: str, after: str) -> list[str]:
    last, first = ["", "", *words(before)][-2:], [*words(after), "", ""][:2]
    shape = f"{'a' if before[-1:].isalnum() else before[-1:]} {after[:1].islower()} {not after}"
    return [
        shape,
        f"ends {last[1]} {shape[0]}",
        f"ends {last}",
        f"next {first[0]}",
        f"next {first}",
        f"opens {words(before)[:1]}",
        f"length {len(before).bit_length()} {shape[0]}",
    ]


def _gap(post: Post, sentence: Sentence) -> int:
    return 0 if not sentence.closes_block else 2 if post.code_beside(sentence, 1) else 1


class Layouts:
    """Finds an answer's own HTML among the threads, or else draws the gaps between its sentences as posts have them."""

    def __init__(self, threads: Sequence[Thread]) -> None:
        self._answers = {thread.question_id: thread.answers for thread in threads}
        self._hasher = FeatureHasher(2**16, input_type="string")
        answers = [answer for thread in threads for answer in thread.answers]
        posts = [parse_post(answer.body) for answer in random.sample(answers, min(_SAMPLE, len(answers)))]
        clues = [_clues(*pair) for post in posts for pair in pairwise([*(s.text for s in post.sentences), ""])]
        gaps = [_gap(post, sentence) for post in posts for sentence in post.sentences]
        self._gaps = SGDClassifier("log_loss", random_state=0).fit(self._hasher.transform(clues), gaps)

    def original(self, question_id: int, sentences: Sequence[str]) -> str | None:
        """Matched by its words, since most answer ids are synthetic. A post that was edited since is no match."""
        keys = [letters(searchable_text(text.replace(CODE_MARK, ""))) for text in sentences]
        for answer in self._answers.get(question_id, []):
            post = parse_post(answer.body)
            prose = letters(" ".join(sentence.text for sentence in post.sentences))
            whole = letters(" ".join(block.text for block in post.blocks))
            if prose and all(key in whole for key in keys) and sum(map(len, keys)) >= 0.9 * len(prose):
                return answer.body
        return None

    def drawn(self, sentences: Sequence[str]) -> str:
        plain = [html.unescape(searchable_text(text)).strip() for text in sentences]
        chances = self._gaps.predict_proba(self._hasher.transform(_clues(*pair) for pair in pairwise([*plain, ""])))
        if any(CODE_MARK in text for text in sentences):
            chances[:, 2] = 0  # its code blocks are all marked
        parts = ["<p>"]
        for text, row in zip(sentences, chances + np.finfo(float).eps, strict=True):
            opening = "</p><ul><li><p>" if "<li>" in text else ""
            (gap,) = random.choices(_GAPS, row)
            parts += [opening, text.replace("<li>", ""), "</p></li></ul><p>" if opening else gap]
        return "".join(parts).replace(CODE_MARK, _CODE)
