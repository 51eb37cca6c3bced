import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { messageOf, tell } from "../notices";
import type { LookUp, PanelMessage, PanelState, Report } from "../protocol";
import { remedyFor } from "../remedies";
import { type Connection, NotSetUpError } from "../server/connection";

const HISTORY = 30;

function page(webview: vscode.Webview, root: vscode.Uri): string {
  const nonce = randomUUID();
  const file = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(root, name));
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Hints</title>
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${file("media/panel.css")}"></head>
    <body><script nonce="${nonce}" src="${file("dist/panel.js")}"></script></body></html>`;
}

/** At the cursor; or below a selection, which is often the very question that was asked. */
function insert(editor: vscode.TextEditor, code: string): Thenable<boolean> {
  const { isEmpty, end } = editor.selection;
  const [text, at] = isEmpty
    ? [code, end]
    : end.character === 0
      ? [`${code}\n`, end]
      : [`\n${code}`, editor.document.lineAt(end).range.end];
  return editor.insertSnippet(new vscode.SnippetString().appendText(text), at);
}

export class HintsPanel implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private state: PanelState = { kind: "empty", query: "" };
  private current?: LookUp;
  private pending?: vscode.CancellationTokenSource;
  /** In memory only, newest first. */
  private history: { lookUp: LookUp; query: string; report: Report }[] = [];

  constructor(
    private readonly root: vscode.Uri,
    private readonly connection: Connection,
  ) {
    connection.onDidChange(() => this.followSetUp());
  }

  /** Offers the set-up for as long as it is needed. */
  private followSetUp(): void {
    const { state } = this.connection;
    if (state === "not set up" && this.state.kind === "empty") {
      this.render({ kind: "setUp", query: "" });
    } else if (state === "running" && this.state.kind === "setUp") {
      this.render({ kind: "empty", query: this.state.query });
    }
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    const localResourceRoots = ["dist", "media"].map((folder) => vscode.Uri.joinPath(this.root, folder));
    view.webview.options = { enableScripts: true, localResourceRoots };
    view.webview.html = page(view.webview, this.root);
    view.webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message));
    view.onDidDispose(() => (this.view = undefined));
  }

  private async receive(message: PanelMessage): Promise<unknown> {
    const editor = vscode.window.activeTextEditor;
    switch (message.kind) {
      case "ready":
        return this.render(this.state);
      case "retry":
        return this.current && this.show(this.current);
      case "search":
        // Unedited, the query stands for the whole error, which finds better threads than its words do.
        return this.current && message.text === this.state.query
          ? this.show(this.current)
          : vscode.commands.executeCommand("stackhint.search", message.text);
      case "setApiKey":
      case "setUp":
        return vscode.commands.executeCommand(`stackhint.${message.kind}`);
      case "remedy": {
        const remedy = this.state.kind === "report" && remedyFor(this.state.report.message ?? "");
        return remedy && vscode.commands.executeCommand(remedy.command);
      }
      case "copy":
        return vscode.env.clipboard.writeText(message.text);
      case "insert":
        return editor ? insert(editor, message.text) : tell("open a file to insert into.");
    }
  }

  private render(state: PanelState): void {
    this.state = state;
    void this.view?.webview.postMessage(state);
  }

  private async begin(lookUp: LookUp): Promise<vscode.CancellationToken> {
    this.pending?.cancel();
    const { token } = (this.pending = new vscode.CancellationTokenSource());
    this.current = lookUp;
    await vscode.commands.executeCommand("stackhint.hints.focus");
    return token;
  }

  async show(lookUp: LookUp): Promise<void> {
    const token = await this.begin(lookUp);
    let query =
      lookUp.method === "summarize" ? lookUp.params.question : lookUp.method === "ask" ? lookUp.params.text : "";
    this.render({ kind: "loading", query });
    let report: Report;
    try {
      if (lookUp.method === "explain") {
        const { queries } = await this.connection.request<{ queries: string[] }>("query", lookUp.params, token);
        query = queries[0] ?? "";
        if (!token.isCancellationRequested) {
          this.render({ kind: "loading", query });
        }
      }
      report = await this.connection.request<Report>(lookUp.method, lookUp.params, token);
    } catch (error) {
      if (error instanceof NotSetUpError) {
        return this.render({ kind: "setUp", query });
      }
      report = { status: "unavailable", message: messageOf(error), queries: [], hint: null, threads: [] };
    }
    if (!token.isCancellationRequested) {
      this.render({ kind: "report", query, report });
      if (report.status === "ok") {
        this.history = [{ lookUp, query, report }, ...this.history.filter((entry) => entry.query !== query)].slice(
          0,
          HISTORY,
        );
      }
    }
  }

  async pickFromHistory(): Promise<void> {
    const items = this.history.map((entry) => ({
      label: entry.query.replace(/\s+/g, " ").replaceAll("$(", "\\$("),
      entry,
    }));
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: items.length ? "Earlier look-ups" : "No look-ups yet",
    });
    if (picked) {
      await this.begin(picked.entry.lookUp);
      this.render({ kind: "report", query: picked.entry.query, report: picked.entry.report });
    }
  }
}
