import type { PanelState } from "../protocol";
import { inEditorWords, remedyFor } from "../remedies";
import { announcer, button, type Child, element, prose, send } from "./dom";
import { reportSections } from "./report";

const HEADINGS = { noMatch: "No match", unavailable: "Could not search", throttled: "Asked to wait" };

// Not an <input>, which would drop the line breaks of a pasted error.
const query = element("textarea", {
  role: "searchbox",
  rows: 1,
  placeholder: "A question, an error or a link",
  ariaLabel: "A question, an error or a link",
});
const results = element("div");

function search(): void {
  if (query.value.trim()) {
    send({ kind: "search", text: query.value });
  }
}

const notice = (heading: string, text: string, ...more: Child[]) =>
  element("section", { className: "notice" }, element("h2", {}, heading), element("p", {}, ...prose(text)), ...more);

function contents(state: PanelState): Child[] {
  if (state.kind === "empty") {
    return [
      notice(
        "Nothing looked up yet",
        "Hover an error, run “Explain error” on a selection or a failed command, or ask a question above.",
      ),
    ];
  }
  if (state.kind === "setUp") {
    return [
      notice(
        "Not set up yet",
        "stackhint needs its language server, which is installed once, in a private folder.",
        button("Set up", () => send({ kind: "setUp" })),
      ),
    ];
  }
  if (state.kind === "loading") {
    return [
      notice(
        "Searching…",
        "Finding threads and reading their answers.",
        element("progress", { ariaLabel: "Searching" }),
      ),
    ];
  }
  const { status, message = "" } = state.report;
  if (status === "ok") {
    return reportSections(state.report);
  }
  const remedy = status !== "throttled" && remedyFor(message);
  return [
    notice(
      HEADINGS[status],
      status === "noMatch" ? `${message} You can edit the query above.` : inEditorWords(message),
      status !== "noMatch" && button("Try again", () => send({ kind: "retry" })),
      remedy && button(remedy.title, () => send({ kind: "remedy" })),
      status === "throttled" && button("Set API key", () => send({ kind: "setApiKey" })),
    ),
  ];
}

window.addEventListener("message", ({ data: state }: MessageEvent<PanelState>) => {
  query.value = state.query;
  results.ariaBusy = String(state.kind === "loading");
  results.replaceChildren(element("div", {}, ...contents(state)));
  const found = state.kind === "report" && state.report.status === "ok" && state.report;
  announcer.textContent = found
    ? `${found.hint ? "A hint and " : ""}${found.threads.length} threads found.`
    : results.innerText;
  window.scrollTo(0, 0);
});

query.onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    search();
  }
};
document.body.append(
  element("div", { className: "search", role: "search" }, query, button("Search", search)),
  announcer,
  element("main", {}, results),
);
send({ kind: "ready" });
