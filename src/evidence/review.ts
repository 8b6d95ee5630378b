import { finding, type Finding } from "../findings/finding.ts";
import { sizeProblem, type Parsed } from "../base/document.ts";
import { quote } from "../base/text.ts";
import type { RegistryFile } from "../policy/parse.ts";
import { documentLoader, type Loaded } from "./attachments.ts";
import { concepts, DEFAULT_SECTIONS, describeSection } from "./concepts.ts";
import { readFileList, type ListedPath } from "./file-list.ts";
import { parseMarkdown, type MarkdownLine } from "./markdown.ts";
import { isFilled, sectionsFor, splitSections, type Section } from "./sections.ts";

/** The author's account of the work. A person's review of the PR is a PullReview. */
export interface ReviewArtifact {
  sections: Section[];
  listed: ListedPath[];
  /** Everything that it says, without its headings and the paths of its file list. */
  prose: string;
}

/** `prompts` are the lines of the template that it was written into. */
export function reviewOf(lines: readonly MarkdownLine[], prompts?: ReadonlySet<string>): ReviewArtifact {
  const isOwn = ({ text }: MarkdownLine): boolean => !prompts?.has(text.trim());
  const sections = splitSections(lines).map((section) => ({ ...section, lines: section.lines.filter(isOwn) }));
  const listed = readFileList([...new Set(sectionsFor(sections, "files").flatMap((section) => section.lines))]);
  const pathOnLine = new Map(listed.filter(({ firm }) => firm).map(({ line, path }) => [line, path]));
  const prose = lines
    .filter((line) => line.kind !== "heading" && isOwn(line))
    .map(({ text, number }) => text.replace(pathOnLine.get(number) ?? "", ""));
  return { sections, listed, prose: prose.join("\n") };
}

export function parseReview(text: string): Parsed<ReviewArtifact> {
  const oversize = sizeProblem(text);
  return oversize
    ? { ok: false, problems: [oversize] }
    : { ok: true, value: reviewOf(parseMarkdown(text).lines), lineOf: () => 1 };
}

export const reviewLoader = documentLoader("review/invalid", parseReview);

export function neededSections(registry: RegistryFile): string[] {
  return (registry.evidence?.sections ?? DEFAULT_SECTIONS).map((name) =>
    Object.hasOwn(concepts, name.toLowerCase()) ? name.toLowerCase() : name,
  );
}

export function hasSection(reviews: readonly Loaded<ReviewArtifact>[], name: string): boolean {
  return reviews.some(({ value }) => sectionsFor(value.sections, name).some((section) => isFilled(section, name)));
}

/** What its author wrote, without the two sections that `run` keeps up to date. */
export function authorsLines({ sections }: ReviewArtifact): string[] {
  const kept = new Set(
    [...sectionsFor(sections, "files"), ...sectionsFor(sections, "commands")].flatMap(({ lines }) => lines),
  );
  return [...new Set(sections.flatMap(({ lines }) => lines))].filter((line) => !kept.has(line)).map(({ text }) => text);
}

export function isBareDraft(review: ReviewArtifact): boolean {
  return review.sections.length > 0 && authorsLines(review).length === 0;
}

/** Judges all of a PR's reviews together. */
export function sectionFindings(reviews: readonly Loaded<ReviewArtifact>[], needed: readonly string[]): Finding[] {
  return needed
    .filter((name) => !hasSection(reviews, name))
    .map((name) => {
      const { title, prompt } = describeSection(name);
      const [empty] = reviews.flatMap(({ path, value }) =>
        sectionsFor(value.sections, name).map((section) => ({ path, section })),
      );
      if (empty) {
        const message = `The review's ${quote(empty.section.heading)} section is empty or a placeholder.`;
        return finding("review/missing-section", message, {
          path: empty.path,
          line: empty.section.line,
          fix: `Fill it in. ${prompt}`,
        });
      }
      const path = reviews[0]?.path;
      const subject = path === undefined ? "The review in the PR's description" : "The review";
      return finding("review/missing-section", `${subject} has no section such as ${quote(title)}.`, {
        path,
        fix: `Add it. ${prompt}`,
      });
    });
}
