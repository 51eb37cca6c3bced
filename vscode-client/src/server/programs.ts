// Finds and runs other programs, and says why they failed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import which from "which";

export const WINDOWS = process.platform === "win32";
const LINES_KEPT = 60;

/** By what pip, uv, curl and PowerShell print. The first that matches is the cause. */
const CAUSES: [RegExp, string][] = [
  [/No space left|not enough space/i, "The disk is full."],
  [
    /CERTIFICATE_VERIFY_FAILED|invalid peer certificate|SSL certificate problem/i,
    "A certificate was not accepted. Behind a company proxy, set SSL_CERT_FILE and PIP_CERT to its certificate.",
  ],
  [
    /NewConnectionError|ProxyError|ConnectTimeout|ReadTimeout|from versions: none|Failed to (?:fetch|download)/,
    "The package index cannot be reached. Check your network and proxy.",
  ],
  [
    /curl: \(\d+\)|remote name could not be resolved|Unable to connect to the remote server/,
    "The download of uv failed. Check your network and proxy.",
  ],
];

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

export function causeOf(output: string[]): string | undefined {
  const known = CAUSES.find(([pattern]) => output.some((line) => pattern.test(line)));
  const said = output.filter((line) => line.trim() && !line.startsWith("[notice]"));
  return (
    known?.[1] ??
    said
      .at(-1)
      ?.trim()
      .replace(/^stackhint: /, "")
  );
}

/** A program that has been started. */
export class Program {
  readonly child;
  /** Rejects with the cause, unless the program succeeds. */
  readonly ended: Promise<void>;
  private readonly output: string[] = [];

  constructor(
    [program = "", ...args]: string[],
    private readonly options: { env?: NodeJS.ProcessEnv; onLine?: (line: string) => void } = {},
  ) {
    const env = { ...process.env, ...options.env };
    // As the leader of a group, it can be stopped with all that it started. Its folder is never a workspace.
    this.child = spawn(program, args, { cwd: homedir(), env, windowsHide: true, detached: !WINDOWS });
    this.child.stdin.on("error", () => undefined); // `ended` has the cause
    this.listenTo(this.child.stderr);
    this.ended = once(this.child, "close").then(
      ([status, signal]) => {
        if (status !== 0) {
          throw new Error(causeOf(this.output) ?? `${path.basename(program)} ended with ${status ?? signal}.`);
        }
      },
      ({ code }: NodeJS.ErrnoException) => {
        throw new Error(code === "ENOENT" ? `${program} does not exist.` : `${program} cannot be run (${code}).`);
      },
    );
  }

  listenTo(stream: NodeJS.ReadableStream): void {
    createInterface({ input: stream }).on("line", (line) => {
      this.output.push(line);
      this.output.splice(0, this.output.length - LINES_KEPT);
      this.options.onLine?.(line);
    });
  }

  /** With all that it started. */
  kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid === undefined || exitCode !== null || signalCode !== null) {
      return;
    }
    if (WINDOWS) {
      const taskkill = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
      spawn(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true }).on("error", () => undefined);
    } else {
      process.kill(-pid, "SIGKILL");
    }
  }
}

export interface RunOptions {
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  onLine?: (line: string) => void;
}

/** Resolves to what the program wrote to its standard output. */
export async function run(command: string[], { signal, ...options }: RunOptions = {}): Promise<string> {
  signal?.throwIfAborted();
  const program = new Program(command, options);
  const chunks: Buffer[] = [];
  program.child.stdin.end();
  program.child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  program.listenTo(program.child.stdout);
  const kill = () => program.kill();
  signal?.addEventListener("abort", kill);
  process.once("exit", kill); // or a closed window's installation would go on, under the next one's
  await program.ended.finally(() => {
    signal?.removeEventListener("abort", kill);
    process.off("exit", kill);
  });
  return Buffer.concat(chunks).toString();
}
