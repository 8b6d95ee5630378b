import type { ClaimedResult } from "../generated/receipt.ts";
import { unique } from "../base/collections.ts";
import { normalize, UserError, visible } from "../base/text.ts";
import { isPass } from "./claims.ts";
import { describeSection } from "./concepts.ts";
import { coverageOf } from "./coverage.ts";
import { parseMarkdown } from "./markdown.ts";
import { reviewOf } from "./review.ts";
import { isFilled, sectionsFor, type Section } from "./sections.ts";

// `draft` changes only lines that it could have written itself, and these are their shapes.
const BARE_PATH = /^- (`+)(?:(?!\1).)+\1$/;
const RESULT = /^- (`.+`): (?:passed \(exit code 0\)|failed \(exit code -?\d+\)|timed out)$/;
const NO_COMMAND = "- No command is required for this change.";
const MOST_LISTED = 1000;

function codeSpan(text: string): string {
  const shown = visible(text);
  const ticks = "`".repeat(Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return ticks.length > 1 ? `${ticks} ${shown} ${ticks}` : `\`${shown}\``;
}

function resultLine(result: ClaimedResult): string {
  return `- ${codeSpan(result.command)}: ${result.timed_out ? "timed out" : `${isPass(result) ? "passed" : "failed"} (exit code ${result.exit_code})`}`;
}

/** Past a length that anyone would read, the list names folders. */
export function listLines(paths: readonly string[], most: number): string[] {
  let list = [...paths];
  for (let depth = 6; depth > 0 && list.length > most; depth--) {
    list = unique(
      paths.map(
        (path) =>
          path
            .split("/")
            .slice(0, -1)
            .slice(0, depth)
            .map((folder) => `${folder}/`)
            .join("") || path,
      ),
    );
  }
  return list.map((path) => `- ${codeSpan(path)}`);
}

export function newReview(subject: string): string {
  return `# Review: ${visible(subject).replace(/[\\*_[\]<>`]/g, "\\$&")}\n`;
}

export interface Refresh {
  /** The sections that the review must have. Missing ones are added, with a prompt. */
  sections?: readonly string[];
  /** What must be listed, and every name that may be. */
  files?: {
    toList: readonly string[];
    changed: readonly string[];
    listedElsewhere?: ReadonlySet<string>;
    most?: number;
  };
  /** The current results. Without them, result lines from an earlier run are left alone. */
  results?: readonly ClaimedResult[];
  /** Nothing asks for a command, which is then said in place of results. */
  needsNoCommand?: boolean;
}

/** Brings a review's file list and results up to date, and keeps every word that its author wrote. */
export function refreshReview(source: string, { sections = [], files, results, needsNoCommand }: Refresh): string {
  let lines = normalize(source).replace(/\n+$/, "").split("\n");
  const read = (): ReturnType<typeof reviewOf> => reviewOf(parseMarkdown(lines.join("\n")).lines);
  const lacking = (): string[] => {
    const present = read().sections;
    return sections.filter((name) => sectionsFor(present, name).length === 0);
  };
  const toAdd = lacking();
  for (const { title, prompt } of toAdd.map(describeSection)) lines.push("", `## ${title}`, "", `<!-- ${prompt} -->`);
  if (toAdd.length > 0 && lacking().length > 0) {
    throw new UserError(
      "The review has a code fence or a `<!--` comment that is never closed, which hides all that follows. Close it, and run this again.",
    );
  }

  const replace = (name: string, stale: (line: number) => boolean, added: string[]): void => {
    const [first] = sectionsFor(read().sections, name);
    if (!first) return;
    const list = openingList(lines, first);
    const inSection = new Set(list);
    const after = list.at(-1) ?? underHeading(lines, first);
    const isItem = list.length > 0;
    const spaced = added.length === 0 ? [] : [...(isItem ? [] : [""]), ...added, ...(lines[after]?.trim() ? [""] : [])];
    const prompt = `<!-- ${describeSection(name).prompt} -->`;
    lines = lines.flatMap((text, index) => {
      if (index + 1 === after && text === prompt && added.length > 0) return spaced.slice(1);
      return [...(inSection.has(index + 1) && stale(index + 1) ? [] : [text]), ...(index + 1 === after ? spaced : [])];
    });
  };
  // A line with more beneath it carries the author's note.
  const standsAlone = (line: number): boolean => !/^\s+\S|^[^\s#<-]/.test(lines[line] ?? "");

  if (files) {
    const { covered, idle } = coverageOf(read().listed, files.changed);
    const idleLines = new Set(idle.map(({ line }) => line));
    const missing = listLines(
      files.toList.filter((path) => !covered.has(path) && !files.listedElsewhere?.has(path)),
      files.most ?? MOST_LISTED,
    );
    replace(
      "files",
      (line) => idleLines.has(line) && BARE_PATH.test(lines[line - 1] ?? "") && standsAlone(line),
      missing,
    );
  }
  if (results) {
    const wanted = new Set(results.map(resultLine));
    const existing = new Set(lines);
    // A result for any other command is the author's own.
    const commands = new Set(results.map(({ command }) => codeSpan(command)));
    const isOutdated = (text: string): boolean =>
      text === NO_COMMAND ? results.length > 0 : commands.has(RESULT.exec(text)?.[1] ?? "") && !wanted.has(text);
    replace(
      "commands",
      (line) => isOutdated(lines[line - 1] ?? "") && standsAlone(line),
      [...wanted].filter((line) => !existing.has(line)),
    );
  }
  if (needsNoCommand && !sectionsFor(read().sections, "commands").some((section) => isFilled(section, "commands")))
    replace("commands", () => false, [NO_COMMAND]);
  return [...lines, ""].join(source.includes("\r\n") ? "\r\n" : "\n");
}

/** The lines of the `- ` list that a section begins with. It is the only part of the section that `draft` edits. */
function openingList(lines: readonly string[], section: Section): number[] {
  const list: number[] = [];
  for (const { kind, number } of section.lines) {
    const isInList =
      (kind === "item" || kind === "continuation") && (list.length > 0 || lines[number - 1]?.startsWith("- "));
    if (
      !isInList ||
      lines.slice(list.at(-1) ?? section.line, number - 1).some((text) => /^(?:#|```|~~~|\*\*)/.test(text))
    )
      break;
    list.push(number);
  }
  return list;
}

/** The last line of a section's heading and prompt. */
function underHeading(lines: readonly string[], section: Section): number {
  const underline = /^ {0,3}(?:=+|-+) *$/.test(lines[section.line] ?? "") ? 1 : 0;
  const next = lines.findIndex((text, index) => index >= section.line + underline && text.trim() !== "");
  return /^<!--.*-->$/.test(lines[next] ?? "") ? next + 1 : section.line + underline;
}
