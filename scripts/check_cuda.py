"""Replays a recorded look-up on CUDA: checks where each MatMul ran, compares outputs with the CPU's, and times it.

It needs only numpy, onnxruntime-gpu, the weights folder and a recording from record_lookup.py.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
CUDA_OPTIONS = {"gpu_mem_limit": 512 * 2**20, "arena_extend_strategy": "kSameAsRequested"}  # as stackhint's
TARGET_MS = 5
WEIGHTS = Path(__file__).resolve().parents[1] / "lsp_server/stackhint/models/weights"
_MATMULS = ("MatMul", "Gemm", "Attention")  # the last two are what ONNX Runtime fuses MatMuls into
_LEAST_COSINE = 0.98  # the CPU's encoders round their activations to 8 bits
_TOLERANCE = 0.02  # the other models have one graph, and CUDA multiplies in TF32

Array = NDArray[Any]
Inputs = dict[str, Array]


def recorded_runs(path: Path) -> dict[str, list[Inputs]]:
    """The inputs of each run, by model."""
    runs: dict[str, dict[str, Inputs]] = {}
    with np.load(path) as recording:
        for key, array in recording.items():
            run, model, name = key.split("/")
            runs.setdefault(model, {}).setdefault(run, {})[name] = array
    return {model: list(inputs.values()) for model, inputs in runs.items()}


def graph_of(weights: Path, model: str, device: str) -> Path:
    own = weights / f"{model}.{device}.onnx"
    return own if own.exists() else weights / f"{model}.onnx"


def open_graph(graph: Path, provider: str, profile: Path | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level, options.enable_mem_pattern = 3, False
    if profile:
        options.enable_profiling, options.profile_file_prefix = True, str(profile)
    providers = [(CUDA, CUDA_OPTIONS), CPU] if provider == CUDA else [CPU]
    session = onnxruntime.InferenceSession(graph, options, providers=providers, enable_fallback=False)
    # The GPU wheel lists CUDA even where it cannot load it, and then runs on the CPU without a word.
    if provider not in session.get_providers():
        sys.exit("FAILED: the CUDA provider did not load. It needs an NVIDIA driver, CUDA 13 and cuDNN 9.")
    return session


def replay(session: onnxruntime.InferenceSession, runs: list[Inputs]) -> list[Array]:
    return [session.run(None, inputs)[0] for inputs in runs]


def placement(profile: list[dict[str, Any]], provider: str) -> tuple[bool, str]:
    nodes = [event["args"] for event in profile if "provider" in event.get("args", {})]
    places = Counter(node["provider"] for node in nodes if any(name in node["op_name"] for name in _MATMULS))
    return set(places) == {provider}, f"{places[provider]} of {places.total()} MatMuls ran on {provider}"


def agreement(outputs: list[Array], expected: list[Array], *, is_encoder: bool) -> tuple[bool, str]:
    if not is_encoder:
        ours, theirs = (np.concatenate([array.ravel() for array in arrays]) for arrays in (outputs, expected))
        apart = np.count_nonzero(~np.isclose(ours, theirs, rtol=_TOLERANCE, atol=_TOLERANCE))
        return not apart, f"{apart} of {ours.size} outputs differ from the CPU's by over {_TOLERANCE}"
    ours, theirs = (np.vstack([np.vstack(list(array)) for array in arrays]) for arrays in (outputs, expected))
    real = theirs.any(axis=1)  # the rest is padding
    ours, theirs = ours[real], theirs[real]
    cosine = ((ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)).min()
    return cosine >= _LEAST_COSINE, f"the least cosine with the CPU's vectors is {cosine:.4f} (needs {_LEAST_COSINE})"


def check_model(weights: Path, model: str, runs: list[Inputs], provider: str) -> list[tuple[bool, str]]:
    graph, cpu_graph = graph_of(weights, model, "cuda"), graph_of(weights, model, "cpu")
    with tempfile.TemporaryDirectory() as folder:
        session = open_graph(graph, provider, Path(folder) / "profile")
        outputs = replay(session, runs)
        profile = json.loads(Path(session.end_profiling()).read_bytes())
    expected = replay(open_graph(cpu_graph, CPU), runs)
    findings = placement(profile, provider), agreement(outputs, expected, is_encoder=graph != cpu_graph)
    return [(passed, f"{model}: {finding}") for passed, finding in findings]


def timing(weights: Path, recording: dict[str, list[Inputs]], provider: str, repeats: int) -> tuple[bool, str]:
    """With copies to and from the device. The first replay is told apart, since it meets each shape anew."""
    work = [(open_graph(graph_of(weights, model, "cuda"), provider), runs) for model, runs in recording.items()]
    times = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        for session, runs in work:
            replay(session, runs)
        times.append(1000 * (time.perf_counter() - start))
    median = statistics.median(times[1:])
    tokens = sum(int(inputs["mask"].sum()) for _, runs in work for inputs in runs if "ids" in inputs)
    return provider == CPU or median <= TARGET_MS, (
        f"{sum(len(runs) for _, runs in work)} runs over {tokens} tokens took {times[0]:.1f} ms at first, "
        f"then a median of {median:.1f} ms (the target, on CUDA only, is {TARGET_MS} ms)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path, help="the .npz file that record_lookup.py wrote")
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="the weights folder (default: this checkout's)")
    parser.add_argument("--cpu", action="store_true", help="run the CUDA graphs on the CPU provider")
    parser.add_argument("--repeats", type=int, default=50, help="timed replays (default: 50)")
    given = parser.parse_args()
    if not (given.recording.is_file() and (recording := recorded_runs(given.recording))):
        parser.error(f"{given.recording} is no recording; make one with record_lookup.py")
    if missing := [model for model in recording if not graph_of(given.weights, model, "cuda").is_file()]:
        parser.error(f"{given.weights} has no graph for {missing[0]}; name the weights folder with --weights")
    if given.repeats < 1:
        parser.error("--repeats must be at least 1")
    provider = CPU if given.cpu else CUDA
    if provider == CUDA:
        if CUDA not in onnxruntime.get_available_providers():
            sys.exit("FAILED: this onnxruntime has no CUDA provider. Replace it by onnxruntime-gpu[cuda,cudnn].")
        onnxruntime.preload_dlls()
    findings = [
        found for model, runs in recording.items() for found in check_model(given.weights, model, runs, provider)
    ]
    findings.append(timing(given.weights, recording, provider, given.repeats))
    for passed, finding in findings:
        print(f"{'ok' if passed else 'FAILED':6} {finding}")
    if given.cpu:
        print("Nothing ran on CUDA.")
    sys.exit(0 if all(passed for passed, _ in findings) else 1)


if __name__ == "__main__":
    main()
