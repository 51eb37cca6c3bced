import * as vscode from "vscode";
import { Commands } from "./commands";
import { atCursor, quickFixes } from "./diagnostics";
import { type HoverLink, Hovers } from "./hover";
import { messageOf, tell } from "./notices";
import { HintsPanel } from "./panel/hintsPanel";
import { Connection } from "./server/connection";
import { installCuda, offerCuda } from "./server/cuda";
import { askForApiKey } from "./settings";
import { createStatusItem } from "./statusItem";
import { TerminalErrors } from "./terminal";

function register(name: string, handler: (argument: never) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`stackhint.${name}`, async (argument: never) => {
    try {
      await handler(argument);
    } catch (error) {
      tell(messageOf(error));
    }
  });
}

function trackCursor(): void {
  void vscode.commands.executeCommand(
    "setContext",
    "stackhint.onDiagnostic",
    !!atCursor(vscode.window.activeTextEditor),
  );
}

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("stackhint", { log: true });
  const connection = new Connection(context, log);
  const panel = new HintsPanel(context.extensionUri, connection);
  const hovers = new Hovers(connection);
  const terminal = new TerminalErrors();
  const commands = new Commands(connection, panel, hovers, terminal);
  context.subscriptions.push(
    connection,
    terminal,
    createStatusItem(connection),
    vscode.languages.registerHoverProvider("*", hovers),
    vscode.languages.registerCodeActionsProvider("*", quickFixes, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    vscode.window.registerWebviewViewProvider("stackhint.hints", panel, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.window.onDidChangeTextEditorSelection(trackCursor),
    vscode.languages.onDidChangeDiagnostics(trackCursor),
    context.secrets.onDidChange(() => connection.sendSettings()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("stackhint")) {
        void (change.affectsConfiguration("stackhint.serverPath") ? connection.restart() : connection.sendSettings());
      }
    }),
    register("summarize", () => commands.summarize()),
    register("search", (text) => commands.search(text)),
    register("explain", (link) => commands.explain(link)),
    register("explainText", (error) => commands.explainText(error)),
    register("explainTerminal", () => commands.explainTerminal()),
    register("lookUp", (link: HoverLink) => hovers.lookUp(link, false)),
    register("alwaysLookUp", (link: HoverLink) => hovers.lookUp(link, true)),
    register("mute", (link) => commands.mute(link)),
    register("showSent", () => commands.showSent()),
    register("setApiKey", () => askForApiKey(context.secrets)),
    register("history", () => panel.pickFromHistory()),
    register("restart", () => connection.restart()),
    register("showLog", () => log.show()),
    register("installCuda", () => installCuda(connection)),
  );
  void connection.restart().then(() => offerCuda(connection, context.globalState));
}
