"""A Stack Exchange API on loopback, over model-written threads. Run it, with any files of more threads, for the editor tests."""

import json
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

THREADS_FILE = Path(__file__).parent / "data/threads.jsonl"
THREADS = [json.loads(line) for line in THREADS_FILE.read_text(encoding="utf-8").splitlines()]
WITH_ANSWERS = "!2vHqlW)1idY*y*4O4HFN67xU7kblcTDBiswJllF7ae"


def words(text):
    return set(re.findall(r"[^\W_]+", text.lower()))


def question(thread, filter_):
    item = {key: value for key, value in thread.items() if key not in ("answers", "duplicate_of", "linked")}
    item["answer_count"] = len(thread["answers"])
    if filter_ == WITH_ANSWERS and thread["answers"]:
        item["answers"] = thread["answers"]
    elif filter_ not in (WITH_ANSWERS, "withbody") and "duplicate_of" in thread:
        item["closed_details"] = {"original_questions": [{"question_id": n} for n in thread["duplicate_of"]]}
    return item


def items(path, params):
    ids = [int(number) for number in re.findall(r"\d+", path)]
    answers = [answer | {"question_id": thread["question_id"]} for thread in THREADS for answer in thread["answers"]]
    if path.startswith("/answers/"):
        return [answer for answer in answers if answer["answer_id"] in ids]
    if path.endswith("/answers"):
        return [answer for answer in answers if answer["question_id"] in ids]
    if path == "/search/advanced" and "title" in params:
        found = [t for t in THREADS if words(params["title"]) <= words(t["title"])]
    elif path == "/search/advanced":
        found = [t for t in THREADS if words(params["q"]) <= words(t["title"] + " " + t["body"])]
        found = [t for t in found if params.get("tagged") in (None, *t["tags"])]
    elif path == "/similar":
        found = [t for t in THREADS if words(params["title"]) & words(t["title"])]
    else:
        found = [t for t in THREADS if t["question_id"] in ids]
    return [question(thread, params["filter"]) for thread in found]


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        api, url = self.server, urlsplit(self.path)
        path, params = unquote(url.path).removeprefix("/2.3"), dict(parse_qsl(url.query))
        if path == "/requests":
            return self.reply(200, api.requests)
        if path == "/fail":
            api.fault = (lambda *_: (int(params["status"]), b"")) if params else None
            return self.reply(200, {})
        if path in ("/hold", "/release"):
            api.answering.set() if path == "/release" else api.answering.clear()
            return self.reply(200, {})
        api.answering.wait()
        api.requests.append({"path": path, "time": time.monotonic(), "agent": self.headers["User-Agent"], **params})
        instead = api.fault and api.fault(self, path, params)
        if instead is not True:
            normal = {"items": items(path, params), "quota_max": 300, "quota_remaining": api.quota - len(api.requests)}
            self.reply(*(instead or (200, normal | api.extra)))

    def log_message(self, *_):
        pass


class MockApi(ThreadingHTTPServer):
    """`fault(handler, path, params)` returns a (status, body) to send, True if it has dealt with it, or None."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.fault, self.extra, self.quota = [], None, {}, 300
        self.answering = threading.Event()
        self.answering.set()
        self.url = f"http://127.0.0.1:{self.server_port}/2.3"

    def handle_error(self, *_):
        pass  # clients hang up on purpose

    def sent_words(self):
        return words(" ".join(str(value) for request in self.requests for value in request.values()))


if __name__ == "__main__":
    for more in sys.argv[1:]:
        THREADS += map(json.loads, Path(more).read_text(encoding="utf-8").splitlines())
    api = MockApi()
    print(api.url, flush=True)
    api.serve_forever()
