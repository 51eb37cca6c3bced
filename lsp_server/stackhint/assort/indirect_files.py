"""Where the optional models of ASSORT_IS are kept."""

from pathlib import Path

from stackhint.core.settings import home

SUMMARIZER, ENTAILMENT = "summarizer", "entailment"


def models_folder() -> Path:
    return home() / "indirect"


def is_installed() -> bool:
    return models_folder().is_dir()  # it is renamed into place when whole
