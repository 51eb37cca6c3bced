"""`stackhint/summarize`, HTML in to Report out, beside the paper's encoder alone."""

import json
import subprocess
from itertools import islice

from benchmarks.harness import ROOT, Bench, timed


def summaries(bench: Bench) -> None:
    threads = [thread | {"answers": thread["answers"][:8]} for thread in islice(bench.test_threads(), 15)]
    singles = [thread | {"answers": [answer]} for thread in threads for answer in thread["answers"]]
    with bench.server() as server:
        reports = [server.call("summarize", threads=[single]) for single in singles]
        ours = {
            name: sum(timed(server.call, "summarize", threads=[thread]) for thread in calls) / len(singles)
            for name, calls in (("an answer a call", singles), ("a thread a call", threads))
        }
    sentences = [[s["text"] for s in report["threads"][0]["answers"][0]["sentences"]] for report in reports]
    command = [str(ROOT / ".venv-export/bin/python"), "-m", "benchmarks.baseline"]
    run = subprocess.run(command, cwd=ROOT, input=json.dumps(sentences), capture_output=True, text=True, check=True)
    single, batched = json.loads(run.stdout)
    print(f"  {len(singles)} answers, {sum(map(len, sentences))} sentences")
    print(f"  bert-base in torch: {single:.0f} ms an answer sentence by sentence, {batched:.0f} ms batched")
    for name, time in ours.items():
        print(f"  ours, {name}: {time:.1f} ms an answer; {single / time:.1f} and {batched / time:.1f} times faster")
