"""Digests and summaries of model-written threads, with the real models."""

import html
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackhint.assort.solutions import code_marks
from stackhint.assort.summaries import Summarizer
from stackhint.assort.supervised import SupervisedScorer
from stackhint.core.job import CancelledError, Job
from stackhint.core.report import Excerpt
from stackhint.core.threads import Answer, Thread
from stackhint.posts.reader import PostReader

YEAR = 365 * 86_400


def pre(code):
    return f"<pre><code>{html.escape(code)}\n</code></pre>"


def summarize(runner, title, *answers, body="", job=None):
    answers = [Answer(at, a) if isinstance(a, str) else a for at, a in enumerate(answers)]
    summarizer = Summarizer(SupervisedScorer(runner), PostReader(), job or Job())
    return summarizer.summarize([Thread(1, title, body, answers=answers)])[0]


@pytest.fixture
def solutions(runner):
    def answer(number, text, code, score, year, accepted=False):
        return Answer(
            number, f"<p>{text}</p>{pre(code)}", score, accepted, creation_date=(year - 1970) * YEAR + YEAR // 2
        )

    return summarize(
        runner,
        "How do I drop a prefix from a string?",
        answer(1, "Slice it off when it is there:", "if s.startswith(p):\n    s = s[len(p):]", 300, 2012, True),
        answer(2, "Since Python 3.9 there is a method for it:", "s.removeprefix(p)", 900, 2020),
        answer(3, "I like this one:", "name = text.removeprefix('my_')", 40, 2021),
        answer(4, "A pattern does it too:", "re.sub('^' + re.escape(p), '', s)", 25, 2013),
        answer(5, "Strip it:", "s.lstrip(p)", -4, 2013),
    ).digest


def test_answers_that_say_the_same_are_one_point_and_the_best_comes_first(solutions):
    assert [(point.answer_id, point.agreeing) for point in solutions] == [(2, [3]), (1, []), (4, [])]
    first = solutions[0]
    assert (first.code, first.score, first.date[:4]) == ("s.removeprefix(p)", 900, "2020")


def test_a_newer_way_that_has_overtaken_the_accepted_one_says_so(solutions):
    assert [(point.overtakes, point.accepted) for point in solutions] == [(True, False), (False, True), (False, False)]


def test_a_way_for_a_newer_version_is_kept_though_few_have_voted_for_it(runner):
    calls = ["lookup", "search", "locate", "scan", "probe", "seek"]
    answers = [Answer(at, f"<p>Call this:</p>{pre(f'{call}(items)')}", 900 - at) for at, call in enumerate(calls)]
    newer = Answer(9, f"<p>As of version 4.2 there is a method:</p>{pre('items.first()')}", 20)
    digest = summarize(runner, "Find the first match", *answers, newer).digest
    assert len(digest) == 5 and digest[-1].code == "items.first()"


def test_the_question_is_never_restated(runner):
    asked = "Every byte of the file ends up in memory at once."
    answers = [
        "<p>How can I read a large file line by line?</p><p>Iterate over the file object, which buffers for you.</p>",
        f"<blockquote><p>{asked}</p></blockquote><p>That is what <code>readlines</code> does, so avoid calling it.</p>",
        "<p>You want to read a large file line by line.</p>",
    ]
    digest = summarize(runner, "Read a large file line by line", *answers, body=f"<p>{asked}</p>").digest
    assert digest[0].text == "Iterate over the file object, which buffers for you."
    assert not any("large file" in point.text or asked in point.text for point in digest)


@pytest.mark.parametrize(
    ("body", "excerpts"),
    [
        (f"<p>Try</p>{pre('z = x | y')}", [Excerpt("Try", "z = x | y")]),
        (pre("git stash pop"), [Excerpt("", "git stash pop")]),
        (
            "<p>It is in the settings, as shown here:</p><p><img src='a.png'></p>",
            [Excerpt("It is in the settings, as shown here.")],
        ),
        (pre("step()\n" * 20), [Excerpt("", "\n".join(["step()"] * 15), True)]),
    ],
)
def test_a_summary_carries_its_code(runner, body, excerpts):
    summary = summarize(runner, "How is it done?", body)
    assert summary.answers[0].excerpts == excerpts and summary.answers[0].code == excerpts[0].code
    assert [(point.text, point.code) for point in summary.digest] == [(e.text, e.code) for e in excerpts]


def test_a_list_comes_with_the_sentence_that_announces_it(runner):
    body = "<p>To clear the cache of the editor, take these two steps:</p><ol><li>close it</li><li>delete its folder</li></ol>"
    (excerpt,) = summarize(runner, "Editor shows stale files", body).answers[0].excerpts
    assert excerpt.text.endswith("two steps: close it; delete its folder")


def test_a_harmful_point_has_its_warning(runner):
    (point,) = summarize(runner, "Permission denied", f"<p>Open it up:</p>{pre('chmod 777 /srv')}").digest
    assert "777" in point.warning


PIECES = [
    "<p>Use the other call like this:</p>",
    "<p>This is faster.</p>",
    "<p>instead of:</p>",
    "<h2>Edit:</h2>",
    pre("f(x)"),
    pre("a -b"),
    pre("}"),
]
PIECES += ["<ul><li>One way is:</li><li>the next</li></ul>", "<p>Why?</p>", "<p>Thanks!</p>", "<p>See:<br>that page:</p>", "<hr>", "<p>:</p>"]  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), max_size=3))
def test_nothing_shown_is_empty_or_dangles(runner, bodies):
    summary = summarize(runner, "Which call is best?", *bodies)
    for shown in [*summary.digest, *(excerpt for answer in summary.answers for excerpt in answer.excerpts)]:
        assert shown.code or (shown.text and not shown.text.endswith(":"))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("z = {**x, **y}", ">>> merged = {**first, **second}  # new\n{'a': 1}", True),
        ("z = {**x, **y}", "z = x | y", False),
        ("$ git reset --soft HEAD~", "git reset --soft HEAD^", True),
        ("git reset --soft HEAD~", "git reset --hard HEAD~", False),
        ("def flip(s):\n    return reversed(s)\nprint(flip('a.b'))", "reversed(items)", True),
    ],
)
def test_solutions_are_told_apart_by_what_they_call(one, other, same):
    assert code_marks(one) and (code_marks(one) == code_marks(other)) == same


def test_a_cancelled_job_stops_between_batches(runner):
    cancelled, told = threading.Event(), []
    job = Job(cancelled=cancelled, progress=lambda done, total: (told.append((done, total)), cancelled.set()))
    with pytest.raises(CancelledError):
        summarize(runner, "A title", *["<p>Some words.</p>"] * 100, job=job)
    assert told == [(0, 100)]
