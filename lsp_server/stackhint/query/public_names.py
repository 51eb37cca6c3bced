"""Which of the names filled into a message are public. A name is never split into words."""

import re

from stackhint.query.authorship import in_public_namespace
from stackhint.query.standard_names import is_ordinary_package, lists, standard
from stackhint.query.tables import Role
from stackhint.query.vocabulary import has_role, names

_MOST_NAMES = 3
_MOST_LANGUAGES = 3
_NAME = re.compile(
    r"operator ?(?:[-+*/<>=!]{1,2}|\[\]|\(\))|(?>[A-Za-z_$][\w$]*(?:(?:\.|::|-)[\w$]+)*)(?!\??:(?!:))"  # not a key
)
_SEPARATOR = re.compile(r"\.|::")
_LOCATION = re.compile(r"[/\\@]\S|\S[/\\@]|=[^\s>=]|^\w+:\d")
_PROSE = re.compile(r"[^<>\[\]{}|&*=]*?[A-Za-z\d][,:;]? \(?\w[^<>\[\]{}|&*=]*")
_ABOUT_PACKAGES = re.compile(
    r"(?i)modul|packag|import|librar|requirement|distribution|stubs|crate|command|defined|find name|"
    r"load such|recognized|gem\b"
)
# What these messages quote is the user's data, whatever it is spelled like.
_ABOUT_DATA = re.compile(
    r"(?i)KeyError|duplicate (?:entry|key)|input string|string to float|invalid (?:literal|input)|not valid JSON|"
    r"invalid choice|(?:no such|unknown|ambiguous) (?:column|table)|no column named|constraint failed|"
    r"\b(?:column|relation|table|database|role|branch|pathspec) ['\"`]|have a default value|"
    r"not in (?:list|index)|with keys|for (?:user|table)|host ?name|refspec|remote ref|^\W*(?:'[^']*'|\"[^\"]*\")$"
)
_PATH_IN_PACKAGE = re.compile(r"(?P<package>@?[\w-]+)(?:/[\w-]+){1,4}")
_MODULE_MISSING = re.compile(r"(?i)(?:find|resolve) (?:module|package|import)|can't resolve|^import ")
_NO_VALUE = frozenset({"null", "undefined", "None", "NaN", "nan", "nil"})
_MEMBER_PLACES = frozenset({"attribute", "property", "method", "reading", "setting", "member", "named", "function"})
_OWNER = re.compile(r"(?:on type|module) ['\"]([\w.]+)")
_MODULE_IN_USE = re.compile(r"^module$|module '[\w.]+' has no|import name .* from")
_INSTANCE = re.compile(r"'(\w+)' object has no")
_RULE_CODE = re.compile(r"(?:TS|CS|CA|BC|MSB|NU|NETSDK|IDE|LNK|SC|NG|[CEFWRU])\d{3,5}|ORA-\d{5}")


def _of_language(table: dict[str, frozenset[str]], language: str, name: str) -> bool:
    """A language that the table lacks has only what most languages share, such as `int` and `null`."""
    if language in table:
        return name in table[language]
    is_noun = name.istitle() and name.isalpha()  # one language's `Result` or `File` is anyone's class in another
    return sum(name in known for known in table.values()) >= (_MOST_LANGUAGES if language else 1 + is_noun)


def _is_core(name: str, language: str) -> bool:
    return _of_language(names().core, language, name) or lists(standard().core, language, name)


def _is_member(name: str, language: str) -> bool:
    return _of_language(names().members, language, name) or lists(standard().members, language, name)


def is_coined(name: str) -> bool:
    """Whether it is a library's name in any place and any language."""
    return has_role(name, Role.NAME)


def is_rule(code: str) -> bool:
    """For what stands in a code's place. Elsewhere, `E10442` is as likely an employee."""
    return bool(_RULE_CODE.fullmatch(code)) or has_role(code, Role.RULE) or (code.isupper() and is_coined(code))


