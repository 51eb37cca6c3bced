"""What is neither sent nor offered: secrets, paths, hosts and addresses."""

import re

from stackhint.query.vocabulary import is_public_word

_SECRET_NAME = (
    r"[\w.-]{0,40}(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|auth(?:orization)?)[\w-]{0,20}"
)
_VALUE = r"""(?:"[^"]{0,300}"|'[^']{0,300}'|[^\s<]+)"""
# What comes before a secret. It is kept, since it is often what the question is about.
_BEFORE_SECRET = {
    "an assignment": rf"""(?<![\w.-]){_SECRET_NAME}["'\]]{{0,2}}\s?(?:=>|:=|=(?!=)|:(?!:))\s?(?:(?:bearer|basic)\s)?""",
    "an XML element": rf"<{_SECRET_NAME}>",
    "an XML attribute": rf"""(?:name|key)=["']{_SECRET_NAME}["']\svalue=""",
    "an argument": rf"""(?<![\w.-]){_SECRET_NAME}(?:["'],\s?|\()(?=["'])""",
    "a long option": rf"--{_SECRET_NAME}\s(?!-)",
    "a password option": r"\b(?:mysql\w*|mariadb|sshpass|login|sqlcmd|mongo\w*|unzip)\s[^|;]{0,200}?(?<!\S)-p\s?",
    "a login option": r"(?<!\S)(?:-u|--user)\s?(?=\S+:)|\bredis-cli\s[^\n|;]{0,200}?-a\s",
    "a header": r"\bbearer\s(?!(?:tokens?|auth\w*|header|scheme|vs|or|and|in|with)\b)",
    "SQL": r"\bidentified\s(?:with\s\w+\s)?by\s",
    "prose": r"""\b(?:password|passphrase|secret|token|key)\s(?:is\s)?(?=["']|\S{0,60}\d)""",
    "a confession": r"\bmy\spassword\sis\s(?!not\b)",
}
_ANNOUNCED = re.compile(f"({'|'.join(_BEFORE_SECRET.values())}){_VALUE}", re.IGNORECASE)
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
_PLACE = re.compile("|".join(_PLACES.values()), re.IGNORECASE)


def _reads_as_random(word: str) -> bool:
    return any(len(_CLASS_CHANGE.findall(run)) >= 4 for run in _RUN.findall(word))


def _is_private(word: str) -> bool:
    """`async/await` and `asp.net` are shaped like a path and a host, but everyone writes them."""
    shaped = _KNOWN_FORMAT.search(word) or _PLACE.search(word) or _reads_as_random(word)
    return bool(shaped) and not is_public_word(word.strip("\"'`‘’“”()[]<>,.;:?!"))


def without_secrets_and_places(text: str) -> str:
    text = _ANNOUNCED.sub(r"\1 ", _PRIVATE_KEY.sub("", text))
    return " ".join(word for word in text.split() if not _is_private(word))
