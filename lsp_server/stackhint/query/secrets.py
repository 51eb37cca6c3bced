"""What is neither sent nor offered: secrets, paths, hosts and addresses."""

import re

from stackhint.query.vocabulary import is_public_word

_SECRET_NAME = (
    r"[\w.-]{0,40}(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|key|salt|credentials?|auth(?:orization)?|cookie)"
    r"(?:s|[_-][\w-]{1,20}|\d{1,2}|id|base|hash)?"
)
# `sorted(key=len)` and `token: how to renew` give nothing away.
_NO_SECRET = r"(?!(?:lambda|len|str|int|none|null|true|false|how|why|what)\b)"
_ASSIGNED = r"\s{0,3}(?:=>|:=|=(?!=)|:(?!:))\s{0,3}(?:(?:bearer|basic|token)\s)?"
_VALUE = r"""(?:"[^"]{0,300}"|'[^']{0,300}'|[^<>]{1,200}(?=</)|[^\s<]+)"""
# What comes before a secret. It is kept, since it is often what the question is about.
_BEFORE_SECRET = {
    "an XML attribute": rf"""(?:name|key)=["']{_SECRET_NAME}["']\svalue=""",
    "an assignment": rf"""(?<![\w.-]){_SECRET_NAME}["'\]]{{0,2}}{_ASSIGNED}""",
    "an XML element": rf"<{_SECRET_NAME}>\s?",
    "an argument": rf"""(?<![\w.-]){_SECRET_NAME}(?:["'],\s?|\()(?=["'])""",
    "a long option": rf"--{_SECRET_NAME}\s(?!-)",
    "a password option": r"\b(?:mysql\w*|mariadb|sshpass|login|sqlcmd|mongo\w*|unzip)\s[^|;]{0,200}?(?<!\S)-p\s?",
    "a login option": r"(?<!\S)(?:-u|--user)\s?(?=\S+:)|\bredis-cli\s[^\n|;]{0,200}?-a\s",
    "a header": r"\bbearer\s(?!(?:tokens?|auth\w*|header|scheme|vs|or|and|in|with)\b)",
    "SQL": r"\bidentified\s(?:with\s\w+\s)?by\s",
    "htpasswd or an environment variable": rf"\bhtpasswd\s-\w*b\w*\s\S+\s\S+\s|\b(?:env|setx)\s{_SECRET_NAME}\s",
    "prose": r"""\b(?:password|passphrase|secret|token|key)\s(?:is\s)?(?=["']|\S{0,60}\d)""",
    "a confession": r"\b(?:my|our)\s(?:\w+\s)?(?:password|passphrase|secret)\sis\s(?!not\b)",
}
_ANNOUNCED = re.compile(f"({'|'.join(_BEFORE_SECRET.values())}){_NO_SECRET}{_VALUE}", re.IGNORECASE)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,30}KEY-----.*", re.DOTALL)
_KNOWN_FORMAT = re.compile(r"\b(?:AKIA|ASIA|AIza|eyJ|gh[pousr]_|github_pat_|glpat-|xox\w-|[sr]k[-_])[\w-]{12}")
_RUN = re.compile(r"[\w+/-]{8,}")
_CLASS_CHANGE = re.compile(r"(?<=\d)[A-Za-z]|(?<=[A-Za-z])\d|(?<=[a-z])[A-Z](?![a-z]{2})")
_ENDINGS = "com|org|net|dev|app|edu|gov|cloud|info|biz|local|internal|corp|lan|intranet|svc|service|[a-z]{2}"
_PLACES = {
    "a path": r"[\w.~}%:][/\\]|[/\\][\w.~]",
    "a login or an e-mail address": r"\w@\w",
    "a URL's parameters": r"[?&]\w+=",
    "an IP address": r"\d\.\d+\.\d+\.\d|(?:[0-9a-f]{0,4}:){3}[0-9a-f]",
    "a host and its port": r"[a-z\]]:\d{2,5}\b",
    "a host": rf"\w\.(?:{_ENDINGS})\b(?![.(]\w)",
}
# Places that are the same on every machine.
COMMON_PLACE = re.compile(
    r"(?:#!)?/?(?:dev/(?:null|u?random|tty)|etc/(?:hosts|passwd|fstab)|(?:usr/)?bin/(?:env|bash|sh))|127\.0\.0\.1"
)
_PLACE = re.compile("|".join(_PLACES.values()), re.IGNORECASE)


def _reads_as_random(word: str) -> bool:
    return any(len(_CLASS_CHANGE.findall(run)) >= 4 for run in _RUN.findall(word))


def without_secrets(text: str) -> str:
    kept = _ANNOUNCED.sub(r"\1 ", _PRIVATE_KEY.sub("", text)).split()
    return " ".join(word for word in kept if not _KNOWN_FORMAT.search(word))


def _is_private(word: str) -> bool:
    """`tcp/ip` and `asp.net` are shaped like a path and a host, but everyone writes them."""
    bare = word.strip("\"'`‘’“”()[]<>,.;:?!")
    return bool(_PLACE.search(word) or _reads_as_random(word)) and not (
        is_public_word(bare) or COMMON_PLACE.fullmatch(bare)
    )


def without_places(text: str) -> str:
    """Also without random strings, such as ids, hashes and keys that nothing announces."""
    return " ".join(word for word in text.split() if not _is_private(word))
