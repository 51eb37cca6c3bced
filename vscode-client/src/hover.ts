import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { diagnosticsAt, errorText } from "./diagnostics";
import { tell } from "./notices";
import type { ErrorText, Report } from "./protocol";
import type { Connection } from "./server/connection";
import { setUserSetting } from "./settings";

const COMMANDS = ["lookUp", "alwaysLookUp", "explain", "mute"].map((name) => `stackhint.${name}`);
const SPOTS_KEPT = 20;

/** What a hover's link passes to its command. The id cannot be guessed, so no other text can act as our link. */
export interface HoverLink {
  spot: string;
  diagnostic: number;
}

interface Spot {
  document: vscode.TextDocument;
  position: vscode.Position;
  errors: ErrorText[];
}

export class Hovers implements vscode.HoverProvider {
  private readonly spots = new Map<string, Spot>();

  constructor(private readonly connection: Connection) {}

  async provideHover(document: vscode.TextDocument, position: vscode.Position, token: vscode.CancellationToken) {
    const found = diagnosticsAt(document, position);
    if (found.length === 0 || this.connection.state !== "running") {
      return undefined;
    }
    const id = randomUUID();
    const errors = found.map((diagnostic) => errorText(diagnostic, document));
    this.spots.set(id, { document, position, errors });
    [...this.spots.keys()].slice(0, -SPOTS_KEPT).forEach((old) => this.spots.delete(old));
    const diagnostics = errors.map(({ text, source, code }, at) => ({
      message: text,
      source,
      code,
      severity: (found[at]?.severity ?? 0) + 1,
    }));
    const params = { diagnostics, languageId: document.languageId, commandArgument: id };
    const reply = await this.connection
      .requestNow<{ markdown: string | null }>("hover", params, token)
      .catch(() => undefined);
    if (!reply?.markdown) {
      return undefined;
    }
    const contents = new vscode.MarkdownString(reply.markdown);
    contents.isTrusted = { enabledCommands: COMMANDS };
    return new vscode.Hover(contents, found[0]?.range);
  }

  errorOf(link: HoverLink | undefined): ErrorText | undefined {
    return link && this.spots.get(link.spot)?.errors[link.diagnostic];
  }

  /** Searches, then shows the hover again, now with its hint. */
  async lookUp(link: HoverLink, always: boolean): Promise<void> {
    const spot = this.spots.get(link.spot);
    if (!spot) {
      return;
    }
    if (always) {
      await setUserSetting("hover", "always");
    }
    const options = { location: vscode.ProgressLocation.Window, title: "stackhint: searching" };
    const params = { ...this.errorOf(link), summaries: false };
    const report = await vscode.window.withProgress(options, () => this.connection.request<Report>("explain", params));
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document === spot.document);
    if (report.status !== "ok") {
      tell(report.message ?? report.status);
    }
    if (editor) {
      const selection = new vscode.Selection(spot.position, spot.position);
      await vscode.window.showTextDocument(spot.document, { viewColumn: editor.viewColumn, selection });
      await vscode.commands.executeCommand("editor.action.hideHover").then(undefined, () => undefined); // not in older versions
      if (report.status === "ok") {
        await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
      }
    }
  }
}
