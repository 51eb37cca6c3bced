// The extension that gives the editor tests real Python diagnostics.
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

export function activate() {
  const server = { module: process.env.PYRIGHT, transport: TransportKind.ipc };
  return new LanguageClient("pyright", server, { documentSelector: [{ language: "python" }] }).start();
}
