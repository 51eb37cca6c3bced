import * as vscode from "vscode";
import type { ErrorText } from "./protocol";

/** The most severe first. */
export function diagnosticsAt(document: vscode.TextDocument, position: vscode.Position): vscode.Diagnostic[] {
  // An empty range is drawn under the word that it touches.
  const drawn = (range: vscode.Range) => (range.isEmpty && document.getWordRangeAtPosition(range.start)) || range;
  const here = vscode.languages.getDiagnostics(document.uri).filter(({ range }) => drawn(range).contains(position));
  return here.sort((a, b) => a.severity - b.severity);
}

export function atCursor(editor: vscode.TextEditor | undefined): ErrorText | undefined {
  if (!editor) {
    return undefined;
  }
  const { document, selection } = editor;
  const found =
    diagnosticsAt(document, selection.active)[0] ??
    vscode.languages.getDiagnostics(document.uri).find(({ range }) => range.start.line === selection.active.line);
  return found && errorText(found, document);
}

export function errorText({ message, source, code }: vscode.Diagnostic, document: vscode.TextDocument): ErrorText {
  const value = typeof code === "object" ? code?.value : code;
  return { text: message, source, code: value?.toString(), languageId: document.languageId };
}

export const quickFixes: vscode.CodeActionProvider = {
  provideCodeActions: (document, _range, { diagnostics }) =>
    diagnostics.map((diagnostic) => {
      const which = diagnostics.length > 1 ? `: ${diagnostic.message.split("\n")[0]?.slice(0, 50)}` : "";
      const action = new vscode.CodeAction(`Explain with stackhint${which}`, vscode.CodeActionKind.QuickFix);
      action.diagnostics = [diagnostic];
      action.command = {
        title: "Explain",
        command: "stackhint.explainText",
        arguments: [errorText(diagnostic, document)],
      };
      return action;
    }),
};
