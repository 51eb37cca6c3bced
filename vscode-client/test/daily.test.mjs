// A day's use: hovers on real diagnostics from TypeScript and Pyright, the terminal, and the panel. One editor serves all.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { Editor, VENV } from "./editor.mjs";
import { THREADS } from "./threads.mjs";

const editor = new Editor();
const below = (line) => `${"\n".repeat(18)}${line}\n`;
const notebookCell = {
  cell_type: "code",
  metadata: {},
  outputs: [],
  execution_count: null,
  source: ["print(subtotal)"],
};
const files = {
  "long.ts": below('window.addEventListener("click", (e: string) => e);'),
  "longish.ts": below("export const sizes: Map<string, number>[] = [new Map<string, string[]>()].map((one) => one);"),
  "split.ts": below('export const count: number = "three";'),
  "unmatched.ts": below("export const first = (names?: string[]) => names.length;"),
  "two.ts": below("export const both = (a, a) => a;"),
  "obvious.ts": below("export const sizes = { small: 1, small: 2 };"),
  "tsconfig.json": JSON.stringify({ compilerOptions: { strict: true, target: "es2022", types: [] } }),
  "imports.py": below("import flask\n\napp = flask.Flask(__name__)"),
  "cells.ipynb": JSON.stringify({
    cells: [notebookCell],
    metadata: { language_info: { name: "python" } },
    nbformat: 4,
    nbformat_minor: 2,
  }),
  // The severities of Pylance as it is installed.
  "pyrightconfig.json": JSON.stringify({
    typeCheckingMode: "off",
    reportMissingImports: "warning",
    reportUndefinedVariable: "warning",
  }),
  "link.py": "limit = 3  # as https://stackoverflow.com/q/3001 advises",
  "comment.js": "// Why does list.sort()\n// return None?",
};
const settings = {
  "terminal.integrated.profiles.linux": { bash: { path: "bash" }, zsh: { path: "zsh" } },
  "terminal.integrated.commandsToSkipShell": ["stackhint.explain"],
  "git.enabled": false,
};

before(async () => {
  editor.addPyright();
  editor.write(".bashrc", "PS1='[\\!] '");
  editor.write(".zshrc", "PS1='[%!] '");
  editor.write("user/User/keybindings.json", JSON.stringify([{ key: "ctrl+alt+e", command: "stackhint.explain" }]));
  execFileSync("git", ["init", "-q", `${editor.folder}/project`]);
  await editor.start({ path: `${VENV}:${process.env.PATH}`, files, trusted: true, threads: THREADS, settings });
  await editor.running();
});
after(() => editor.stop());

const lookUp = (hover) => hover.getByRole("link", { name: "Look up", exact: true });
const warning = () => editor.page.locator(".squiggly-warning:visible").first();
const selectAllIn = async (name) => {
  await editor.open(name);
  await editor.page.keyboard.press("Control+A");
};

editor.test(
  "below a long message Look up is in view, and below one that fills the hover it is the next line",
  async () => {
    await editor.open("longish.ts");
    await editor.pointAtError();
    assert.ok(await editor.isInView(lookUp(await editor.hover("Look up"))));
    await editor.screenshot("long");
    await editor.open("long.ts");
    await editor.pointAtError();
    assert.match(
      await (await editor.hover("Look up")).innerText(),
      /No overload matches[^]*ts\(2769\)\s+stackhint: Look up/,
    );
    assert.deepEqual(await editor.requests(), []);
  },
);

editor.test(
  "in a split editor, the note stays during the search, and the hint comes in the pane that was hovered",
  async () => {
    const { page } = editor;
    await editor.open("split.ts");
    await editor.command("View: Split Editor Right");
    const [left, right] = [0, 1].map((at) => page.locator(".editor-group-container").nth(at));
    await right.locator(".squiggly-error").waitFor();
    await editor.pointAtError(left.locator(".squiggly-error"));
    const asked = await (await editor.hover("Look up")).boundingBox();
    await fetch(`${editor.api}/hold`);
    await lookUp(await editor.hover("Look up")).click();
    await page.locator(".monaco-hover:visible", { hasText: "Usual cause", hasNotText: "Look up" }).waitFor();
    await fetch(`${editor.api}/release`);
    const hover = await editor.hover("Hint:");
    await editor.screenshot("split");
    assert.ok(Math.abs((await hover.boundingBox()).x - asked.x) < 100);
    assert.ok(await editor.isInView(hover.getByText("More answers")));
  },
);

