import { concepts, conceptsOf, wordsOf } from "./concepts.ts";
import type { MarkdownLine } from "./markdown.ts";

export interface Section {
  heading: string;
  /** The heading's line. */
  line: number;
  concepts: string[];
  /** Its own lines, and those under subheadings that name no concept. */
  lines: MarkdownLine[];
}

/** Below every real heading: a bold line, or a short line that ends in a colon. */
const LABEL_DEPTH = 7;
const BOLD_LABEL = /^(?:\d+[.)] )?(\*\*|__)([^*_]{1,80})\1:?(.*)$/;
const PLAIN_LABEL = /^(?:(\p{L}[\p{L} ,&/]{1,50}):(\s.*|)|#{1,6}(\p{L}.{1,60}))$/u;
/** Under a file list these group the files, and are no sections of their own. */
const FILE_GROUP =
  /^(?:(?:new|unit|integration|core|added|updated) )?(?:tests?|implementation|changes|verifiers?)(?: (?:added|changed|and \w+))?$/;

function labelOf({ kind, text }: MarkdownLine, hasHeadings: boolean): { heading: string; rest: string } | undefined {
  if (kind !== "paragraph" && kind !== "continuation") return undefined;
  const [, , bold, afterBold = ""] = BOLD_LABEL.exec(text.trim()) ?? [];
  const [, plain, afterPlain = "", unspaced] = PLAIN_LABEL.exec(text.trim()) ?? [];
  const [heading, rest] = bold === undefined ? [plain ?? unspaced, afterPlain] : [bold, afterBold];
  if (heading === undefined || conceptsOf(heading).length === 0 || wordsOf(heading).split(" ").length > 6)
    return undefined;
  // Among real headings, "Tests: all pass" is a sentence.
  return bold === undefined && hasHeadings && rest.trim() ? undefined : { heading, rest: rest.trim() };
}

/** Splits a review at its headings, in any of the styles that people write them. */
export function sectionsOf(lines: readonly MarkdownLine[]): Section[] {
  const headings = lines.filter(({ kind }) => kind === "heading");
  const [first] = headings;
  const hasTitle = first !== undefined && headings.every((other) => other === first || other.depth > first.depth);
  const sections: Section[] = [];
  const open: { depth: number; section: Section }[] = [];

  const begin = (heading: string, line: MarkdownLine, depth: number): void => {
    while ((open.at(-1)?.depth ?? 0) >= depth) open.pop();
    // A title such as "Review of the test runner" names the work, not a section.
    const isTitle =
      hasTitle && line === first && (/\breview\b/i.test(heading) || wordsOf(heading).split(" ").length > 3);
    const isGroup = open.some(({ section }) => section.concepts.includes("files")) && FILE_GROUP.test(wordsOf(heading));
    const section = { heading, line: line.number, concepts: isTitle || isGroup ? [] : conceptsOf(heading), lines: [] };
    sections.push(section);
    open.push({ depth, section });
  };
  const append = (line: MarkdownLine): void => {
    for (const { section, depth } of open.toReversed()) {
      section.lines.push(line);
      // A label is too weak a heading to take text away from the real one above it.
      if (section.concepts.length > 0 && depth < LABEL_DEPTH) break;
    }
  };

  for (const line of lines) {
    const label = labelOf(line, headings.length > 1);
    if (line.kind === "heading") begin(line.text, line, line.depth);
    else if (!label) append(line);
    else {
      begin(label.heading, line, LABEL_DEPTH);
      if (label.rest) append({ ...line, kind: "paragraph", text: label.rest });
    }
  }
  return sections;
}

/** The sections for a concept's name, or for a heading that the registry spells out. */
export function sectionsFor(sections: readonly Section[], name: string): Section[] {
  if (Object.hasOwn(concepts, name)) return sections.filter((section) => section.concepts.includes(name));
  return sections.filter(({ heading }) => ` ${wordsOf(heading)} `.includes(` ${wordsOf(name)} `));
}

const PLACEHOLDER =
  /^(?:(?:todo|tbd|tba|tbc|fixme|lorem ipsum)\b.*|wip|x+|placeholder|pending|coming soon|to be (?:done|added|written|determined|filled(?: in)?)|fill (?:this |me |it )?(?:in|out).*|)$/;
const NOTHING = /^(?:none|n a|na|nothing|nil)$/;
const NEVER_NOTHING = ["summary", "files", "commands"];

/** Whether the author wrote something there. "None" is an answer for weaknesses, and no answer for a summary. */
export function isFilled({ lines }: Section, name: string): boolean {
  return lines.some(({ text, kind }) => {
    const content = text
      .slice(0, 500)
      .replace(/^\s*\[[ xX]\]/, "")
      .trim();
    if (kind !== "code" && /^[*_]*(?:<[^<>@:]*>|\[[^[\]]*\]|\{\{[^{}]*\}\})[*_]*$/.test(content)) return false;
    if (name === "files" && /[./]\w|`/.test(content)) return true;
    const words = wordsOf(content);
    return !PLACEHOLDER.test(words) && !(NOTHING.test(words) && NEVER_NOTHING.includes(name));
  });
}
