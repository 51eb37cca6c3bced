"""Stored outputs of the shipped weights. They change with the weights, and never with the code alone."""

import pytest

from mock_api import THREADS
from stackhint.assort.features import FEATURES, sentence_features
from stackhint.assort.question_type import TYPES, type_probabilities
from stackhint.assort.supervised import Answered, score_sentences
from stackhint.posts.sentences import parse_post

SCORES = [[0.867, 0.555, 0.225, 0.651, 0.054], [0.684, 0.555], [0.87, 0.648], [0.941, 0.546, 0.281, 0.069], [0.89]]


def test_sentence_scores(runner):
    answers = [Answered(t["title"], t["tags"], parse_post(a["body"])) for t in THREADS[:2] for a in t["answers"]]
    for scores, stored in zip(score_sentences(runner, answers), SCORES, strict=True):
        assert scores.tolist() == pytest.approx(stored, abs=0.03)  # int8 kernels differ between processors


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("How do I sort a list?", "how-to"),
        ("What is the difference between a list and a tuple?", "conceptual"),
        ("TypeError: list is not callable", "bug-fixing"),
    ],
)
def test_question_types(title, kind):
    assert TYPES[type_probabilities(title).argmax()] == kind


def test_the_model_sees_which_sentence_leads_to_code():
    rows = sentence_features(
        "A title", [], parse_post("<p>It is slow. Run this:</p><pre>make</pre><p>It is faster.</p>")
    )
    columns = {feature.name: column for feature, column in zip(FEATURES, rows.T.tolist(), strict=True)}
    assert columns["leads to code"] == columns["is imperative"] == [0, 1, 0]
    assert columns["follows code"] == columns["has a comparative"] == [0, 0, 1]
