"""Scores hints against the first full paragraph of the accepted answer, with the votes hidden."""

import dataclasses
import random
from collections.abc import Callable, Sequence

import msgspec
import numpy as np

from stackhint.hintminer.composing import consensus
from stackhint.hintminer.context import Candidate, statement_blocks
from stackhint.hintminer.decoding import BEAM_WIDTH, decode
from stackhint.models.runner import Runner
from stackhint_export.measures import bleu4, rouge2, with_interval
from stackhint_export.miningnet.examples import Example, Triple, nearest

Hinter = Callable[[str, list[list[Candidate]]], str]


def first_statement(candidate: Candidate) -> str:
    return next((candidate.post.blocks[at].text for at in statement_blocks(candidate.post)), "")


def _unvoted(candidates: Sequence[Candidate]) -> list[Candidate]:
    hidden = [
        dataclasses.replace(s, answer=msgspec.structs.replace(s.answer, score=0, is_accepted=False)) for s in candidates
    ]
    return random.Random(len(candidates[0].answer.body)).sample(hidden, len(hidden))


def cases(asked: Sequence[Example], others: Sequence[Example], limit: int) -> list[Triple]:
    """Questions with an accepted answer and two rivals, each among its four most similar threads."""
    pool = [*asked, *others]
    usable = [
        at
        for at, e in enumerate(asked)
        if len(e.candidates) == 3 and e.candidates[0].answer.is_accepted and first_statement(e.candidates[0])
    ]
    neighbours = nearest([example.thread for example in pool], 4)
    return [
        Triple(pool[at], [_unvoted(pool[index].candidates) for index in (at, *neighbours[at])]) for at in usable[:limit]
    ]


def mining(runner: Runner, width: int = BEAM_WIDTH, *, by_consensus: bool = True) -> Hinter:
    def hint(question: str, groups: list[list[Candidate]]) -> str:
        hypotheses = decode(runner, question, groups, [0] * len(groups), width)
        return " ".join(
            text for part in consensus(hypotheses if by_consensus else hypotheses[:1]) for text in part.texts
        )

    return hint


def longest_answer(_question: str, groups: list[list[Candidate]]) -> str:
    return first_statement(
        max((candidate for group in groups for candidate in group), key=lambda candidate: len(candidate.answer.body))
    )


def scores(hinter: Hinter, triples: Sequence[Triple], *, pooled: bool = True) -> str:
    figures = []
    for setting, threads in (("own thread", 1), ("five threads", 5))[: 1 + pooled]:
        pairs = [
            (hinter(t.example.thread.plain_title, t.groups[:threads]), first_statement(t.example.candidates[0]))
            for t in triples
        ]
        rouge, bleu = (with_interval(np.array([measure(*pair) for pair in pairs])) for measure in (rouge2, bleu4))
        figures.append(f"{setting}: ROUGE-2 {rouge}, BLEU-4 {bleu}")
    return "; ".join(figures)
