"""Which of the names filled into a message are public. A name is never split into words."""

import re

from stackhint.query.vocabulary import names

_NAME = re.compile(r"[A-Za-z_$][\w$]*(?:(?:\.|::|-)[\w$]+)*")
_LOCATION = re.compile(r"[/\\@=]\S|\S[/\\@]|^\w+:\d")
_PROSE = re.compile(r"[\w'-]+(?:,? [\w'-]+)+[.!?]?")
_ABOUT_PACKAGES = re.compile(
    r"(?i)modul|packag|import|librar|requirement|distribution|stubs|crate|command|defined|find name"
)
_MEMBER_PLACES = frozenset({"attribute", "property", "method", "reading", "setting", "member", "named", "function"})
_PLATFORM = re.compile(r"(?:javax?|jakarta|android|System|Microsoft|std|core|builtins)(?:\.|::)")
_RULE_CODE = re.compile(r"(?:TS|CS|CA|BC|MSB|NU|NETSDK|IDE|LNK|SC|[CEFWR])\d{3,5}|ORA-\d{5}")


def _of_language(table: dict[str, frozenset[str]], language: str, name: str) -> bool:
    return any(name in found for key, found in table.items() if key == language or language not in table)


def is_rule(code: str) -> bool:
    return bool(_RULE_CODE.fullmatch(code)) or code in names().rules or (code.isupper() and code in names().coined)


def public_exception(qualified: str) -> str:
    """The class's own name, if it is a library's."""
    *path, name = qualified.split(".")
    known = names()
    ours = not path or _PLATFORM.match(qualified) or any(part in known.packages for part in path[:2])
    return name if ours and name in known.exceptions else ""


def _public_part(name: str, language: str, *, member: bool, package: bool) -> str:
    known = names()
    if (
        name in known.coined
        or name in known.exceptions
        or _RULE_CODE.fullmatch(name)
        or _of_language(known.core, language, name)
    ):
        return name
    if (package and name in known.packages) or (member and _of_language(known.members, language, name)):
        return name
    root, *rest = re.split(r"\.|::", name)
    if not rest:
        return ""
    if root in ("org", "com", "io", "net"):
        return next((part for part in rest[:2] if part in known.packages and part in known.coined), "")
    if _PLATFORM.match(name) or (root in known.packages and root in known.coined) or root in ("Option", "Result"):
        parts = (_public_part(part, language, member=True, package=False) for part in rest[::-1])
        return next(filter(None, parts), root if package and root in known.packages else "")
    # `rows.map` is a call, but `rows.json` is a file and `rows.link` may be a host.
    return rest[-1] if member and _of_language(known.members, language, rest[-1]) else ""


def public_names(value: str, message: str, previous_word: str, language: str) -> list[str]:
    """The public names in one slot of the message."""
    if _LOCATION.search(value) or value[:1].isdigit():
        return []
    member = previous_word.lower() in _MEMBER_PLACES or ("." in value and " not a function" in message)
    package = bool(_ABOUT_PACKAGES.search(message))
    found = [_public_part(name, language, member=member, package=package) for name in _NAME.findall(value)[:24]]
    if _PROSE.fullmatch(value) and not all(found):  # a data value, whose words say nothing of the fault
        found = [name for name in found if name in names().coined]
    distinct = list(dict.fromkeys(name for name in found if len(name) > 1))
    return sorted(distinct, key=lambda name: name not in names().coined)[:2]
