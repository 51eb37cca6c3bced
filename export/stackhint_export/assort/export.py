"""ASSORT_S as ONNX files, and as a torch runner."""

import io

import numpy as np

from stackhint.assort.features import FEATURES
from stackhint.assort.question_type import TYPES, WEIGHTS_FILE
from stackhint.core.arrays import Floats
from stackhint.models.records import ASSORT_ENCODER, ASSORT_HEADS
from stackhint_export.assort.network import Assort
from stackhint_export.encoder import WIDTH
from stackhint_export.graphs import encoder_files, head_files
from stackhint_export.torch_runner import TorchRunner


def model_files(net: Assort, type_weights: Floats) -> dict[str, bytes]:
    np.save(svm := io.BytesIO(), type_weights)
    shapes: dict[str, tuple[int | str, ...]] = {
        "sentences": ("answers", "count", WIDTH),
        "features": ("answers", "count", len(FEATURES)),
        "mask": ("answers", "count"),
        "types": ("answers", len(TYPES)),
    }
    return (
        {WEIGHTS_FILE: svm.getvalue()}
        | encoder_files(ASSORT_ENCODER, net.encoder)
        | head_files(ASSORT_HEADS, net.heads, shapes)
    )


def torch_runner(net: Assort) -> TorchRunner:
    return TorchRunner({ASSORT_ENCODER: net.encoder, ASSORT_HEADS: net.heads})
