export interface Concept {
  /** The heading that `draft` writes. */
  title: string;
  /** What belongs under it. */
  prompt: string;
  /** Lower-case words that a heading's phrase holds. `^` and `$` tie them to its start and its end. */
  headings: readonly string[];
  /** Words that rule a phrase out. */
  unless?: readonly string[];
}

const list = (text: string): string[] => text.split(/,\s+/);
/** Every first part followed by every second part. */
const pairs = (firsts: string, seconds: string): string[] =>
  list(firsts).flatMap((first) => list(seconds).map((second) => `${first} ${second}`));

/** What a review's sections can be about. One phrase of a heading means the first concept here that it fits. */
export const concepts = {
  checklist: {
    title: "Human review checklist",
    prompt: "What should a human check before approving? One `- [ ]` line each.",
    headings: [
      ...list("checklist, checklists, check list, check lists, human, manual review"),
      ...pairs("for, for the, to, to the", "reviewer, reviewers, maintainer, maintainers"),
      ...pairs("reviewer, reviewers", "should, note, notes, focus, guide, check, checks"),
      ...pairs("what, how, things, items, please", "review, check, to review, to check"),
      ...pairs("review", "focus, guide, notes"),
    ],
  },
  deviations: {
    title: "Scope deviations",
    prompt: "Where did the work depart from the assignment? If nowhere, say so.",
    headings: list("deviation, deviations"),
  },
  weaknesses: {
    title: "Known weaknesses",
    prompt: "What is untested, fragile or left for later? If nothing, say so.",
    headings: [
      ...list("weak, weakness, weaknesses, limits, limitations, caveat, caveats, known, deferred, gaps, risks"),
      ...list("uncertainty, uncertainties, shortcomings, tradeoffs, trade offs, concerns"),
      ...pairs("open", "questions, issues"),
      ...pairs("residual, remaining", "risk, work, issues"),
      ...pairs("not", "done, tested, covered, implemented"),
    ],
  },
  files: {
    title: "Files changed",
    prompt: "Every changed file, one a line.",
    headings: [
      "files",
      ...pairs("file", "list, changes, inventory"),
      ...pairs("changed, modified, touched", "path, paths, file"),
      ...pairs("^ path, ^ paths", "$, changed $, touched $"),
    ],
    unless: list("not, unchanged, untouched, reviewed, read, inspected, consulted"),
  },
  commands: {
    title: "Commands and results",
    prompt: "Which commands or tests ran, and how did each end?",
    headings: [
      ...list("command, commands, test, tests, testing, tested, results, evidence, checks"),
      ...list("verification, verified, verify, verifier, verifiers, validation, validated"),
    ],
  },
  risk: { title: "Risk classification", prompt: "How risky is the change, and why?", headings: ["risk"] },
  safety: {
    title: "Safety and persistence",
    prompt: "Does anything keep running, or run again later?",
    headings: list("safety, persistence, security"),
  },
  lifecycle: {
    title: "Memory and lifecycle",
    prompt: "What state is kept, and how does the work end?",
    headings: list("lifecycle, life cycle, memory"),
  },
  summary: {
    title: "Summary",
    prompt: "What changed, and why? A few sentences.",
    headings: [
      ...list("summary, overview, implemented, implementation, description, purpose, tldr, tl dr"),
      ...list("^ what, ^ outcome, ^ delivered, ^ solution, change $, changes $, ^ changes made $"),
    ],
  },
} satisfies Record<string, Concept>;

export const DEFAULT_SECTIONS = ["summary", "files", "commands", "weaknesses", "checklist"];

/** Lower-case words, without accents, markup or punctuation. */
export function plainWords(text: string): string {
  return (
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join(" ");
}

/** The concepts that a heading names. "Risks and test results" names two. */
export function conceptsOf(heading: string): string[] {
  const phrases = heading
    .slice(0, 200)
    .split(/\band\b|[,&/+]/i)
    .map((phrase) => plainWords(phrase).replace(/^(?:\d+ )+/, ""));
  return phrases.flatMap((phrase) => {
    const padded = ` ^ ${phrase} $ `;
    const holds = (words: string): boolean => padded.includes(` ${words} `);
    const fits = ({ headings, unless = [] }: Concept): boolean => headings.some(holds) && !unless.some(holds);
    return Object.entries(concepts).find(([, concept]) => fits(concept))?.[0] ?? [];
  });
}

/** A concept by its name, or a heading of the repository's own as a concept. */
export function describeSection(name: string): Pick<Concept, "title" | "prompt"> {
  return Object.hasOwn(concepts, name)
    ? concepts[name as keyof typeof concepts]
    : { title: name, prompt: "This repository asks for this section." };
}
