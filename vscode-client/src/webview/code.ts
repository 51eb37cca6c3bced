import DOMPurify from "dompurify";
import highlighter from "highlight.js/lib/common";
import { announcer, button, element, send } from "./dom";

const GUESSED = [
  "python",
  "java",
  "javascript",
  "typescript",
  "cpp",
  "csharp",
  "rust",
  "go",
  "bash",
  "json",
  "xml",
  "sql",
];
const HIGHLIGHTED_CHARACTERS = 10_000;

export function codeBlock(text: string, tags: string[], continues = false): HTMLElement {
  const code = element("code", {}, text);
  if (text.length <= HIGHLIGHTED_CHARACTERS) {
    const tagged = tags.filter((tag) => highlighter.getLanguage(tag));
    const { value } = highlighter.highlightAuto(text, tagged.length ? tagged : GUESSED);
    code.replaceChildren(
      DOMPurify.sanitize(value, { ALLOWED_TAGS: ["span"], ALLOWED_ATTR: ["class"], RETURN_DOM_FRAGMENT: true }) ?? text,
    );
  }
  const copy = button("Copy", () => {
    send({ kind: "copy", text });
    copy.textContent = announcer.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  });
  const actions = element(
    "div",
    { className: "actions" },
    continues && element("span", { className: "credit" }, "It goes on in the answer."),
    copy,
    button("Insert", () => send({ kind: "insert", text })),
  );
  return element(
    "div",
    { className: "code", role: "group", ariaLabel: "Code" },
    element("pre", { tabIndex: 0 }, code),
    actions,
  );
}
