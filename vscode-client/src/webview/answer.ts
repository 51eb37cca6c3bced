import type { Answer, Thread } from "../protocol";
import { button, type Child, element, link, prose } from "./dom";
import { wholePost } from "./post";

export const votes = (score: number): string => `${score.toLocaleString("en")} vote${Math.abs(score) === 1 ? "" : "s"}`;
export const siteName = (site: string): string => (site === "stackoverflow.com" ? "Stack Overflow" : site);
export const caution = (warning?: string | null): Child =>
  warning && element("p", { className: "caution" }, "Caution: ", ...prose(warning));

export function credit(answer: Answer, thread: Thread): HTMLElement {
  const details = [
    answer.score && votes(answer.score),
    answer.accepted && "accepted",
    siteName(thread.site),
    answer.license ?? "CC BY-SA",
  ];
  const author = link(answer.author ?? "author not given", answer.authorLink);
  return element(
    "p",
    { className: "credit" },
    link("Answer", answer.link),
    " by ",
    author,
    ` · ${details.filter(Boolean).join(" · ")}`,
  );
}

/** An answer's summary, which expands in place to the whole post. */
export class AnswerView {
  readonly root: HTMLElement;
  private readonly summary: HTMLElement;
  private readonly toggle = button("Show whole answer", () => this.expand(this.toggle.ariaExpanded !== "true"));
  private post?: HTMLElement;

  constructor(
    readonly answer: Answer,
    readonly thread: Thread,
  ) {
    const key = answer.sentences
      .filter(({ selected }) => selected)
      .map(({ text }) => element("li", {}, ...prose(text)));
    this.summary = element("ul", { className: "summary" }, ...key);
    const ariaLabel = `Answer by ${answer.author ?? "an unnamed author"}`;
    this.root = element(
      "article",
      { ariaLabel, tabIndex: -1 },
      credit(answer, thread),
      caution(answer.warning),
      this.summary,
      this.toggle,
    );
    this.toggle.className = "toggle";
    this.expand(key.length === 0);
  }

  private expand(open: boolean): void {
    if (open && !this.post) {
      this.summary.after((this.post = wholePost(this.answer, this.thread)));
    }
    this.post?.toggleAttribute("hidden", !open);
    this.summary.hidden = open;
    this.toggle.ariaExpanded = String(open);
    this.toggle.textContent = open ? "Show summary" : "Show whole answer";
  }

  /** Opens the post at the sentence that a quote was taken from. */
  reveal(quote: string): void {
    this.expand(true);
    const number = this.answer.sentences.findIndex(({ text }) => text.startsWith(quote.replace(/…$/, "")));
    document.querySelectorAll(".source").forEach((earlier) => earlier.classList.remove("source"));
    const pieces = this.root.querySelectorAll<HTMLElement>(`[data-sentence="${number}"]`);
    pieces.forEach((piece) => piece.classList.add("source"));
    const target = pieces[0] ?? this.root;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
  }
}
