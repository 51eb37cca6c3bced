"""The `stackhint/*` requests. Each runs on a worker thread."""

from collections.abc import Callable
from typing import Any

from stackhint.app.pipeline import Pipeline
from stackhint.core.job import Job
from stackhint.core.limits import InputError
from stackhint.core.report import Report
from stackhint.lsp import params
from stackhint.lsp.hover import hover_markdown
from stackhint.query.lookup import Lookup, is_output_or_code


def _lookup(pipeline: Pipeline, given: params.Explain) -> Lookup:
    return pipeline.error_lookup(given.text, given.language_id, given.source, given.code)


def query(pipeline: Pipeline, given: params.Explain, _job: Job) -> dict[str, list[str]]:
    return {"queries": _lookup(pipeline, given).queries}


def explain(pipeline: Pipeline, given: params.Explain, job: Job) -> Report:
    job.network = given.network
    return pipeline.look_up(_lookup(pipeline, given), job, summaries=given.summaries)


def ask(pipeline: Pipeline, given: params.Ask, job: Job) -> Report:
    return pipeline.look_up(pipeline.question_lookup(given.text, given.language_id or ""), job)


def summarize(pipeline: Pipeline, given: params.Summarize, job: Job) -> Report:
    if (given.question is None) == (given.threads is None):
        raise InputError("Give either `question` or `threads`.")
    if given.threads is not None:
        return pipeline.summarize(given.threads, given.method)
    return pipeline.summarize_link(str(given.question), job, given.method)


def hint(pipeline: Pipeline, given: params.Hint, _job: Job) -> Report:
    return pipeline.hint(given.text, given.threads)


def hover(pipeline: Pipeline, given: params.Hover, job: Job) -> dict[str, str | None]:
    return {"markdown": hover_markdown(pipeline, given, job)}


def classify(pipeline: Pipeline, given: params.Ask, _job: Job) -> dict[str, str]:
    link = pipeline.link_in(given.text)
    return {"kind": "link" if link else "error" if is_output_or_code(given.text) else "question"}


def status(pipeline: Pipeline, _given: params.Nothing, _job: Job) -> object:
    from stackhint.app.status import status

    return status(pipeline)


REQUESTS: dict[str, tuple[type, Callable[[Pipeline, Any, Job], object]]] = {
    "stackhint/query": (params.Explain, query),
    "stackhint/explain": (params.Explain, explain),
    "stackhint/ask": (params.Ask, ask),
    "stackhint/summarize": (params.Summarize, summarize),
    "stackhint/hint": (params.Hint, hint),
    "stackhint/hover": (params.Hover, hover),
    "stackhint/classify": (params.Ask, classify),
    "stackhint/status": (params.Nothing, status),
}
