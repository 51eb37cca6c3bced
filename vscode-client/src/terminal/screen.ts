// A command's raw output, as the text that the user saw.
/* eslint-disable no-control-regex */
import { Terminal } from "@xterm/headless";

const [COLUMNS, USUAL_ROWS, MOST_ROWS, SCROLLBACK] = [250, 50, 500, 30_000];
// Extensions are not told a terminal's size, so the two sequences that rely on its width are taken out first.
// To wrap a line at the foot of the screen, ConPTY scrolls, goes back to the last column, and repeats its character.
const CONPTY_WRAP = /(.)\r?\n\x1b\[\d+;(?:[2-9]\d|\d{3})H\1/gu;
// zsh marks a missing final newline, pads the mark to the full width, and erases it if the line did not wrap.
const ZSH_MARK = /(?:\x1b\[\d*m)+[%#](?:\x1b\[\d*m)+ +\r ?\r/g;
const ROW_ADDRESSED = /\x1b\[(\d+);\d+H/g;

export async function screenText(output: string): Promise<string> {
  const stream = output.replace(CONPTY_WRAP, "$1").replace(ZSH_MARK, "");
  // With the lowest row that is addressed as the last one, this screen scrolls when the real one did.
  const lowest = [...stream.matchAll(ROW_ADDRESSED)].reduce((most, [, row]) => Math.max(most, Number(row)), 0);
  const rows = lowest > 1 ? Math.min(lowest, MOST_ROWS) : USUAL_ROWS;
  const terminal = new Terminal({
    cols: COLUMNS,
    rows,
    scrollback: SCROLLBACK,
    allowProposedApi: true,
    logLevel: "off",
  });
  await new Promise<void>((written) => terminal.write(stream, written));
  const screen = terminal.buffer.normal;
  let text = "";
  for (let row = 0; row < screen.length; row++) {
    const goesOn = screen.getLine(row + 1)?.isWrapped;
    text += screen.getLine(row)?.translateToString(true) + (goesOn ? "" : "\n");
  }
  terminal.dispose();
  return text.replace(/^\n+/, "").trimEnd();
}
