import pytest

from stackhint.hintminer.quoting import quote
from stackhint.posts.passages import split_passages
from stackhint.posts.sentences import parse_post


def hint_from(body, *pointed):
    post = parse_post(body)
    return quote(post, split_passages(post)[0], list(pointed), 1, "stackoverflow.com")


@pytest.mark.parametrize(
    ("body", "pointed", "text", "code"),
    [
        ("<p>Use a set.</p><p>This removes repeats.</p>", (1,), "Use a set. This removes repeats.", None),
        ("<pre>set(a)</pre><p>This removes repeats.</p>", (0,), "This removes repeats.", "set(a)"),
        ("<p>Sets have no order.</p><p>Try this:</p><pre>a()</pre>", (0,), "Sets have no order.", "a()"),
        ("<p>Sets have no order.</p><p>Sort the members first:</p><pre>a()</pre>", (0,), "Sets have no order. Sort the members first:", "a()"),
        ("<p>Sets have no order. See below:</p>", (0, 1), "Sets have no order.", None),
        ("<p>The manual says:</p><blockquote>Sets have no order.</blockquote>", (0,), "The manual says: Sets have no order.", None),
        ("<p>Do both:</p><ol><li>Sort it.</li><li>Copy it.</li></ol>", (0,), "Do both: Sort it. Copy it.", None),
        ("<p>Do both:</p><ol><li>Sort it</li><li>Copy it</li></ol>", (0,), "Do both: Sort it; Copy it", None),
        (f"<p>Try these two:</p><ol><li>Sort it. {'That takes a very long time. ' * 12}</li><li>Copy it.</li></ol>", (0,), "Try these two: Sort it. Copy it.", None),
        ("<p>How about:</p><pre>set(a)</pre><p>It removes repeats.</p>", (0, 1), "It removes repeats.", "set(a)"),
        ("<pre>set(a)</pre>", (), "", "set(a)"),
    ],
)  # fmt: skip
def test_a_hint_reads_as_whole_statements(body, pointed, text, code):
    hint = hint_from(body, *pointed)
    assert (hint.text, hint.code) == (text, code)


def test_a_lead_in_without_its_code_is_no_hint():
    assert hint_from("<p>Your connection string is:</p>", 0) is None


def test_a_hint_is_short():
    lines = "line\n" * 20
    hint = hint_from(f"<p>{'word after word, ' * 40}and so:</p><pre>{lines}</pre>", 0)
    assert len(hint.text.split()) <= 70 and hint.text.endswith("word…")
    assert (len(hint.code.splitlines()), hint.code_continues) == (15, True)
