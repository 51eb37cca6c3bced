"""Who worded a message: the user's own code, or a public library or runtime."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import filterfalse, takewhile
from pathlib import Path

import msgspec
import rtoml

from stackhint.query.lines import Line
from stackhint.query.vocabulary import names

_NEAR = 40  # lines between a traceback's frame and its message
_LONGEST_MESSAGE = 12  # lines, with any source code that is shown

_PYTHON_PLACE = re.compile(r"\.py\b|^Cell In|^Input In|^<")
_PYTHON_PACKAGE = re.compile(r"(?:site|dist)-packages[/\\]_?([\w-]+)")
_PYTHON_ITSELF = re.compile(
    r"(?i)/lib(?:64)?/python[23]|(?:python[\w.-]*|conda\d?|envs[/\\][^/\\]+)[/\\]lib[/\\]|^<frozen|\.pyx|\.pxi"
)
_MARKED_SOURCE = re.compile(r"-*> ")
_RAISES = re.compile(r"\b(?:raise|assert) |\bwarn\(")
_ENDS_A_CALL = re.compile(r"f?[\"'].*\)$")  # older versions show a statement's last line
_THROWS = re.compile(r"(?:> +\d+ \| .*)?throw new ")  # as Node.js and Jest show the line
_PYTEST_PLACE = re.compile(r"(\S+\.py):\d+: [\w.]+$")
_RUNTIME = re.compile(
    r"\bnode:|\(internal/|\(\w+\.js:|^\S*/rustc/| /rustc/|(?:local|lib|Files)[/\\][Gg]o[\w.-]*[/\\]src"
)
_DEPENDENCY = re.compile(r"node_modules|[/\\](?:vendor|gems|\.cargo|pkg[/\\]mod)[/\\]")
_NODE_PACKAGE = re.compile(r"node_modules[/\\]@?([\w-]+)")
# They throw their caller's words.
_CHECKER = re.compile(
    r"\b(?:Preconditions|Objects|Assert|Validate|Verify|Guard)\.\w+ ?\(|/(?:runtime|log|testing)/\w+\.go:"
)
_SCRIPT_PLACE = re.compile(r"\.[cm]?[jt]sx?\b")
_QUALIFIED_FRAME = re.compile(r"(?:[\w.@]*/+)?((?:[\w$`<>]+\.+)+)[\w$<>`\[\]]+ ?\(")
_BY_HAND = re.compile(r"(?:Runtime|InvalidArgument|Logic|Domain|Standard|Argument)?(?:Error|Exception)")
_PANIC = re.compile(r"^panic: | panicked at |\.swift:\d+: Fatal error")
_SEPARATOR = re.compile(r"\.|\\|::")


class Author(Enum):
    USER = auto()
    PERHAPS_USER = auto()  # or a library that few people use
    LIBRARY = auto()
    UNKNOWN = auto()


class _Signs(msgspec.Struct):
    namespaces: str
    runtime_exceptions: str
    runtime_panics: tuple[str, ...]


@cache
def _signs() -> _Signs:
    return msgspec.convert(rtoml.load(Path(__file__).parent / "data/authors.toml"), _Signs)


def is_installed(path: str) -> bool:
    """Whether a file belongs to a package or a runtime, and not to the user's project."""
    return any(pattern.search(path) for pattern in (_PYTHON_PACKAGE, _PYTHON_ITSELF, _RUNTIME, _DEPENDENCY))


def in_public_namespace(qualified: str) -> bool:
    root, *rest = _SEPARATOR.split(qualified.lstrip("\\"))
    listed = _signs().namespaces.split()
    return root in listed or ".".join([root, *rest[:1]]) in listed


def in_public_package(qualified: str) -> bool:
    """Whether a class lies in a public package."""
    root = _SEPARATOR.split(qualified)[0]
    return in_public_namespace(qualified) or (root in names().packages and root not in ("org", "com", "io", "net"))


def of_class(exception: str) -> Author:
    if not exception:
        return Author.UNKNOWN
    *package, name = _SEPARATOR.split(exception)
    if not package:
        return Author.UNKNOWN if name in names().exceptions or _BY_HAND.fullmatch(name) else Author.PERHAPS_USER
    if not in_public_package(exception):
        is_unheard_of = name not in names().exceptions and not _BY_HAND.fullmatch(name)
        return Author.USER if is_unheard_of else Author.PERHAPS_USER
    return Author.UNKNOWN  # anyone may throw a library's class, and only the frames tell who did


def _of_installed(place: str) -> Author | None:
    """A company installs its own packages too, so only the well-known are trusted."""
    if package := _PYTHON_PACKAGE.search(place) or _NODE_PACKAGE.search(place):
        return Author.LIBRARY if package[1] in names().packages else Author.UNKNOWN
    if _PYTHON_ITSELF.search(place) or _RUNTIME.search(place):
        return Author.LIBRARY
    return Author.UNKNOWN if _DEPENDENCY.search(place) else None


