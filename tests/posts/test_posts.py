import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stackhint.core.limits import InputError
from stackhint.core.text import printable, words
from stackhint.posts.sentences import parse_post
from stackhint.posts.statements import is_imperative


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


@pytest.mark.parametrize(
    ("body", "sentences"),
    [
        (
            "<p>Fix the message<sup>1</sup>, then go.<sup>2</sup> Done.</p>",
            ["Fix the message [1], then go. [2]", "Done."],
        ),
        ("<p>Up to 2<sup>31</sup>, in O(n<sup>2</sup>).</p>", ["Up to 2^31, in O(n^2)."]),
        ("<p>Yes<sup>as the small print says</sup></p>", ["Yes as the small print says"]),
        ("<p>Steps:\n- open it\n- close it\n3. Leave it</p>", ["Steps:", "- open it", "- close it", "3. Leave it"]),
        ("<p>Either:<br>use a set<br>sort it first</p>", ["Either:", "use a set", "sort it first"]),
        (f"<p>{'Long ' * 12}line<br>goes on.</p>", [f"{'Long ' * 12}line goes on."]),
    ],
)
def test_marks_and_list_items_do_not_run_together(body, sentences):
    assert texts(body) == sentences


def test_a_paragraph_of_nothing_but_code_is_a_code_block():
    post = parse_post("<p>Run:</p><p><code>if a:\n  b()</code></p><p><code>Name</code></p><p><code>a b</code> too</p>")
    assert post.code_beside(post.sentences[0], 1) == "if a:\n  b()"
    assert [sentence.text for sentence in post.sentences] == ["Run:", "`Name`", "`a b` too"]


@pytest.mark.parametrize(
    ("text", "imperative"),
    [
        ("Just install it.", True),
        ("Don't do that.", True),
        ("The use is rare.", False),
        ("<code>open</code> reads.", False),
    ],
)
def test_imperatives(text, imperative):
    assert is_imperative(parse_post(text).sentences[0]) == imperative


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
    for tag in ["p", "li", "ul", "code", "b", "a", "blockquote", "table", "tr", "td", "br", "h1", "sup"]
    for slash in ("", "/")
]


@given(st.lists(st.sampled_from(TAGS) | st.text("abZ .!?`<&\n\x1b\x00é", max_size=12).map(html.escape), max_size=40))
def test_no_letter_is_lost_or_moved(pieces):
    prose = html.unescape("".join(piece for piece in pieces if piece not in TAGS))
    post = parse_post("".join(pieces))
    found = [sentence.text for sentence in post.sentences]
    in_order = [(s.block, s.text) for s in post.sentences] + [
        (at, b.text) for at, b in enumerate(post.blocks) if b.kind == "code"
    ]
    assert "".join(words(" ".join(text for _, text in sorted(in_order, key=lambda part: part[0])))) == "".join(
        words(prose)
    )
    assert all(text and text == printable(text) for text in found)
