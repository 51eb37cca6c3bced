"""scripts/check_cuda.py, as far as it goes with no GPU."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from stackhint.models import runtime
from stackhint.models.files import WEIGHTS
from stackhint.models.records import RECORDS

SCRIPTS = Path(__file__).parents[2] / "scripts"
CHECK = runpy.run_path(str(SCRIPTS / "check_cuda.py"))
CUDA, CPU = CHECK["CUDA"], CHECK["CPU"]


@pytest.fixture
def recording(tmp_path):
    subprocess.run([sys.executable, SCRIPTS / "record_lookup.py", path := tmp_path / "lookup.npz"], check=True)
    return path


def test_the_cpu_side_replays_every_model_away_from_stackhint(recording, tmp_path):
    script = Path(shutil.copy(SCRIPTS / "check_cuda.py", tmp_path))
    (tmp_path / "stackhint.py").write_text("raise ImportError")
    assert sum(path.stat().st_size for path in (script, recording, *WEIGHTS.iterdir())) <= 64 * 2**20
    command = [sys.executable, script, recording, "--weights", WEIGHTS, "--cpu", "--repeats=1"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(said.count(f" {record.name}: ") == 2 for record in RECORDS)
    assert "FAILED" not in said and "Nothing ran on CUDA" in said


@pytest.mark.filterwarnings("ignore:Specified provider")
@pytest.mark.parametrize(("listed", "cause"), [([CPU], "has no CUDA provider"), ([CUDA, CPU], "did not load")])
def test_it_fails_where_cuda_does_not_load(recording, monkeypatch, listed, cause):
    if runtime.OnnxRunner().device == "cuda":
        pytest.skip("CUDA loads here")
    monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", lambda: listed)
    monkeypatch.setattr(sys, "argv", ["check_cuda.py", str(recording)])
    with pytest.raises(SystemExit, match=f"FAILED.*{cause}"):
        CHECK["main"]()


@pytest.mark.parametrize(
    ("nodes", "passes"),
    [({"MatMul": CUDA, "Shape": CPU}, True), ({"MatMul": CUDA, "FusedMatMul": CPU}, False), ({"Add": CUDA}, False)],
)
def test_a_profile_passes_only_with_every_matmul_on_cuda(nodes, passes):
    profile = [{"args": {"op_name": name, "provider": provider}} for name, provider in nodes.items()]
    assert CHECK["placement"](profile, CUDA)[0] == passes


@pytest.mark.parametrize("is_encoder", [True, False])
@pytest.mark.parametrize("wrong", [-1, np.nan])
def test_one_wrong_output_fails(is_encoder, wrong):
    expected = np.ones((2, 3, 4), np.float32)
    (outputs := expected.copy())[1, 2, 3] = wrong
    assert not CHECK["agreement"]([outputs], [expected], is_encoder=is_encoder)[0]


def test_it_sets_cuda_up_as_stackhint_does():
    assert CHECK["CUDA_OPTIONS"] == runtime.CUDA_OPTIONS
