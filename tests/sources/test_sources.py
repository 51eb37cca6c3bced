"""One contract for all three sources. OpenSearch runs when TEST_OPENSEARCH_URL names a server."""

import os
import time
import uuid
from itertools import chain

import pytest

from mock_api import THREADS_FILE
from samples import NONE_ERROR, explain, make_service, run_cli
from stackhint.core.job import Job
from stackhint.core.searches import Search
from stackhint.core.settings import private_folder
from stackhint.core.threads import Answer, Thread
from stackhint.sources import sent_log
from stackhint.sources.indexing import local_writer, opensearch_writer
from stackhint.sources.indexing.inputs import read_threads
from stackhint.sources.indexing.opensearch_writer import OpenSearchWriter
from stackhint.sources.indexing.selection import Selection

SITE = "stackoverflow.com"


def threads(site=None, selection=None):
    return read_threads(THREADS_FILE, site, selection or Selection(), lambda *_: None)


@pytest.fixture
def opensearch():
    if not (url := os.environ.get("TEST_OPENSEARCH_URL")):
        pytest.skip("needs an OpenSearch server")
    given = {"source": "opensearch", "opensearchUrl": url, "opensearchIndex": f"test-{uuid.uuid4().hex}"}
    writer = OpenSearchWriter(make_service(**given).settings)
    writer.write_index(threads())
    yield given
    for site in writer.thread_counts():
        writer.remove_index(site)


@pytest.fixture(params=["api", "local", "opensearch"])
def settings(request):
    if request.param == "opensearch":
        return request.getfixturevalue("opensearch")
    if request.param == "local":
        local_writer.write_index(private_folder("index"), threads())
    else:
        request.getfixturevalue("api")
    return {"source": request.param}


@pytest.fixture
def source(settings):
    return next(make_service(**settings).sources.in_order(Job()))


def found(source, *search, **options):
    return {thread.question_id for thread in source.search(Search(*search, **options))}


def test_all_words_any_word_and_tags(source):
    assert found(source, "NoneType attribute") == {1002}
    assert found(source, "NoneType giraffe") == set()
    assert found(source, "NoneType giraffe", match="any") == {1002}
    assert found(source, "assignable", "typescript") == {1001}
    assert found(source, "assignable", "python") == set()


def test_query_syntax_is_text(source):
    assert found(source, 'NoneType" * (attribute:') == {1002}


def test_fetching(source):
    (thread,) = source.fetch(SITE, [1002, 5])
    assert thread.plain_title == "AttributeError: 'NoneType' object has no attribute 'append'"
    assert [(a.answer_id, a.is_accepted, a.score) for a in thread.best_answers()] == [
        (2011, True, 120),
        (2012, False, 8),
    ]
    assert (source.question_of(SITE, 2012), source.question_of(SITE, 5)) == (1002, None)


def test_a_look_up_is_credited_and_follows_duplicates(settings):
    report = explain(**settings)
    thread, answer = report.quoted(report.hint)
    assert (thread.link, answer.author) == ("https://stackoverflow.com/q/1002", "Víctor Sample")
    assert explain("ZeroDivisionError: division by zero", **settings).hint.sources == [2031]


def test_only_the_local_index_answers_without_consent(settings):
    assert explain(job=Job(network=False), **settings).needs_network == (settings["source"] != "local")
    assert not sent_log.log_path().exists()


def test_the_local_index_is_asked_before_the_api(api):
    local_writer.write_index(private_folder("index"), threads(selection=Selection(frozenset({"python"}))))
    assert explain().status == "ok" and not api.requests
    assert explain("a.ts(1,1): error TS2322: Type 'string' is not assignable to type 'number'.").status == "ok"
    assert api.requests


def test_opensearch_gets_only_the_safe_query(opensearch):
    assert explain(NONE_ERROR.replace("append'", "overdue_patients'"), **opensearch).status == "ok"
    assert "NoneType" in (sent := sent_log.log_path().read_text()) and "patient" not in sent


def test_opensearch_swaps_its_alias_only_when_a_load_is_whole(opensearch):
    writer = OpenSearchWriter(make_service(**opensearch).settings)

    def cut_short():
        yield from threads()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        writer.write_index(cut_short())
    writer.write_index(chain(threads(selection=Selection(min_score=50)), threads("ai.stackexchange.com")))
    assert writer.thread_counts() == {"ai.stackexchange.com": 7, SITE: 7}


def null_pointers():
    titles = {0: "java.lang.NullPointerException", 9: "Why does my_parser throw java.lang.NullPointerException here?"}
    return (Thread(votes + 1, title, score=votes, answers=[Answer(1, "a")]) for votes, title in titles.items())


def ranked(settings, text, **options):
    source = next(make_service(**settings).sources.in_order(Job()))
    return [thread.question_id for thread in source.search(Search(text, **options))]


def test_opensearch_finds_the_parts_of_a_name_and_sorts_by_votes(opensearch):
    OpenSearchWriter(make_service(**opensearch).settings).write_index(null_pointers())
    assert ranked(opensearch, "NullPointerException") == ranked(opensearch, "java.lang.NullPointerException") == [1, 10]
    assert ranked(opensearch, "NullPointerException", match="title", by_votes=True) == [10, 1]
    assert ranked(opensearch, "parsers") == [10]


def test_an_opensearch_index_of_the_first_release_works_and_the_next_load_renews_it(opensearch, monkeypatch):
    writer, english = OpenSearchWriter(make_service(**opensearch).settings), {"type": "text", "analyzer": "english"}
    fields = opensearch_writer._MAPPINGS["properties"] | {"title": english, "text": english}
    del fields["score"]
    with monkeypatch.context() as patch:
        patch.setitem(opensearch_writer._MAPPINGS, "properties", fields)
        patch.delitem(opensearch_writer._SETTINGS, "analysis")
        writer.write_index(null_pointers())
    assert ranked(opensearch, "java.lang.NullPointerException", by_votes=True) == [1, 10]
    assert explain(**opensearch).hint.sources == [2011]
    writer.write_index(threads())
    assert ranked(opensearch, "NullPointerException", by_votes=True) == [10, 1]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_load_of_opensearch_refreshes_cached_reports(opensearch, monkeypatch, tmp_path, elsewhere):
    assert make_service(**opensearch).summarize_link("10", Job()).status == "noMatch"
    with monkeypatch.context() as patch:
        if elsewhere:
            patch.setenv("STACKHINT_HOME", str(tmp_path / "another"))
        OpenSearchWriter(make_service(**opensearch).settings).write_index(null_pointers())
    later = time.time() + 3601 * elsewhere
    monkeypatch.setattr(time, "time", lambda: later)
    assert make_service(**opensearch).summarize_link("10", Job()).status == "ok"


def test_opensearch_failures_name_the_cause(monkeypatch):
    monkeypatch.setenv("STACKHINT_OPENSEARCH_URL", "http://me:sesame@127.0.0.1:9")
    status, _, error = run_cli("index", "--source", "opensearch", THREADS_FILE)
    assert status == 3 and "Cannot reach OpenSearch" in error and "sesame" not in error
