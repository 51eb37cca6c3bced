"""Runs MiningNet: beam search over which answer to quote, and which of its spans."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stackhint.hintminer.context import Candidate, chooser_inputs, question_input
from stackhint.models.inputs import padded
from stackhint.models.records import MINING_CHOOSER, MINING_DECODER, MINING_ENCODER
from stackhint.models.runner import Runner

BEAM_WIDTH = 5
_NEGLIGIBLE = math.log(1e-3)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    candidate: Candidate
    sentences: list[int]  # indices in candidate.post.sentences
    probability: float


def decode(
    runner: Runner,
    question: str,
    groups: Sequence[Sequence[Candidate]],
    priors: Sequence[float],
    width: int = BEAM_WIDTH,
) -> list[Hypothesis]:
    """The likeliest hints, best first. `priors` are log-odds, one a group, from outside the answers."""
    candidates = [candidate for group in groups for candidate in group]
    asked, *read = runner.encode(
        MINING_ENCODER, [question_input(question), *(candidate.encoder_input for candidate in candidates)]
    )
    inputs = chooser_inputs(question, groups) | {
        "question": asked[0],
        "answers": np.stack([vectors[0] for vectors in read]),
    }
    start = runner.run(MINING_CHOOSER, inputs) + np.repeat(priors, [len(group) for group in groups])
    start -= np.logaddexp.reduce(start)

    # A beam is its log-probability, its answer, and the slots chosen; slot 0 starts and stops it.
    beams = [(float(start[at]), int(at), [0]) for at in np.argsort(-start)[:width]]
    finished: list[tuple[float, int, list[int]]] = []
    while beams:
        spans, mask = padded([read[at][1:] for _, at, _ in beams])
        inputs = {
            "question": np.repeat(asked, len(beams), 0),
            "spans": spans,
            "features": padded([candidates[at].span_features for _, at, _ in beams])[0],
            "mask": mask,
            "chosen": np.array([slots for _, _, slots in beams], np.int64),
        }
        steps = runner.run(MINING_DECODER, inputs)[:, -1]
        grown = [
            (total + step, at, [*slots, slot])
            for (total, at, slots), row in zip(beams, steps.tolist(), strict=True)
            for slot, step in enumerate(row)
            if step > _NEGLIGIBLE
        ]
        best = sorted(finished + grown, reverse=True)[:width]
        finished, beams = [beam for beam in best if not beam[2][-1]], [beam for beam in best if beam[2][-1]]
    return [
        Hypothesis(candidates[at], [candidates[at].spans[slot - 1] for slot in slots[1:-1]], math.exp(total))
        for total, at, slots in finished
    ]
