"""Trains each model for a few steps, exports it, and compares ONNX Runtime's output with torch's."""

import json
import shutil
from dataclasses import replace
from itertools import chain

import msgspec
import numpy as np
import pytest
import torch

from mock_api import THREADS
from stackhint.assort.supervised import Answered, score_sentences
from stackhint.core.threads import Thread
from stackhint.hintminer import miningnet
from stackhint.models import files
from stackhint.models.runtime import OnnxRunner
from stackhint.posts.sentences import parse_post
from stackhint_export import package
from stackhint_export.assort import examples as assort_examples
from stackhint_export.assort import export as assort_export
from stackhint_export.assort import question_type
from stackhint_export.assort import train as assort_train
from stackhint_export.assort.network import Assort
from stackhint_export.encoder import seed_everything
from stackhint_export.miningnet import examples, export, train
from stackhint_export.miningnet.graded import GradedPassages
from stackhint_export.miningnet.network import MiningNet

ANSWERED = [thread for thread in msgspec.convert(THREADS, list[Thread]) if thread.answers]


@pytest.fixture(autouse=True)
def scratch_weights(tmp_path, monkeypatch):
    weights = shutil.copytree(files.WEIGHTS, tmp_path / "weights")
    monkeypatch.setattr(files, "WEIGHTS", weights)
    monkeypatch.setattr(files, "MANIFEST", weights / "manifest.json")
    seed_everything(0)
    yield
    files.manifest.cache_clear()
    files.checked_path.cache_clear()


def write_and_check_the_shared_table(contents):
    assert contents["embeddings.bin"] == (files.WEIGHTS / "embeddings.bin").read_bytes()
    package.write(contents)


def test_assort(tmp_path):
    answers = [Answered(t.plain_title, t.tags, parse_post(a.body)) for t in ANSWERED for a in t.answers]
    lines = [
        {"question_id": 1, "title": title, "tags": tags, "question_type": "how-to", "html": None}
        | {"sentences": [{"text": s.text, "summative": at == 0} for at, s in enumerate(post.sentences)]}
        for title, tags, post in answers
    ]
    (tmp_path / "summaries.jsonl").write_text("\n".join(map(json.dumps, lines)))
    kinds = {"how to": "how-to", "what is": "conceptual", "error in": "bug-fixing"}
    weights, _ = question_type.fit({f"{start} {number}": kind for start, kind in kinds.items() for number in range(10)})
    types = {title: np.full(3, 1 / 3, np.float32) for title, _, _ in answers}
    learn = assort_examples.as_published(assort_examples.read_lines(tmp_path)) * 6
    net = assort_train.train(Assort(), learn, types, 1e-4)
    net.encoder.fast = False
    write_and_check_the_shared_table(assort_export.model_files(net, weights))
    ours, theirs = (
        np.concatenate(score_sentences(r, answers)) for r in (OnnxRunner(), assort_export.torch_runner(net))
    )
    assert theirs.std() > 0.1
    assert ours == pytest.approx(theirs, abs=0.03)


def test_miningnet(tmp_path):
    net, learn = MiningNet(), [examples.make_example(thread) for thread in ANSWERED]
    passages = [passage for example in learn for answer in example.answers for passage in answer.passages]
    error = GradedPassages("samples", learn[0].question, ("Convert it.",), passages, [2] + [0] * (len(passages) - 1))
    lessons = train.Lessons(
        learn, [error], [replace(error, origin="threads")] * 2, [[replace(error, origin="questions")]]
    )
    train.train_end_to_end(net, lessons, tmp_path)
    net.encoder.fast = False
    with torch.no_grad():
        vectors = train.encode(net.eval(), learn)
    assert [len(group) for group in examples.link_graph_triples(learn)[0].groups] == [2, 1, 1, 1]
    train.train_heads(net, examples.similar_thread_triples(learn), vectors, 60)
    train.train_policy(net, learn, vectors)
    write_and_check_the_shared_table(export.model_files(net))

    def verdicts(runner, example):
        groups = [other.answers for other in learn]
        encoded = miningnet.encode(runner, example.question, error.causes, list(chain(*groups)))
        grades = miningnet.grades(runner, encoded, np.stack([encoded.passages[passage][0] for passage in passages]))
        pointed = miningnet.point(runner, example.answers[0].post, example.passage, encoded)
        return np.exp(miningnet.answer_odds(runner, example.question, groups, encoded)), grades, pointed

    for example in learn:
        ours, theirs = (verdicts(runner, example) for runner in (OnnxRunner(), export.torch_runner(net)))
        assert ours[0] == pytest.approx(theirs[0], abs=0.1)
        assert ours[1] == pytest.approx(theirs[1], abs=0.5) and theirs[1].std() > 0.5
        assert ours[2] == theirs[2]
