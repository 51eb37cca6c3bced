import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { diagnosticsAt, errorText } from "./diagnostics";
import { tell } from "./notices";
import type { ErrorText, Report } from "./protocol";
import { inEditorWords } from "./remedies";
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
  /** Under way, by the error's text. */
  private readonly searches = new Map<string, Thenable<Report>>();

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
    await Promise.allSettled(errors.map(({ text }) => this.searches.get(text)));
    const reply = await this.connection
      .requestNow<{ markdown: string | null }>("hover", params, token)
      .catch(() => undefined);
    if (!reply?.markdown) {
      return undefined;
    }
    const contents = new vscode.MarkdownString(inEditorWords(reply.markdown));
    contents.isTrusted = { enabledCommands: COMMANDS };
    return new vscode.Hover(contents, found[0]?.range);
  }

  errorOf(link: HoverLink | undefined): ErrorText | undefined {
    return link && this.spots.get(link.spot)?.errors[link.diagnostic];
  }

  /** Shows the hover again at once, and it fills in when the search ends. By then the user may be typing elsewhere. */
  async lookUp(link: HoverLink, always: boolean): Promise<void> {
    const spot = this.spots.get(link.spot);
    const error = this.errorOf(link);
    if (!spot || !error) {
      return;
    }
    const options = { location: vscode.ProgressLocation.Window, title: "stackhint: searching" };
    const searching = vscode.window.withProgress(options, async () => {
      if (always) {
        await setUserSetting("hover", "always");
      }
      return this.connection.request<Report>("explain", { ...error, summaries: false });
    });
    this.searches.set(error.text, searching);
    try {
      const [report] = await Promise.all([searching, showHoverAt(spot)]);
      if (report.status !== "ok") {
        tell(report.message ?? report.status);
      }
    } finally {
      this.searches.delete(error.text);
    }
  }
}

/** VS Code shows a hover only at the cursor, which is therefore moved there and straight back. */
async function showHoverAt({ document, position }: Spot): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document === document) {
    const { selections } = editor;
    // None waits for the one before, so no key can come between them.
    const hidden = vscode.commands.executeCommand("editor.action.hideHover").then(undefined, () => undefined); // not in older versions
    editor.selection = new vscode.Selection(position, position);
    const shown = vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
    editor.selections = selections;
    await Promise.all([hidden, shown]);
  }
}
