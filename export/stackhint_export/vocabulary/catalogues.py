"""Reads message templates out of installed compilers, runtimes and libraries."""

import html
import re
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from stackhint.query.tokens import PLACEHOLDER

_ARGUMENT = re.compile(
    r"%<|%>|%(?:\(\w+\)|\d\$)?[-+#0-9.*]*(?:q[#+]?)?(?:ll|[lzhw])?[A-Za-z%]?|\{\{[^{}]*\}\}|\$?\{[^{}]*\}|\x01"
)
_COMPLAINT = re.compile(
    r"(?i)\b(?:not?|can|must|should|only|invalid|illegal|expect|unexpect|fail|error|unknown|missing|un\w+(?:ed|able)|"
    r"unable|too|already|requir|out of|exceed|denied|refus|mismatch|bad|zero|outside|before|n't)|n't\b"
)
_LITERAL = re.compile(rb"""(?:"((?:[^"\\\n]|\\.){2,400})"|'((?:[^'\\\n]|\\.){2,400})'|`([^`\n]{2,400})`)""")
_JOINED = re.compile(rb"""(["'`])\s*\+?\s*\n\s*\+?\s*f?\1""")
_RAISING = re.compile(rb"(?:Error|Exception|warn|panic|msg =) ?\(")
_CODE = re.compile(r"[{}]|==|&&|\);|^\s*(?://|\*|#)|::.*::|\w\(\w+ \w+, ")
_PROGRAMS = """
    git make cmake ld as bash ssh curl docker psql cp rm tar sudo apt-get dpkg gdb perl openssl ruby php kubectl
""".split()
_SYSTEM_LIBRARIES = """
    libc.so.6 libstdc++.so.6 libsqlite3.so.0 libcurl.so.4 libssl.so.3 libcrypto.so.3 libbfd-*.so libpq.so.5
    ld-linux*.so.*
""".split()
_PACKAGES = ("numpy", "sklearn", "pip", "mypy", "setuptools", "torch/nn")


class _Raised(str):
    """A string that its place shows to be a message, whatever its words."""


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def program(name: str) -> Path:
    return Path(shutil.which(name) or name).resolve()


