"""HTTP that ends on time, whatever the other side does."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import cache
from typing import NamedTuple, TypeVar

import requests
import urllib3

from stackhint import __version__
from stackhint.core import limits
from stackhint.sources.base import SourceError

T = TypeVar("T")

logging.getLogger("urllib3").setLevel(logging.CRITICAL)  # its messages hold the URL, and so the key


class Response(NamedTuple):
    status: int
    body: bytes
    retry_after: float  # in seconds, or 0


def by_deadline(action: Callable[[], T], deadline: float) -> T:
    """Socket time-outs cover neither name look-ups nor a reply that drips in. Raises TimeoutError."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(action())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(max(0, deadline - time.monotonic()))


@cache
def _session() -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = f"stackhint/{__version__}"
    session.auth = lambda request: request  # or a default login in .netrc would be sent
    return session


def _retry_after(header: str) -> float:
    try:
        return urllib3.Retry().parse_retry_after(header)
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return 0


def _download(url: str, params: Mapping[str, str], deadline: float) -> Response:
    timeout = max(0.01, deadline - time.monotonic())
    with _session().get(url, params=params, timeout=timeout, stream=True, allow_redirects=False) as reply:
        body = bytearray()
        while chunk := reply.raw.read1(2**16, decode_content=True):
            body += chunk
            if len(body) > limits.REPLY_BYTES:
                raise SourceError(
                    f"The reply is over {limits.REPLY_BYTES >> 20} MB, which is the limit. Check the API's address."
                )
            if time.monotonic() > deadline:
                raise TimeoutError
        return Response(reply.status_code, bytes(body), _retry_after(reply.headers.get("Retry-After", "")))


def get(url: str, params: Mapping[str, str], deadline: float) -> Response:
    """Raises TimeoutError or SourceError. No library's message is passed on, since those hold the key."""
    try:
        return by_deadline(lambda: _download(url, params, deadline), deadline)
    except (TimeoutError, requests.Timeout, urllib3.exceptions.TimeoutError):
        raise TimeoutError from None
    except requests.exceptions.SSLError:
        cause = "its certificate was not accepted. Behind a company proxy, set REQUESTS_CA_BUNDLE to its certificate"
    except requests.exceptions.ProxyError:
        cause = "the proxy refused. Check HTTPS_PROXY"
    except (requests.ConnectionError, urllib3.exceptions.HTTPError):
        cause = "the connection failed. Check your network, then try again"
    except (OSError, ValueError):
        cause = "its address or the certificate file is wrong. Check STACKHINT_API_URL and REQUESTS_CA_BUNDLE"
    raise SourceError(f"Cannot reach the Stack Exchange API: {cause}.")
