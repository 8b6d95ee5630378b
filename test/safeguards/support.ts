import { expect } from "vitest";
import type { RegistryFile } from "../../src/policy/parse.ts";
import { safeguardFindings } from "../../src/rules/safeguards/findings.ts";
import { runRule } from "../support/change.ts";
import type { Files } from "../support/repo.ts";

/** What one safeguard says of a real change, a line for each finding. */
export async function said(code: string, before: Files, after: Files, registry?: RegistryFile) {
  const findings = await runRule(safeguardFindings, before, after, registry);
  return findings
    .filter((found) => found.code === `safeguard/${code}`)
    .map(({ message }) => message)
    .join("\n");
}

/** Both versions of a text that is marked up as git's word diff is: `[-old-]` and `{+new+}`. */
export function versions(marked: string) {
  const side = (dropped: RegExp) => marked.replace(dropped, "").replace(/\[-|-\]|\{\+|\+\}/g, "");
  return [side(/\{\+[^]*?\+\}/g), side(/\[-[^]*?-\]/g)] as const;
}

/** What one safeguard says of an edit to one file. It must say the same of the file as Windows saves it. */
export async function saidOfEdit(code: string, path: string, marked: string, others: Files = {}) {
  const [before, after] = versions(marked);
  const run = (save: (text: string) => string) =>
    said(code, { ...others, ...(before && { [path]: save(before) }) }, { [path]: after ? save(after) : null });
  const message = await run((text) => text);
  expect(await run((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toBe(message);
  return message;
}

/** One case for each line of a table, with its columns parted by ` ¦ `, `⏎` for a line break, and look-alikes for a dollar and a backtick. */
export function rows(table: TemplateStringsArray) {
  return table.raw[0]!.trim()
    .split("\n")
    .map(
      (row) =>
        row.trim().replaceAll("⏎", "\n").replaceAll("＄", "$").replaceAll("ˋ", "`").split(" ¦ ") as [
          string,
          string,
          string,
        ],
    );
}
