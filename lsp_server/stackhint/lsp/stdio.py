"""Builds the server and runs it on standard input and output."""

import logging
import os
import sys
from pathlib import Path

from lsprotocol import types

from stackhint.app import deferred
from stackhint.lsp.configuration import Configuration
from stackhint.lsp.requests import REQUESTS
from stackhint.lsp.server import Server
from stackhint.lsp.standard import add_standard_features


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
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # And the real stdin. On Windows, a library that is loaded later inspects stdin, and hangs while it is read.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs the params of failed requests
    deferred.import_all()
    build_server().start_io(requests, replies)
    os._exit(0)  # the editor is gone, so unfinished look-ups are not waited for
