"""The language server: settings, worker threads and cancellation."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import cattrs
import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, default_converter

from stackhint import __version__
from stackhint.app.service import Service
from stackhint.core.job import Job
from stackhint.core.limits import InputError
from stackhint.core.settings import Settings, load_settings
from stackhint.models.files import ModelError

log = logging.getLogger(__name__)
T = TypeVar("T")
_WORKERS = 8


def _converter() -> cattrs.Converter:
    """pygls would turn custom params into named tuples, renaming some keys. They stay as JSON for msgspec."""
    converter: cattrs.Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in (JsonRPCRequestMessage, JsonRPCNotification):
        converter.register_structure_hook(kind, lambda message, kind: kind(**{"params": None, **message}))
    return converter


def checked(params: object, kind: type[T]) -> T:
    try:
        return msgspec.convert({} if params is None else params, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise JsonRpcInvalidParams(str(error)) from None


class Server(LanguageServer):
    def __init__(self) -> None:
        # Full sync, because pygls counts lines differently from LSP and so misplaces incremental edits.
        super().__init__("stackhint", __version__, types.TextDocumentSyncKind.Full, converter_factory=_converter)
        self.service = Service(Settings(source="local"))
        self.options: dict[str, object] = {}
        self._workers = ThreadPoolExecutor(_WORKERS)

    def configure(self, given: object) -> None:
        self.options |= given if isinstance(given, dict) else {}
        settings, problems = load_settings(self.options)
        self.service = Service(settings, earlier=self.service)
        if problems:
            self.warn(" ".join(problems))

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"stackhint: {message}"))

    async def work(self, action: Callable[[Service, Job], T]) -> T:
        """Runs off the event loop. When the request is cancelled, the work stops at its next step."""
        job = Job()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers, action, self.service, job)
        except InputError as error:
            raise JsonRpcInvalidParams(str(error)) from None
        finally:
            job.cancelled.set()

    def handler(
        self, kind: type[T], action: Callable[[Service, T, Job], object]
    ) -> Callable[[object], Awaitable[object]]:
        async def handle(params: Any) -> object:
            given = checked(params, kind)
            return await self.work(lambda service, job: msgspec.to_builtins(action(service, given, job)))

        return handle

    async def warm_up(self) -> None:
        try:
            await self.work(lambda service, _job: service.warm_up())
            if (runner := self.service.models.runner()).fell_back:
                self.warn(f"using the CPU. {runner.reason}")
        except ModelError as error:
            self.warn(str(error))

    def report_server_error(self, error: Exception, source: Any) -> None:
        if not isinstance(error, JsonRpcException):  # those were answered to the caller
            log.error("%s", error)
