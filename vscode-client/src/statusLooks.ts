// What the status bar says of a running server.
import type { Status } from "./protocol";
import { inEditorWords } from "./remedies";

export const HOVER_MODES = {
  ask: "Hovers ask before they search",
  always: "Hovers search at once",
  off: "Hovers are off",
};

export function runningLooks(status: Status): { text: string; details: string[] } {
  const { pausedSeconds, apiProblem, hover, quotaMax, quotaRemaining, provider } = status;
  const until = new Date(Date.now() + pausedSeconds * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const quota = quotaMax && !pausedSeconds ? `${quotaRemaining} of ${quotaMax} API requests left today` : "";
  const [text, trouble] = pausedSeconds
    ? ["$(watch) stackhint: paused", `The Stack Exchange API asks for a pause until ${until}`]
    : apiProblem
      ? ["$(debug-disconnect) stackhint: API down", apiProblem]
      : hover === "off"
        ? ["$(eye-closed) stackhint: hovers off"]
        : [`$(lightbulb) stackhint${quota && ` ${quotaRemaining}`}`];
  const key = status.hasApiKey && "An API key is in use";
  const models = provider && inEditorWords(`Models run on ${provider.toUpperCase()}: ${status.providerReason}`);
  return { text, details: [trouble, HOVER_MODES[hover], quota, key, models].filter((line): line is string => !!line) };
}
