import json
import shutil
import subprocess
import sys

import pytest

from samples import NONE_ERROR, STACKHINT, explain, run_cli
from stackhint.core import store
from stackhint.models import files


def test_a_corrupt_cache_is_made_anew(api, home):
    (home / "cache").mkdir(parents=True)
    (home / "cache/cache.db").write_bytes(b"damaged" * 1000)
    assert explain().status == "ok"
    count = len(api.requests)
    assert explain().status == "ok" and len(api.requests) == count


def test_a_home_that_cannot_be_written(api, home):
    home.write_text("a file is in the way, which stops root too")
    assert explain().status == "ok"
    status, out, _ = run_cli("doctor")
    assert status == 3 and "cache" in out


def test_a_full_disk(api):
    resource = pytest.importorskip("resource")
    status, out, _ = run_cli(
        "explain", stdin=NONE_ERROR, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    )
    assert status == 0 and "Hint" in out


def test_a_kill_in_mid_write(api):
    code = "from stackhint.core.store import Store\ns = Store()\ns.put('k', 1)\ns.atomically(lambda: (s.put('k', 2), print(flush=True), input()))"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.kill()
    assert store.Store().get("k", int)[0] == 1


def test_four_processes_share_one_home(api):
    runs = [subprocess.Popen([*STACKHINT, "explain", "--json", NONE_ERROR], stdout=subprocess.PIPE) for _ in range(4)]
    assert [json.loads(run.communicate()[0])["hint"]["sources"] for run in runs] == [[2011]] * 4


def test_the_cache_is_size_capped(home, monkeypatch):
    monkeypatch.setattr(store, "SIZE_LIMIT", 2**20)
    cache = store.Store()
    for number in range(300):
        cache.put(str(number), "x" * 20_000)
    assert cache.get("0", str) is None and cache.get("299", str)


def test_reports_are_cached_by_model_version_and_settings(api, monkeypatch):
    explain()
    monkeypatch.setattr("stackhint.app.steps.Steps.look_up", lambda *_: 1 / 0)
    assert explain().status == "ok"
    with pytest.raises(ZeroDivisionError):
        explain(hintFilter="assort")
    monkeypatch.setattr("stackhint.app.service.models_version", lambda: "another")
    with pytest.raises(ZeroDivisionError):
        explain()


@pytest.mark.parametrize(
    "damage", [lambda path: path.unlink(), lambda path: path.write_bytes(bytes(path.stat().st_size))]
)
def test_a_missing_or_damaged_model(api, tmp_path, monkeypatch, damage):
    monkeypatch.setattr(files, "WEIGHTS", shutil.copytree(files.WEIGHTS, tmp_path / "weights"))
    damage(files.WEIGHTS / "assort-encoder.bin")
    files.checked_path.cache_clear()
    report = explain()
    files.checked_path.cache_clear()
    assert report.status == "unavailable" and "assort-encoder.bin" in report.message and "Reinstall" in report.message
