import os
import threading

import pytest
from hypothesis import settings

from lsp_session import session
from mock_api import MockApi
from stackhint.models.runtime import OnnxRunner

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's files, or the real API."""
    for name in [name for name in os.environ if name.startswith("STACKHINT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("STACKHINT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("STACKHINT_API_URL", "http://127.0.0.1:9/2.3")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return tmp_path / "home"


@pytest.fixture
def api(home, monkeypatch):
    with MockApi() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("STACKHINT_API_URL", server.url)
        yield server
        server.shutdown()


@pytest.fixture
async def client(api):
    async with session() as connected:
        yield connected


@pytest.fixture(scope="session")
def runner():
    return OnnxRunner(allow_cuda=False)
