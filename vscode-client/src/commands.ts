import * as vscode from "vscode";
import { atCursor } from "./diagnostics";
import type { HoverLink, Hovers } from "./hover";
import { tell } from "./notices";
import type { HintsPanel } from "./panel/hintsPanel";
import type { ErrorText, Status } from "./protocol";
import type { Connection } from "./server/connection";
import { setUserSetting, userSetting } from "./settings";
import { type TerminalErrors, terminalSelection } from "./terminal";

const LINK_OR_ID = /https?:\/\/[^\s<>"')]+|(?:[\w-]+\.)+(?:com|net)\/[^\s<>"')]+|\b\d{4,}\b/;

const selectedText = (editor?: vscode.TextEditor) => editor?.document.getText(editor.selection).trim() ?? "";

export class Commands {
  constructor(
    private readonly connection: Connection,
    private readonly panel: HintsPanel,
    private readonly hovers: Hovers,
    private readonly terminal: TerminalErrors,
  ) {}

  private async kindOf(text: string): Promise<string> {
    return text.trim() && (await this.connection.request<{ kind: string }>("classify", { text })).kind;
  }

  /** Text that the user typed, or saw and confirmed. */
  async search(text: string): Promise<void> {
    const languageId = vscode.window.activeTextEditor?.document.languageId;
    const isLink = (await this.kindOf(text)) === "link";
    await this.panel.show(
      isLink ? { method: "summarize", params: { question: text } } : { method: "ask", params: { text, languageId } },
    );
  }

  async summarize(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const selected = selectedText(editor);
    const underCursor = editor?.document.getWordRangeAtPosition(editor.selection.active, LINK_OR_ID);
    const text = selected || (underCursor ? (editor?.document.getText(underCursor) ?? "") : "");
    const kind = await this.kindOf(text);
    // A number in the code may be anything, so it is shown before it is sent as an id.
    if (kind === "link" && (selected || !/^\d+$/.test(text))) {
      return this.search(text);
    }
    if (kind === "error" && selected) {
      return this.explainText({ text, languageId: editor?.document.languageId });
    }
    const typed = await vscode.window.showInputBox({
      title: "Summarize SO answers",
      prompt: "A question, or a Stack Overflow link or id. It is sent as written here.",
      value:
        selected || kind === "link"
          ? text
              .replace(/^\s*(?:#|\/\/|--)+/gm, "")
              .replace(/\s+/g, " ")
              .trim()
          : "",
    });
    if (typed?.trim()) {
      await this.search(typed);
    }
  }

  explainText(params: ErrorText): Promise<void> {
    return this.panel.show({ method: "explain", params });
  }

  async explain(link?: HoverLink): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const text = selectedText(editor);
    const selection = text ? { text, languageId: editor?.document.languageId } : undefined;
    const error = this.hovers.errorOf(link) ?? atCursor(editor) ?? selection;
    return error ? this.explainText(error) : this.explainTerminal();
  }

  async explainTerminal(): Promise<void> {
    const text = (await terminalSelection().catch(() => "")).trim() || (await this.terminal.lastFailure);
    if (text?.trim()) {
      return this.explainText({ text });
    }
    tell("there is no error here. Put the cursor on one, select one, or run a command that fails.");
  }

  async mute(link?: HoverLink): Promise<void> {
    const error = this.hovers.errorOf(link) ?? atCursor(vscode.window.activeTextEditor);
    const [query] = error ? (await this.connection.request<{ queries: string[] }>("query", error)).queries : [];
    if (!query) {
      return tell("put the cursor on an error that has a hover, then mute it.");
    }
    await setUserSetting("muted", [...new Set([...(userSetting<string[]>("muted") ?? []), query])]);
    tell(`muted “${query}”. The setting stackhint.muted lists what is muted.`);
  }

  async showSent(): Promise<void> {
    const { sentLog } = await this.connection.request<Status>("status", {});
    const document = await vscode.workspace.openTextDocument(vscode.Uri.file(sentLog)).then(undefined, () => undefined);
    if (!document) {
      return tell("nothing has been sent.");
    }
    const end = document.lineAt(document.lineCount - 1).range;
    await vscode.window.showTextDocument(document, { selection: end });
  }
}
