// Embeds the safeguards' word lists. In their files, a string is a list of words and a sequence is a list of patterns.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { isRecord } from "../../src/base/collections.ts";
import type { Modules } from "../generate.ts";
import { keywordsOf } from "../keywords.ts";

const folder = new URL("../../registry/safeguards/", import.meta.url);

function withLists(value: unknown): unknown {
  if (typeof value === "string") return value.trim().split(/\s+/);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withLists(inner)]));
}

const read = (file: string): unknown => withLists(parse(readFileSync(new URL(file, folder), "utf8")));

/** Plain texts, as patterns. Every way to turn a certificate check off holds one, and they are found several times as fast. */
function certificateKeywords(): string[] {
  const { code, settings, commands } = read("certificate.yml") as Record<"code" | "settings", string[]> & {
    commands: Record<string, string[]>;
  };
  const keywords = [...code, ...settings].flatMap((pattern) => {
    const own = keywordsOf(pattern, false);
    if (!own) throw new Error(`No plain text stands in every match of ${pattern}, in certificate.yml.`);
    return own;
  });
  // An option of one letter is known by its program.
  const options = Object.entries(commands).flatMap(([program, all]) =>
    all.map((option) => (option.length > 2 ? option : program).toLowerCase()),
  );
  const all = [...new Set([...keywords, ...options])];
  return all
    .filter((text) => !all.some((other) => other !== text && text.includes(other)))
    .map((text) => text.replace(/[^\w\s"':=-]/g, "\\$&"));
}

export function generate(): Modules {
  const constants = readdirSync(folder)
    .sort()
    .map((file) => `export const ${file.replace(".yml", "")}Data = ${JSON.stringify(read(file))};`);
  constants.push(`export const certificateKeywords = ${JSON.stringify(certificateKeywords())};`);
  return { "safeguards.ts": constants.join("\n") };
}
