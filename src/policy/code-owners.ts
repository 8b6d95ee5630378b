// A CODEOWNERS file, as GitHub reads it.
import { posix } from "node:path";
import { normalize, quote } from "../base/text.ts";
import ignore from "ignore";

/** GitHub uses the first of these that exists. */
export const CODE_OWNERS_PATHS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
/** It does not load a larger one. */
export const CODE_OWNERS_BYTES = 3_000_000;

export interface OwnerLine {
  line: number;
  pattern: string;
  /** `@login`, `@org/team` or an address. A line with none leaves its paths without an owner. */
  owners: string[];
  /** Why GitHub passes over the line. */
  flaw?: string;
}

const ANY_FILE = "\0";
const OWNER = /^(?:@[\w.-]+(?:\/[\w.-]+)?|[^@\s]+@[^@\s]+\.[a-z]+)$/i;

export function isAddress(owner: string): boolean {
  return owner.lastIndexOf("@") > 0;
}

export function readCodeOwners(text: string): OwnerLine[] {
  return normalize(text)
    .split("\n")
    .flatMap((written, index) => {
      const words = written.match(/(?:\\.|\S)+/g) ?? [];
      const comment = words.findIndex((word) => word.startsWith("#"));
      const [pattern, ...owners] = comment < 0 ? words : words.slice(0, comment);
      if (pattern === undefined) return [];
      const stray = owners.find((owner) => !OWNER.test(owner));
      const flaw = /^(?:!|\\#)|\*{3}/.test(pattern)
        ? `GitHub does not take the pattern ${quote(pattern)}`
        : stray && `${quote(stray)} is no \`@login\`, \`@org/team\` or address`;
      return { line: index + 1, pattern, owners, ...(flaw && { flaw }) };
    });
}

/** The rules are those of .gitignore, except that brackets are no range and `dir/*` does not reach into folders. */
function matcherOf(pattern: string): (path: string) => boolean {
  // Nearly every line is ruled out by its longest plain part, and is never compiled.
  const [part = ""] = pattern
    .split(/[*?\\]+/)
    .map((each) => each.replace(/^\/|\/$/g, ""))
    .sort((a, b) => b.length - a.length);
  // Such a line is about a file's own folder, so it is held against one stand-in name there, which no folder has.
  const isShallow = pattern.endsWith("/*") && !pattern.endsWith("**/*");
  const source = (isShallow ? pattern.slice(0, -1) + ANY_FILE : pattern).replace(/(?<!\\)[[\]]/g, "\\$&");
  let compiled: ReturnType<typeof ignore> | undefined;
  return (path) => {
    if (!path.includes(part)) return false;
    compiled ??= ignore({ ignorecase: false, allowRelativePaths: true }).add(source);
    return compiled.ignores(isShallow ? posix.join(posix.dirname(path), ANY_FILE) : path);
  };
}

/** The last of these lines that matches a path. */
export function lineMatcher(lines: readonly OwnerLine[]): (path: string) => OwnerLine | undefined {
  const matchers = lines.map((line) => ({ line, matches: matcherOf(line.pattern) }));
  return (path) => matchers.findLast(({ matches }) => matches(path))?.line;
}

/** The last sound line that matches a path decides its owners. */
export function ownersMatcher(lines: readonly OwnerLine[]): (path: string) => string[] {
  const lineOf = lineMatcher(lines.filter(({ flaw }) => !flaw));
  return (path) => lineOf(path)?.owners ?? [];
}
