// Finds, starts and restarts the language server.
import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { asNotice, messageOf } from "../notices";
import { serverSettings, userSetting } from "../settings";
import { Environment, onPath } from "./environment";

export type ServerState = "starting" | "running" | "stopped";

export class Connection implements vscode.Disposable {
  private client?: LanguageClient;
  private starting: Promise<void> = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the state, and perhaps the quota, has changed. */
  readonly onDidChange = this.changed.event;
  readonly environment: Environment;
  /** The program and its first arguments. */
  command: string[] = [];
  state: ServerState = "stopped";

  constructor(
    private readonly context: vscode.ExtensionContext,
    readonly log: vscode.LogOutputChannel,
  ) {
    this.environment = new Environment(context, log);
  }

  private setState(state: ServerState): void {
    this.state = state;
    this.changed.fire();
  }

  private async locate(): Promise<[string[], string] | undefined> {
    const configured = userSetting<string>("serverPath")?.replace(/^~(?=[/\\])/, homedir());
    if (configured) {
      return [[configured], "the setting stackhint.serverPath"];
    }
    const found = this.environment.isReady || this.environment.isOutdated ? undefined : await onPath("stackhint");
    if (found) {
      return [[found], "PATH"];
    }
    if (this.environment.isReady || (await this.environment.offer())) {
      return [[this.environment.python, "-I", "-m", "stackhint"], "the extension's own environment"];
    }
    return undefined;
  }

  private async start(): Promise<void> {
    const located = await this.locate();
    if (!located) {
      return this.setState("stopped");
    }
    this.command = located[0];
    this.log.info(`Using ${this.command.join(" ")}, from ${located[1]}.`);
    const [command = "", ...args] = this.command;
    // With no document selector the client sends no file's text, and registers no feature of its own.
    const client = new LanguageClient(
      "stackhint",
      { command, args: [...args, "serve"], options: { cwd: homedir() } },
      { outputChannel: this.log, initializationOptions: { source: "local" }, initializationFailedHandler: () => false },
    );
    client.onDidChangeState(async ({ newState }) => {
      if (newState === State.Running) {
        await this.sendSettings(client); // again after a crash: the server sends nothing until it has them
      }
      this.setState(newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped");
    });
    this.client = client;
    await client.start();
    await this.sendSettings(client);
  }

  /** Restarts take turns. `between` runs while the server is stopped. */
  restart(between?: () => Promise<void>): Promise<void> {
    this.starting = this.starting.then(async () => {
      try {
        await this.stop();
        this.setState("starting");
        await between?.();
        await this.start();
      } catch (error) {
        this.setState("stopped");
        const cause = userSetting("serverPath") ? "Check the setting stackhint.serverPath." : "";
        void vscode.window
          .showErrorMessage(asNotice(`the server could not be started. ${messageOf(error)} ${cause}`), "Show log")
          .then((chosen) => chosen && this.log.show());
      }
    });
    return this.starting;
  }

  async sendSettings(client = this.client): Promise<void> {
    if (client?.isRunning()) {
      const settings = { stackhint: await serverSettings(this.context.secrets) };
      await client.sendNotification("workspace/didChangeConfiguration", { settings });
    }
  }

  /** For a command, which may wait for the server, and start it. */
  async request<T>(method: string, params: object, token?: vscode.CancellationToken): Promise<T> {
    await this.starting;
    if (this.state !== "running") {
      await this.restart();
    }
    return this.requestNow<T>(method, params, token);
  }

  async requestNow<T>(method: string, params: object, token?: vscode.CancellationToken): Promise<T> {
    if (!this.client?.isRunning()) {
      throw new Error("The language server is not running. Run “stackhint: Restart server”.");
    }
    const name = `stackhint/${method}`;
    const result = await (token
      ? this.client.sendRequest<T>(name, params, token)
      : this.client.sendRequest<T>(name, params));
    if (method !== "status") {
      this.changed.fire();
    }
    return result;
  }

  async stop(): Promise<void> {
    await this.client?.dispose().catch((error) => this.log.warn(messageOf(error)));
    this.client = undefined;
  }

  dispose(): void {
    void this.stop();
  }
}
