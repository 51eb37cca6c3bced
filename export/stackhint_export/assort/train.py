"""Trains ASSORT_S."""

import logging
import random
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from stackhint.assort.supervised import select
from stackhint.models.passages import Floats
from stackhint_export.assort.examples import Example
from stackhint_export.assort.network import Assort
from stackhint_export.encoder import Trainer

log = logging.getLogger(__name__)
Types = Mapping[str, Floats]  # by title
_BATCH = 12


def _scores(net: Assort, batch: Sequence[Example], types: Types) -> list[torch.Tensor]:
    scores: list[torch.Tensor] = net([e.reading for e in batch], torch.from_numpy(np.stack([types[e.title] for e in batch])))
    return scores


@torch.no_grad()
def predict(net: Assort, examples: Sequence[Example], types: Types) -> list[Floats]:
    net.eval()
    return [row.numpy() for at in range(0, len(examples), 64) for row in _scores(net, examples[at : at + 64], types)]


def _loss(examples: Sequence[Example], scores: Sequence[torch.Tensor]) -> torch.Tensor:
    """Each sentence on its own, and each answer's sentences against each other."""
    guesses = [(torch.from_numpy(e.shares) @ row).clamp(1e-5, 1 - 1e-5) for e, row in zip(examples, scores, strict=True)]
    truths = [torch.from_numpy(e.truth) for e in examples]
    loss = functional.binary_cross_entropy(torch.cat(guesses), torch.cat(truths), reduction="sum")
    for guess, truth in zip(guesses, truths, strict=True):
        if truth.any():
            loss = loss - (guess.logit().softmax(0) @ (truth / truth.max())).log()
    return loss / (6 * len(examples))


def train(net: Assort, examples: Sequence[Example], types: Types, epochs: int, rate: float = 6e-5) -> None:
    order = [example for _ in range(epochs) for example in random.sample(examples, len(examples))]
    trainer = Trainer({net.encoder: rate, net.heads: 1.5e-3}, len(order) // _BATCH + 1)
    net.train()
    for at in range(0, len(order), _BATCH):
        batch = order[at : at + _BATCH]
        trainer.step(_loss(batch, _scores(net, batch, types)))


def tallies(examples: Sequence[Example], scores: Sequence[Floats], threshold: float) -> NDArray[np.float64]:
    """For each answer: hits, sentences picked, summative sentences, all sentences, and whether its top one is right."""
    rows = []
    for example, row in zip(examples, scores, strict=True):
        picked = example.shares @ np.array(select(row, threshold)) >= 0.5
        truth = example.truth
        rows.append([truth @ picked, picked.sum(), truth.sum(), len(truth), truth[(example.shares @ row).argmax()]])
    return np.array(rows, np.float64)


def f1(rows: NDArray[np.float64]) -> float:
    return float(2 * rows[:, 0].sum() / rows[:, 1:3].sum())


def kept(rows: NDArray[np.float64]) -> float:
    return float(rows[:, 1].sum() / rows[:, 3].sum())