def _template(text: str) -> str:
    """A piece that ends in a space or a quote is joined to a value when the message is printed."""
    text = re.sub(r"%<(.*?)%>", r"'\1'", text).replace("''", "'")
    text = _ARGUMENT.sub(PLACEHOLDER, re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nt" else escape[1], text))
    text = re.sub(r"""^['"`’](?= )|(?<= )['"`‘]$""", PLACEHOLDER, text)
    return re.sub(r"^(?= )|(?<=[^.] )$", PLACEHOLDER, text)


def _literals(source: bytes) -> Iterator[str]:
    for before, line in pairwise(_JOINED.sub(b"", source).splitlines()):
        if not line.lstrip().startswith((b"#", b"//", b"*", b">>>")):
            kind = _Raised if _RAISING.search(before[-80:] + line[:200]) else str
            yield from (kind(b"".join(parts).decode(errors="replace")) for parts in _LITERAL.findall(line))


def _strings(binary: bytes) -> Iterator[str]:
    whole = (run.decode() for run in re.findall(rb"(?<![\t\n -~])[\x01\t\n -~]{8,}(?=\0)", binary) if len(run) < 600)
    return (_Raised(line) for run in whole for line in run.split("\n"))


def _rust_strings(binary: bytes) -> Iterator[str]:
    """Rust packs its strings end to end. In a format string, 0xC0 is an argument and each piece has a length byte."""
    for found in re.finditer(rb"(?:[\x01-\x7f][ -~]*\xc0[\x01-\x7f]?)+[ -~]*|[ -~]{12,}", binary):
        text = re.sub(rb"\xc0[\x01-\x7f]?", b"{}", found[0][1:] if b"\xc0" in found[0] else found[0]).decode()
        if text.count(" ") > len(text) / 12:
            yield from (
                " ".join(pieces[at : at + 40]) for pieces in [text.split(" ")] for at in range(0, len(pieces), 36)
            )


def _class_strings(binary: bytes) -> Iterator[str]:
    for found in re.finditer(rb"\x01(?=([\x00\x01].)([\x01\n -~]{4}))", binary, re.DOTALL):
        text = binary[found.start(2) : found.start(2) + int.from_bytes(found[1])].decode(errors="replace")
        yield from text.split("\n")


def _read(path: Path) -> Iterable[str]:
    content = path.read_bytes()
    if path.suffix in (".py", ".js", ".cjs", ".go"):
        return _literals(content)
    if path.suffix == ".class":
        return _class_strings(content)
    if path.suffix in (".dll", ".exe"):
        return (run.decode("utf-16-le") for run in re.findall(rb"(?:[ -~]\0){8,400}", content))
    if path.name == "node":  # its library is embedded as source
        return [*_strings(content), *_literals(b"\n".join(re.findall(rb"[\n -~]{2000,}", content)))]
    return _rust_strings(content) if "rust" in str(path) else _strings(content)


def _sources(folder: Path, *patterns: str) -> Iterator[Path]:
    found = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    return (
        p
        for p in found
        if p.is_file() and not re.search(r"test|site-packages|idlelib|pydoc", str(p.relative_to(folder)))
    )


def _libraries(tools: Path, jdk: Path) -> Iterator[Path]:
    """Files that hold some messages among other strings."""
    node, packages = program("node"), Path(sysconfig.get_path("purelib"))
    yield from _sources(Path(sysconfig.get_path("stdlib")), "**/*.py", "lib-dynload/*.so")
    yield from _sources(tools / "python", "**/*.py", "pandas/**/*.so")
    yield from _sources(packages, *(f"{name}/**/*.py" for name in _PACKAGES), "numpy/_core/*.so")
    yield from _sources(jdk, "java.*/java/**/*.class", "java.base/*/**/*.class")
    yield from _sources(
        program("npm").parent.parent, "lib/**/*.js", "node_modules/@npmcli/**/*.js", "node_modules/lib*/lib/*.js"
    )
    yield from _sources(
        tools / "node_modules",
        "react*/cjs/*development.js",
        "express/lib/*.js",
        "webpack/lib/*.js",
        "@vue/runtime-core/dist/*.cjs.js",
    )
    yield from _sources(
        tools / "conda", "lib/mono/4.5/mscorlib.dll", "lib/mono/4.5/System.dll", "lib/mono/4.5/System.Core.dll"
    )
    yield from _sources(
        tools / "conda/go/src",
        *(f"{name}/**/*.go" for name in ("net", "encoding", "os", "reflect", "strconv", "sync", "cmd/go")),
    )
    yield from (node, *(program(name) for name in _PROGRAMS if shutil.which(name)))
    yield from _sources(
        Path("/usr/lib"),
        *(f"*/{name}" for name in _SYSTEM_LIBRARIES),
        "*/libapt-p*.so.*.0",
        "postgresql/*/bin/postgres",
    )
    yield from _sources(Path(output_of("rustc", "--print", "sysroot")), "bin/cargo")


def _compilers(tools: Path, jdk: Path) -> Iterator[Path]:
    """Files whose phrases are nearly all messages."""
    yield from (Path(output_of("gcc", f"-print-prog-name={name}")) for name in ("cc1", "cc1plus"))
    yield from (program("git"), program("ld"), program("javac").parent.parent / "lib/server/libjvm.so")
    yield from _sources(Path(sysconfig.get_config_var("LIBDIR")), "libpython3.*.so.*")
    yield from _sources(Path(output_of("rustc", "--print", "sysroot")), "lib/librustc_driver*.so")
    yield from _sources(Path("/usr/lib"), "*/libc.so.6", "*/libasan.so.*.0")
    yield from _sources(
        jdk, "jdk.compiler/**/resources/compiler.class", "java.base/sun/launcher/resources/launcher.class"
    )
    yield from _sources(
        tools / "conda",
        "lib/mono/4.5/mcs.exe",
        "go/src/cmd/compile/internal/types2/*.go",
        "go/src/cmd/compile/internal/syntax/*.go",
        "go/src/runtime/*.go",
    )
    yield from _sources(
        tools / "node_modules",
        "eslint/lib/rules/*.js",
        "@typescript-eslint/eslint-plugin/dist/rules/*.js",
        "eslint-plugin-react-hooks/cjs/*development.js",
    )
    yield from _sources(Path(sysconfig.get_path("purelib")), "mypy/mess*.py", "mypy/modulefinder.py")


def _declared(tools: Path) -> Iterator[str]:
    """Catalogues that list their messages as such."""
    compiler = (tools / "node_modules/typescript/lib/typescript.js").read_text()
    yield from re.findall(r"""diag\(\d+, [^,]+, "\w+", ["'`](.*)["'`](?:\),|,)$""", compiler, re.MULTILINE)
    for bundle in (tools / "node_modules/pyright/dist").glob("*.js"):
        for table in re.findall(r"""JSON\.parse\('(\{"CallHierarchy".*?\})'\)""", bundle.read_text()):
            if '"Create Type Stub"' in table:
                yield from (text.replace("\\\\", "") for text in re.findall(r'":"(.*?)(?<!\\)"[,}]', table))


def _rust_messages() -> Iterator[str]:
    """What rustc says of the examples in its own error index, and the standard library's panics."""
    docs = Path(output_of("rustc", "--print", "sysroot")) / "share/doc/rust/html"

    def plain(markup: str) -> str:
        return html.unescape(re.sub(r"<[^>]*>", "", markup))

    for page in _sources(
        docs / "src/core",
        "option.rs.html",
        "result.rs.html",
        "cell.rs.html",
        "panicking.rs.html",
        "slice/index.rs.html",
    ):
        yield from map(plain, re.findall(r'<span class="string">"([^"]*)"', page.read_text()))
    with tempfile.TemporaryDirectory() as folder:
        for page in _sources(docs / "error_codes", "E*.html"):
            for example in re.findall(r"compile_fail[^>]*>(.*?)</code>", page.read_text(), re.DOTALL)[:3]:
                command = ["rustc", "--emit=metadata", "--error-format=short", "--edition=2021", "-"]
                said = subprocess.run(command, input=plain(example), cwd=folder, capture_output=True, text=True).stderr
                for message in re.findall(r"(?:error|warning)(?:\[\w+\])?: (.*)", said):
                    yield from (message, re.sub(r": [^`].*", "", message))


def _filled_rule_messages(tools: Path) -> Iterator[str]:
    """An ESLint rule fills some of its slots with phrases of its own."""
    for rule in _sources(tools / "node_modules", "eslint/lib/rules/*.js"):
        source = rule.read_text()
        for message in re.findall(r'"(.*\{\{.*)"', source):
            for slot, name in re.findall(r"(\{\{ ?(\w+) ?\}\})", message):
                yield from (message.replace(slot, phrase) for phrase in re.findall(rf'\b{name}: "(.+)"', source))


def templates(tools: Path) -> set[str]:
    found = set(_declared(tools))
    with tempfile.TemporaryDirectory() as folder:
        modules = program("javac").parent.parent / "lib/modules"
        output_of(
            "jimage",
            "extract",
            "--dir",
            folder,
            "--include",
            "regex:/(java.base|java.sql|jdk.compiler)/.*",
            str(modules),
        )
        found.update(text for path in _compilers(tools, Path(folder)) for text in _read(path))
        found.update(
            text
            for path in _libraries(tools, Path(folder))
            for text in _read(path)
            if isinstance(text, _Raised) or _COMPLAINT.search(text)
        )
    found.update(_rust_messages(), _filled_rule_messages(tools))
    found.update(
        re.sub(r"(?<=[a-z]{3})%s", ending, text) for text in list(found) if "%s" in text for ending in ("", "s")
    )
    readable = (_template(text) for text in found if " " in text)
    return {
        text for text in readable if not _CODE.search(text) and re.search(r"(?<!\S)[A-Za-z][a-z]{2,}:?(?!\S)", text)
    }
