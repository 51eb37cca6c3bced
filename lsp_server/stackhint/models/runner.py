"""How the rest of the code runs a model. Serving does it on ONNX Runtime, training on torch."""

from collections.abc import Sequence
from typing import Protocol

from stackhint.models.inputs import Arrays, Floats, Passage
from stackhint.models.records import Record


class Runner(Protocol):
    def encode(self, record: Record, passages: Sequence[Passage]) -> list[Floats]:
        """For each passage, a vector per range."""

    def run(self, record: Record, inputs: Arrays) -> Floats: ...
