"""Whether the API answered the last request, for the editor's status item."""

from collections.abc import Iterator
from contextlib import contextmanager

from stackhint.core.settings import Settings
from stackhint.core.store import Store, content_key
from stackhint.sources.base import SourceError

_REMEMBERED_SECONDS = 600


def last_problem(store: Store, settings: Settings) -> str | None:
    problem, age = store.get(content_key("problem", settings.api_url), str) or ("", 0)
    return problem if problem and age < _REMEMBERED_SECONDS else None


@contextmanager
def noting_problems(store: Store, settings: Settings) -> Iterator[None]:
    key = content_key("problem", settings.api_url)
    try:
        yield
    except SourceError as error:
        if error.status == "unavailable":
            store.put(key, str(error))
        raise
    if last_problem(store, settings):
        store.put(key, "")
