"""What a log and the code around it show of the user's names."""

import re

from stackhint.core.text import FILLER
from stackhint.query.authorship import in_public_namespace, in_public_package, is_installed
from stackhint.query.public_names import is_coined

_NAME = re.compile(r"[\w.@/\\:-]+")
_COMPOUND = re.compile(r"[a-z][A-Z]|\w[_./\\@]\w")
_PUBLIC_PLACE = re.compile(r"Error|Exception|^java|-packages|^node:|/usr/")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")
_DEFINITION = re.compile(
    r"\b(?:class|struct|interface|trait|enum|record) +([A-Z]\w*)(?= *[{(;]|:(?!:)|\s+(?:extends|implements)\b)"
    r"|\btype +([A-Z]\w*) +(?:struct|interface|=)|\b(?:def|fn|func|function) +([a-z]+[A-Z_]\w+)\("
)
_FRAME = re.compile(r"(?m)^at (?P<place>(?:\w+\.)*(?P<owner>[A-Z]\w*))\.\w+ ?\(.*\.(?:java|kt|cs):[\w ]+\)?$")


def _is_public(name: str) -> bool:
    return bool(_PUBLIC_PLACE.search(name)) or is_installed(name) or in_public_namespace(name) or is_coined(name)


def suspect_words(text: str) -> frozenset[str]:
    """The words that the user's names and paths in the text are made of."""
    names = {name for name in _NAME.findall(text) if _COMPOUND.search(name) and not _is_public(name)}
    return frozenset(part.lower() for name in names for part in _NAME_PART.findall(name)) - FILLER


def defined_names(log: str, context: str) -> frozenset[str]:
    """The user's classes and functions. They are private even where a library has one of the same name."""
    # A library's source lines are in its traceback too, and a compiler shows those of its headers.
    shown = "" if is_installed(log) or "/include/" in log else log
    defined = (name for found in _DEFINITION.findall(f"{shown}\n{context}") for name in found if name)
    running = (frame["owner"] for frame in _FRAME.finditer(log) if not in_public_package(frame["place"]))
    return frozenset([*defined, *running])
