import pytest

from stackhint.posts.passages import split_passages
from stackhint.posts.sentences import parse_post

LONG = (
    "A set keeps each of its members once and in no order, so it is the usual way to remove repeated items from a list."
)
FULL = "If the order matters to you, a dictionary keeps it while it removes the repeats."


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<h2>Sets</h2><p>Hi there! {LONG}</p><pre>set(a)</pre>", [(LONG, "set(a)")]),
        (f"<p>{LONG}</p><p>For example:</p><pre>set(a)</pre>", [(f"{LONG} For example:", "set(a)")]),
        (f"<p>{LONG}</p><p>{FULL}</p><pre>dict(a)</pre>", [(LONG, ""), (FULL, "dict(a)")]),
        (f"<pre>set(a)</pre><p>{LONG}</p>", [(LONG, "set(a)")]),
        (f"<pre>set(a)</pre><p>{FULL}</p><pre>dict(a)</pre>", [("", "set(a)"), (FULL, "dict(a)")]),
        ("<p>Change</p><pre>a = a.sort()</pre><p>to</p><pre>a.sort()</pre>", [("Change", "a = a.sort()\n\nto\n\na.sort()")]),
        ("<p>There are two ways:</p><ul><li>Sort it.</li><li>Copy it.</li></ul>", [("There are two ways: Sort it. Copy it.", "")]),
        ("<p>Thanks!</p>", []),
        (f"<p>{FULL}</p><pre>bug()</pre><p>This will throw. The correct approach is:</p><pre>fix()</pre>", [(f"{FULL} The correct approach is:", "fix()")]),
        (f"<p>{FULL} For example:</p><pre>bug()</pre><p>This fails.</p>", [(FULL, ""), ("This fails.", "")]),
    ],
    ids=["no heading or greeting", "a bare lead-in", "two that stand alone", "code first", "two ways", "a bug with its fix", "a list", "chatter", "the fix for the bug", "a bug alone"],
)  # fmt: skip
def test_a_passage_stands_alone_with_its_code(body, expected):
    post = parse_post(body)
    assert [(" ".join(post.sentences[at].text for at in p.sentences), p.code) for p in split_passages(post)] == expected
