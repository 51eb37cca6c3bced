"""A record per model. An encoder has a graph for each device, both over the same int8 weights."""

from dataclasses import dataclass
from typing import Literal

Device = Literal["cpu", "cuda"]
EMBEDDINGS_FILE = "embeddings.bin"


@dataclass(frozen=True)
class Record:
    name: str
    job: str
    is_encoder: bool = False

    def graph_file(self, device: Device) -> str:
        return f"{self.name}.{device}.onnx" if self.is_encoder else f"{self.name}.onnx"

    @property
    def weight_files(self) -> list[str]:
        return [f"{self.name}.bin", EMBEDDINGS_FILE] if self.is_encoder else []


RERANKER = Record("reranker", "compares titles with the error or question", is_encoder=True)
ASSORT_ENCODER = Record("assort-encoder", "reads a title and an answer", is_encoder=True)
ASSORT_HEADS = Record("assort-heads", "scores each sentence")
MINING_ENCODER = Record("miningnet-encoder", "reads the question and each answer's opening", is_encoder=True)
MINING_CHOOSER = Record("miningnet-chooser", "weighs the answers")
MINING_DECODER = Record("miningnet-decoder", "points at the spans to copy")
RECORDS = (RERANKER, MINING_ENCODER, MINING_CHOOSER, MINING_DECODER, ASSORT_ENCODER, ASSORT_HEADS)
