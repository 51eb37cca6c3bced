"""An index and a settings.toml of release 0.1.0 open whole.

That release's `stackhint index` made the index from the threads.jsonl beside it. Never make it again with a later one.
"""

import html
import json
import lzma
import re
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest

from samples import explain, run_cli
from stackhint.core.searches import Search
from stackhint.core.settings import load_settings, private_folder, settings_file
from stackhint.sources.local_index import LocalSource, index_folder

RELEASE = Path(__file__).parents[1] / "data/release-0.1.0"
SITE = "stackoverflow.com"
THREADS = [json.loads(line) for line in (RELEASE / "threads.jsonl").read_text(encoding="utf-8").splitlines()]
IDS = [thread["question_id"] for thread in THREADS]


@pytest.fixture
def source(home):
    packed = (RELEASE / f"{SITE}.sqlite.xz").read_bytes()
    (private_folder("index") / f"{SITE}.sqlite").write_bytes(lzma.decompress(packed))
    return LocalSource(index_folder())


def found(source, text):
    return [thread.question_id for thread in source.search(Search(text))]


def test_every_thread_answer_and_credit_is_there(source):
    for given, thread in zip(THREADS, source.fetch(SITE, IDS), strict=True):
        assert html.unescape(thread.title) == html.unescape(given["title"]).replace("\x1b", "")
        assert thread.body == re.sub("</?p>", "", given["body"])
        assert (thread.question_id, thread.tags, thread.score) == (given["question_id"], given["tags"], given["score"])
        assert thread.duplicate_of == given.get("duplicate_of", [])
        assert set(thread.linked) >= set(given.get("linked", []))
        for answer, kept in zip(given["answers"], thread.answers, strict=True):
            assert {"is_accepted": False} | msgspec.to_builtins(kept) == answer
            assert source.question_of(SITE, kept.answer_id) == thread.question_id


def test_a_look_up_finds_its_thread_and_credits_the_answer(source):
    report = explain(source="local")
    assert report.status == "ok" and report.hint.quotes(SITE, 2011)
    shown = json.dumps(msgspec.to_builtins(report.threads[0]), ensure_ascii=False)
    assert all(part in shown for part in ("Víctor Sample", "CC BY-SA 4.0", "stackoverflow.com/a/2011"))


def test_threads_can_be_added_and_replaced(source, tmp_path):
    before = source.fetch(SITE, IDS[1:])
    added = {
        "question_id": 1008,
        "title": "Why is my walrus tuple?",
        "answers": [{"answer_id": 2061, "body": "Commas."}],
    }
    replaced = THREADS[0] | {"title": "A quokka is no number"}
    (more := tmp_path / "more.jsonl").write_text(f"{json.dumps(added)}\n{json.dumps(replaced)}\n")
    assert found(source, "assignable") == [1001]
    assert run_cli("index", more, "--site", SITE)[0] == 0
    assert json.loads(run_cli("index", "--list", "--json")[1]) == {"threads": {SITE: 8}}
    assert [found(source, word) for word in ("walrus", "quokka", "assignable", "averaging")] == [
        [1008],
        [1001],
        [],
        [1004],
    ]
    assert source.fetch(SITE, IDS[1:]) == before


def test_every_setting_keeps_its_value(monkeypatch):
    monkeypatch.delenv("STACKHINT_API_URL")
    private_folder()
    shutil.copy(RELEASE / "settings.toml", settings_file())
    settings, problems = load_settings()
    saved = tomllib.loads(settings_file().read_text(encoding="utf-8"))
    loaded = json.loads(msgspec.json.encode(settings))
    assert not problems and len(saved) == 16
    assert {name: loaded[name] for name in saved} == saved | {"site": "superuser.com"}
