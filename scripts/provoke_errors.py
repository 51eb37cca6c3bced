"""Runs tests/data/faulty-programs.toml through the real tools, and writes tests/data/provoked-errors.jsonl.

Needs scripts/install-toolchains. This machine's folders are replaced by made-up ones.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TOOLS, DATA = ROOT / ".tools", ROOT / "tests/data"
HOME = "/home/ottoline"
PRIVATE = ["ottoline", "heronbay", "cider", "ledger", "harvest", "orchard", "OrchardLedger"]


class Tool(NamedTuple):
    language: str
    file: str
    command: str
    frame: str = "PROGRAM"
    source: str | None = None  # set when it makes editor diagnostics


_JAVA = "import java.util.*;\nclass Cider { public static void main(String[] a) throws Exception {\nPROGRAM\n} }"
_RUST = "#![allow(warnings)]\nfn main() {\nPROGRAM\n}"
_RULES = """
    no-unused-vars no-undef no-prototype-builtins no-case-declarations no-dupe-keys no-useless-escape
""".split()
_ESLINT = "eslint --no-config-lookup -f json cider.js " + " ".join(f"--rule {rule}:2" for rule in _RULES)
TOOLS_BY_NAME = {
    "python": Tool("python", "cider.py", "python3 cider.py"),
    "java": Tool("java", "Cider.java", "javac Cider.java && java -Xmx32m -XX:MaxJavaStackTraceDepth=12 Cider", _JAVA),
    "node": Tool("javascript", "cider.cjs", "node cider.cjs"),
    "c": Tool("c", "cider.c", "gcc cider.c"),
    "cpp": Tool("cpp", "cider.cpp", "g++ cider.cpp"),
    "rust": Tool("rust", "cider.rs", "rustc cider.rs && RUST_BACKTRACE=0 ./cider", _RUST),
    "go": Tool("go", "cider.go", "CGO_ENABLED=0 go run cider.go", "package main\nfunc main() {\nPROGRAM\n}"),
    "csharp": Tool(
        "csharp", "Cider.cs", "mcs Cider.cs && mono Cider.exe", "class Cider { static void Main() {\nPROGRAM\n} }"
    ),
    "shell": Tool("shellscript", "cider.sh", "bash cider.sh"),
    "tsc": Tool("typescript", "cider.ts", "tsc --strict --noEmit --lib es5 cider.ts", source="ts"),
    "pyright": Tool("python", "cider.py", "pyright --outputjson cider.py", source="Pyright"),
    "eslint": Tool("javascript", "cider.js", _ESLINT, source="eslint"),
    "rustc": Tool("rust", "cider.rs", "rustc --error-format json cider.rs", _RUST, "rustc"),
}


def first_diagnostic(source: str, output: str) -> tuple[str, str]:
    if source == "ts":
        return re.findall(r"error TS(\d+): (.*)", output)[0][::-1]  # type: ignore[no-any-return]
    if source == "rustc":
        found = json.loads(output.splitlines()[0])
        return found["message"], found["code"]["code"]
    report = json.loads(output)
    found = report["generalDiagnostics"][0] if source == "Pyright" else report[0]["messages"][0]
    return found["message"], found.get("rule") or found["ruleId"]


def provoke(name: str, tool: Tool, case: dict[str, Any]) -> dict[str, Any]:
    path = os.pathsep.join([os.environ["PATH"], str(TOOLS / "node_modules/.bin"), str(TOOLS / "conda/bin")])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, tool.file).write_text(tool.frame.replace("PROGRAM", case["program"]) + "\n")
        environment = os.environ | {"PATH": path, "PYTHONPATH": str(TOOLS / "python")}
        run = subprocess.run(
            f"exec 2>&1; {tool.command}", shell=True, cwd=folder, env=environment, capture_output=True, text=True
        )
    message, code = first_diagnostic(tool.source, run.stdout) if tool.source else (run.stdout, None)
    for real, shown in (
        (folder, f"{HOME}/heronbay"),
        (TOOLS / "python", f"{HOME}/heronbay/.venv/lib/python3.11/site-packages"),
        (sys.base_prefix, "/usr"),
        (Path.home(), HOME),
    ):
        message = message.replace(str(real), shown)
    form = "diagnostic" if tool.source else "terminal"
    given = {"id": name, "kind": name, "language": tool.language, "form": form, "source": tool.source, "code": code}
    return given | {"message": message, "private": PRIVATE, "keep": case["keep"], "title_regex": case["titles"]}


if __name__ == "__main__":
    programs = tomllib.loads((DATA / "faulty-programs.toml").read_text())
    cases = [
        provoke(f"{tool}-{kind}", TOOLS_BY_NAME[tool], case)
        for tool in programs
        for kind, case in programs[tool].items()
    ]
    (DATA / "provoked-errors.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