def _in_public_package(qualified: str) -> bool:
    root = _SEPARATOR.split(qualified)[0]
    return in_public_namespace(qualified) or root == "std" or (root in names().packages and is_coined(root))


def public_exception(qualified: str) -> str:
    """The class's own name, if it is a library's."""
    *path, name = re.split(r"\.|::|\\", qualified)
    name, known = name.rpartition("$")[2], names()
    if path and in_public_namespace(qualified) and name.endswith(("Error", "Exception")):
        return name
    if path[1:] and path[0] in known.packages and path[-1] in ("exceptions", "errors", "exc") and name[:1].isupper():
        return "" if is_ordinary_package(path[0], "python") else name
    is_library = not path or in_public_namespace(qualified) or any(part in known.packages for part in path[:2])
    return name if is_library and (name in known.exceptions or (name[:1].isupper() and is_coined(name))) else ""


def _public_part(name: str, language: str, *, member: bool, package: bool) -> str:
    known = names()
    if name in standard().common_names.split():
        return ""
    if is_coined(name) or _is_core(name, language) or re.fullmatch(r"operator\W+", name):
        return name
    if (package and name in known.packages) or (member and _is_member(name, language)):
        return name
    root, *rest = _SEPARATOR.split(name)
    if not rest:
        return ""
    if rest[-1][:1].isupper() and (root == "React" or (root in ("org", "io") and in_public_namespace(name))):
        return rest[-1]
    if _in_public_package(name) or root in ("Option", "Result", "React", "core", "builtins", "_io"):
        parts = (_public_part(part, language, member=True, package=False) for part in rest[::-1])
        shown_root = root if package and root in known.packages else ""
        return ".".join(filter(None, [shown_root, next(filter(None, parts), "")]))
    # `rows.map` is a call, but `rows.json` is a file and `rows.link` may be a host.
    return rest[-1] if member and _is_member(rest[-1], language) else ""


def _is_data(value: str, message: str, language: str) -> bool:
    """Words side by side are prose, unless they open with a keyword, as `struct sigaction` does."""
    is_prose = _PROSE.fullmatch(value) and not _of_language(names().core, language, value.partition(" ")[0])
    return bool((is_prose and not re.search(r"\w\(", value)) or _ABOUT_DATA.search(message))


def _has_standard_owner(message: str, language: str) -> bool:
    """Not `None`, which stands in for the user's own objects, nor a table, whose attributes are its columns."""
    owner = _INSTANCE.search(message)
    return owner is not None and owner[1] not in ("NoneType", "object") and _is_core(owner[1], language)


def public_names(value: str, message: str, previous_word: str, language: str) -> list[str]:
    """The public names in one slot of the message."""
    if _MODULE_MISSING.search(message) and (path := _PATH_IN_PACKAGE.fullmatch(value)):
        return [name for name in (value, path["package"]) if is_coined(name)][:1]
    if _LOCATION.search(value) or value[:1].isdigit():
        return []
    if _is_data(value, message, language):
        return [value] if value in _NO_VALUE else []
    member = previous_word.lower() in _MEMBER_PLACES or ("." in value and " not a function" in message)
    if member and any(is_coined(f"{owner}.{value}") for owner in _OWNER.findall(message)):
        return [value]
    if member and lists(standard().shared_members, language, value) and _has_standard_owner(message, language):
        return [value]
    is_doubtful = is_ordinary_package(_SEPARATOR.split(value)[0], language) and not _MODULE_IN_USE.search(message)
    package = bool(_ABOUT_PACKAGES.search(message)) and not is_doubtful
    parts = (_public_part(name, language, member=member, package=package) for name in _NAME.findall(value)[:24])
    distinct = list(dict.fromkeys(name for name in parts if len(name) > 1))
    return sorted(distinct, key=lambda name: not is_coined(name))[:_MOST_NAMES]
