from stackhint.app.showing import chosen_for_showing, shown_threads
from stackhint.core.report import Hint, Report, Span
from stackhint.core.threads import Answer, Owner, Thread


def test_equal_answer_ids_on_two_sites_credit_the_quoted_author():
    threads = [
        Thread(1, "A title", answers=[Answer(7, "", owner=Owner(f"author on {site}"))], site=site)
        for site in ("stackoverflow.com", "superuser.com")
    ]
    hint = Hint("Words.", [Span(7, "Words.")], [7], site="superuser.com")
    report = Report("ok", [], hint, shown_threads(chosen_for_showing(threads, hint), None))
    assert report.threads[0].site == "superuser.com"
    report.threads.reverse()
    _, answer = report.quoted(hint)
    assert (answer.author, answer.link) == ("author on superuser.com", "https://superuser.com/a/7")
