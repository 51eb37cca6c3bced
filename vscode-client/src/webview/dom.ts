import type { PanelMessage } from "../protocol";

const host = acquireVsCodeApi();
export const send = (message: PanelMessage): void => host.postMessage(message);

export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child): child is Node | string => !!child));
  return made;
}

export const button = (label: string, onclick: () => void) => element("button", { type: "button", onclick }, label);

export const section = (className: string, heading: string, ...children: Child[]) =>
  element("section", { className, ariaLabel: heading }, element("h2", { className: "label" }, heading), ...children);

export const link = (label: string, href: string | null): Child => (href ? element("a", { href }, label) : label);

/** A sentence, with its backticks as inline code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

/** Text that acts as a button, yet wraps like the prose around it. */
export function jump(text: string, title: string, onclick: () => void): HTMLElement {
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      onclick();
    }
  };
  return element("span", { className: "jump", role: "button", tabIndex: 0, title, onclick, onkeydown }, ...prose(text));
}

export const announcer = element("div", { className: "unseen", role: "status" });
