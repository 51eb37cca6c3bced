"""torch modules to ONNX graphs.

An encoder's int8 weights are stored once, as external data under two graphs: integer MatMuls for the CPU, and
Cast then Mul for CUDA, where ONNX Runtime folds them at load. CUDA has no kernels for the integer MatMuls.
The graphs are written node by node, since tracing would not give the fused operators.
"""

import io
import re
import warnings
from importlib import resources
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from stackhint.models.inputs import whole_text
from stackhint.models.records import EMBEDDINGS_FILE, Device, Record
from stackhint.posts.plain import searchable_text
from stackhint_export.encoder import WIDTH, Encoder

_OPSET, _IR_VERSION = 17, 9
_FUSED = "com.microsoft"
# Without VNNI, x86 sums pairs of byte products in 16 bits; weights of 7 bits keep that from saturating.
_WEIGHT_RANGE = 63


def _quantize(matrix: Tensor, axis: int, limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    values = matrix.detach().cpu().numpy()
    scale = np.maximum(np.abs(values).max(axis, keepdims=True), 1e-8) / limit
    return np.round(values / scale).astype(np.int8), scale.astype(np.float32)


class _Builder:
    def __init__(self, record: Record, device: Device, peaks: dict[nn.Module, Tensor]) -> None:
        self.record, self.device, self.peaks = record, device, peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.files = {name: bytearray() for name in record.weight_files}

    def constant(self, value: Tensor | NDArray[Any], file: str = "") -> str:
        array = np.ascontiguousarray(value.detach().cpu().numpy() if isinstance(value, Tensor) else value)
        tensor = numpy_helper.from_array(array, f"c{len(self.constants)}")
        if array.nbytes > 64:
            file = file or self.record.weight_files[0]
            onnx.external_data_helper.set_external_data(tensor, file, len(self.files[file]), array.nbytes)
            self.files[file] += tensor.raw_data + bytes(-array.nbytes % 64)
            tensor.ClearField("raw_data")
        self.constants.append(tensor)
        return str(tensor.name)

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        name = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name, domain=domain, **attributes))
        return name

    def linear(self, x: str, layer: nn.Linear) -> str:
        # A few channels are far larger than the rest, and all share one 8-bit range; the weights take over their size.
        spread = self.peaks[layer] ** 0.6 / layer.weight.abs().amax(0) ** 0.4
        x = self.node("Mul", x, self.constant(1 / spread))
        weights, scale = _quantize((layer.weight * spread).T, 0, _WEIGHT_RANGE)
        stored, scaled, bias = self.constant(weights), self.constant(scale[0]), self.constant(layer.bias)
        if self.device == "cpu":
            return self.node("DynamicQuantizeMatMul", x, stored, scaled, "", bias, domain=_FUSED)
        restored = self.node("Mul", self.node("Cast", stored, to=TensorProto.FLOAT), scaled)
        return self.node("Add", self.node("MatMul", x, restored), bias)

    def normalized(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        weights = self.constant(norm.weight), self.constant(norm.bias)
        return self.node("LayerNormalization", self.node("Add", x, skip), *weights, epsilon=norm.eps)

    def embedded(self, embeddings: Any) -> str:
        table, scale = (
            self.constant(part, EMBEDDINGS_FILE) for part in _quantize(embeddings.word_embeddings.weight, 1, 127)
        )
        rows = self.node("Cast", self.node("Gather", table, "ids"), to=TensorProto.FLOAT)
        places = (embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]).half()
        length = self.node("Shape", "ids", start=1)
        every_place = self.node("Cast", self.constant(places), to=TensorProto.FLOAT)
        used_places = self.node("Slice", every_place, self.constant(np.zeros(1, np.int64)), length)
        return self.normalized(
            self.node("Mul", rows, self.node("Gather", scale, "ids")), used_places, embeddings.LayerNorm
        )

    def layer(self, x: str, layer: Any) -> str:
        heads = layer.attention.self
        projected = (self.linear(x, part) for part in (heads.query, heads.key, heads.value))
        mixed = self.node(
            "MultiHeadAttention", *projected, "", "mask", domain=_FUSED, num_heads=heads.num_attention_heads
        )
        x = self.normalized(self.linear(mixed, layer.attention.output.dense), x, layer.attention.output.LayerNorm)
        wide = self.node("Gelu", self.linear(x, layer.intermediate.dense), domain=_FUSED)
        return self.normalized(self.linear(wide, layer.output.dense), x, layer.output.LayerNorm)


@torch.no_grad()
def _input_peaks(encoder: Encoder) -> dict[nn.Module, Tensor]:
    """The largest value that each layer's input channels take, over the demo's sample posts."""
    peaks: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = (
            inputs[0].abs().amax((0, 1)).float().clamp(min=peaks.get(layer, torch.tensor(0.1, device=inputs[0].device)))
        )

    hooks = [layer.register_forward_pre_hook(note) for layer in encoder.modules() if isinstance(layer, nn.Linear)]
    sample = (resources.files("stackhint.cli") / "sample/threads.jsonl").read_text(encoding="utf-8")
    encoder.eval()([whole_text(searchable_text(line), 128) for line in re.findall(r'"body": "(.*?)"[,}]', sample)])
    for hook in hooks:
        hook.remove()
    return peaks


def encoder_files(record: Record, encoder: Encoder) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    peaks = _input_peaks(encoder)
    for device in ("cpu", "cuda"):
        builder = _Builder(record, device, peaks)
        x = builder.embedded(encoder.bert.embeddings)
        for layer in encoder.bert.encoder.layer:
            x = builder.layer(x, layer)
        pooled = builder.node("MatMul", "pooling", x)
        inputs = [
            helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "tokens"]),
            helper.make_tensor_value_info("mask", TensorProto.INT32, ["batch", "tokens"]),
            helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["batch", "ranges", "tokens"]),
        ]
        output = helper.make_tensor_value_info(pooled, TensorProto.FLOAT, ["batch", "ranges", WIDTH])
        graph = helper.make_graph(builder.nodes, record.name, inputs, [output], builder.constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)]
        files[record.graph_file(device)] = helper.make_model(
            graph, opset_imports=opsets, ir_version=_IR_VERSION
        ).SerializeToString()
        files |= {name: bytes(content) for name, content in builder.files.items()}
    return files


def head_files(record: Record, head: nn.Module, shapes: dict[str, tuple[int | str, ...]]) -> dict[str, bytes]:
    """A small network in float32, the same for both devices. A named dimension may have any size."""
    sizes = {name: [3 if isinstance(size, str) else size for size in shape] for name, shape in shapes.items()}
    sample = tuple(
        torch.ones(size, dtype=torch.long if name == "chosen" else torch.float) for name, size in sizes.items()
    )
    free = {
        name: {at: size for at, size in enumerate(shape) if isinstance(size, str)} for name, shape in shapes.items()
    }
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            head.eval(),
            sample,
            graph,  # type: ignore[arg-type]
            input_names=list(shapes),
            dynamic_axes=free,
            opset_version=_OPSET,
            dynamo=False,
        )
    return {record.graph_file("cpu"): graph.getvalue()}
