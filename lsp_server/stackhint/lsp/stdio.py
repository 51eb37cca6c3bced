"""Builds the server and runs it on standard input and output."""

import logging
import os
import sys

from lsprotocol import types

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
        server.configure(params.initialization_options)

    @server.feature(types.INITIALIZED)
    async def initialized(_params: types.InitializedParams) -> None:
        await server.warm_up()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configuration_changed(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict):
            server.configure(params.settings.get("stackhint"))

    return server


def serve() -> None:
    # The protocol keeps the real stdout. Whatever a library prints, even from C, goes to stderr.
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs the params of failed requests
    server = build_server()
    server.start_io(stdout=protocol)
    os._exit(0)  # the editor is gone, so unfinished look-ups are not waited for
