import random

from stackhint.core.threads import Answer, Thread
from stackhint.posts.sentences import parse_post
from stackhint_export.assort.layout import Layouts

BODY = "<p>It is slow. Run this:</p><pre>make</pre><p>That builds it.</p><p>Good luck.</p>"
SENTENCES = ["It is slow.", "Run this:", "That builds it.", "Good luck."]
THREADS = [Thread(number, "A title", answers=[Answer(number, BODY)]) for number in range(50)]


def test_an_answer_gets_its_own_html_back_unless_it_was_edited():
    layouts = Layouts(THREADS)
    assert layouts.original(3, SENTENCES) == BODY
    assert layouts.original(3, SENTENCES[:2]) is None and layouts.original(99, SENTENCES) is None


def test_a_lost_layout_is_drawn_as_real_posts_have_it():
    random.seed(0)
    post = parse_post(Layouts(THREADS).drawn(SENTENCES))
    assert [block.text for block in post.blocks] == ["It is slow. Run this:", "...", "That builds it.", "Good luck."]
