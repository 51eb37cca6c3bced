// The extension's own Python environment, made from the wheel in the .vsix.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

const WINDOWS = process.platform === "win32";
const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
const UV_INSTALLER = WINDOWS
  ? ["powershell", "-ExecutionPolicy", "ByPass", "-Command", "irm https://astral.sh/uv/install.ps1 | iex"]
  : ["sh", "-c", "curl -LsSf https://astral.sh/uv/install.sh | sh"];

/** Never from the current folder, which may be an untrusted workspace. */
export async function onPath(program: string): Promise<string | undefined> {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  for (const folder of [...folders, path.join(homedir(), ".local", "bin")]) {
    const found = await which(path.join(folder, program), { nothrow: true });
    if (found) {
      return found;
    }
  }
  return undefined;
}

export class Environment {
  private readonly storage: string;
  private readonly folder: string;
  private readonly stamp: string;
  readonly python: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.folder = path.join(this.storage, "environment");
    this.stamp = path.join(this.folder, `ready-${context.extension.packageJSON.version}`);
    this.python = path.join(this.folder, WINDOWS ? "Scripts/python.exe" : "bin/python");
  }

  get isReady(): boolean {
    return existsSync(this.stamp) && existsSync(this.python);
  }

  /** Made for an earlier version of the extension, or left unfinished. */
  get isOutdated(): boolean {
    return existsSync(this.folder) && !this.isReady;
  }

  async run(command: string[], token?: vscode.CancellationToken): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    this.log.info(`Running ${command.join(" ")}`);
    const env = { ...process.env, UV_UNMANAGED_INSTALL: path.join(this.storage, "uv") };
    const child = spawn(command[0] ?? "", command.slice(1), { cwd: this.storage, env, windowsHide: true });
    const cancellation = token?.onCancellationRequested(() => child.kill());
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data: Buffer) => this.log.info(data.toString().trimEnd()));
    }
    await new Promise<void>((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (status) =>
        status === 0 ? resolve() : reject(new Error(`${path.basename(command[0] ?? "")} failed.`)),
      );
    }).finally(() => cancellation?.dispose());
  }

  private async findPython(): Promise<string | undefined> {
    // Debian's Python has no ensurepip, and so cannot make an environment.
    const check = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";
    for (const name of PYTHONS) {
      const python = await onPath(name);
      if (
        python &&
        (await this.run([python, "-I", "-c", check]).then(
          () => true,
          () => false,
        ))
      ) {
        return python;
      }
    }
    return undefined;
  }

  private async getUv(token: vscode.CancellationToken): Promise<string> {
    const installed = await onPath("uv");
    if (!installed) {
      await this.run(UV_INSTALLER, token);
    }
    return installed ?? path.join(this.storage, "uv", WINDOWS ? "uv.exe" : "uv");
  }

  /** Asks first. Returns whether the environment was made. */
  async offer(): Promise<boolean> {
    const python = await this.findPython();
    const [question, yes] = python
      ? [
          "stackhint needs its language server. Install it in a private environment? This downloads about 70 MB from PyPI.",
          "Install",
        ]
      : [
          "stackhint needs Python 3.11 or newer. Get a private copy with uv (from astral.sh, if you don't have it), and install the language server from there?",
          "Get Python with uv",
        ];
    if ((await vscode.window.showInformationMessage(question, yes, "Not now")) !== yes) {
      return false;
    }
    const options = { location: vscode.ProgressLocation.Notification, title: "stackhint", cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      const bundled = this.context.asAbsolutePath("server");
      const wheel = path.join(bundled, (await readdir(bundled)).find((name) => name.endsWith(".whl")) ?? "");
      await rm(this.folder, { recursive: true, force: true });
      progress.report({ message: python ? "making the environment…" : "getting Python…" });
      const uv = python ? undefined : await this.getUv(token);
      await this.run(
        uv ? [uv, "venv", "--seed", "--python", ">=3.11", this.folder] : [python ?? "", "-m", "venv", this.folder],
        token,
      );
      progress.report({ message: "installing the server…" });
      const pip = uv
        ? [uv, "pip", "install", "--compile-bytecode", "--python", this.python]
        : [this.python, "-m", "pip", "install"];
      await this.run([...pip, `${wheel}[opensearch]`], token);
      await writeFile(this.stamp, "");
    });
    return true;
  }
}
