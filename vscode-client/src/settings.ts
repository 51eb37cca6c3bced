import * as vscode from "vscode";

const SECTION = "stackhint";
const API_KEY = "apiKey";
const USER_ONLY = ["hover", "source", "site", "apiUrl", "opensearchUrl", "device"];
const LISTS = ["neverSend", "muted", "ignoredSources"];

const inspect = <T>(key: string) => vscode.workspace.getConfiguration(SECTION).inspect<T>(key);

/** A workspace is someone else's files, so it has no say in what is sent, where to, or what is run. */
export function userSetting<T>(key: string): T | undefined {
  return inspect<T>(key)?.globalValue;
}

export async function setUserSetting(key: string, value: unknown): Promise<void> {
  await vscode.workspace.getConfiguration(SECTION).update(key, value, vscode.ConfigurationTarget.Global);
}

/** What the server is told. Null leaves a setting to the server's own file and environment. */
export async function serverSettings(secrets: vscode.SecretStorage): Promise<Record<string, unknown>> {
  const settings: Record<string, unknown> = { apiKey: (await secrets.get(API_KEY)) ?? null };
  for (const key of USER_ONLY) {
    settings[key] = userSetting(key) ?? null;
  }
  for (const key of LISTS) {
    const { defaultValue, globalValue, workspaceValue } = inspect<string[]>(key) ?? {};
    settings[key] = (globalValue ?? workspaceValue) ? [globalValue ?? defaultValue, workspaceValue ?? []].flat() : null;
  }
  settings.hoverWarnings =
    inspect("hoverWarnings")?.workspaceValue === false ? false : (userSetting("hoverWarnings") ?? null);
  return settings;
}

export async function askForApiKey(secrets: vscode.SecretStorage): Promise<void> {
  const key = await vscode.window.showInputBox({
    title: "Stack Exchange API key",
    prompt: "A key from stackapps.com raises the daily quota from 300 to 10,000. Leave empty to remove it.",
    password: true,
    ignoreFocusOut: true,
  });
  if (key !== undefined) {
    await (key.trim() ? secrets.store(API_KEY, key.trim()) : secrets.delete(API_KEY));
  }
}
