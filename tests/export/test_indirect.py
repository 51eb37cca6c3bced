"""ASSORT_IS from export to report, with two tiny untrained BART models in place of the real ones."""

import msgspec
import torch
from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration, BartForSequenceClassification

from mock_api import THREADS
from samples import make_service
from stackhint.assort.indirect_export import export
from stackhint.core.job import Job
from stackhint.core.threads import Thread
from stackhint_export.encoder import BASE_MODEL


def test_the_entailed_sentences_are_selected(tmp_path):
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
    with torch.no_grad():
        judge.classification_head.out_proj.bias[2] = 3  # it finds everything entailed
    for name, model in (("summarizer", BartForConditionalGeneration(config)), ("judge", judge)):
        model.save_pretrained(tmp_path / name)
        tokenizer.save_pretrained(tmp_path / name)
    export(str(tmp_path / "summarizer"), str(tmp_path / "judge"))

    report = make_service().summarize([msgspec.convert(THREADS[0], Thread)], Job(), "indirect")
    assert report.status == "ok", report.message
    sentences = report.threads[0].answers[0].sentences
    assert len(sentences) == 5 and all(sentence.selected and 0.9 < sentence.score < 1 for sentence in sentences)
