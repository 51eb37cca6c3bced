"""ASSORT_IS from export to report, with two tiny BART models in place of the real ones."""

import random

import msgspec
import torch
from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration, BartForSequenceClassification

from mock_api import THREADS
from samples import make_service, run_cli
from stackhint.assort.indirect_export import export
from stackhint.core.job import Job
from stackhint.core.threads import Thread
from stackhint.posts.sentences import parse_post
from stackhint_export.encoder import BASE_MODEL, seed_everything

BODY = THREADS[0]["answers"][0]["body"]
ENTAILED = [True, False, False, True, False]


def teach(judge, tokenizer):
    """To find ENTAILED, after a summary of any length."""
    sentences = [sentence.text.replace("`", "") for sentence in parse_post(BODY).sentences]
    optimizer = torch.optim.Adam(judge.parameters(), 0.01)
    for _ in range(80):
        summaries = ["word " * random.randrange(80) for _ in sentences]
        given = tokenizer(summaries, sentences, padding=True, return_tensors="pt", return_token_type_ids=False)
        judge(**given, labels=2 * torch.tensor(ENTAILED)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()


def test_the_entailed_sentences_are_selected_and_the_rest_rejected(tmp_path, api):
    seed_everything(0)
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
    sizes = {
        f"{part}_{name}": size
        for part in ("encoder", "decoder")
        for name, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 16))
    }
    labels = {"contradiction": 0, "neutral": 1, "entailment": 2}
    config = BartConfig(vocab_size=len(tokenizer), d_model=16, eos_token_id=tokenizer.sep_token_id, **sizes)
    config.id2label, config.label2id = dict(enumerate(labels)), labels
    judge = BartForSequenceClassification(config)
    teach(judge, tokenizer)
    summarizer = BartForConditionalGeneration(config)
    summarizer.final_logits_bias[0, tokenizer.vocab["word"]] = 9  # it writes nothing else
    for name, model in (("summarizer", summarizer), ("judge", judge)):
        model.save_pretrained(tmp_path / name)
        tokenizer.save_pretrained(tmp_path / name)
    export(str(tmp_path / "summarizer"), str(tmp_path / "judge"))

    report = make_service().summarize([msgspec.convert(THREADS[0], Thread)], Job(), "indirect")
    assert report.status == "ok", report.message
    sentences = report.threads[0].answers[0].sentences
    assert [sentence.selected for sentence in sentences] == ENTAILED

    status, out, error = run_cli("summarize", THREADS[0]["question_id"], "--method", "indirect")
    assert status == 0 and "Number(input.value)" in out
    assert error.splitlines() == [f"Summarizing the answers: {percent}%" for percent in (0, 33, 66)]
