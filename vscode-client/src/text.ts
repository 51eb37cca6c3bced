/** An input box turns a paste's line breaks into spaces, and a log cannot be read without them. */
export function withLineBreaks(typed: string, clipboard: string): string {
  const pasted = clipboard.trim();
  return pasted ? typed.replace(pasted.replace(/\r\n?|\n/g, " "), () => pasted) : typed;
}

/** A question that was written as a comment. */
export const withoutCommentMarks = (text: string): string =>
  text
    .replace(/^\s*(?:#|\/\/|--)+/gm, "")
    .replace(/\s+/g, " ")
    .trim();
