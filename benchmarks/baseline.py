"""The paper's recipe: bert-base in torch. Reads each answer's sentences as JSON; prints milliseconds an answer."""

import json
import sys
import time

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "google-bert/bert-base-uncased"


@torch.inference_mode()
def main() -> None:
    answers = json.load(sys.stdin)
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)

    def run(batches: list[list[str]]) -> float:
        start = time.perf_counter()
        for batch in filter(None, batches):
            model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt")).last_hidden_state.mean(1)
        return (time.perf_counter() - start) * 1000 / len(answers)

    run(answers[:3])
    print(json.dumps([run([[sentence] for answer in answers for sentence in answer]), run(answers)]))


if __name__ == "__main__":
    main()
