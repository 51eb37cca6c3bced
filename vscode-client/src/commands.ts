import * as vscode from "vscode";
import { atCursor } from "./diagnostics";
import type { HoverLink, Hovers } from "./hover";
import { tell } from "./notices";
import type { HintsPanel } from "./panel/hintsPanel";
import type { ErrorText } from "./protocol";
import type { Connection } from "./server/connection";
import { setUserSetting, userSetting } from "./settings";
import { copyTerminalSelection, type TerminalErrors } from "./terminal";
import { withLineBreaks, withoutCommentMarks } from "./text";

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
      prompt: "A question, an error, or a Stack Overflow link or id. Paths, secrets and your own names are left out.",
      value: selected || kind === "link" ? withoutCommentMarks(text) : "",
    });
    if (typed?.trim()) {
      await this.search(withLineBreaks(typed, await vscode.env.clipboard.readText()));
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
    const text = await this.terminal.lastFailure;
    if (text?.trim()) {
      return this.explainText({ text });
    }
    tell("there is no error here. Put the cursor on one, run a command that fails, or select one and right-click it.");
  }

  async explainTerminalSelection(): Promise<void> {
    return this.explainText({ text: await copyTerminalSelection() });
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
}
