import * as vscode from "vscode";
import type { Status } from "./protocol";
import { inEditorWords } from "./remedies";
import type { Connection, ServerState } from "./server/connection";

const LOOKS: Record<ServerState, { text: string; command: string }> = {
  "not set up": { text: "$(tools) stackhint: Set up", command: "stackhint.setUp" },
  installing: { text: "$(loading~spin) stackhint", command: "stackhint.showLog" },
  starting: { text: "$(loading~spin) stackhint", command: "stackhint.showLog" },
  running: { text: "$(lightbulb) stackhint", command: "stackhint.hints.focus" },
  stopped: { text: "$(warning) stackhint", command: "stackhint.restart" },
};

export function createStatusItem(connection: Connection): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("stackhint.status", vscode.StatusBarAlignment.Right);
  item.name = "stackhint";
  const update = async () => {
    const status =
      connection.state === "running"
        ? await connection.requestNow<Status>("status", {}).catch(() => undefined)
        : undefined;
    const { state } = connection;
    const quota = status?.quotaMax ? `${status.quotaRemaining} of ${status.quotaMax} API requests left today` : "";
    const key = status?.hasApiKey ? "An API key is in use" : "";
    const provider = status?.provider ? `Models run on ${status.provider.toUpperCase()}: ${status.providerReason}` : "";
    item.text = `${LOOKS[state].text}${status?.quotaMax ? ` ${status.quotaRemaining}` : ""}`;
    item.tooltip = [`stackhint is ${state}`, quota, key, inEditorWords(provider)].filter(Boolean).join("\n");
    item.accessibilityInformation = { label: item.tooltip, role: "button" };
    item.command = LOOKS[state].command;
    item.show();
  };
  return vscode.Disposable.from(item, connection.onDidChange(update));
}
