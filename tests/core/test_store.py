import sqlite3
from contextlib import closing, contextmanager

import pytest

from samples import explain
from stackhint.core.settings import private_folder
from stackhint.core.store import Store


@contextmanager
def another_process():
    with closing(sqlite3.connect(private_folder("cache") / "cache.db", isolation_level=None)) as db:
        yield db


@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.parametrize("lock", ["immediate", "exclusive"])
def test_a_look_up_goes_on_while_the_cache_is_locked(api, lock, is_new):
    if not is_new:
        Store().put("old", 1)
    with another_process() as db:
        db.execute(f"begin {lock}")
        assert explain().status == "ok"


def test_a_locked_cache_is_still_read_and_is_written_again_once_it_is_free():
    Store().put("old", 1)
    store = Store()
    with another_process() as db:
        db.execute("begin immediate")
        store.put("pause", 2, lasting=True)
        for number in range(100):
            store.put(str(number), number)
        assert (store.get("old", int)[0], store.get("pause", int)[0], store.get("0", int)) == (1, 2, None)
        assert "locked" in store.problem
    store.put("new", 3)
    assert Store().get("new", int)[0] == 3 and not store.problem


def test_a_cache_of_another_format_is_emptied():
    with another_process() as db:
        db.execute("create table Cache(key, value)")
        Store().put("new", 1)
        assert db.execute("select name from sqlite_master where type = 'table'").fetchall() == [("entry",)]


def test_clearing_leaves_no_trace_on_disk(home):
    store = Store()
    store.put("report", "a telling query")
    store.clear()
    assert not any(b"telling" in path.read_bytes() for path in (home / "cache").iterdir())
