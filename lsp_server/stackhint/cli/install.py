"""`stackhint install`: the optional parts."""

import importlib.util
import shutil
import subprocess
import sys
from importlib import metadata

import click

from stackhint.models.files import ModelError

_GPU_WHEEL = "onnxruntime-gpu[cuda,cudnn]"


def _pip(verb: str, *packages: str) -> None:
    if importlib.util.find_spec("pip"):
        command = [sys.executable, "-m", "pip", verb, *["--yes"] * (verb == "uninstall")]
    elif uv := shutil.which("uv"):
        command = [uv, "pip", verb, "--python", sys.executable]
    else:
        raise ModelError(f"This environment has no pip, and uv is not on PATH. Please {verb} {' '.join(packages)}.")
    if subprocess.run([*command, *packages], check=False).returncode:
        raise ModelError(f"Could not {verb} {' '.join(packages)}; the cause is printed above.")


@click.group()
def install() -> None:
    """Add an optional part to this environment."""


@install.command()
def cuda() -> None:
    """Replace onnxruntime by onnxruntime-gpu, with CUDA and cuDNN (over 1 GB)."""
    # The two wheels own the same folder: removing one after installing the other would break both.
    _pip("uninstall", "onnxruntime", "onnxruntime-gpu")
    try:
        _pip("install", _GPU_WHEEL)
    except (ModelError, KeyboardInterrupt):
        _pip("install", "onnxruntime")
        raise
    click.echo("Done. `stackhint doctor` shows whether CUDA loads.")


@install.command()
def indirect() -> None:
    """Download and export the two models of ASSORT_IS (3.3 GB), with torch and optimum."""
    if not importlib.util.find_spec("optimum"):
        needs = (requirement.partition(";") for requirement in metadata.requires("stackhint") or [])
        _pip("install", *(package for package, _, extra in needs if "indirect" in extra))
    # A new process, since pip may have replaced packages that this one has loaded.
    if subprocess.run([sys.executable, "-m", "stackhint.assort.indirect_export"], check=False).returncode:
        raise ModelError("Could not export the models; the cause is printed above.")
    click.echo("Done. Use it with `stackhint summarize --method indirect`.")
