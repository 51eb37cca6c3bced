"""The server keeps answering while the API is silent, and whatever it is sent."""

import asyncio
import json
import subprocess
import threading

import psutil
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from lsp_session import TS2322, call, hover
from mock_api import THREADS
from samples import NONE_ERROR, STACKHINT


def cancellable(client, method, request_id, **params):
    return asyncio.wrap_future(client.protocol.send_request(f"stackhint/{method}", params, msg_id=request_id))


def framed(requests):
    bodies = [json.dumps({"jsonrpc": "2.0", "id": at, **request}) for at, request in enumerate(requests)]
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()


def unframed(output):
    return [json.loads(message.partition(b"\r\n\r\n")[2]) for message in output.split(b"Content-Length")[1:]]


async def test_what_needs_no_network_never_queues_behind_it(client, api):
    assert (await call(client, "explain", text=NONE_ERROR)).status == "ok"
    api.answering.clear()
    pending = [cancellable(client, "summarize", f"r{number}", question=number + 1) for number in range(40)]
    for number in range(4, 20):
        client.protocol.notify("$/cancelRequest", types.CancelParams(f"r{number}"))
    assert (await call(client, "explain", text=NONE_ERROR)).status == "ok"
    assert (await call(client, "query", text=NONE_ERROR)).note.causes
    assert await hover(client, TS2322)
    assert (await call(client, "summarize", threads=THREADS[:1])).status == "ok"
    assert not any(reply.done() for reply in pending[:4] + pending[20:])
    api.answering.set()
    await asyncio.gather(*pending, return_exceptions=True)


async def test_a_cancelled_summary_stops_working(client):
    server = psutil.Process(client._server.pid)

    async def cpu_seconds_at_rest():
        before = None
        while before != (before := sum(server.cpu_times()[:2])):
            await asyncio.sleep(0.3)
        return before

    def thread(count):
        body = "<p>The list is sorted in place, so the call gives back nothing. Keep the list itself instead.</p>" * 12
        return {
            "question_id": 1,
            "title": "Why?",
            "answers": [{"answer_id": n, "body": f"{body}{n}"} for n in range(count)],
        }

    await call(client, "summarize", threads=[thread(1)])
    start = await cpu_seconds_at_rest()
    await call(client, "summarize", threads=[thread(50)])
    fifty = await cpu_seconds_at_rest() - start
    reply = cancellable(client, "summarize", "long", threads=[thread(1000)])
    while not reply.done() and sum(server.cpu_times()[:2]) < start + 2 * fifty:
        await asyncio.sleep(0.02)
    client.protocol.notify("$/cancelRequest", types.CancelParams("long"))
    with pytest.raises(JsonRpcRequestCancelled):
        await reply
    assert await cpu_seconds_at_rest() - start < 8 * fifty  # all of it would be 21


def test_every_malformed_request_is_answered():
    document = {"textDocument": {"uri": "file:///a.py"}}
    malformed = [
        {"method": "initialize", "params": {"capabilities": 1}},
        {"method": "textDocument/hover"},
        {"method": "textDocument/hover", "params": None},
        {"method": "textDocument/hover", "params": document},
        {"method": "textDocument/hover", "params": document | {"position": {"line": -1, "character": "a"}}},
        {"method": "textDocument/codeAction", "params": []},
        {"method": "workspace/executeCommand", "params": {}},
        {"method": "textDocument/definition", "params": {}},
    ]
    requests = [*malformed, {"method": "initialize", "params": {"capabilities": {}}}]
    out = subprocess.run([*STACKHINT, "serve"], input=framed(requests), capture_output=True, timeout=120).stdout
    codes = {reply["id"]: reply.get("error", {}).get("code") for reply in unframed(out)}
    assert codes == {**dict.fromkeys(range(len(malformed)), types.ErrorCodes.InvalidParams), len(malformed): None}


def test_a_client_may_send_all_its_requests_before_it_reads():
    # Both the requests and the replies are far more than a pipe holds.
    first = {"method": "initialize", "params": {"capabilities": {}}}
    unknown = {"method": "x" * 20_000, "params": {}}
    with subprocess.Popen([*STACKHINT, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()
        server.stdin.write(framed([first, *[unknown] * 200]))
        server.stdin.close()
        replies = unframed(server.stdout.read())
        watchdog.cancel()
    assert [reply["id"] for reply in replies] == list(range(201))
