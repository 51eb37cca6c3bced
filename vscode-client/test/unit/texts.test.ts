import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import manifest from "../../package.json";
import { inEditorWords, remedyFor } from "../../src/remedies";
import { sentList } from "../../src/sentList";
import { commentText, markAdded, withLineBreaks } from "../../src/text";

test("a paste gets its line breaks back, and other text is left alone", () => {
  const log = "Traceback:\r\n  File $& a.py\r\nKeyError: 1";
  assert.equal(withLineBreaks("why Traceback:   File $& a.py KeyError: 1", `${log}\r\n`), `why ${log}`);
  assert.equal(withLineBreaks("how to sort", log), "how to sort");
  assert.equal(withLineBreaks("how to sort", ""), "how to sort");
});

test("a question loses its comment marks, and code is not taken for a comment", () => {
  for (const comment of [
    "  // how do I\r\n  // sort in C#?",
    "# how do I\n# sort in C#?",
    "/**\n * how do I\n * sort in C#?\n */",
    "/* how do I\n   sort in C#? */",
  ]) {
    assert.equal(commentText(comment), "how do I sort in C#?");
  }
  assert.equal(commentText("# why?\ntotal = 1"), undefined);
  assert.equal(commentText("#include <a>\n#include <b>"), undefined);
});

test("an offer's added words are those that no query has", () => {
  const marked = markAdded("No module named heron.bay Module", ["no module named", "heron"]);
  assert.deepEqual(
    marked.flatMap(({ word, added }) => (added ? word : [])),
    ["heron.bay"],
  );
});

test("each terminal command that a source or a model tells the user to run has an editor command", () => {
  const named = ["sources", "models"].flatMap((folder) => {
    const root = `../lsp_server/stackhint/${folder}`;
    const files = readdirSync(root).filter((name) => name.endsWith(".py"));
    return files.flatMap((name) => readFileSync(`${root}/${name}`, "utf8").match(/`stackhint [^`]+`/g) ?? []);
  });
  assert.ok(named.length > 0);
  for (const message of [...named, "Reinstall stackhint.", "A key (STACKHINT_API_KEY) helps."]) {
    const declared = manifest.contributes.commands.find(({ command }) => command === remedyFor(message)?.command);
    assert.ok(inEditorWords(message).includes(`“stackhint: ${declared?.title}”`), message);
  }
});

test("the log of requests reads as a list, with the newest search first", () => {
  const time = "2024-01-02T03:04:05+00:00";
  const log = [
    { time, url: "http://a/search/advanced", sent: { q: "KeyError", site: "ai" } },
    { time, url: "http://a/questions/1;2", sent: { site: "ai" }, withKey: true },
    { time, url: "http://b/_search", sent: { query: { bool: { must: [{ multi_match: { query: "NameError" } }] } } } },
  ];
  const list = sentList(`${log.map((entry) => JSON.stringify(entry)).join("\n")}\n{"time": "20`);
  assert.match(list, /3 requests[^]*\nSearched for: NameError[^]*1;2, with your API key[^]*\nSearched for: KeyError/);
  assert.match(list, /search\/advanced\n +site=ai$/);
  assert.equal(sentList(""), "");
});
