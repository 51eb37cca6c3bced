import * as vscode from "vscode";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Notifications turn `[label](command:…)` into a link, so text from outside loses that shape. */
export const asNotice = (text: string): string => `stackhint: ${text.replaceAll("](", "] (")}`;

export function tell(text: string): void {
  void vscode.window.showInformationMessage(asNotice(text));
}
