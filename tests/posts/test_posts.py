import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stackhint.core.limits import InputError
from stackhint.core.text import printable, words
from stackhint.posts.sentences import parse_post


def texts(body):
    return [sentence.text for sentence in parse_post(body).sentences]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Use a helper, e.g. os.path.join in v1.2 of it.", "Then stop."],
        ["Compare A vs. B, i.e. Both.", "is it lower case?", "Yes!"],
        ["Call `a. B` first.", "`b()` comes next."],
        ["Lists, sets, etc. are fine (really.)", "J. Doe says so."],
        ["1. Open the file.", "It is in version 3.", "Wait... then go."],
    ],
)
def test_sentence_ends(sentences):
    body = " ".join(sentences).replace("`a. B`", "<code>a. B</code>").replace("`b()`", "<code>b()</code>")
    assert texts(f"<p>{body}</p>") == sentences


def test_blocks_keep_their_kind_and_sentences_their_style():
    post = parse_post(
        "<h2>Title</h2><p>One <b>bold. Two</b> &lt;T&gt;. <em>Three</em>:</p><pre><code>  a &amp; b\n</code></pre>"
        "<ul><li>First<ul><li><p>Inner</p></li></ul></li></ul><blockquote><p>Said</p></blockquote>"
    )
    assert [b.kind for b in post.blocks] == ["heading", "paragraph", "code", "item", "paragraph", "paragraph"]
    assert [(s.text, set(s.styles)) for s in post.sentences[1:4]] == [
        ("One bold.", {"bold"}),
        ("Two <T>.", {"bold"}),
        ("Three:", {"italic"}),
    ]
    assert post.code_beside(post.sentences[3], 1) == "  a & b"
    assert [b.starts_item for b in post.blocks[3:]] == [True, True, False]
    assert post.blocks[-1].quoted


@pytest.mark.parametrize(
    ("body", "cause"),
    [("<b>" * 200 + "x", "nested"), ("x" * 200_001, "200,000"), ("A. b! " * 9000, "sentences")],
    ids=["deep", "long", "many"],
)
def test_limits(body, cause):
    with pytest.raises(InputError, match=cause):
        parse_post(body)


TAGS = [
    f"<{slash}{tag}>"
    for tag in ["p", "li", "ul", "code", "b", "a", "blockquote", "table", "tr", "td", "br", "h1"]
    for slash in ("", "/")
]


@given(st.lists(st.sampled_from(TAGS) | st.text("abZ .!?`<&\n\x1b\x00é", max_size=12).map(html.escape), max_size=40))
def test_no_letter_is_lost_or_moved(pieces):
    prose = html.unescape("".join(piece for piece in pieces if piece not in TAGS))
    found = texts("".join(pieces))
    assert "".join(words(" ".join(found))) == "".join(words(prose))
    assert all(text and text == printable(text) for text in found)
