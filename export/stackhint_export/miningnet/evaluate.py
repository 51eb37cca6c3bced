"""MiningNet alone, without the ranker: how often it finds the accepted answer, with the votes hidden."""

from collections.abc import Sequence

import numpy as np
import torch

from stackhint_export.measures import with_interval
from stackhint_export.miningnet.examples import Example, Triple, nearest
from stackhint_export.miningnet.network import MiningNet
from stackhint_export.miningnet.train import Vectors, answer_odds


def cases(asked: Sequence[Example], others: Sequence[Example]) -> list[Triple]:
    """Questions with an accepted answer and two rivals, each among its four most similar threads."""
    pool = [*asked, *others]
    neighbours = nearest([example.thread for example in pool], 4)
    return [
        Triple(example, [pool[index].answers for index in (at, *neighbours[at])])
        for at, example in enumerate(asked)
        if len(example.answers) == 3 and example.answers[0].answer.is_accepted
    ]


@torch.no_grad()
def scores(net: MiningNet, triples: Sequence[Triple], vectors: Vectors) -> str:
    rows = [answer_odds(net.eval(), triple, vectors, with_votes=False) for triple in triples]
    own, pooled = (np.array([int(odds[:count].argmax()) == 0 for odds in rows]) for count in (3, None))
    return f"right in its own thread {with_interval(own)}, among five threads {with_interval(pooled)}"
