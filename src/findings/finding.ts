import type { Problem } from "../base/document.ts";
import { count, quote } from "../base/text.ts";
import type { Finding } from "../generated/report.ts";
import type { Read } from "../snapshot/types.ts";
import { agentCodes } from "./codes/agents.ts";
import { coreCodes } from "./codes/core.ts";
import type { CodeDefinition } from "./codes/definition.ts";
import { evidenceCodes } from "./codes/evidence.ts";
import { ledgerCodes } from "./codes/ledger.ts";
import { persistenceCodes } from "./codes/persistence.ts";
import { roleCodes } from "./codes/roles.ts";
import { safeguardCodes } from "./codes/safeguards.ts";

export type { Finding };

const catalogue = {
  ...coreCodes,
  ...evidenceCodes,
  ...safeguardCodes,
  ...persistenceCodes,
  ...agentCodes,
  ...roleCodes,
  ...ledgerCodes,
};

export type FindingCode = keyof typeof catalogue;

export const findingCodes = Object.keys(catalogue) as FindingCode[];

export function definitionOf(code: string): CodeDefinition | undefined {
  return Object.hasOwn(catalogue, code) ? catalogue[code as FindingCode] : undefined;
}

/** Only advice can be hidden: nothing that blocks, and nothing that is the reason for an approval. */
export function mayBeIgnored(code: string, severity = definitionOf(code)?.severity): boolean {
  return severity !== "block" && !definitionOf(code)?.needsApproval;
}

export function mayBeWaived(code: string): boolean {
  return !definitionOf(code)?.unwaivable && !definitionOf(code)?.undecided;
}

export type Mark = "verified" | "claim" | "advice" | "manual";

export function markOf(code: string): Mark {
  const { advisory, mark = "verified" } = definitionOf(code) ?? {};
  return advisory ? "advice" : mark;
}

export function isNews({ code, severity }: Finding): boolean {
  return definitionOf(code)?.news ?? severity !== "note";
}

/** Put every value that came from the PR through `quote`. */
export function finding(
  code: FindingCode,
  message: string,
  details: Partial<Omit<Finding, "code" | "message">> = {},
): Finding {
  const { severity, fix } = catalogue[code];
  return { code, severity, message, fix, ...details };
}

export function problemFindings(code: FindingCode, path: string | undefined, problems: readonly Problem[]): Finding[] {
  return problems.map(({ line, message, fix }) => finding(code, message, { path, line, fix }));
}

/** For a file that had to be text and is not: `code` if its content is at fault, and no decision if its source is. */
export function unreadableFinding(code: FindingCode, path: string, read: Exclude<Read, { state: "text" }>): Finding {
  const message = `${quote(path)} could not be read: ${read.state === "absent" ? "it was not found" : read.reason}.`;
  return read.state === "unreadable" && read.cause === "content"
    ? finding(code, message, { path, fix: "Save it as UTF-8 text within the size limit." })
    : finding("input/unreadable", message, { path });
}

const MOST_PATHS = 100;

/** A finding for each of the first paths, and one more that counts the rest. `describe` gets the quoted path. */
export function perPathFindings(
  code: FindingCode,
  paths: readonly string[],
  describe: (subject: string) => string,
): Finding[] {
  const rest = paths.length - MOST_PATHS;
  return [
    ...paths.slice(0, MOST_PATHS).map((path) => finding(code, describe(quote(path)), { path })),
    ...(rest > 0 ? [finding(code, `The same holds for ${count(rest, "more file")}.`)] : []),
  ];
}
