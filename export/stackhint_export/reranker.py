"""Exports the reranker, which compares titles with the error or question."""

from stackhint.models.records import RERANKER
from stackhint_export import package
from stackhint_export.encoder import Encoder, tokenizer_json
from stackhint_export.graphs import encoder_files


def export() -> None:
    """The base model as it is; also the tokenizer and the embedding table that all three encoders share."""
    package.write({"tokenizer.json": tokenizer_json().encode()})
    package.write(encoder_files(RERANKER, Encoder()))
