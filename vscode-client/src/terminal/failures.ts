import * as vscode from "vscode";
import { screenText } from "./screen";

const KEPT_CHARACTERS = 250_000; // of a command's start, and as many of its end
const INTERRUPTED = 130;

export interface Failure {
  command: string;
  output: string;
}

/** Remembers, in memory only, the last command that failed in a terminal and printed something. */
export class TerminalFailures implements vscode.Disposable {
  private readonly outputs = new WeakMap<vscode.TerminalShellExecution, Promise<string>>();
  last: Promise<Failure | undefined> = Promise.resolve(undefined);
  /** Extensions are not told where the focus is, so this goes by where the user last did something. */
  isInUse = false;

  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution(({ execution }) => {
      this.outputs.set(execution, collect(readAtOnce(execution)));
      this.isInUse = true;
    }),
    vscode.window.onDidEndTerminalShellExecution(({ execution, exitCode }) => {
      if (exitCode && exitCode !== INTERRUPTED) {
        this.last = this.failureOf(execution, this.last);
      }
    }),
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => (this.isInUse &&= kind === undefined)),
    vscode.window.onDidChangeActiveTextEditor((editor) => (this.isInUse &&= !editor)),
  );

  private async failureOf(execution: vscode.TerminalShellExecution, earlier: Promise<Failure | undefined>) {
    const output = await screenText((await this.outputs.get(execution)) ?? "");
    return output ? { command: execution.commandLine.value, output } : earlier;
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

/**
 * VS Code subscribes a reader in a microtask. In a remote window, a quick command's start, output and end arrive
 * together and are handled before that runs, so the output is lost. For this one call, it runs straight away.
 */
function readAtOnce(execution: vscode.TerminalShellExecution): AsyncIterable<string> {
  const usual = globalThis.queueMicrotask;
  const queued: (() => void)[] = [];
  globalThis.queueMicrotask = (task) => void queued.push(task);
  try {
    return execution.read();
  } finally {
    globalThis.queueMicrotask = usual;
    queued.forEach((task) => task());
  }
}

async function collect(stream: AsyncIterable<string>): Promise<string> {
  let [head, tail] = ["", ""];
  for await (const data of stream) {
    if (head.length < KEPT_CHARACTERS) {
      head += data;
    } else {
      tail = (tail.length > 2 * KEPT_CHARACTERS ? tail.slice(-KEPT_CHARACTERS) : tail) + data;
    }
  }
  return head + tail;
}

/** Extensions can read a terminal's selection only by copying it, so only a command that says so may call this. */
export async function copyTerminalSelection(): Promise<string> {
  await vscode.commands.executeCommand("workbench.action.terminal.copySelection");
  return vscode.env.clipboard.readText();
}
