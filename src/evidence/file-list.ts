import type { MarkdownLine } from "./markdown.ts";

/** A path, folder or glob that a review's list names. */
export interface ListedPath {
  path: string;
  line: number;
  /** It is plainly offered as a changed path. A loose one covers a file of exactly that name, and claims nothing else. */
  firm: boolean;
}

const LONGEST_LINE = 2000;
const MARKER = /^(?:\s|[-*+•](?=\s)|\d+[.)](?=\s)|\[[ xX]\](?=\s)|[│├└─|]|\p{Extended_Pictographic}\uFE0F?(?=\s))+/u;
const STATUS_LETTERS = /^(?:[AMDRCU?]{1,2}\d{0,3}|[([][AMDR][)\]])\s+/;
const STATUS_WORD =
  /^[*_([]{0,2}(?:add(?:ed)?|new(?: file)?|created?|modified|updated?|changed|edited|deleted|removed|renamed|moved)(?:[*_)\]:]{1,3}\s*|\s+)(?:[-–—]\s+)?/i;
const LABEL = /^[*_]{0,2}\p{L}[\p{L}-]*(?: [\p{L}&-]+){0,2}(?::[*_]{0,2}|[*_]{2}:)\s+/u;
const JOINER = /^(?:\s*[,;]\s*(?:and\s+)?|\s+(?:and|to|&|\+)\s+|\s*(?:→|->|=>)\s*)/;
const NOTE_MARK = /^[.,;]?\s*$|^\s*[:(#|—–←]|^\s+--?\s|^\s{2,}|^\t/;
const DENIAL =
  /^\W*(?:(?:is|was|are|were|remains?|left|stays?) )?(?:not (?:changed|modified|touched|edited)|(?:unchanged|untouched|unmodified)(?! \w))\b/i;
const DENYING_LABEL = /\b(?:not|no|unchanged|untouched|unmodified|see|read)\b/i;
/** Introduces a list of files that did not change. */
const DENYING_LEAD =
  /^[^`/]*\b(?:not (?:changed|modified|touched|edited)|unchanged|untouched|unmodified|left alone)\b[^`/.]*$/i;

const TOKENS = [
  /^[*_]{0,2}\[?(`+)(?!`)(?<path>.+?)(?<!`)\1(?!`)(?:\]\([^()]*\))?[*_]{0,2}/,
  /^[*_]{0,2}\[(?<path>[^\]]+)\]\([^()]*\)[*_]{0,2}/,
  /^\*\*(?<path>[^*/][^*]*?):?\*\*(?!\/)/,
  /^"(?<path>[^"]+)"/,
];
const BARE_TOKEN = /^(?:\{[^{}]*\}|[^\s,;:`])+/;

function looksLikePath(text: string): boolean {
  return /\p{L}/u.test(text) && /\/|\.[\p{L}\d_*{},-]+$/u.test(text) && !/^\w+:\/\/|\(\)$/.test(text);
}

/** The forms in which git and Markdown write a path, undone. */
function plainPaths(written: string, isCode: boolean): string[] {
  const unescaped = isCode ? written : written.replace(/\\([_*[\]()])/g, "$1");
  const path = unescaped
    .replace(/(?:\\[23][0-7]{2})+/g, (octal) =>
      Buffer.from(
        octal
          .slice(1)
          .split("\\")
          .map((byte) => parseInt(byte, 8)),
      ).toString(),
    )
    .replaceAll("\\", "/")
    .replace(/(?::\d+(?:[-:]\d+)?|#L\d+(?:-L?\d+)?)$/, "")
    .trim()
    .replace(/^\.?\//, "");
  const [, before, from, to, after] = /^([^{]*)\{([^{}]*) => ([^{}]*)\}(.*)$/.exec(path) ?? [];
  return before === undefined
    ? path.split(/ (?:→|->|=>) /)
    : [from, to].map((part) => `${before}${part}${after}`.replace("//", "/"));
}

type Claim = Omit<ListedPath, "line">;

/** The run of paths that a line begins with. What follows is a note in a list, and makes a sentence elsewhere. */
function leadingPaths(text: string, inList: boolean): Claim[] {
  const found: { written: string; quoted: boolean; isCode: boolean }[] = [];
  let rest = text;
  for (;;) {
    const from = found.length === 0 ? rest : rest.replace(JOINER, "");
    if (found.length > 0 && from === rest) break;
    const quoted = TOKENS.map((token) => token.exec(from)).find(Boolean);
    const whole = quoted?.[0] ?? BARE_TOKEN.exec(from)?.[0].replace(/(?<=\w)\.$/, "");
    const written = quoted?.groups?.path ?? whole;
    if (!whole || !written || (found.length > 0 && !quoted && !looksLikePath(written))) break;
    found.push({ written, quoted: Boolean(quoted), isCode: Boolean(quoted?.[1]?.startsWith("`")) });
    rest = from.slice(whole.length);
  }
  const standsApart = NOTE_MARK.test(rest);
  if (DENIAL.test(rest) || (!standsApart && !inList)) return [];
  return found.flatMap(({ written, quoted, isCode }) => [
    ...plainPaths(written, isCode).map((path) => ({
      path,
      firm: looksLikePath(path) ? quoted || standsApart : isCode && /^[\w-]+$/.test(path),
    })),
    { path: written, firm: false },
  ]);
}

