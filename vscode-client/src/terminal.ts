import * as vscode from "vscode";

const KEPT_CHARACTERS = 500_000; // of a command's start, and as many of its end

/** Remembers, in memory only, the output of the last command that failed in a terminal. */
export class TerminalErrors implements vscode.Disposable {
  private readonly outputs = new WeakMap<vscode.TerminalShellExecution, Promise<string>>();
  lastFailure?: Promise<string>;

  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution(({ execution }) => this.outputs.set(execution, read(execution))),
    vscode.window.onDidEndTerminalShellExecution(({ execution, exitCode }) => {
      if (exitCode && exitCode !== 130) {
        this.lastFailure = this.outputs.get(execution); // 130 is Ctrl+C
      }
    }),
  );

  dispose(): void {
    this.listeners.dispose();
  }
}

async function read(execution: vscode.TerminalShellExecution): Promise<string> {
  let [head, tail] = ["", ""];
  for await (const data of execution.read()) {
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
