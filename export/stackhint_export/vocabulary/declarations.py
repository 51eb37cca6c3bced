"""The names that each source declares."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from stackhint_export.vocabulary.cache import cached
from stackhint_export.vocabulary.sources import Source, files_in, folder_of, read_sources

C_FUNCTION = r"^extern [^(\n]*?(\w+) \("
_BY_SUFFIX = {
    ".py": r"^(?:class|def) (\w+)",
    ".pyi": r"^ *(?:class|def) (\w+)",
    ".ts": r"^\s*(?:export )?(?:declare )?(?:abstract )?(?:interface|class|type|function|const|var|enum) (\w+)|"
    r"^    (?:readonly )?(\w+)[(<]",
    ".h": rf"{C_FUNCTION}|^\s*(?:class|struct) ([a-z]\w+)$|^typedef [^;(\n]* (\w+_t);",
    ".xml": r'<member name="[TM]:(?:\w+\.)+(\w+)',
}


def matches_in(paths: list[Path], pattern: str) -> set[str]:
    texts = (path.read_text(errors="replace") for path in paths)
    return {match[match.lastindex or 0] for text in texts for match in re.finditer(pattern, text, re.MULTILINE)}


def _class_names(members: list[str]) -> Iterator[str]:
    """Each class, and its package."""
    for member in members:
        if named := re.fullmatch(r"((?:\w+/)+)(?:\w+\$)*([A-Z]\w+)\.class", member):
            yield from (named[1].strip("/").replace("/", "."), named[2])


def _declared(folder: Path, source: Source) -> set[str]:
    names: set[str] = set()
    for path in files_in(folder, source.declares):
        if path.suffix == ".jar":
            with zipfile.ZipFile(path) as archive:
                names.update(_class_names(archive.namelist()))
        elif path.suffix == ".class":
            names.update(_class_names(["/".join(path.relative_to(folder).parts[1:])]))
        else:
            names |= matches_in([path], _BY_SUFFIX[path.suffix])
    return names


def names_by_source(tools: Path) -> dict[str, set[str]]:
    return {
        name: cached(f"names of {name}", row.declares, partial(_declared, folder_of(name, row, tools), row))
        for name, row in read_sources().items()
        if row.declares
    }
