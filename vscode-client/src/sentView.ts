import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { tell } from "./notices";
import type { Status } from "./protocol";
import { sentList } from "./sentList";
import type { Connection } from "./server/connection";

/** "Show what was sent", as a read-only document. */
export class SentView implements vscode.TextDocumentContentProvider {
  static readonly uri = vscode.Uri.from({ scheme: "stackhint-sent", path: "/What was sent.txt" });
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly connection: Connection) {}

  async provideTextDocumentContent(): Promise<string> {
    const { sentLog } = await this.connection.request<Status>("status", {});
    const files = [sentLog.replace(/\.jsonl$/, ".old.jsonl"), sentLog];
    return sentList((await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")))).join("\n"));
  }

  async show(): Promise<void> {
    if (!(await this.provideTextDocumentContent())) {
      return tell("nothing has been sent.");
    }
    this.changed.fire(SentView.uri);
    await vscode.window.showTextDocument(SentView.uri, { selection: new vscode.Range(0, 0, 0, 0) });
  }
}
