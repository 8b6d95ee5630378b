import { stringify } from "yaml";
import { openFindings, type Assessment } from "../evidence/assessment.ts";
import type { Assignment } from "../evidence/assignment.ts";
import { shorten } from "../base/text.ts";
import { fenceFor } from "../render/escape.ts";

// Pieces that the brief and the packet share. Whatever someone else wrote goes inside a fence that it cannot close.

export function fenced(text: string, info = "text"): string {
  const fence = fenceFor(text);
  // Line ends and tabs are content. Other control characters would act on the terminal.
  const printable = text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
  return `${fence}${info}\n${printable.replace(/\n$/, "")}\n${fence}`;
}

export interface Part {
  title: string;
  text: string;
  info?: string;
}

/** Each part under its heading, within its share of `bytes`. `cut` gets the titles of those that did not fit whole. */
export function boundedParts(parts: readonly Part[], bytes: number, cut: string[]): string[] {
  const present = parts.filter(({ text }) => text.trim());
  const sizes = present.map(({ text }) => Buffer.byteLength(text));
  // The small parts leave what they do not use to the large ones.
  let share = bytes;
  let left = bytes;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    share = Math.floor(left / (sizes.length - index));
    if (size > share) break;
    left -= size;
  }
  return present.map(({ title, text, info }, index) => {
    const fits = (sizes[index] ?? 0) <= share;
    if (!fits) cut.push(`the end of "${title}"`);
    return `## ${title}\n\n${fenced(fits ? text : `${Buffer.from(text).toString("utf8", 0, share)}…`, info)}`;
  });
}

export function assignmentPart(assignments: readonly Assignment[]): Part {
  const documents = assignments.map(({ version: _version, $schema: _schema, ...assignment }) =>
    stringify(assignment, { lineWidth: 0 }),
  );
  return { title: "Assignment", text: documents.join("---\n"), info: "yaml" };
}

export function reworkPart(title: string, assessment: Assessment | undefined): Part {
  const lines =
    assessment?.verdict === "rework"
      ? [
          assessment.summary ?? "",
          ...openFindings(assessment).map(
            ({ severity, path, line, message, fix }) =>
              `- [${severity}] ${path ? `${path}${line ? `:${line}` : ""}: ` : ""}${shorten(message, 2000)}${fix ? ` Fix: ${fix}` : ""}`,
          ),
          ...(assessment.coverage_gaps ?? []).map((gap) => `- [not covered] ${gap}`),
        ]
      : [];
  return { title, text: lines.filter(Boolean).join("\n") };
}
