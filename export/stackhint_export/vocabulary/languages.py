"""Each language's keywords, built-in types and their methods: ordinary words, so public only in that language."""

import builtins
import keyword
import re
import types
from collections.abc import Set
from pathlib import Path

from stackhint_export.vocabulary.declarations import C_FUNCTION, matches_in
from stackhint_export.vocabulary.sources import files_in, output_of, roots

_C = "int char short long float double void unsigned signed struct enum union const static return else sizeof bool main"
_SCRIPT = (
    "undefined null string number boolean any unknown never void object function this super await async import export "
    "require module exports window document process fetch console const let var return new Promise Object Array String "
    "Number Date Function Map Set React"
)
# Keywords and built-in types: too few, and too scattered, to harvest.
_CORE = {
    "java": "int char long float double boolean void byte null this super class static final return else new main "
    "String Integer Long Double Boolean Object List Map Set",
    "javascript": _SCRIPT,
    "typescript": f"{_SCRIPT} Element Window Timeout Partial Readonly Blob Ref",
    "c": f"{_C} free sqrt pow",
    "c++": f"{_C} class this new delete template virtual auto operator string vector map",
    "c#": "int char long float double decimal bool void null string object this static class new await async Main List",
    "rust": "str String Vec Option Result Box Self self mut Copy Clone Debug Display Send Sync Sized Iterator Future "
    "File HashMap Hash Ord Eq Some None Ok Err bool char main",
    "git": "HEAD origin",
    "go": "int string bool byte rune nil error interface struct func map chan main",
}
_RUST_TYPES = (
    "option/enum.Option",
    "result/enum.Result",
    "vec/struct.Vec",
    "iter/trait.Iterator",
    "io/trait.Write",
    "io/trait.Read",
)
_RUST_METHOD = r'id="(?:ty)?method\.([a-z]+_\w+|unwrap|expect|clone|iter|len|collect|push|map)"'
_SCRIPT_METHODS = "[Array, String, Promise].flatMap(t => Object.getOwnPropertyNames(t.prototype)).join(' ')"


def core_names() -> dict[str, frozenset[str]]:
    python = {kind.__name__ for module in (builtins, types) for kind in vars(module).values() if isinstance(kind, type)}
    python |= {*keyword.kwlist, "self", "print", "len", "open", "Optional", "Any"}
    listed = {language: frozenset(words.split()) for language, words in _CORE.items()}
    return listed | {"python": frozenset(python - {"cell", "code", "frame"})}


def member_names(tools: Path, variables: Set[str]) -> dict[str, frozenset[str]]:
    """`variables` are what people often call their own."""
    python = {name for kind in (str, bytes, list, dict, set, re.Match) for name in dir(kind)}
    script = set(output_of("node", "-p", _SCRIPT_METHODS).split()) - variables - {"anchor"} | {"map", "length"}
    rust_pages = files_in(roots(tools)["rust"] / "share/doc/rust/html/std", " ".join(f"{p}.html" for p in _RUST_TYPES))
    c_headers = files_in(Path("/usr/include"), "stdio.h stdlib.h string.h unistd.h")
    return {
        "python": frozenset(python - variables),
        "javascript": frozenset(script),
        "typescript": frozenset({*script, "children"}),
        "rust": frozenset(matches_in(rust_pages, _RUST_METHOD)),
        "c": frozenset(matches_in(c_headers, C_FUNCTION) - variables),
    }
