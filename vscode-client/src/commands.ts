import * as vscode from "vscode";
import { atCursor, type FoundError, selectedError } from "./diagnostics";
import type { HoverLink, Hovers } from "./hover";
import { mute } from "./muting";
import { tell } from "./notices";
import type { HintsPanel } from "./panel/hintsPanel";
import type { Connection } from "./server/connection";
import { copyTerminalSelection, type TerminalFailures } from "./terminal/failures";
import { commentText, oneLine, withLineBreaks } from "./text";

const LINK = /https?:\/\/[^\s<>"')]+|(?:[\w-]+\.)+(?:com|net)\/[^\s<>"')]+/g;
const LINK_OR_ID = new RegExp(`${LINK.source}|\\b\\d{4,}\\b`);

export class Commands {
  constructor(
    private readonly connection: Connection,
    private readonly panel: HintsPanel,
    private readonly hovers: Hovers,
    private readonly terminal: TerminalFailures,
  ) {}

  private async kindOf(text: string): Promise<string> {
    return text.trim() && (await this.connection.request<{ kind: string }>("classify", { text })).kind;
  }

  /** Text that the user typed, or saw and confirmed. */
  async search(text: string, focus = true): Promise<void> {
    const languageId = vscode.window.activeTextEditor?.document.languageId;
    const isLink = (await this.kindOf(text)) === "link";
    await this.panel.show(
      isLink ? { method: "summarize", params: { question: text } } : { method: "ask", params: { text, languageId } },
      focus,
    );
  }

  private async postLinkIn(text: string): Promise<string | undefined> {
    const links = text.match(LINK) ?? [];
    const kinds = await Promise.all(links.map((link) => this.kindOf(link)));
    return links[kinds.indexOf("link")];
  }

  async summarize(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const selection = editor && selectedError(editor);
    const underCursor = editor?.document.getWordRangeAtPosition(editor.selection.active, LINK_OR_ID);
    const raw = selection?.params.text ?? (underCursor && editor?.document.getText(underCursor)) ?? "";
    const text = commentText(raw) ?? raw;
    // A log may cite a post, and is still an error.
    const link = text.includes("\n") ? undefined : await this.postLinkIn(text);
    const kind = await this.kindOf(link ?? text);
    // A number in the code may be anything, so it is shown before it is sent as an id.
    if (link || (kind === "link" && selection)) {
      return this.search(link ?? text);
    }
    if (kind === "error" && selection) {
      return this.explainText(selection);
    }
    const typed = await vscode.window.showInputBox({
      title: "Summarize SO answers",
      prompt: "A question, an error, or a Stack Overflow link or id. Paths, secrets and your own names are left out.",
      value: selection || kind === "link" ? oneLine(text) : "",
    });
    if (typed?.trim()) {
      await this.search(withLineBreaks(typed, await vscode.env.clipboard.readText()));
    }
  }

  explainText(error: FoundError): Promise<void> {
    return this.panel.show({ method: "explain", ...error });
  }

  async explain(link?: HoverLink | vscode.Uri): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const isFromEditorMenu = link instanceof vscode.Uri;
    const inEditor = editor && (atCursor(editor) ?? selectedError(editor));
    const terminalWins = !isFromEditorMenu && this.terminal.isInUse && (await this.terminal.last);
    const error = this.hovers.errorOf(isFromEditorMenu ? undefined : link) ?? (terminalWins ? undefined : inEditor);
    return error ? this.explainText(error) : this.explainTerminal();
  }

  async explainTerminal(): Promise<void> {
    const failure = await this.terminal.last;
    if (failure) {
      const origin = { place: "the terminal", text: failure.command };
      return this.explainText({ params: { text: failure.output }, origin });
    }
    this.panel.clear();
    tell("there is no error here. Put the cursor on one, run a command that fails, or select one and right-click it.");
  }

  async explainTerminalSelection(): Promise<void> {
    const text = await copyTerminalSelection();
    return this.explainText({ params: { text }, origin: { place: "the terminal's selection", text } });
  }

  mute(link?: HoverLink): Promise<void> {
    return mute(this.connection, (this.hovers.errorOf(link) ?? atCursor(vscode.window.activeTextEditor))?.params);
  }
}