editor.test("with no match, the hover stays and says so", async () => {
  await editor.command("View: Close All Editors");
  await editor.open("unmatched.ts");
  await editor.pointAtError();
  await lookUp(await editor.hover("Look up")).click();
  assert.match(await (await editor.hover("No thread matches")).innerText(), /possibly 'undefined'[^]*Usual cause/);
});

editor.test("muting closes the hover, and can be undone", async () => {
  const hover = await editor.hover("No thread matches");
  await hover.getByText("Mute").click();
  await hover.waitFor({ state: "hidden" });
  await (await editor.notice("muted")).getByRole("button", { name: "Undo" }).click();
  await editor.eventually(() => assert.equal(editor.userSettings()["stackhint.muted"], undefined));
  await editor.pointAtError();
  await editor.hover("Usual cause");
});

editor.test("both errors on a spot are offered, and the one that was looked up leads", async () => {
  await editor.open("two.ts");
  await editor.pointAtError();
  const hover = await editor.hover("Also:");
  await editor.screenshot("two");
  const [first] = /(?<=Look up ).{15}/.exec(await hover.innerText());
  await lookUp(hover).nth(1).click();
  assert.ok((await (await editor.hover("No thread matches")).innerText()).includes(`Also: Look up ${first}`));
});

editor.test("an error that explains itself gets nothing", async () => {
  await editor.open("obvious.ts");
  await editor.pointAtError();
  await editor.hover("Quick Fix");
  await editor.page.locator(".monaco-hover:visible").getByText("Loading").waitFor({ state: "hidden" });
  assert.doesNotMatch(await (await editor.hover("multiple properties")).innerText(), /Look up|Usual cause/);
});

editor.test("Pyright's warnings for an import and a name get a hover, in a file and in a notebook's cell", async () => {
  await editor.open("imports.py");
  await editor.pointAtError(warning());
  await lookUp(await editor.hover("Usual cause")).click();
  assert.match(await (await editor.hover("Hint:")).innerText(), /reportMissingImports[^]*pip.install/);
  await editor.screenshot("pyright");

  await editor.command("Go to File...");
  await editor.pick("cells.ipynb");
  await editor.pointAtError(editor.page.locator(".notebookOverlay :is(.squiggly-warning, .squiggly-error)").first());
  await lookUp(await editor.hover("Usual cause")).click();
  await editor.panel
    .locator("main", { hasText: /cells\.ipynb.*"subtotal" is not defined/, hasNotText: "Searching" })
    .waitFor();
  await editor.screenshot("notebook");
  assert.doesNotMatch(JSON.stringify(await editor.requests()), /subtotal/);
  await editor.command("View: Close All Editors");
});

editor.test("the status bar's menu turns hovers off, says so, and turns them on again", async () => {
  await editor.status("stackhint").click();
  await editor.pick("Hovers are off");
  await editor.status("stackhint: hovers off").click();
  await editor.pick("Hovers ask before they search");
  await editor.status(/stackhint \d+/).waitFor();
});

/** Runs it, and waits for the next prompt, which is numbered. */
async function fail(command) {
  const { page } = editor;
  const rows = page.locator(".terminal-wrapper.active .xterm-rows");
  const prompt = rows.locator("> div", { hasText: /^\[\d+\]\s*$/ }).last();
  const number = Number(/\d+/.exec(await prompt.innerText()));
  // The terminal now and then drops text that arrives just as it takes the focus.
  await editor.eventually(async () => {
    await page.locator(".terminal-wrapper.active").click();
    await page.keyboard.insertText(command);
    await rows.locator("> div", { hasText: `[${number}] ${command}` }).waitFor({ timeout: 5000 });
  });
  await page.keyboard.press("Enter");
  await prompt.getByText(`[${number + 1}]`).waitFor();
}
const origin = (text) => editor.panel.locator(".origin", { hasText: text }).waitFor();
const explain = () => editor.page.keyboard.press("Control+Alt+E");

