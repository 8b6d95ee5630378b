import { execFileSync } from "node:child_process";
import type { Files } from "../../support/repo.ts";
import { gitEnv } from "./objects.ts";

/** Paths to contents, as for `makeRepo`, with two more kinds of entry. */
export type Changes = Record<string, Files[string] | { executable: string } | { submodule: string }>;

/** A login, which stands for that account's no-reply address, or any name and address. */
export type Identity = string | { name: string; email: string };

export interface NewCommit {
  parents: string[];
  message: string;
  author: Identity;
  /** The author, by default. */
  committer?: Identity;
  at: string;
  /** The tree to start from, in place of the first parent's. */
  tree?: string;
  changes?: Changes;
}

const data = (content: string | Uint8Array) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
const quoted = (path: string) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

function change(path: string, content: Changes[string]) {
  const blob = (mode: string, bytes: string | Uint8Array) => [`M ${mode} inline ${quoted(path)}\n`, ...data(bytes)];
  if (content === null) return [`D ${quoted(path)}\n`];
  if (typeof content === "string" || content instanceof Uint8Array) return blob("100644", content);
  if ("symlink" in content) return blob("120000", content.symlink);
  if ("executable" in content) return blob("100755", content.executable);
  return [`M 160000 ${content.submodule} ${quoted(path)}\n`];
}

/** Writes a commit with one process and no work tree, so thousands of files cost little and its id is repeatable. */
export function writeCommit(dir: string, commit: NewCommit) {
  const { parents, message, author, committer = author, at, tree, changes = {} } = commit;
  const signature = (who: Identity) => {
    const { name, email } = typeof who === "string" ? { name: who, email: `${who}@users.noreply.github.com` } : who;
    return `${name} <${email}> ${Date.parse(at) / 1000} +0000`;
  };
  const stream = [
    `commit refs/stand-in/last\nmark :1\nauthor ${signature(author)}\ncommitter ${signature(committer)}\n`,
    ...data(`${message}\n`),
    ...parents.map((parent, index) => `${index ? "merge" : "from"} ${parent}\n`),
    tree ? `M 040000 ${tree} ""\n` : "",
    ...Object.entries(changes).flatMap(([path, content]) => change(path, content)),
    "\nget-mark :1\n",
  ];
  const input = Buffer.concat(stream.map((part) => Buffer.from(part)));
  const options = { cwd: dir, env: gitEnv(), input, encoding: "utf8" } as const;
  return execFileSync("git", ["fast-import", "--quiet", "--force"], options).trim();
}
