// Bundles the extension and its panel. With --package, also gathers the manual and the server's wheel for the .vsix.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, logLevel: "warning" };
await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
});
await build({ ...shared, entryPoints: ["src/webview/main.ts"], outfile: "dist/panel.js" });

if (process.argv.includes("--package")) {
  copyFileSync("../LICENSE", "LICENSE");
  cpSync("../docs", "dist/manual", { recursive: true });
  rmSync("server", { recursive: true, force: true });
  const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
  execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "server", ".."], {
    stdio: "inherit",
  });
}
