import * as vscode from "vscode";
import type { Connection } from "./connection";
import { onPath } from "./environment";

const OFFERED = "cudaOffered";

export function installCuda(connection: Connection): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title: "stackhint: installing onnxruntime-gpu…" };
  return connection.restart(async () =>
    vscode.window.withProgress(options, () => connection.environment.run([...connection.command, "install", "cuda"])),
  );
}

/** Once, and only for the environment that the extension made itself. */
export async function offerCuda(connection: Connection, memory: vscode.Memento): Promise<void> {
  const tool =
    connection.command[0] === connection.environment.python && !memory.get(OFFERED) && (await onPath("nvidia-smi"));
  if (
    tool &&
    (await connection.environment.run([tool, "-L"]).then(
      () => true,
      () => false,
    ))
  ) {
    await memory.update(OFFERED, true);
    const question = "stackhint found an NVIDIA GPU. Run its models there? This downloads over 1 GB.";
    if ((await vscode.window.showInformationMessage(question, "Use the GPU", "No")) === "Use the GPU") {
      await installCuda(connection);
    }
  }
}
