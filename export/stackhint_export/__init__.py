"""Training, ONNX export and evaluation."""

import os

# Each new batch shape compiles a kernel; the default cache is too small to keep them all.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
