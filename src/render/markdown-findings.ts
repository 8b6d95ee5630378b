import { quote } from "../base/text.ts";
import { definitionOf, markOf } from "../findings/finding.ts";
import type { Checklist } from "../gate/verdict.ts";
import type { Finding } from "../generated/report.ts";
import { inEvidenceFolder } from "../policy/places.ts";
import { escapeMessage, fencedLines } from "./escape.ts";
import { baseName, diffUrl, fileUrl, fold, linked, ownUrl } from "./markdown-parts.ts";
import { failureGroups, fixOf, grouped, placeOf, templatesOf } from "./words.ts";

export const MARK_ICONS = { verified: "🔎", claim: "💬", advice: "💡", manual: "👤" };

/** Advice is a guess, a claim is the author's word, and the rest the gate has verified. */
export function iconOf({ code, severity, waived_by }: Finding): string {
  if (severity === "block") return "";
  return waived_by === undefined ? MARK_ICONS[markOf(code)] : "⚠️";
}

/** A list item for each group of findings that share a fix. */
export function findingItems(report: Checklist, findings: readonly Finding[], shownInGroup = 10): string[] {
  return grouped(findings).map((group) => {
    const [first] = group;
    const lines = group.slice(0, shownInGroup).map((each) => findingLine(report, each));
    const more = group.length > shownInGroup ? [`…and ${group.length - shownInGroup} more like these.`] : [];
    const fix = fixOf(first);
    const ending = fix === undefined ? [] : [`↳ ${escapeMessage(fix)} <sub>${first.code}</sub>`];
    const templates = templatesOf(group).flatMap((each) => fold("Text to paste", fencedLines(each)));
    return [
      `- ${[...lines, ...more, ...ending].join("<br>")}`,
      ...templates.map((each) => each && `  ${each}`),
      ...(templates.length > 0 ? [""] : []),
    ].join("\n");
  });
}

function findingLine(report: Checklist, finding: Finding): string {
  const { waived_by: waiver, undeclared } = finding;
  const flag =
    waiver === undefined ? undeclared && "**Undeclared:**" : `**Waived by** ${escapeMessage(quote(waiver))}:`;
  return [iconOf(finding), flag, located(report, finding)].filter(Boolean).join(" ");
}

/** The message with a link to its place: on the path where the message names it, else after it. */
function located(report: Checklist, finding: Finding): string {
  const { path, line, message, code } = finding;
  const place = placeOf(finding);
  if (place === undefined) return escapeMessage(message);
  if (path === undefined) return `${escapeMessage(message)} (${escapeMessage(place)})`;
  const isEvidence = report.pull_request !== null && line !== undefined && inEvidenceFolder(place);
  const link = linked(
    escapeMessage(quote(isEvidence ? baseName(place) : place)),
    line === undefined ? diffUrl(report, path) : fileUrl(report, path, line, definitionOf(code)?.onBase),
  );
  const pieces = message.split("`");
  const at = pieces.findIndex((piece, index) => index % 2 === 1 && `\`${piece}\`` === quote(path));
  if (at < 0) return `${escapeMessage(message)} (${link})`;
  const [before, after] = [pieces.slice(0, at).join("`"), pieces.slice(at + 1).join("`")];
  return escapeMessage(before).replace(/!$/, "\\!") + link + (after.startsWith(" ") ? " " : "") + escapeMessage(after);
}

/** The first job's errors stand open, since they are what the author needs. */
export function failureBlocks(report: Checklist): string[] {
  return failureGroups(report).flatMap(({ failure: { url, errors }, names, step }, index) => {
    const lead = `What failed in ${linked(escapeMessage(names), ownUrl(report, url))}${escapeMessage(step)}`;
    if (errors.length === 0) return ["", `${lead}.`];
    const lines = fencedLines(errors.join("\n")).join("\n");
    return ["", `${lead}:`, ...(index === 0 ? ["", lines] : fold("Its first errors", [lines]))];
  });
}
