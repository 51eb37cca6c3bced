"""Collects public names: what languages and libraries declare, and what many posts use."""

import builtins
import errno
import keyword
import re
import subprocess
import sys
import sysconfig
import tomllib
import types
import typing
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from stackhint.core.text import terms
from stackhint.core.threads import Thread
from stackhint.query.vocabulary import Names
from stackhint_export.vocabulary.catalogues import output_of, program

_WELL_KNOWN = 3  # threads
_COMMON_VARIABLE = 12  # threads that assign to it; such a name is as likely the user's own
_LISTED = Path(__file__).with_name("well-known.toml")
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
    "typescript": _SCRIPT,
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
_C_FUNCTION = r"^extern [^(\n]*?(\w+) \("


def _words_in(paths: Iterable[Path], pattern: str) -> set[str]:
    return {name for path in paths for name in re.findall(pattern, path.read_text(errors="replace"), re.MULTILINE)}


def _python_core() -> tuple[set[str], set[str]]:
    kinds = [value for value in vars(builtins).values() if isinstance(value, type)]
    core = {*keyword.kwlist, *(kind.__name__ for kind in kinds), "self", "print", "len", "open", "Optional", "Any"}
    core |= {kind.__name__ for kind in vars(types).values() if isinstance(kind, type)} - {"cell", "code", "frame"}
    return core, {name for kind in (str, bytes, list, dict, set, re.Match) for name in dir(kind)}


def _declared(tools: Path) -> set[str]:
    python = [*Path(sysconfig.get_path("stdlib")).glob("*.py"), *(tools / "python").glob("*/**/*.py")]
    python += Path(sysconfig.get_path("purelib")).glob("mypy/typeshed/stdlib/**/*.pyi")
    python += Path(sysconfig.get_path("purelib")).glob("numpy/**/*.pyi")
    found = _words_in((path for path in python if "test" not in str(path)), r"^(?:class|def) (\w+)")
    found |= set(
        re.findall(
            r"(?m)^ +javax?/\S*/(\w+)\.class",
            output_of("jimage", "list", str(program("javac").parent.parent / "lib/modules")),
        )
    )
    found |= _words_in((tools / "node_modules/typescript/lib").glob("lib.*.d.ts"), r"^(?:interface|declare \w+) (\w+)")
    found |= _words_in(Path("/usr/include").glob("*.h"), _C_FUNCTION)
    found |= _words_in(Path("/usr/include/c++").glob("*/bits/*.h"), r"^\s*(?:class|struct) ([a-z]\w+)$")
    return found


def _always_public(tools: Path) -> set[str]:
    """Names so distinctive that they need no post to vouch for them."""
    hooks = _words_in((tools / "node_modules/react/cjs").glob("react.development.js"), r"exports\.(use[A-Z]\w+)")
    headers = {path.name for path in Path("/usr/include").glob("*.h")}
    npm_codes = _words_in(program("npm").parent.parent.glob("lib/utils/*.js"), r"case '(E[A-Z0-9_]+)'")
    node_codes = set(re.findall(rb"'(ERR_[A-Z_]+)'", program("node").read_bytes()))
    integers = {f"{kind}{bits}" for kind in ("i", "u", "f", "int", "uint", "float") for bits in (8, 16, 32, 64)}
    special = {name for name in [*dir(object), *dir(list), *dir(int)] if name.startswith("__")}
    return {
        *hooks,
        *headers,
        *map(bytes.decode, node_codes),
        *errno.errorcode.values(),
        *integers,
        *special,
        *npm_codes,
    }


def _rules(tools: Path) -> set[str]:
    modules = tools / "node_modules"
    rules = {path.stem for path in (modules / "eslint/lib/rules").glob("*.js")}
    rules |= {
        f"@typescript-eslint/{p.stem}" for p in (modules / "@typescript-eslint/eslint-plugin/dist/rules").glob("*.js")
    }
    rules |= _words_in((modules / "pyright/dist").glob("*.js"), r'\.(report[A-Z]\w+)="report')
    rules |= _words_in(Path(sysconfig.get_path("purelib")).glob("mypy/errorcodes.py"), r'ErrorCode\(\s*"([\w-]+)"')
    return rules - {"index"} | {"react-hooks/exhaustive-deps", "react-hooks/rules-of-hooks"}


