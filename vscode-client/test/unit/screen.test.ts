// The streams are model-written, in the forms that ConPTY and zsh use.
import assert from "node:assert/strict";
import { test } from "node:test";
import { screenText } from "../../src/terminal/screen";

const START = "\x1b]633;C\x07";
const ERROR = "AttributeError: 'NoneType' object has no attribute 'append'";
const zshMark = `\x1b[1m\x1b[7m%\x1b[27m\x1b[1m\x1b[0m${" ".repeat(79)}\r \r`;
const linesOf = async (stream: string) => (await screenText(stream)).split("\n").filter(Boolean);

test("a line that ConPTY wrapped is whole again", async () => {
  const wrapped = `${ERROR.slice(0, 40)}\r\n\x1b[23;40H${ERROR.slice(39)}`;
  assert.equal(await screenText(`${START}Traceback\r\n${wrapped}\r\n`), `Traceback\n${ERROR}`);
});

test("cursor moves stand for newlines and spaces", async () => {
  const stream = `\x1b[?25lFailed to compile.\x1b[7;1Ha.ts:\x1b[3Cerror\x1b[K\x1b[9;3Hat main\r\n\x1b[?25h`;
  assert.deepEqual(await linesOf(stream), ["Failed to compile.", "a.ts:   error", "  at main"]);
});

test("a move at the foot of a screen that has scrolled overwrites nothing above it", async () => {
  const lines = Array.from({ length: 60 }, (_, number) => `line ${number}`);
  assert.deepEqual(await linesOf(`${lines.join("\r\n")}\r\n50%\x1b[24;1H${ERROR}\r\n`), [...lines, ERROR]);
});

test("progress bars, colours and titles leave only what stayed on the screen", async () => {
  const stream = `\x1b]0;npm run build\x07⠋ 10%\r\x1b[K⠙ 90%\r\x1b[Kone\r\ntwo\r\n\x1b[1A\x1b[2K\x1b[31m${ERROR}\x1b[0m\r\n`;
  assert.equal(await screenText(stream), `one\n${ERROR}`);
});

test("a long line keeps its spaces and its wide characters", async () => {
  const line = "cannot find 山田 in scope ".repeat(60).trim();
  assert.equal(await screenText(`${line}\r\n`), line);
});

test("zsh's end-of-line mark is not output", async () => {
  assert.equal(await screenText(START + zshMark), "");
  assert.equal(await screenText(START + ERROR + zshMark), ERROR);
});
