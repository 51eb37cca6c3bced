"""Builds MiningNet stage by stage."""

import logging
from pathlib import Path

import torch

from stackhint_export import package
from stackhint_export.cases import error_cases
from stackhint_export.data import read_corpus
from stackhint_export.encoder import seed_everything
from stackhint_export.miningnet import evaluate, export, train
from stackhint_export.miningnet.examples import link_graph_triples, read_examples, similar_thread_triples
from stackhint_export.miningnet.graded import graded_error, graded_questions, graded_threads
from stackhint_export.miningnet.network import MiningNet

log = logging.getLogger(__name__)


def build(data: Path, checkpoints: Path, seed: int) -> None:
    (rated, unrated), (asked, others) = read_examples(data, "train"), read_examples(data, "validation")
    seed_everything(seed)
    net = MiningNet()
    net.encoder.on_best_device()
    corpus = read_corpus(data)
    errors = [graded_error(case) for case in error_cases(data, corpus) if case.for_miningnet]
    graded = [error for error in errors if error.passages], [*graded_threads(corpus)], [*graded_questions(corpus)]
    (checkpoints := checkpoints / f"miningnet-{seed}").mkdir(exist_ok=True)
    # The encoder learns from the threads with votes. The later stages then also see some that it has not.
    train.train_end_to_end(net, train.Lessons(rated, *graded), checkpoints)
    learn, vectors = rated + unrated[::3], dict[object, torch.Tensor]()
    everything = learn + asked + others
    with torch.no_grad():
        for at in range(0, len(everything), 200):
            vectors |= train.encode(net.eval(), everything[at : at + 200])
    seed_everything(seed)
    cases = evaluate.cases(asked, learn + others)
    log.info("%d validation questions. End to end: %s", len(cases), evaluate.scores(net, cases, vectors))
    train.train_heads(net, link_graph_triples(learn), vectors, 1)
    log.info("+ link-graph triples: %s", evaluate.scores(net, cases, vectors))
    train.train_heads(net, similar_thread_triples(learn), vectors, 2)
    log.info("+ similar-thread triples: %s", evaluate.scores(net, cases, vectors))
    train.train_policy(net, learn, vectors)
    package.write(export.model_files(net))