def _raises(source: str) -> bool:
    is_whole = source.count("(") == source.count(")") and re.search(r"[\"']\.\w+\(", source)  # `", ".join(rows)`
    return bool(_RAISES.search(source) or (_ENDS_A_CALL.match(source) and not is_whole))


def _of_python(exception: str, place: str, source: Sequence[str]) -> Author:
    marked = [line for line in source if _MARKED_SOURCE.match(line)]
    by_hand = exception in ("AssertionError", "Failed") or any(map(_raises, marked[-1:] or source[:1]))
    is_check = "unittest" in place and exception in ("AssertionError", "Failed")  # it fails in its caller's words
    if (installed := _of_installed(place)) and not is_check:
        return Author.PERHAPS_USER if by_hand and installed is Author.UNKNOWN else installed
    if by_hand:
        return Author.USER
    if not source and exception in ("ValueError", "RuntimeError", "Exception"):
        return Author.PERHAPS_USER
    return Author.LIBRARY if source and of_class(exception) is Author.UNKNOWN else of_class(exception)


def _of_traceback(lines: Sequence[Line], at: int, exception: str) -> Author | None:
    """Python prints the frame and its source above the message; pytest may print the frame below."""
    above, exception = lines[max(0, at - _NEAR) : at], exception or "AssertionError" * ("assert" in lines[at].text)
    under_pytest = lines[at].text.startswith("E  ")
    marked = [line.text for line in above if under_pytest and line.text.startswith(">  ")]
    for start, line in reversed(list(enumerate([] if marked else above, 1))):
        if line.kind == "frame" and _PYTHON_PLACE.search(place := line.parts["place"]):
            return _of_python(exception, place, [line.text for line in above[start:]])
        if line.kind in ("frame", "thrown"):
            break
    below = (found[1] for line in lines[at : at + _NEAR] if (found := _PYTEST_PLACE.match(line.text)))
    return _of_python(exception, next(below, ""), marked) if under_pytest else None


def _of_frame(exception: str, place: str, around: Sequence[Line]) -> Author:
    """Java, .NET and JavaScript print the throwing frame below the message."""
    name = _SEPARATOR.split(exception)[-1]
    if _SCRIPT_PLACE.search(place) or place.startswith(("node:", "async ")) or "(node:" in place:
        if installed := _of_installed(place):
            return installed
        if any(_THROWS.match(line.text) for line in around):
            return Author.USER
        return Author.PERHAPS_USER if name == "Error" else of_class(exception)  # a bundle holds libraries too
    if not (frame := _QUALIFIED_FRAME.match(place)):
        return of_class(exception)
    if in_public_package(frame[1]):
        return Author.USER if of_class(exception) is Author.USER or "Assertion" in name else Author.LIBRARY
    if name in _signs().runtime_exceptions.split() and not any(_CHECKER.search(line.text) for line in around):
        return Author.LIBRARY
    return Author.PERHAPS_USER if ".jar:" in place else Author.USER  # from a released package, of whoever's


def _of_panic(message: str, lines: Sequence[Line]) -> Author:
    if message.startswith(_signs().runtime_panics):
        return Author.LIBRARY
    places = (line.text for line in lines if re.search(r"\.(?:go|rs|swift):\d", line.text))
    if not (place := next(filterfalse(_CHECKER.search, places), "")):
        return Author.PERHAPS_USER
    return _of_installed(place) or Author.USER


def author_of(lines: Sequence[Line], at: int, exception: str, message: str) -> Author:
    line = lines[at]
    below = list(takewhile(lambda line: line.kind not in ("thrown", "fault"), lines[at + 1 : at + _LONGEST_MESSAGE]))
    if not message:
        return Author.UNKNOWN
    if line.own:
        return Author.USER
    if _PANIC.search(line.text):
        return _of_panic(message, lines[at : at + _NEAR])
    if logger := line.parts.get("logger"):
        abbreviated = logger.startswith(("o.s.", "o.h.", "o.a.", "c.z.", "j.", "o.e."))
        return Author.LIBRARY if abbreviated or in_public_package(logger) else Author.PERHAPS_USER
    if exception.endswith("Warning") and ".py:" in line.text:
        own = _of_python(exception, line.text.partition(": ")[0], [line.text for line in below[:1]]) is Author.USER
        return Author.USER if own else Author.UNKNOWN
    if exception and re.search(r"\.(?:php|rb)[: ]", line.text):  # the place is on the message's own line
        by_hand = exception != "Error" and _BY_HAND.fullmatch(exception)  # PHP's engine throws that one
        return _of_installed(line.text) or (Author.USER if by_hand else of_class(exception))
    if not exception and not line.text.startswith("E  "):
        return Author.UNKNOWN
    frames = (line.parts["place"] for line in below if line.kind == "frame" and line.text.startswith("at "))
    if frame := next(filterfalse(_CHECKER.search, frames), ""):
        return _of_frame(exception, frame, [*lines[max(0, at - 3) : at], *below])
    return _of_traceback(lines, at, exception) or of_class(exception)
