"""Stack Exchange sites, known by their host names, and links to their posts."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from stackhint.core.limits import InputError

DEFAULT_SITE = "stackoverflow.com"
DEMO_SITE = "demo"  # the bundled sample: no links, no authors

_OWN_DOMAIN = {
    "stackoverflow": ("stackoverflow.com", "Stack Overflow"),
    "serverfault": ("serverfault.com", "Server Fault"),
    "superuser": ("superuser.com", "Super User"),
    "askubuntu": ("askubuntu.com", "Ask Ubuntu"),
    "mathoverflow": ("mathoverflow.net", "MathOverflow"),
    "stackapps": ("stackapps.com", "Stack Apps"),
}
_HOST = re.compile(
    rf"(?:[a-z0-9]{{1,30}}\.){{0,2}}(?:stackexchange\.com|{'|'.join(re.escape(h) for h, _ in _OWN_DOMAIN.values())})"
)
_LINK = re.compile(
    rf"(?:https?://)?(?P<host>{_HOST.pattern})/(?P<kind>questions|q|answers|a)/(?P<id>\d{{1,12}})"
    r"(?:/[^/\s#?]{0,300}(?:/(?P<answer>\d{1,12}))?)?/?(?:\?[^\s#]{0,300})?"
    r"(?:#(?:(?:answer-)?(?P<anchor>\d{1,12})|\S{0,100}))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class PostLink:
    site: str
    question_id: int | None
    answer_id: int | None = None


def site_in(text: str) -> str | None:
    found = _HOST.search(text.lower())
    return found[0].removeprefix("www.") if found else None


def site_host(name: str) -> str:
    """From a host name, or a short name such as `stackoverflow` or `ai`."""
    name = name.strip().lower().removeprefix("https://").removeprefix("www.").rstrip("/")
    host = _OWN_DOMAIN[name][0] if name in _OWN_DOMAIN else name if "." in name else f"{name}.stackexchange.com"
    if not _HOST.fullmatch(host):
        raise InputError(f"{name!r} is not a Stack Exchange site. Name one like stackoverflow or ai.stackexchange.com.")
    return host


def site_name(site: str) -> str:
    if site == DEMO_SITE:
        return "model-written sample"
    return next((name for host, name in _OWN_DOMAIN.values() if host == site), site)


def post_link(site: str, kind: str, post_id: int) -> str | None:
    return None if site == DEMO_SITE else f"https://{site}/{kind}/{post_id}"


def search_link(site: str, query: str) -> str:
    return f"https://{site}/search?{urlencode({'q': query})}"


def parse_link(text: str, default_site: str) -> PostLink | None:
    text = text.strip(" \t\r\n\ufeff<>\"'").rstrip(".,)")
    if re.fullmatch(r"[0-9]{1,12}", text):
        return PostLink(default_site, int(text))
    if not (found := _LINK.fullmatch(text)):
        return None
    site, answer = site_host(found["host"]), found["anchor"] or found["answer"]
    if found["kind"].lower().startswith("a"):
        return PostLink(site, None, int(found["id"]))
    return PostLink(site, int(found["id"]), int(answer) if answer else None)
