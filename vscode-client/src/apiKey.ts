import * as vscode from "vscode";
import { tell } from "./notices";

const SECRET = "apiKey";

export const storedApiKey = (secrets: vscode.SecretStorage) => secrets.get(SECRET);

export async function askForApiKey(secrets: vscode.SecretStorage, log: vscode.LogOutputChannel): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: "Stack Exchange API key",
    prompt: (await storedApiKey(secrets))
      ? "A key is saved. Type another to replace it, or run “Remove API key”."
      : "A key from stackapps.com raises the daily quota from 300 to 10,000.",
    password: true,
    ignoreFocusOut: true,
  });
  if (typed?.trim()) {
    await secrets.store(SECRET, typed.trim());
    log.info("An API key was saved.");
    tell("the API key is saved.");
  }
}

export async function removeApiKey(secrets: vscode.SecretStorage, log: vscode.LogOutputChannel): Promise<void> {
  if (!(await storedApiKey(secrets))) {
    return tell("the editor has no API key saved.");
  }
  await secrets.delete(SECRET);
  log.info("The API key was removed.");
  tell("the API key is removed.");
}
