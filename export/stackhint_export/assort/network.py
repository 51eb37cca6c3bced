"""ASSORT_S in torch: the encoder, and three sentence classifiers mixed by the question's type."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from stackhint.assort.features import FEATURE_COUNT, Reading
from stackhint.assort.question_type import TYPES
from stackhint.models.passages import padded
from stackhint_export.encoder import WIDTH, Encoder

_HIDDEN = 96


class Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.text = nn.Sequential(nn.Dropout(0.2), nn.Linear(WIDTH, _HIDDEN))
        self.form = nn.Linear(FEATURE_COUNT, _HIDDEN)
        self.context = nn.Sequential(nn.Dropout(0.2), nn.Linear(4 * _HIDDEN, _HIDDEN), nn.GELU())
        # Labels are few, so each type's head is a correction to a shared one.
        self.shared, self.by_type = nn.Linear(_HIDDEN, 1), nn.Linear(_HIDDEN, len(TYPES))
        nn.init.zeros_(self.by_type.weight)

    def forward(self, sentences: Tensor, features: Tensor, mask: Tensor, types: Tensor) -> Tensor:
        """Each sentence's probability of being summative, shaped (answers, sentences)."""
        own = functional.gelu(self.text(sentences) + self.form(features)) * mask[..., None]
        around = functional.pad(own, (0, 0, 1, 1))
        mean = own.sum(1, keepdim=True) / mask.sum(1)[:, None, None]
        hidden = own + self.context(torch.cat([own, around[:, :-2], around[:, 2:], own - mean], 2))
        result: Tensor = ((self.shared(hidden) + self.by_type(hidden)).sigmoid() * types[:, None]).sum(2)
        return result


class Assort(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.heads = Encoder(dropout=0.1), Heads()

    def sentence_vectors(self, readings: Sequence[Reading]) -> list[Tensor]:
        vectors = iter(self.encoder([window for reading in readings for window in reading.windows]))
        return [torch.cat([next(vectors)[1:] for _ in reading.windows]) for reading in readings]

    def forward(self, readings: Sequence[Reading], types: Tensor) -> list[Tensor]:
        features, mask = map(torch.from_numpy, padded([reading.features for reading in readings]))
        scores = self.heads(pad_sequence(self.sentence_vectors(readings), batch_first=True), features, mask, types)
        return [row[: len(reading.features)] for row, reading in zip(scores, readings, strict=True)]
