// Embeds the safeguards' word lists. In their files, a string is a list of words and a sequence is a list of patterns.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { isRecord } from "../../src/base/collections.ts";
import type { Modules } from "../generate.ts";

const folder = new URL("../../registry/safeguards/", import.meta.url);

function withLists(value: unknown): unknown {
  if (typeof value === "string") return value.trim().split(/\s+/);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withLists(inner)]));
}

export function generate(): Modules {
  const constants = readdirSync(folder)
    .sort()
    .map((file) => {
      const data = withLists(parse(readFileSync(new URL(file, folder), "utf8")));
      return `export const ${file.replace(".yml", "")}Data = ${JSON.stringify(data)};`;
    });
  return { "safeguards.ts": constants.join("\n") };
}
