"""Builds the server and runs it on standard input and output."""

import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, cast

from lsprotocol import types

from stackhint.app import deferred
from stackhint.lsp.configuration import Configuration
from stackhint.lsp.requests import REQUESTS
from stackhint.lsp.server import Server
from stackhint.lsp.standard import add_standard_features


class _Outbox:
    """Writes in order, off the event loop. Or the server would stop reading while the client is still writing."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._writer = stream, ThreadPoolExecutor(1)

    def write(self, data: bytes) -> None:
        self._writer.submit(self._stream.write, data)

    def flush(self) -> None:
        self._writer.submit(self._stream.flush)

    def close(self) -> None:
        self._writer.shutdown()


def build_server() -> Server:
    server = Server()
    for method, (kind, action) in REQUESTS.items():
        server.feature(method)(server.handler(kind, action))
    add_standard_features(server)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.configure(Configuration.initial(params.initialization_options))

    @server.feature(types.INITIALIZED)
    async def initialized(_params: types.InitializedParams) -> None:
        await server.warm_up()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configuration_changed(params: types.DidChangeConfigurationParams) -> None:
        server.configure(server.configuration.changed(params.settings))

    return server


def serve() -> None:
    # The protocol keeps the real stdout. Whatever a library prints, even from C, goes to stderr.
    replies = _Outbox(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # And the real stdin. On Windows, a library that is loaded later inspects stdin, and hangs while it is read.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs the params of failed requests
    deferred.import_all()
    build_server().start_io(requests, cast(BinaryIO, replies))
    replies.close()
    os._exit(0)  # the editor is gone, so unfinished look-ups are not waited for
