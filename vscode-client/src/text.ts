/** An input box turns a paste's line breaks into spaces, and a log cannot be read without them. */
export function withLineBreaks(typed: string, clipboard: string): string {
  const pasted = clipboard.trim();
  return pasted ? typed.replace(pasted.replace(/\r\n?|\n/g, " "), () => pasted) : typed;
}

const COMMENT_MARKS = /^\s*(?:#+(?!\w)|\/\/+|--+|\/\*+|\*+\/?|<!--|""")|(?:\*\/|-->|""")\s*$/g;

/** A question that was written as a comment, on one line. Undefined if any line is not a comment. */
export function commentText(text: string): string | undefined {
  const lines = text.split("\n").filter((line) => line.trim());
  const bare = lines.map((line) => line.replace(COMMENT_MARKS, ""));
  const isBlock = /^\s*(?:\/\*|<!--|""")[^]*(?:\*\/|-->|""")\s*$/.test(text);
  return isBlock || bare.every((line, at) => line !== lines[at]) ? oneLine(bare.join(" ")) : undefined;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** An offer's words, with those that no query has. */
export function markAdded(offer: string, queries: string[]): { word: string; added: boolean }[] {
  const sent = new Set(wordsOf(queries.join(" ")));
  return offer.split(" ").map((word) => ({ word, added: wordsOf(word).some((part) => !sent.has(part)) }));
}
