// A whole post: sanitized, with its key sentences highlighted.
import DOMPurify from "dompurify";
import type { Answer, Thread } from "../protocol";
import { codeBlock } from "./code";
import { element } from "./dom";

const TAGS =
  "a b blockquote br code dd del dl dt em h1 h2 h3 h4 h5 h6 hr i kbd li ol p pre s strike strong sub sup table tbody td th thead tr ul".split(
    " ",
  );
const LETTER = /[\p{L}\p{N}]/gu;
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const letters = (text: string) => text.match(LETTER)?.join("") ?? "";

function sanitized(body: string, site: string): DocumentFragment {
  // Images are never loaded: each becomes a link. A parsed document is inert until it is adopted.
  const parsed = new DOMParser().parseFromString(body.replace(UNPRINTABLE, ""), "text/html");
  for (const image of parsed.querySelectorAll("img")) {
    const standIn = Object.assign(parsed.createElement("a"), { textContent: "🖼", title: `Image: ${image.alt}` });
    standIn.setAttribute("href", image.getAttribute("src") ?? "");
    image.replaceWith(image.closest("a") ? "🖼" : standIn);
  }
  const options = {
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ["href", "title", "start"],
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
  };
  const post =
    DOMPurify.sanitize(parsed.body.innerHTML, { ...options, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
  for (const anchor of post.querySelectorAll("a")) {
    const target = anchor.getAttribute("href")?.replace(/^\/\//, "https://").replace(/^\//, `https://${site}/`) ?? "";
    if (/^https?:\/\//i.test(target)) {
      anchor.href = target;
    } else {
      anchor.replaceWith(...anchor.childNodes);
    }
  }
  return post;
}

/** Sentences have the same letters as the post's prose, in order, so each is found by its letters. */
function markSentences(post: HTMLElement, sentences: Answer["sentences"]): void {
  const places: [Text, number][] = [];
  let all = "";
  const walker = document.createTreeWalker(post, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode() as Text | null);) {
    for (const { 0: letter, index } of node.parentElement?.closest("pre") ? [] : node.data.matchAll(LETTER)) {
      all += letter;
      for (let unit = 0; unit < letter.length; unit++) {
        places.push([node, index + unit]);
      }
    }
  }
  let at = 0;
  const pieces = sentences.flatMap(({ text, selected }, number) => {
    const wanted = letters(text);
    const start = wanted ? all.indexOf(wanted, at) : -1;
    at = start < 0 ? at : start + wanted.length;
    const own = start < 0 ? [] : places.slice(start, at);
    return [...new Set(own.map(([node]) => node))].map((node, index, nodes) => {
      const from = index === 0 ? (own[0]?.[1] ?? 0) : 0;
      const last = (own.at(-1)?.[1] ?? 0) + 1;
      const to =
        index === nodes.length - 1 ? last + (/^\S*/.exec(node.data.slice(last))?.[0].length ?? 0) : node.length;
      return { node, from, to, selected, number };
    });
  });
  // From the end, so that splitting a text node leaves the earlier offsets true.
  for (const { node, from, to, selected, number } of pieces.reverse()) {
    const range = new Range();
    range.setStart(node, Math.min(from, node.length));
    range.setEnd(node, Math.min(to, node.length));
    const wrapper = element(selected ? "mark" : "span");
    wrapper.dataset.sentence = String(number);
    range.surroundContents(wrapper);
  }
}

export function wholePost(answer: Answer, thread: Thread): HTMLElement {
  const post = element("div", { className: "post" }, sanitized(answer.body ?? "", thread.site));
  markSentences(post, answer.sentences);
  for (const block of post.querySelectorAll("pre")) {
    block.replaceWith(codeBlock(block.textContent.trimEnd(), thread.tags));
  }
  return post;
}
