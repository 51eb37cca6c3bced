"""The guide's entries, read from a data file for each tool. docs/guide.md says how to write one."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import rtoml

DATA = Path(__file__).parent / "data"
SHOWN_CAUSES = 3


class Cause(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    when: str  # a pattern that, found in the user's code or log, moves this cause to the front
    text: str
    example: str = ""  # code or output that has the pattern


def text_of(cause: str | Cause) -> str:
    return cause if isinstance(cause, str) else cause.text


class Tool(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    tag: str  # on Stack Overflow
    languages: tuple[str, ...] = ()  # none for a tool that is used from any language


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    message: str  # the fixed wording, with a {slot} for each part that varies
    example: str
    search: str  # the words that a well-known thread has in its title
    causes: tuple[str | Cause, ...]
    rarer: tuple[Cause, ...] = ()  # shown only where their patterns are found
    also: tuple[str, ...] = ()  # other versions' or platforms' wordings
    code: str = ""  # codes that mean this entry and no other, separated by spaces
    obvious: bool = False  # the message says it all
    wrapper: bool = False  # it only says that something else went wrong
    tool: Tool = Tool("", "")

    @property
    def templates(self) -> tuple[str, ...]:
        return (self.message, *self.also)

    @property
    def signed_causes(self) -> list[Cause]:
        return [cause for cause in (*self.causes, *self.rarer) if isinstance(cause, Cause)]

    def signs_in(self, evidence: str) -> list[Cause]:
        return [cause for cause in self.signed_causes if re.search(cause.when, evidence)]

    def causes_given(self, signs: Iterable[Cause]) -> list[str]:
        """The likeliest first, given the signs in the user's code and log."""
        ordered = list(dict.fromkeys([*signs, *self.causes]))[:SHOWN_CAUSES]
        return list(map(text_of, ordered))


class _File(msgspec.Struct, forbid_unknown_fields=True):
    tool: Tool
    error: list[Entry]


def read_entries(path: Path) -> Iterator[Entry]:
    file = msgspec.convert(rtoml.load(path), _File)
    return (msgspec.structs.replace(entry, tool=file.tool) for entry in file.error)
