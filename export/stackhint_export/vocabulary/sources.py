"""The table of tools and libraries that the vocabulary is read from, and the unpacking of their packages."""

import logging
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import msgspec

log = logging.getLogger(__name__)
_TABLE = Path(__file__).with_name("sources.toml")
_READABLE = " ".join(f"**/*.{suffix}" for suffix in "py js mjs cjs rb php jar so".split())
_NOT_SHIPPED = re.compile(
    r"(?:^|[/_])tests?[/_.]|site-packages|idlelib|pydoc|/locales?/|\.min\.js|production|\.prod\.|(?:^|/)next/.*/(?:compiled|esm)/"
)


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of sources.toml, which explains the fields. Each is a list, separated by spaces."""

    debian: str = ""
    conda: str = ""
    pypi: str = ""
    npm: str = ""
    root: str = ""
    catalogues: str = ""
    libraries: str = _READABLE
    declares: str = ""


def read_sources() -> dict[str, Source]:
    return msgspec.convert(tomllib.loads(_TABLE.read_text()), dict[str, Source])


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=folder).stdout.strip()


def program(name: str) -> Path:
    return Path(shutil.which(name) or name).resolve()


@cache
def roots(tools: Path) -> dict[str, Path]:
    return {
        "tools": tools,
        "gcc": Path(output_of("gcc", "-print-prog-name=cc1")).parent,
        "jdk": program("javac").parent.parent,
        "jdk_classes": tools / "catalogues/jdk",
        "node": program("node").parent.parent,
        "python": Path(sysconfig.get_config_var("LIBDIR")),
        "rust": Path(output_of("rustc", "--print", "sysroot")),
        "site_packages": Path(str(distribution("mypy").locate_file(""))),
    }


def folder_of(name: str, source: Source, tools: Path) -> Path:
    return Path(source.root.format_map(roots(tools))) if source.root else tools / "catalogues" / name


def files_in(folder: Path, patterns: str) -> list[Path]:
    matches = (path for pattern in patterns.split() for path in folder.glob(pattern))
    return sorted({p.resolve() for p in matches if p.is_file() and not _NOT_SHIPPED.search(str(p.relative_to(folder)))})


def _unpack_debian(packages: Sequence[str], target: Path, scratch: Path) -> None:
    output_of("apt-get", "download", "-qq", *packages, folder=scratch)
    for archive in scratch.glob("*.deb"):
        output_of("dpkg", "-x", archive, target)


def _unpack_conda(packages: Sequence[str], target: Path, scratch: Path) -> None:
    output_of("micromamba", "create", "-qy", "--no-deps", "-p", target, "-c", "conda-forge", *packages)


def _unpack_pypi(packages: Sequence[str], target: Path, scratch: Path) -> None:
    output_of(sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--target", target, *packages)


def _unpack_npm(packages: Sequence[str], target: Path, scratch: Path) -> None:
    archives = output_of("npm", "pack", "--silent", *packages, folder=scratch).split()
    for package, archive in zip(packages, archives, strict=True):
        shutil.unpack_archive(scratch / archive, target / package.replace("/", "-"), filter="data")


_UNPACKERS: dict[str, Callable[[Sequence[str], Path, Path], None]] = {
    "debian": _unpack_debian,
    "conda": _unpack_conda,
    "pypi": _unpack_pypi,
    "npm": _unpack_npm,
}


def unpack(tools: Path) -> None:
    """Nothing is installed or run. A row whose folder is there is left alone: delete the folder to renew it."""
    places = roots(tools)
    if not places["jdk_classes"].exists():
        wanted = r"regex:/(java\.\w+|jdk.compiler)/.*"
        output_of(
            "jimage", "extract", "--dir", places["jdk_classes"], "--include", wanted, places["jdk"] / "lib/modules"
        )
    for name, source in read_sources().items():
        if not (target := folder_of(name, source, tools)).exists():
            for registry, unpack_from in _UNPACKERS.items():
                if packages := getattr(source, registry).split():
                    log.info("unpacking %s", name)
                    with tempfile.TemporaryDirectory() as scratch:
                        unpack_from(packages, target, Path(scratch))


if __name__ == "__main__":  # run by scripts/install-toolchains
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    unpack(Path(sys.argv[1]).resolve())
