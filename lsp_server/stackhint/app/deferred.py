"""The only imports made inside functions. They take most of a second, which a cached CLI call does not need."""

from typing import TYPE_CHECKING

from stackhint.models.files import ModelError
from stackhint.sources.base import SourceError

if TYPE_CHECKING:
    from stackhint.app.steps import Steps
    from stackhint.assort.indirect import IndirectScorer
    from stackhint.models.runtime import OnnxRunner
    from stackhint.sources.api import ApiSource
    from stackhint.sources.indexing.opensearch_writer import OpenSearchWriter
    from stackhint.sources.opensearch import OpenSearchSource

_NO_OPENSEARCH = "OpenSearch needs its client: reinstall stackhint with the extra `opensearch`."


def runner() -> "type[OnnxRunner]":
    from stackhint.models.runtime import OnnxRunner

    return OnnxRunner


def steps() -> "type[Steps]":
    from stackhint.app.steps import Steps

    return Steps


def api_source() -> "type[ApiSource]":
    from stackhint.sources.api import ApiSource

    return ApiSource


def opensearch_source() -> "type[OpenSearchSource]":
    try:
        from stackhint.sources.opensearch import OpenSearchSource
    except ImportError:
        raise SourceError(_NO_OPENSEARCH) from None
    return OpenSearchSource


def opensearch_writer() -> "type[OpenSearchWriter]":
    opensearch_source()
    from stackhint.sources.indexing.opensearch_writer import OpenSearchWriter

    return OpenSearchWriter


def indirect_scorer() -> "type[IndirectScorer]":
    try:
        from stackhint.assort.indirect import IndirectScorer
    except ImportError as error:
        raise ModelError(
            f"The indirect method needs more packages. Run `stackhint install indirect`. ({error})"
        ) from None
    return IndirectScorer
