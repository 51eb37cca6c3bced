"""The table data/standard_names.toml."""

from functools import cache
from pathlib import Path

import msgspec
import rtoml


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    commands: str
    ordinary_packages: str
    python_packages: str
    common_names: str
    core: dict[str, str]
    members: dict[str, str]
    shared_members: dict[str, str]


@cache
def standard() -> _Table:
    return msgspec.convert(rtoml.load(Path(__file__).parent / "data/standard_names.toml"), _Table)


def lists(by_language: dict[str, str], language: str, name: str) -> bool:
    return name in by_language.get(language, "").split()


def is_ordinary_package(name: str, language: str) -> bool:
    foreign = standard().python_packages if language not in ("python", "") else ""
    return name in f"{standard().ordinary_packages} {foreign}".split()