def collect(tools: Path, threads: Sequence[Thread]) -> Names:
    dictionary = {word.lower() for word in Path("/usr/share/dict/words").read_text().split()}
    used: Counter[str] = Counter()
    imported: Counter[str] = Counter()
    qualified: Counter[str] = Counter()
    assigned: Counter[str] = Counter()
    for thread in threads:
        text = " ".join([thread.title, thread.body, *(answer.body for answer in thread.best_answers(3))])
        used.update(set(re.findall(r"[A-Za-z_]\w{2,40}", text)))
        assigned.update(set(re.findall(r"(?m)(?:^ *|(?:var|let|const|int|String) )([a-z]\w+) = (?!require)", text)))
        imported.update(
            set(
                re.findall(
                    r"(?:site-packages/|node_modules/|\bat (?:org|io)\.|(?:pip3?|npm) install )([A-Za-z][\w-]+)", text
                )
            )
        )
        qualified.update(
            set(
                re.findall(
                    r"\b(?:javax?|android|org|System|Microsoft|[a-z]+\.(?:exc|exceptions|errors))\.(?:\w+\.){0,8}(\w+(?:Error|Exception))\b",
                    text,
                )
            )
        )
    variables = {name for name, count in assigned.items() if count >= _COMMON_VARIABLE}
    listed = {kind: text.split() for kind, text in tomllib.loads(_LISTED.read_text()).items()}
    tags = Counter(tag for thread in threads for tag in thread.tags)
    declared = _declared(tools) | set(typing.__all__) | set(dir(builtins))
    installed = {path.name for path in (tools / "python").iterdir()} | {
        "react",
        "react-dom",
        "vue",
        "express",
        "webpack",
    }

    packages = set(sys.stdlib_module_names) | installed
    packages |= {
        name
        for name, count in imported.items()
        if name.lower() not in dictionary and count >= (2 if tags[name] >= _WELL_KNOWN else 6)
    }
    packages |= set(
        subprocess.check_output(["node", "-p", "require('module').builtinModules.join(' ')"], text=True).split()
    )
    packages = {
        name
        for name in packages
        if (re.fullmatch(r"[A-Za-z][\w-]+", name) and not name.lower().startswith("my")) or name == "mysql"
    }
    packages = (packages - variables) | set(listed["packages"]) | {"json", "os", "re", "sys", "fs"}
    exceptions = {name for name in declared if re.search(r"(?:Error|Exception|Warning)$", name)}
    exceptions |= {name for name, count in qualified.items() if count >= 2} | {"Error", "Exception", "gaierror"}
    raised = _words_in(
        (path for path in (tools / "python").glob("*/**/ex*.py") if "test" not in str(path)), r"^class (\w+)\("
    )
    exceptions |= {name for name in raised if name.lower() not in dictionary} | {"StopIteration", "KeyboardInterrupt"}
    exceptions |= {
        name.decode()
        for name in re.findall(rb"\0(\w+Exception)\0", (tools / "conda/lib/mono/4.5/mscorlib.dll").read_bytes())
    }
    # Lower-case names with underscores are how users name their own things, so libraries' need many posts.
    coined = {name for name in declared if used[name] >= (30 if name.islower() and "_" in name else 8)}
    coined |= {name for name in declared if name.endswith("_ptr")} | packages
    coined = {name for name in coined - variables if name.lower() not in dictionary and len(name) > 2}
    coined |= {*listed["names"], *(name for name in listed["commands"] if name not in dictionary)}
    packages |= set(listed["commands"]) - variables

    python_core, python_members = _python_core()
    script = (
        frozenset(
            output_of(
                "node", "-p", "[Array, String, Promise].flatMap(t => Object.getOwnPropertyNames(t.prototype)).join(' ')"
            ).split()
        )
        - (variables - {"map", "length"})
        - {"anchor"}
    )
    rust_docs = Path(output_of("rustc", "--print", "sysroot")) / "share/doc/rust/html/std"
    titles = Counter(term for thread in threads for term in set(terms(thread.plain_title)))
    return Names(
        core={language: frozenset(words.split()) for language, words in _CORE.items()}
        | {"python": frozenset(python_core)},
        members={
            "python": frozenset(python_members - variables),
            "javascript": script,
            "typescript": script,
            "rust": frozenset(_words_in((rust_docs / f"{page}.html" for page in _RUST_TYPES), _RUST_METHOD)),
            "c": frozenset(
                _words_in(
                    (Path(f"/usr/include/{name}.h") for name in ("stdio", "stdlib", "string", "unistd")), _C_FUNCTION
                )
                - variables
            ),
        },
        coined=frozenset(coined | _always_public(tools)),
        packages=frozenset(packages),
        exceptions=frozenset(exceptions),
        rules=frozenset(_rules(tools)),
        titles=len(threads),
        title_counts={term: count for term, count in titles.items() if count >= _WELL_KNOWN},
    )
