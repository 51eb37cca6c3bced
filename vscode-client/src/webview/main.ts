import type { PanelState } from "../protocol";
import { announcer, button, type Child, element, prose, send } from "./dom";
import { reportSections } from "./report";

const HEADINGS = { noMatch: "No match", unavailable: "Could not search", throttled: "Asked to wait" };

const query = element("input", {
  type: "search",
  placeholder: "A question or a link",
  ariaLabel: "Query, sent as written",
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
  return [
    notice(
      HEADINGS[status],
      status === "noMatch" ? `${message} You can edit the query above.` : message,
      status !== "noMatch" && button("Try again", () => send({ kind: "retry" })),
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

query.onkeydown = ({ key }) => void (key === "Enter" && search());
document.body.append(
  element("div", { className: "search", role: "search" }, query, button("Search", search)),
  announcer,
  element("main", {}, results),
);
send({ kind: "ready" });
