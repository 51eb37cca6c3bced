// The server's log of requests, as a list that a person can read.

interface Entry {
  time: string;
  url: string;
  sent: Record<string, unknown>;
  withKey?: boolean;
}

const SEARCH_FIELDS = ["q", "title", "intitle"];
const FIXED_FIELDS = ["filter", "pagesize"]; // they shape the reply, and are the same for everyone

function parsed(line: string): Entry[] {
  try {
    const entry = JSON.parse(line);
    return typeof entry.url === "string" && entry.sent ? [entry] : [];
  } catch {
    return []; // the last line may be half written
  }
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** The words, wherever the API's parameters or an OpenSearch body hold them. */
function searchedFor(sent: Entry["sent"]): unknown {
  const clauses = (sent.query as { bool?: { must?: { multi_match?: { query: string } }[] } })?.bool?.must;
  return SEARCH_FIELDS.map((field) => sent[field]).find(Boolean) ?? clauses?.[0]?.multi_match?.query;
}

function described({ time, url, sent, withKey }: Entry): string {
  const words = searchedFor(sent);
  const others = Object.entries(sent).filter(([field]) => ![...SEARCH_FIELDS, ...FIXED_FIELDS].includes(field));
  return [
    words ? `Searched for: ${asText(words)}` : "Fetched posts by their ids",
    `${new Date(time).toLocaleString()}, to ${url}${withKey ? ", with your API key" : ""}`,
    others.map(([field, value]) => `${field}=${asText(value)}`).join(", "),
  ].join("\n    ");
}

export function sentList(log: string): string {
  const entries = log.split("\n").flatMap(parsed).reverse();
  const count = `${entries.length} request${entries.length === 1 ? "" : "s"}`;
  return entries.length
    ? [`What stackhint sent: ${count}, the newest first`, ...entries.map(described)].join("\n\n")
    : "";
}
