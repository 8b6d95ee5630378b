import { concepts, conceptsOf, plainWords } from "./concepts.ts";
import type { MarkdownLine } from "./markdown.ts";

export interface Section {
  heading: string;
  /** The heading's line. */
  line: number;
  concepts: string[];
  /** Its own lines and its subsections'. A file list leaves out subsections that are about something else. */
  lines: MarkdownLine[];
}

/** Below every real heading: a bold line, or a short line that ends in a colon. */
const LABEL_DEPTH = 7;
const BOLD_LABEL = /^(?:\d+[.)] )?(\*\*|__)([^*_]{1,80})\1:?(.*)$/;
const PLAIN_LABEL = /^(?:(\p{L}[\p{L} ,&/]{1,50}):(\s.*|)|#{1,6}(\p{L}.{1,60}))$/u;
/** Under a file list, a heading only groups the files, unless it has one of these words. */
const ENDS_FILE_LIST =
  /^(?:\w+ ){0,3}(?:commands (?:run|and)|results|summary|known|weaknesses|limitations|checklist|human)\b|^commands$/;

function labelOf({ kind, text }: MarkdownLine, hasHeadings: boolean): { heading: string; rest: string } | undefined {
  if (kind !== "paragraph" && kind !== "continuation") return undefined;
  const [, , bold, afterBold = ""] = BOLD_LABEL.exec(text.trim()) ?? [];
  const [, plain, afterPlain = "", unspaced] = PLAIN_LABEL.exec(text.trim()) ?? [];
  const [heading, rest] = bold === undefined ? [plain ?? unspaced, afterPlain] : [bold, afterBold];
  if (heading === undefined || conceptsOf(heading).length === 0 || plainWords(heading).split(" ").length > 6)
    return undefined;
  // Among real headings, "Tests: all pass" is a sentence.
  return bold === undefined && hasHeadings && rest.trim() ? undefined : { heading, rest: rest.trim() };
}

/** Splits a review at its headings, in any of the styles that people write them. */
export function splitSections(lines: readonly MarkdownLine[]): Section[] {
  const headings = lines.filter(({ kind }) => kind === "heading");
  const [first] = headings;
  const hasTitle = first !== undefined && headings.every((other) => other === first || other.depth > first.depth);
  const sections: Section[] = [];
  const open: { depth: number; section: Section }[] = [];

  const begin = (heading: string, line: MarkdownLine, depth: number): void => {
    while ((open.at(-1)?.depth ?? 0) >= depth) open.pop();
    // A title such as "Review of the test runner" names the work, not a section.
    const isTitle =
      hasTitle && line === first && (/\breview\b/i.test(heading) || plainWords(heading).split(" ").length > 3);
    const inFiles = open.some(({ section }) => section.concepts.includes("files"));
    const isGroup = inFiles && (/[`/]|\.\w/.test(heading) || !ENDS_FILE_LIST.test(plainWords(heading)));
    // A heading for each file is a list too.
    if (isGroup) append({ ...line, kind: "paragraph", text: heading });
    const section = { heading, line: line.number, concepts: isTitle || isGroup ? [] : conceptsOf(heading), lines: [] };
    sections.push(section);
    open.push({ depth, section });
  };
  const append = (line: MarkdownLine): void => {
    const own = open.findLast(({ section, depth }) => section.concepts.length > 0 && depth < LABEL_DEPTH)?.section;
    for (const { section } of open) {
      if (section === own || !section.concepts.includes("files") || !own || section.line > own.line)
        section.lines.push(line);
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
  return sections.filter(({ heading }) => ` ${plainWords(heading)} `.includes(` ${plainWords(name)} `));
}

const PLACEHOLDER =
  /^(?:todo|fixme|(?:tbd|tba|tbc|lorem ipsum)\b.*|wip|x+|placeholder|pending|coming soon|to be (?:done|added|written|determined|filled(?: in)?)|fill (?:this |me |it )?(?:in|out).*|)$/;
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
    if (/^[*_]*(?:(?:TODO|FIXME)\b|[Tt]odo[*_]*\s*[:(-])/.test(content)) return false;
    const words = plainWords(content);
    return !PLACEHOLDER.test(words) && !(NOTHING.test(words) && NEVER_NOTHING.includes(name));
  });
}
