"""Talks to a real server process, as an editor does."""

from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types

from samples import STACKHINT

TS2322 = {"message": "Type 'string' is not assignable to type 'number'.", "source": "ts", "code": 2322}


@asynccontextmanager
async def session(options=None, command=STACKHINT, **process):
    client = pytest_lsp.make_test_lsp_client()
    await client.start_io(*command, "serve", **process)
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities(), initialization_options=options))
    try:
        yield client
    finally:
        await client.shutdown_session()
        await client.stop()


def call(client, method, /, **params):
    return client.protocol.send_request_async(f"stackhint/{method}", params)


def configure(client, **settings):
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"stackhint": settings}))


async def hover(client, *diagnostics):
    return (
        await call(client, "hover", diagnostics=diagnostics, languageId="typescript", commandArgument="id")
    ).markdown
