import type { Hint, Report, Span, Thread } from "../protocol";
import { AnswerView, caution, credit, votes } from "./answer";
import { codeBlock } from "./code";
import { type Child, element, jump, link } from "./dom";

function quote({ answerId, text }: Span, views: AnswerView[]): HTMLElement {
  const view = views.find(({ answer }) => answer.answerId === answerId);
  return jump(text, `Go to this in the answer${view?.answer.author ? ` by ${view.answer.author}` : ""}`, () =>
    view?.reveal(text),
  );
}

function hintSection(hint: Hint, allViews: AnswerView[]): HTMLElement {
  const views = allViews.filter(({ thread }) => !hint.site || thread.site === hint.site); // ids collide between sites
  const parts = hint.sources.flatMap((source): Child[] => {
    const view = views.find(({ answer }) => answer.answerId === source);
    const spans = hint.spans.filter(({ answerId }) => answerId === source).flatMap((span) => [quote(span, views), " "]);
    const code = hint.codeAnswerId === source && hint.code;
    return [
      element("p", {}, ...spans),
      code && codeBlock(code, view?.thread.tags ?? []),
      code && hint.codeContinues && element("p", { className: "credit" }, "The code goes on in the answer."),
      view && credit(view.answer, view.thread),
    ];
  });
  return element(
    "section",
    { className: "hint", ariaLabel: "Hint" },
    element("h2", {}, "Hint"),
    ...parts,
    caution(hint.warning),
  );
}

function threadSection(thread: Thread, views: AnswerView[]): HTMLElement {
  const about = [thread.score ? votes(thread.score) : "", ...thread.tags].filter(Boolean).join(" · ");
  const several = views.length > 1;
  const digest = element(
    "ul",
    { className: "digest" },
    ...thread.digest.map((span) => element("li", {}, quote(span, views))),
  );
  const firstSentences = views.map((view) => {
    const text = view.answer.sentences.find(({ selected }) => selected)?.text ?? "(code only)";
    return element(
      "li",
      {},
      jump(text, "Go to this answer", () => view.reveal(text)),
    );
  });
  const list = element(
    "details",
    { open: views.length > 3 },
    element("summary", {}, `${views.length} answers`),
    element("ol", {}, ...firstSentences),
  );
  return element(
    "section",
    { className: "thread" },
    element("h2", {}, link(thread.title, thread.link)),
    element("p", { className: "credit" }, about),
    ...(several && thread.digest.length ? [element("h3", {}, "In short"), digest] : []),
    several && element("nav", { ariaLabel: `Answers to ${thread.title}` }, list),
    ...views.map(({ root }) => root),
  );
}

export function reportSections(report: Report): Child[] {
  const views = report.threads.map((thread) => thread.answers.map((answer) => new AnswerView(answer, thread)));
  return [
    report.stale && element("p", { className: "caution" }, report.message),
    report.hint && hintSection(report.hint, views.flat()),
    ...report.threads.map((thread, at) => threadSection(thread, views[at] ?? [])),
  ];
}
