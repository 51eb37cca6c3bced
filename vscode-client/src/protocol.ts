// The server's types (docs/protocol.md), and the messages between the extension and its panel.

export interface Span {
  answerId: number;
  text: string;
}

export interface Hint {
  spans: Span[];
  sources: number[];
  site?: string;
  code?: string;
  codeAnswerId?: number;
  codeContinues?: boolean;
  warning?: string;
}

export interface Answer {
  answerId: number;
  link: string | null;
  author: string | null;
  authorLink: string | null;
  license: string | null;
  score: number;
  accepted: boolean;
  sentences: { text: string; selected: boolean }[];
  body: string | null;
  warning: string | null;
}

export interface Thread {
  title: string;
  link: string | null;
  site: string;
  tags: string[];
  score: number;
  digest: Span[];
  answers: Answer[];
}

export interface Report {
  status: "ok" | "noMatch" | "unavailable" | "throttled";
  message?: string;
  stale?: boolean;
  queries: string[];
  hint: Hint | null;
  threads: Thread[];
}

export interface Status {
  sentLog: string;
  hasApiKey: boolean;
  indexedSites: string[];
  quotaRemaining: number | null;
  quotaMax: number | null;
  provider: string | null;
  providerReason: string | null;
}

export interface ErrorText {
  text: string;
  languageId?: string;
  source?: string;
  code?: string;
}

export type LookUp =
  | { method: "explain"; params: ErrorText }
  | { method: "ask"; params: { text: string; languageId?: string } }
  | { method: "summarize"; params: { question: string } };

export type PanelState =
  | { kind: "empty"; query: string }
  | { kind: "setUp"; query: string }
  | { kind: "loading"; query: string }
  | { kind: "report"; query: string; report: Report };

export type PanelMessage =
  { kind: "ready" | "retry" | "setApiKey" | "setUp" | "remedy" } | { kind: "search" | "copy" | "insert"; text: string };
