import * as vscode from "vscode";
import type { Status } from "./protocol";
import type { Connection } from "./server/connection";

const ICONS = { starting: "$(loading~spin)", running: "$(lightbulb)", stopped: "$(warning)" };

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
    const provider = status?.provider ? `Models run on ${status.provider.toUpperCase()}: ${status.providerReason}` : "";
    item.text = `${ICONS[state]} stackhint${status?.quotaMax ? ` ${status.quotaRemaining}` : ""}`;
    item.tooltip = [`stackhint is ${state}`, quota, provider].filter(Boolean).join("\n");
    item.accessibilityInformation = { label: item.tooltip, role: "button" };
    item.command = state === "stopped" ? "stackhint.restart" : "stackhint.hints.focus";
    item.show();
  };
  return vscode.Disposable.from(item, connection.onDidChange(update));
}