function claimsOf(text: string, inList: boolean): Claim[] {
  // What `draft` writes, with or without a note, and so nearly every line of a long list.
  const [, drafted, note = ""] = /^`(\w[\w.-]*(?:\/[\w.-]+)+)`(?:$|(: .*))/.exec(text) ?? [];
  if (drafted && !DENIAL.test(note)) return [{ path: drafted, firm: true }];
  const afterStatus = text.replace(STATUS_LETTERS, "").replace(STATUS_WORD, "");
  const label = LABEL.exec(afterStatus)?.[0];
  const starts = [text, afterStatus, ...(label && !DENYING_LABEL.test(label) ? [afterStatus.slice(label.length)] : [])];
  const claims: Claim[] = [];
  for (const start of new Set(starts)) {
    // A name with spaces and no backticks runs up to its note.
    const spaced = start.split(/ [-–—] | \(|: /, 1)[0]?.trim() ?? "";
    const leading = leadingPaths(start, inList);
    claims.push(...leading, ...(DENIAL.test(start.slice(spaced.length)) ? [] : [{ path: spaced, firm: false }]));
    if (leading.some(({ firm }) => firm)) break;
  }
  return claims;
}

/** Reads bullets, fenced blocks, trees and tables. It takes no claim from a sentence. */
export function readFileList(lines: readonly MarkdownLine[]): ListedPath[] {
  const listed: ListedPath[] = [];
  const folders: { indent: number; entry: ListedPath }[] = [];
  const headingOthers = new Set<number>();
  let listGoesOn = false;
  let denied = false;

  for (const { text: full, kind, depth, number } of lines) {
    if (kind === "paragraph") denied = DENYING_LEAD.test(full.slice(0, LONGEST_LINE));
    if (denied) continue;
    const marker = MARKER.exec(full.slice(0, LONGEST_LINE))?.[0] ?? "";
    const text = full.slice(marker.length, LONGEST_LINE).trimEnd();
    const inList: boolean = kind === "item" || kind === "code" || (kind === "continuation" && listGoesOn);
    const cells = kind === "row" ? text.split("\t") : [text];
    const byCell: Claim[][] =
      kind === "row" && cells.some((cell) => DENIAL.test(cell)) ? [] : cells.map((cell) => claimsOf(cell, inList));
    const firstFirm: number = byCell.findIndex((claims) => claims.some(({ firm }) => firm));
    const claims = (firstFirm < 0 ? byCell : byCell.slice(0, firstFirm + 1)).flat().filter(({ path }) => path !== "");
    listGoesOn = inList && firstFirm >= 0 && /(?:,|\band|→|->)$/.test(text);

    // A folder with entries beneath it only says where they are.
    const indent = kind === "code" ? marker.length : depth;
    if (kind !== "continuation") while ((folders.at(-1)?.indent ?? -1) >= indent) folders.pop();
    const parent =
      claims.some(({ path, firm }) => firm && looksLikePath(path)) && kind !== "continuation"
        ? folders.at(-1)?.entry
        : undefined;
    if (parent) headingOthers.add(parent.line);
    const entries = claims.map(({ path, firm }) => ({
      path: parent && !path.startsWith(parent.path) ? parent.path + path : path,
      firm,
      line: number,
    }));
    listed.push(...entries);
    const folder = entries.find(({ path, firm }) => firm && path.endsWith("/"));
    if (folder) folders.push({ indent, entry: folder });
  }
  return listed.filter(({ line }) => !headingOthers.has(line));
}
