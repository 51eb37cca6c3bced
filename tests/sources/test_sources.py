"""One contract for all three sources. OpenSearch runs when TEST_OPENSEARCH_URL names a server."""

import os
import uuid
from itertools import chain

import pytest

from mock_api import THREADS_FILE
from samples import NONE_ERROR, explain, make_service, run_cli
from stackhint.core.job import Job
from stackhint.core.searches import Search
from stackhint.core.settings import private_folder
from stackhint.sources import sent_log
from stackhint.sources.indexing import local_writer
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
    ((thread, answer),) = explain(**settings).quoted()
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


def test_opensearch_failures_name_the_cause(monkeypatch):
    monkeypatch.setenv("STACKHINT_OPENSEARCH_URL", "http://me:sesame@127.0.0.1:9")
    status, _, error = run_cli("index", "--source", "opensearch", THREADS_FILE)
    assert status == 3 and "Cannot reach OpenSearch" in error and "sesame" not in error
