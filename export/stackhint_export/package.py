"""Writes files into the package's weights folder, keeping its manifest true."""

import json

from stackhint.models import files


def refresh_manifest() -> None:
    paths = sorted(path for path in files.WEIGHTS.iterdir() if path != files.MANIFEST)
    files.MANIFEST.write_text(json.dumps({path.name: files.file_digest(path) for path in paths}, indent=1) + "\n")
    files.manifest.cache_clear()
    files.checked_path.cache_clear()


def write(contents: dict[str, bytes]) -> None:
    for name, content in contents.items():
        (files.WEIGHTS / name).write_bytes(content)
    refresh_manifest()
