// The extension's own Python environment, made from the wheel in the .vsix. All of a user's windows share it.
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import type { Task } from "../notices";
import { onPath, run, WINDOWS } from "./programs";
import { UV_PYTHON } from "./pythons";

const UV_INSTALLER = WINDOWS
  ? ["powershell", "-NoProfile", "-ExecutionPolicy", "ByPass", "-Command", "irm https://astral.sh/uv/install.ps1 | iex"]
  : // A plain pipe would hide a failed download.
    ["sh", "-c", 'script=$(curl -LsSf https://astral.sh/uv/install.sh) && printf "%s\\n" "$script" | sh'];
const LOCK_POLL_MS = 500;

export class Environment {
  private readonly folder: string;
  private readonly stamp: string;
  readonly python: string;
  /** Runs the server's command line. */
  readonly command: string[];

  constructor(
    private readonly storage: string,
    private readonly wheelFolder: string,
    version: string,
    private readonly log: (line: string) => void,
  ) {
    this.folder = path.join(storage, "environment");
    this.stamp = path.join(this.folder, `ready-${version}`);
    this.python = path.join(this.folder, WINDOWS ? "Scripts/python.exe" : "bin/python");
    this.command = [this.python, "-I", "-m", "stackhint"];
  }

  /** Finished, and for this version of the extension. */
  get isReady(): boolean {
    return existsSync(this.stamp);
  }

  /** With the given Python, or else with one that uv gets. Another window's installation is waited for, and kept. */
  async install(python: string | undefined, task: Task, { anew = false } = {}): Promise<void> {
    await this.exclusively(task, async (waited) => {
      if (this.isReady && (waited || !anew)) {
        return;
      }
      await this.remove();
      try {
        await this.make(python, task);
      } catch (error) {
        await this.remove().catch(() => undefined);
        throw error;
      }
    });
  }

  async exclusively(task: Task, work: (waited: boolean) => Promise<unknown>): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const options = { realpath: false, onCompromised: (error: Error) => this.log(error.message) };
    for (let waited = false; ; waited = true) {
      const release = await lock(this.folder, options).catch((error) =>
        error.code === "ELOCKED" ? undefined : Promise.reject(error),
      );
      if (release) {
        await work(waited).finally(() => release().catch(() => undefined));
        return;
      }
      task.report("waiting for another window…");
      await sleep(LOCK_POLL_MS, undefined, { signal: task.signal });
    }
  }

  private async remove(): Promise<void> {
    try {
      await rm(this.stamp, { force: true });
      await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
    } catch (cause) {
      throw new Error(`${this.folder} cannot be replaced. Close the other windows that use stackhint.`, { cause });
    }
  }

  private async make(python: string | undefined, { signal, report }: Task): Promise<void> {
    const uvFolder = path.join(this.storage, "uv");
    const step = (message: string, command: string[]) => {
      report(message);
      this.log(`Running ${command.join(" ")}`);
      return run(command, { signal, env: { UV_UNMANAGED_INSTALL: uvFolder }, onLine: this.log });
    };
    const wheel = (await readdir(this.wheelFolder)).find((name) => name.endsWith(".whl")) ?? "";
    const packages = ["--only-binary", ":all:", `${path.join(this.wheelFolder, wheel)}[opensearch]`];
    let pip = [this.python, "-I", "-m", "pip", "install", "--no-input"];
    if (python) {
      await step("making the environment…", [python, "-I", "-m", "venv", this.folder]);
    } else {
      const uv = (await onPath("uv")) ?? path.join(uvFolder, WINDOWS ? "uv.exe" : "uv");
      if (!existsSync(uv)) {
        await step("getting uv…", UV_INSTALLER);
      }
      await step("getting Python…", [uv, "venv", "--no-project", "--seed", "--python", UV_PYTHON, this.folder]);
      pip = [uv, "pip", "install", "--compile-bytecode", "--python", this.python];
    }
    await step("installing the server…", [...pip, ...packages]);
    await writeFile(this.stamp, "");
  }
}
