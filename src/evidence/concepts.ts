export interface Concept {
  /** The heading that `draft` writes. */
  title: string;
  /** What belongs under it. */
  prompt: string;
  /** Tested against a phrase's lower-case words. */
  headings: RegExp;
}

/** What a review's sections can be about. One phrase of a heading means the first concept here that it fits. */
export const concepts = {
  checklist: {
    title: "Human review checklist",
    prompt: "What should a human check before approving? One `- [ ]` line each.",
    headings:
      /\bcheck ?lists?\b|\bhuman\b|\b(?:for|to) (?:the )?(?:reviewers?|maintainers?)\b|\breviewers? (?:should|notes?|focus|guide|checks?)\b|\b(?:what|how|things|items|please) (?:to )?(?:review|check)\b|\bmanual review\b|\breview (?:focus|guide|notes)\b/,
  },
  deviations: {
    title: "Scope deviations",
    prompt: "Where did the work depart from the assignment? If nowhere, say so.",
    headings: /\bdeviations?\b/,
  },
  weaknesses: {
    title: "Known weaknesses",
    prompt: "What is untested, fragile or left for later? If nothing, say so.",
    headings:
      /\bweak(?:ness(?:es)?)?\b|\blimit(?:ation)?s\b|\bcaveats?\b|\bknown\b|\bdeferred\b|\buncertaint(?:y|ies)\b|\bopen (?:questions|issues)\b|\bgaps\b|\brisks\b|\b(?:residual|remaining) (?:risk|work|issues)\b|\bshortcomings\b|\btrade ?offs\b|\bnot (?:done|tested|covered|implemented)\b|\bconcerns\b/,
  },
  files: {
    title: "Files changed",
    prompt: "Every changed file, one a line.",
    headings:
      /^(?!.*\b(?:not|unchanged|untouched|reviewed|read|inspected|consulted)\b)(?:.*\bfiles\b|.*\bfile (?:list|changes|inventory)\b|.*\b(?:changed|modified|touched) (?:paths?|file)\b|paths?(?: changed| touched)?$)/,
  },
  commands: {
    title: "Commands and results",
    prompt: "Which commands or tests ran, and how did each end?",
    headings:
      /\bcommands?\b|\btest(?:s|ing|ed)?\b|\bverif(?:ication|ied|y|iers?)\b|\bvalidat(?:ion|ed)\b|\bresults\b|\bevidence\b|\bchecks\b/,
  },
  risk: { title: "Risk classification", prompt: "How risky is the change, and why?", headings: /\brisk\b/ },
  safety: {
    title: "Safety and persistence",
    prompt: "Does anything keep running, or run again later?",
    headings: /\bsafety\b|\bpersistence\b|\bsecurity\b/,
  },
  lifecycle: {
    title: "Memory and lifecycle",
    prompt: "What state is kept, and how does the work end?",
    headings: /\blife ?cycle\b|\bmemory\b/,
  },
  summary: {
    title: "Summary",
    prompt: "What changed, and why? A few sentences.",
    headings:
      /\bsummary\b|\boverview\b|\bimplement(?:ed|ation)\b|^what\b|\bdescription\b|\bchanges?$|^changes made$|\bpurpose\b|\btl ?dr\b|^(?:outcome|delivered|solution)\b/,
  },
} as const satisfies Record<string, Concept>;

export const DEFAULT_SECTIONS = ["summary", "files", "commands", "weaknesses", "checklist"];

/** Lower-case words, without accents, markup or punctuation. */
export function wordsOf(text: string): string {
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
    .map((phrase) => wordsOf(phrase).replace(/^(?:\d+ )+/, ""));
  return phrases.flatMap(
    (phrase) => Object.entries(concepts).find(([, { headings }]) => headings.test(phrase))?.[0] ?? [],
  );
}

/** A concept by its name, or a heading of the repository's own as a concept. */
export function describeSection(name: string): Pick<Concept, "title" | "prompt"> {
  return Object.hasOwn(concepts, name)
    ? concepts[name as keyof typeof concepts]
    : { title: name, prompt: "This repository asks for this section." };
}
