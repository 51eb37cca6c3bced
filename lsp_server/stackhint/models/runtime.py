"""ONNX Runtime sessions, on CUDA when it really loads and on the CPU otherwise."""

import logging
import os
import threading
from collections.abc import Sequence

import onnxruntime

from stackhint.core.arrays import Arrays, Floats
from stackhint.models.files import checked_path
from stackhint.models.inputs import EncoderInput, batches
from stackhint.models.records import RERANKER, Device, Record

log = logging.getLogger(__name__)

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# A GPU wants few runs. A CPU gains nothing from a batch once its rows fill the cache, and pays for padding.
BATCH_TOKENS = {"cpu": 160, "cuda": 8192}
CUDA_OPTIONS = {"gpu_mem_limit": 512 * 2**20, "arena_extend_strategy": "kSameAsRequested"}
_MOST_THREADS = 4


def session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    options.intra_op_num_threads = min(_MOST_THREADS, cores)
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it keeps a plan for every input shape
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return options


def open_session(record: Record, device: Device, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    for name in record.weight_files:
        checked_path(name)
    providers = [(_CUDA, CUDA_OPTIONS), _CPU] if device == "cuda" else [_CPU]
    path = checked_path(record.graph_file(device))
    return onnxruntime.InferenceSession(path, options, providers=providers, enable_fallback=False)


class OnnxRunner:
    def __init__(self, *, allow_cuda: bool = True) -> None:
        self._sessions: dict[Record, onnxruntime.InferenceSession] = {}
        self._lock = threading.Lock()  # one run already uses every core
        self.device: Device = "cpu"
        self.fell_back = False
        if not allow_cuda:
            self.reason = "the setting `device` asks for it"
        elif _CUDA not in onnxruntime.get_available_providers():
            self.reason = "this onnxruntime has no CUDA; with an NVIDIA GPU, run `stackhint install cuda`"
        else:
            self._try_cuda()

    def _try_cuda(self) -> None:
        # The GPU wheel lists CUDA even where it cannot load it, and then runs on the CPU without a word.
        try:
            onnxruntime.preload_dlls()
            session = open_session(RERANKER, "cuda", session_options())
            if _CUDA not in session.get_providers():
                raise RuntimeError("its provider did not load")
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            self._fall_back(f"{error}. It needs an NVIDIA driver, CUDA 13 and cuDNN 9")
        else:
            self.device, self.reason, self._sessions[RERANKER] = "cuda", "the CUDA provider loaded", session

    def _fall_back(self, cause: str) -> None:
        self.device, self.reason, self.fell_back = "cpu", f"CUDA failed: {cause}", True
        self._sessions.clear()
        log.warning("Using the CPU. %s", self.reason)

    def _session(self, record: Record) -> onnxruntime.InferenceSession:
        if record not in self._sessions:
            self._sessions[record] = open_session(record, self.device, session_options())
        return self._sessions[record]

    def load(self, record: Record) -> None:
        with self._lock:
            self._session(record)

    def run(self, record: Record, inputs: Arrays) -> Floats:
        with self._lock:
            try:
                output: Floats = self._session(record).run(None, inputs)[0]
            except Exception as error:
                if self.device == "cpu":
                    raise
                self._fall_back(str(error))  # such as another program filling the GPU's memory
                output = self._session(record).run(None, inputs)[0]
        return output

    def encode(self, record: Record, texts: Sequence[EncoderInput]) -> list[Floats]:
        vectors: dict[int, Floats] = {}
        for group, inputs in batches(texts, BATCH_TOKENS[self.device]):
            pooled = self.run(record, inputs)
            vectors |= {index: pooled[row, : len(texts[index].ranges)] for row, index in enumerate(group)}
        return [vectors[index] for index in range(len(texts))]
