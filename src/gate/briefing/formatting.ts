import { parsePatch, type DiffLine } from "../../snapshot/diff.ts";

/** How a language treats white space. In one that is not listed, such as YAML, Make or shell, any of it may matter. */
const LAYOUTS = {
  /** Only between words, and a line break only where it can end a statement. */
  free: "c h cc cpp cxx hh hpp cs dart go java js cjs mjs jsx ts cts mts tsx json jsonc kt kts php proto rs swift zig",
  /** As free, but for the indentation of a statement. */
  indented: "py pyi",
  /** Anywhere but at the ends of a line. */
  lines: "css scss less sql rb lua ex exs tf hcl",
};
type Layout = keyof typeof LAYOUTS;

const LAYOUT_OF = new Map(
  Object.entries(LAYOUTS).flatMap(([layout, list]) => list.split(" ").map((end) => [end, layout as Layout])),
);

const TOKEN = new RegExp(
  [
    String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\x60[^\x60\n]*\x60`,
    String.raw`(?:\/\/|#).*`,
    // A regular expression.
    String.raw`(?<=(?:[(=,:!&|>]|return) ?)\/(?:[^/\\\n]|\\.){1,200}\/`,
    String.raw`[\p{L}\p{N}_$]+|\+\+|--|\n\s*|\S`,
  ].join("|"),
  "gu",
);
/** The start or end of text that runs over several lines, in which all white space is content. */
const LONG_STRING = /"""|'''|<<[<~-]?['"]?[A-Z]|(?:\br#*|\bR|@)"|\\$|^[^`\n]*(?:`[^`\n]*`[^`\n]*)*`[^`\n]*$/m;
const OPERATOR_AT_END = /^[;=&|?.+*]$/;
const OPERATOR_AT_START = /^[.?:&|]$/;
const LONGEST_HUNK = 200_000;

/** Whether a patch only moves white space that carries no meaning. In doubt, it does more. */
export function isOnlyFormatting(patch: string, extension: string): boolean {
  const layout = LAYOUT_OF.get(extension);
  if (!layout || !patch || !firstHunkKeepsItsLetters(patch)) return false;
  return parsePatch(patch).every((hunk) => {
    const [before, after] = [sideOf(hunk, "added"), sideOf(hunk, "removed")];
    if (before.length > LONGEST_HUNK || LONG_STRING.test(before) || LONG_STRING.test(after)) return before === after;
    return essence(before, layout) === essence(after, layout);
  });
}

/** Rules out nearly every patch without taking it apart. */
function firstHunkKeepsItsLetters(patch: string): boolean {
  let balance = 0;
  let sign = 0;
  for (let index = patch.indexOf("\n"); index >= 0 && index < patch.length; index++) {
    const code = patch.charCodeAt(index);
    if (code === 10) {
      const mark = patch[++index];
      if (mark === "@") break;
      sign = mark === "+" ? 1 : mark === "-" ? -1 : 0;
    } else if (code >= 48 && code < 128) balance += sign * code;
  }
  return balance === 0;
}

function sideOf(hunk: readonly DiffLine[], without: DiffLine["kind"]): string {
  return hunk.map(({ kind, text }) => (kind === without ? "" : `\n${text}`)).join("");
}

function essence(code: string, layout: Layout): string {
  if (layout === "lines")
    return code
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)
      .join("\n");
  const isFree = layout === "free";
  const tokens = code.match(TOKEN) ?? [];
  const kept: string[] = [];
  tokens.forEach((token, index) => {
    const [previous = "", next] = [kept.at(-1), tokens[index + 1]];
    if (token.startsWith("\n")) {
      const isInList = next === undefined || "([{,".includes(previous || " ") || ")]}".includes(next);
      const isInExpression = isFree && (OPERATOR_AT_END.test(previous) || OPERATOR_AT_START.test(next ?? ""));
      if (!isInList && !isInExpression) kept.push(isFree ? "\n" : token.slice(token.lastIndexOf("\n")));
      return;
    }
    // A formatter puts a comma after the last of a list that it spreads over lines. In Python that can make a tuple.
    if (previous === "," && (isFree ? ")]}" : "]}").includes(token) && tokens[index - 1]?.startsWith("\n")) kept.pop();
    kept.push(token);
  });
  return kept.join(" ");
}
