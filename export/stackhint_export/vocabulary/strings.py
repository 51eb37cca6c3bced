"""Reads the strings out of source files, binaries and archives."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path, PurePath

_SOURCE_SUFFIXES = (".py", ".js", ".cjs", ".mjs", ".go", ".rb", ".php", ".cmake")
_LITERAL = re.compile(rb"""(?:"((?:[^"\\\n]|\\.){2,400})"|'((?:[^'\\\n]|\\.){2,400})'|`([^`\n]{2,400})`)""")
_JOINED = re.compile(rb"""(["'`])[ \\+.]{0,3}\n[ \t+.]*f?\1""")
_RAISING = re.compile(rb"(?:Error|Exception|warn|panic|msg =) ?\(|raise \w")
_TRANSLATED = re.compile(r"_(?!en\b)[a-z]{2}(?:_\w+)?\.properties$")


class Raised(str):
    """A string that its place shows to be a message, whatever its words."""


def _literals(source: bytes) -> Iterator[str]:
    for before, line in pairwise(_JOINED.sub(b"", source).splitlines()):
        if (literals := _LITERAL.findall(line)) and not line.lstrip().startswith((b"#", b"//", b"*", b">>>")):
            kind = Raised if _RAISING.search(before[-80:] + line[:200]) else str
            yield from (kind(b"".join(parts).decode(errors="replace")) for parts in literals)


def _c_strings(binary: bytes) -> Iterator[str]:
    runs = re.findall(rb"(?<![\t\n -~])[\x01\t\n -~]{8,}+(?=\0)", binary)
    return (Raised(line) for run in runs if len(run) < 900 and b" " in run for line in run.decode().split("\n"))


def _packed_strings(binary: bytes) -> Iterator[str]:
    """Rust and Go pack their strings end to end. In Rust's, 0xC0 is an argument and a piece has a length byte."""
    for run in re.findall(rb"[ -~]{2}(?:[ -~]|\xc0[\x01-\x7f]?){10,}", binary):
        if run.count(b" ") > len(run) / 12:
            words = re.sub(rb"\xc0[\x01-\x7f]?", b"{}", run).decode().split(" ")
            yield from (" ".join(words[at : at + 40]) for at in range(0, len(words), 36))


def _class_strings(binary: bytes) -> Iterator[str]:
    for constant in re.finditer(rb"\x01(?=([\x00\x01].)([\x01\n -~]{0,40} ))", binary, re.DOTALL):
        start = constant.start(2)
        yield from binary[start : start + int.from_bytes(constant[1])].decode(errors="replace").split("\n")


def _assembly_strings(binary: bytes) -> Iterator[str]:
    """.NET keeps literals as UTF-16, and resources as UTF-8 after their length in 7-bit groups."""
    yield from (run.decode("utf-16-le") for run in re.findall(rb"(?:[ -~]\0){8,400}", binary))
    for resource in re.finditer(rb"\x01(?=([\x08-\x7f]|[\x80-\xff][\x01-\x07])([ -~]{8}))", binary):
        length = sum((byte & 0x7F) << 7 * at for at, byte in enumerate(resource[1]))
        text = binary[resource.start(2) : resource.start(2) + length]
        if re.fullmatch(rb"[\r\n -~]+", text):
            yield from map(Raised, text.decode().splitlines())


def _properties(content: bytes) -> Iterator[str]:
    text = re.sub(r"\\\r?\n\s*", "", content.decode("latin-1"))
    return map(Raised, re.findall(r"(?m)^[\w.-]+ *= *(.*\S)", text))


def _strings(path: PurePath, content: bytes) -> Iterable[str]:
    if path.suffix in _SOURCE_SUFFIXES:
        return _literals(content)
    if path.suffix == ".class":
        return _class_strings(content)
    if path.suffix == ".properties":
        return () if _TRANSLATED.search(path.name) else _properties(content)
    if path.suffix in (".dll", ".exe"):
        return _assembly_strings(content)
    if path.name == "node":  # its library is embedded as source
        return [*_c_strings(content), *_literals(b"\n".join(re.findall(rb"[\n -~]{2000,}", content)))]
    is_packed = re.search(r"rust|ruff|cargo|clippy", path.name) or b"\xff Go buildinf:" in content
    return _packed_strings(content) if is_packed else _c_strings(content)


def strings_in(path: Path) -> Iterator[str]:
    if path.suffix != ".jar":
        yield from _strings(path, path.read_bytes())
        return
    with zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            if member.endswith((".class", ".properties")):
                yield from _strings(PurePath(member), archive.read(member))
