// The first start, in Restricted Mode: the extension makes its own environment from the bundled wheel.
import assert from "node:assert/strict";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Editor, VENV } from "./editor.mjs";

const PYTHON = realpathSync(join(VENV, "python"));
const OLD_PYTHONS = ["python3", "python", "python3.11", "python3.12", "python3.13", "python3.14"];

async function firstStart(t, programs, button) {
  const editor = new Editor();
  t.after(() => editor.stop());
  for (const [name, script] of Object.entries(programs)) {
    editor.write(`bin/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  await editor.start({ path: `${editor.folder}/bin:/usr/bin:/bin`, files: { "a.txt": "" }, trusted: false });
  const environment = join(editor.folder, "user/User/globalStorage/stackhint.stackhint/environment");
  await editor.page.getByRole("button", { name: button, exact: true }).waitFor();
  assert.ok(!existsSync(environment), "nothing is installed before consent");
  await editor.page.getByRole("button", { name: button, exact: true }).click();
  await editor.running(180_000);
  await editor.page.locator(".statusbar").getByText("Restricted Mode").waitFor();

  await editor.command("Hints View");
  await editor.panel.getByText("Nothing looked up yet").first().waitFor();
  await editor.screenshot("empty");
  await editor.panel.getByRole("searchbox").fill("Why does list.sort() return None?");
  await editor.panel.getByRole("searchbox").press("Enter");
  await editor.panel.locator(".hint").getByText("by convention").waitFor();
  assert.ok(readdirSync(join(environment, "bin")).includes("stackhint"));
  return editor;
}

test("with Python 3.11, it installs the server with pip, and offers the GPU that it finds", async (t) => {
  const editor = await firstStart(t, { python3: `exec ${PYTHON} "$@"`, "nvidia-smi": "echo GPU 0" }, "Install");
  await editor.command("Notifications: Show Notifications");
  await editor.page.getByText("found an NVIDIA GPU").first().waitFor();
});

test("with no Python 3.11, it offers to get one with uv", async (t) => {
  // The real uv. It is shown a Python to use, where a user's would download one.
  const uv = `UV_PYTHON_DOWNLOADS=never PATH=${dirname(PYTHON)}:$PATH exec ${join(VENV, "uv")} "$@"`;
  await firstStart(t, { ...Object.fromEntries(OLD_PYTHONS.map((name) => [name, "exit 1"])), uv }, "Get Python with uv");
});
