"""How people ask about a fault that a linter or a type checker words in its own way."""

import re
import tomllib
from functools import cache

from stackhint.query.vocabulary import DATA


@cache
def _table() -> dict[str, list[dict[str, str]]]:
    table: dict[str, list[dict[str, str]]] = {}
    for entry in tomllib.loads((DATA / "askers.toml").read_text(encoding="utf-8"))["fault"]:
        for code in entry["codes"].split():
            table.setdefault(code, []).append(entry)
    return table


def full_code(code: str, source: str) -> str:
    """Editors give tsc's codes as bare numbers."""
    return f"TS{code}" if code.isdigit() and source.lower() in ("ts", "tsc", "typescript", "ts-plugin") else code


def has_rule(code: str) -> bool:
    return code in _table()


def askers_wording(code: str, message: str) -> str:
    return next((e["asked"] for e in _table().get(code, []) if re.search(e.get("when", ""), message)), "")
