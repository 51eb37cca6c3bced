// The server's messages name terminal commands, which someone who installed only the extension does not have.

export interface Remedy {
  title: string;
  command: string;
  argument?: string;
}

const REMEDIES: (Remedy & { pattern: RegExp; text: string })[] = [
  {
    pattern: /`stackhint index --remove [^`]*`/,
    text: "“stackhint: Remove a local index”",
    title: "Remove a local index",
    command: "stackhint.removeIndex",
  },
  {
    pattern: /`stackhint index(?: --source opensearch)?(?: PATH)?`/,
    text: "“stackhint: Build an index”",
    title: "Build an index",
    command: "stackhint.buildIndex",
  },
  {
    pattern: /`stackhint install cuda`/,
    text: "“stackhint: Use the NVIDIA GPU”",
    title: "Use the NVIDIA GPU",
    command: "stackhint.installCuda",
  },
  {
    pattern: /Reinstall stackhint\./,
    text: "Run “stackhint: Repair the installation”.",
    title: "Repair",
    command: "stackhint.repair",
  },
  {
    pattern: /\(STACKHINT\\?_API\\?_KEY\)/, // in a hover, it is escaped
    text: "(“stackhint: Set API key”)",
    title: "Set API key",
    command: "stackhint.setApiKey",
  },
];

export const inEditorWords = (message: string): string =>
  REMEDIES.reduce((worded, { pattern, text }) => worded.replace(pattern, text), message);

/** The command that a message calls for, to offer as a button. */
export function remedyFor(message: string): Remedy | undefined {
  const found = REMEDIES.find(({ pattern }) => pattern.test(message));
  return found && { title: found.title, command: found.command };
}
