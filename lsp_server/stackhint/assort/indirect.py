"""ASSORT_IS: a news summarizer writes a summary, and an NLI model keeps the sentences that it entails."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from optimum.onnxruntime import ORTModelForSeq2SeqLM, ORTModelForSequenceClassification
from transformers import AutoTokenizer

from stackhint.assort.indirect_files import ENTAILMENT, SUMMARIZER, is_installed, models_folder
from stackhint.assort.supervised import Answered
from stackhint.core.arrays import Floats
from stackhint.models.files import ModelError
from stackhint.models.runtime import session_options
from stackhint.posts.sentences import Post

_MISSING = "The indirect method needs two more models. Run `stackhint install indirect` once."
_SUMMARY_TOKENS = 100
_PAIR_TOKENS = 256

_one_at_a_time = threading.Lock()


class _Models:
    def __init__(self, folder: Path) -> None:
        try:
            options = {"session_options": session_options(threads=0), "local_files_only": True}
            self.summarizer = ORTModelForSeq2SeqLM.from_pretrained(folder / SUMMARIZER, **options)
            self.judge = ORTModelForSequenceClassification.from_pretrained(folder / ENTAILMENT, **options)
            self.tokenizers = {name: AutoTokenizer.from_pretrained(folder / name) for name in (SUMMARIZER, ENTAILMENT)}
        except Exception as error:  # a damaged file, in any of four libraries' classes
            raise ModelError(f"{_MISSING} ({error})") from error

    def summary(self, text: str) -> str:
        tokenizer = self.tokenizers[SUMMARIZER]
        limit = self.summarizer.config.max_position_embeddings
        given = tokenizer(text, truncation=True, max_length=limit, return_tensors="pt", return_token_type_ids=False)
        # The model's own minimum length suits news; it would make a short answer's summary longer than the answer.
        size = given["input_ids"].shape[1]
        written = self.summarizer.generate(
            **given, min_length=min(40, size // 3), max_length=min(_SUMMARY_TOKENS, size // 2 + 16)
        )
        return str(tokenizer.decode(written[0], skip_special_tokens=True))

    def entailed(self, summary: str, sentence: str) -> float:
        given = self.tokenizers[ENTAILMENT](
            summary,
            sentence,
            truncation=True,
            max_length=_PAIR_TOKENS,
            return_tensors="np",
            return_token_type_ids=False,
        )
        logits = np.asarray(self.judge(**given).logits)[0]
        label = self.judge.config.label2id["entailment"]
        return float(1 / (1 + np.exp(np.delete(logits, label).max() - logits[label])))

    def scores(self, post: Post) -> Floats:
        texts = [sentence.text.replace("`", "") for sentence in post.sentences]
        if len(texts) < 2:
            return np.ones(len(texts), np.float32)
        summary = self.summary(" ".join(texts))
        return np.array([self.entailed(summary, text) for text in texts], np.float32)


_loaded = lru_cache(1)(_Models)


class IndirectScorer:
    threshold = 0.5  # on a score that passes it just when entailment is the likeliest of the three relations
    batch = 1

    def scores(self, answers: Sequence[Answered]) -> list[Floats]:
        if not is_installed():
            raise ModelError(_MISSING)
        with _one_at_a_time:
            return [_loaded(models_folder()).scores(answer.post) for answer in answers]