for (const shell of ["bash", "zsh"]) {
  editor.test(`${shell}: an instant failure is explained, 30 times out of 30`, async () => {
    // VS Code may start a machine's first zsh before its shell integration is in place. The prompt then has no mark.
    await editor.eventually(async () => {
      await editor.command("Create New Terminal (With Profile)");
      await editor.pick(shell);
      await editor.page
        .locator(".terminal-wrapper.active .terminal-command-decoration")
        .first()
        .waitFor({ state: "attached", timeout: 8000 });
    });
    for (let run = 0; run < 30; run++) {
      await fail(`git checkout nope${run}`);
      await explain();
      await origin(`git checkout nope${run}`);
    }
    await editor.panel.locator(".hint").getByText("Fetch it").waitFor();
    assert.equal(
      await editor.page.locator(".notification-toast", { hasText: /no error here|no selection/ }).count(),
      0,
    );
  });

  editor.test(
    `${shell}: neither a silent failure nor a selection left in the editor hides the real error`,
    async () => {
      await selectAllIn("comment.js");
      await fail('python -c "None.append(1)"');
      await fail("grep absent /dev/null");
      await explain();
      await origin('python -c "None.append(1)"');
      await editor.panel.locator(".hint").getByText("returns nothing").waitFor();
      await editor.screenshot(`terminal-${shell}`);

      await selectAllIn("link.py");
      await explain();
      await origin(files["link.py"]);
      await editor.command("Terminal: Kill All Terminals");
      await editor.command("View: Close All Editors");
    },
  );
}

editor.test("a selected line's link opens a long thread on its best solution", async () => {
  const { panel } = editor;
  await selectAllIn("link.py");
  await editor.command("Summarize SO answers");
  const best = panel.locator("article", { hasText: "git reset --soft" });
  await best.waitFor();
  await editor.screenshot("long-thread");
  assert.match(await panel.locator("article").first().innerText(), /^950 votes\s+✓ accepted\s+2017-07-14/);
  assert.ok(await editor.isInView(best));
  await panel.getByText(/\d+ more answers/).click();
  await panel.locator("article").nth(29).waitFor();
  assert.equal(await panel.locator("article").count(), 30);
});

editor.test("a whole answer opens at its start, and the sticky bar hides no focus", async () => {
  const { panel, page } = editor;
  const best = panel.locator("article").first();
  await best.getByRole("button", { name: "Show whole answer" }).click();
  assert.ok(await editor.isInView(best.locator(".post p").first()));
  await panel.locator("article").nth(6).locator(".toggle").focus();
  for (let presses = 0; presses < 25; presses++) {
    await page.keyboard.press("Shift+Tab");
    const hidden = await panel
      .locator(".search")
      .evaluate((bar) => bar.getBoundingClientRect().bottom - document.activeElement.getBoundingClientRect().top);
    assert.ok(hidden <= 0, `${hidden} px are under the bar`);
  }
});

editor.test("an offer marks its added words, and is sent on one click; Enter keeps the focus in the box", async () => {
  const { panel } = editor;
  await editor.ask("ModuleNotFoundError: No module named 'heronbay'", "A fuller search");
  assert.ok(
    await panel.getByRole("searchbox").evaluate((box) => document.hasFocus() && document.activeElement === box),
  );
  assert.deepEqual(await panel.locator(".offer mark").allInnerTexts(), ["heronbay"]);
  assert.doesNotMatch(JSON.stringify(await editor.requests()), /heronbay/);
  await editor.screenshot("offer");
  await panel.getByRole("button", { name: "Send this search" }).click();
  await editor.eventually(async () => assert.match(JSON.stringify(await editor.requests()), /heronbay/));
  await panel.locator(".hint").getByText("same Python").waitFor();
  assert.equal(await panel.locator(".offer").count(), 0);
});

editor.test("history lists a thread by its title", async () => {
  await editor.command("stackhint: Show history");
  await editor.pick("How do I undo the last commit?");
  await editor.panel.getByText("950 votes").waitFor();
});

editor.test("a question over two comment lines is a question", async () => {
  await selectAllIn("comment.js");
  await editor.command("Summarize SO answers");
  await editor.page.getByText("your own names are left out").waitFor();
  assert.equal(await editor.page.locator(".quick-input-box input").inputValue(), "Why does list.sort() return None?");
  await editor.page.keyboard.press("Escape");
});
