import { braceExpand, Minimatch } from "minimatch";
import { limits } from "./limits.ts";
import type { Fault, Pointer } from "./schema-errors.ts";
import { quote } from "./text.ts";

export type PathTest = (path: string) => boolean;

const OPTIONS = { dot: true, nocomment: true, nonegate: true, noext: true, nobrace: true, platform: "linux" } as const;
const MAGIC = /[*?[\]\\]/;

function expand(glob: string): string[] {
  return glob.includes("{") ? braceExpand(glob, { braceExpandMax: limits.braceExpansions + 1 }) : [glob];
}

/** Accents are typed and stored in either of two forms. */
export function composed(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize("NFC") : text;
}

function compileOne(glob: string): PathTest {
  const parts = glob.split(MAGIC);
  if (parts.length === 1) {
    const folder = `${glob}/`;
    return (path) => path === glob || path.startsWith(folder);
  }
  // The literal parts rule out nearly every path without running the matcher, or even compiling it.
  const prefix = parts[0] ?? "";
  const suffix = parts.at(-1)?.replace(/^\//, "") ?? "";
  // Folders such as app/[id] are real names, and people write them as they are.
  const literal = /\[[^/]*\]/.test(glob) ? glob.replace(/(?<!\\)[[\]]/g, "\\$&") : undefined;
  const middles = glob.includes("[") ? [] : parts.slice(1, -1).map((part) => part.replace(/^\/|\/$/g, ""));
  let matchers: Minimatch[] | undefined;
  return (path) =>
    path.startsWith(prefix) &&
    path.endsWith(suffix) &&
    middles.every((part) => path.includes(part)) &&
    (matchers ??= (literal ? [glob, literal] : [glob]).map((form) => new Minimatch(form, OPTIONS))).some((matcher) =>
      matcher.match(path),
    );
}

/** What other tools' patterns mean, where that is plain: Go's `dir/...`, and the `**.js` and `.jsx?` of GitHub's filters. */
function ownSpellings(glob: string): string[] {
  const optional = /\.\w+\?$/.test(glob) ? [glob.slice(0, -1), glob.slice(0, -2)] : [];
  return [glob, ...optional].flatMap((each) =>
    expand(
      each
        .replace(/(^|\/)\.\.\.$/, "$1**")
        .replace(/(?<=^|\/)\*{2,}(?=[^/*])/g, "**/*")
        .replace(/(?<=[^/*])\*{2,}(?=[^/*])/g, "{*,*/**/*}")
        .replace(/(?<=[^/*])\*{2,}/g, "{*,*/**}"),
    ),
  );
}

/** Globs as people type them, with braces expanded and in one spelling. */
export function plainGlobs(globs: readonly string[]): string[] {
  return globs
    .flatMap((glob) => expand(composed(glob.trim()).replace(/(?<=\{[^{}]{0,200},) +/g, "")))
    .flatMap(ownSpellings)
    .map((glob) => glob.replace(/\/{2,}/g, "/").replace(/^(?:\.?\/)+/, ""))
    .map((glob) => (glob === "" || glob === "." ? "**" : glob.replace(/\/$/, "/**")));
}

function compileAll(globs: readonly string[]): PathTest[] {
  return globs.map((glob) => (glob === "**" ? () => true : compileOne(glob)));
}

/** For paths that have been through `composed`: the form to use when the same paths meet many lists of globs. */
export function composedPathMatcher(globs: readonly string[]): PathTest {
  // A submodule or a symlink is one entry in place of a folder, so `lib/**` covers `lib` itself.
  const inclusions = plainGlobs(globs.filter((glob) => !glob.startsWith("!")));
  const included = compileAll(inclusions.map((glob) => glob.replace(/^([^*?[\]\\]+)\/\*\*$/, "$1")));
  const excluded = compileAll(plainGlobs(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1))));
  return (path) => included.some((test) => test(path)) && !excluded.some((test) => test(path));
}

/** Matches dotfiles, minds letter case and subtracts `!` globs. A plain folder name covers what is in it. */
export function pathMatcher(globs: readonly string[]): PathTest {
  if (globs.length === 0) return () => false;
  const test = composedPathMatcher(globs);
  return (path) => test(composed(path));
}

/** The file or folder with which a glob begins. Empty if it may match anywhere. */
export function fixedPartOf(glob: string): string {
  const parts = glob.split("/").filter((part) => part !== "" && part !== ".");
  const wild = parts.findIndex((part) => /[*?+[{]/.test(part));
  return parts.slice(0, wild < 0 ? undefined : wild).join("/");
}

/** Why a glob is refused, as the end of a sentence. */
export function globFlaw(glob: string): string | undefined {
  if (glob.length > limits.globLength) return `is longer than the limit of ${limits.globLength} characters`;
  if (expand(glob).length > limits.braceExpansions)
    return `expands to more than the limit of ${limits.braceExpansions} patterns`;
  if (/(?:^!?|\/)\.\.(?:\/|$)|^!?[A-Za-z]:[\\/]/.test(glob)) return "leaves the repository";
  if (/[?*+@!]\([^/]*\)/.test(glob))
    return "uses an extended glob, where braces such as {a,b} and `!` entries are supported";
  if (/^!?(?:\^|(?:re|regexp?|glob):|:[(!/])|[\w*)]\$$|[.\]]\+|\\\.|\||^[^*]+\/\.\*$/.test(glob))
    return "is written for another tool, where a glob would be `src/**/*.{js,ts}`, or `src/.?*` for dotfiles";
  if (/(?:\*(?:\.\w+)?, *|(?:\*\*|\*\.\w+) +)[^\s*]*\*/.test(glob.replace(/\{[^{}]*\}/g, "x")))
    return "holds several globs, each of which needs an entry of its own";
  if (/\\(?![[\]{}()!?])/.test(glob)) return "uses a backslash between folders";
  return undefined;
}

/** What is wrong with a list of globs in a user's document. */
export function globFaults(globs: readonly string[], at: Pointer): Fault[] {
  const flaws = globs.flatMap((glob, index) => {
    const flaw = globFlaw(glob);
    const fix = "Write a simpler glob from the repository's root, with `/` between folders.";
    return flaw ? [{ at: [...at, index], message: `The glob ${quote(glob, 80)} ${flaw}.`, fix }] : [];
  });
  const exclusions = globs.filter((glob) => glob.startsWith("!"));
  if (flaws.length > 0 || exclusions.length === 0) return flaws;
  if (exclusions.length === globs.length) {
    return [
      {
        at,
        message: `${quote(globs.join(", "))} only excludes, so it matches nothing.`,
        fix: 'Add what to exclude from, such as `"**"`.',
      },
    ];
  }
  // Workflow filters let a later glob take paths back in. Here it would be dropped without a word.
  const excluded = pathMatcher(exclusions.map((glob) => glob.slice(1)).filter((glob) => !/(?<!\*)\*$|\?/.test(glob)));
  return globs.flatMap((glob, index) =>
    !glob.startsWith("!") && excluded(glob)
      ? [
          {
            at: [...at, index],
            message: `${quote(glob)} can never match: an exclusion subtracts wherever it stands in the list.`,
            fix: "Give it a rule of its own, or narrow the exclusion.",
          },
        ]
      : [],
  );
}

/** Matches names rather than paths: `*` is anything, and every other character is itself. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return (name) => name === pattern;
  return (name) => {
    if (!name.startsWith(first)) return false;
    let position = first.length;
    for (const part of rest) {
      const found = name.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    return name.length - last.length >= position && name.endsWith(last);
  };
}
