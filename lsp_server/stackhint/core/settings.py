"""Every setting, with its default. Later sources win: the settings file, the environment, the editor or CLI."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs

from stackhint.core.sites import DEFAULT_SITE, site_host

_ENVIRONMENT = {
    "apiUrl": "STACKHINT_API_URL",
    "apiKey": "STACKHINT_API_KEY",
    "opensearchUrl": "STACKHINT_OPENSEARCH_URL",
    "opensearchUser": "STACKHINT_OPENSEARCH_USER",
    "opensearchPassword": "STACKHINT_OPENSEARCH_PASSWORD",
}


class Settings(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    source: Literal["auto", "api", "local", "opensearch"] = "auto"
    site: str = DEFAULT_SITE
    never_send: tuple[str, ...] = ()
    api_url: str = "https://api.stackexchange.com/2.3"
    api_key: str = ""
    opensearch_url: str = ""
    opensearch_index: str = "stackhint"
    opensearch_user: str = ""
    opensearch_password: str = ""
    opensearch_ca_file: str = ""
    device: Literal["auto", "cpu"] = "auto"
    hint_filter: Literal["opening", "assort", "ensemble"] = "opening"
    hover: Literal["ask", "always", "off"] = "ask"
    hover_warnings: bool = False
    ignored_sources: tuple[str, ...] = ("cSpell",)
    muted: tuple[str, ...] = ()


def home() -> Path:
    """The one folder for everything that stackhint keeps."""
    return Path(os.environ.get("STACKHINT_HOME") or platformdirs.user_data_dir("stackhint", appauthor=False))


def private_folder(*parts: str) -> Path:
    folder = home().joinpath(*parts)
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def settings_file() -> Path:
    return home() / "settings.toml"


def load_settings(given: Mapping[str, object] | None = None) -> tuple[Settings, list[str]]:
    """The settings, and what is wrong with them. One bad value does not cost the others."""
    values: dict[str, object] = {}
    problems: list[str] = []
    never_send: tuple[str, ...] = ()
    unsafe = False
    try:
        saved = tomllib.loads(settings_file().read_text(encoding="utf-8-sig")) if settings_file().is_file() else {}
    except (OSError, ValueError) as error:
        saved, unsafe = {}, True
        problems.append(f"Cannot read {settings_file()}: {error}.")
    for layer in (saved, {key: os.environ.get(name) for key, name in _ENVIRONMENT.items()}, given or {}):
        for key, value in layer.items():
            if value is None or value == "":
                continue
            try:
                checked = msgspec.convert({key: value}, Settings)
                values[key] = site_host(checked.site) if key == "site" else value
                never_send += checked.never_send  # the lists add up: no source can unlist a name
            except (ValueError, msgspec.ValidationError) as error:
                problems.append(f"Setting {key}: {error}")
                unsafe |= key.lower().startswith(("never", "source", "apiurl"))
    if unsafe:
        values["source"] = "local"
        problems.append("Nothing is sent until this is corrected.")
    return msgspec.convert(values | {"neverSend": never_send}, Settings), problems
