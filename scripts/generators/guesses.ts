// Embeds the model of guesses. It stays text until a file needs it.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Modules } from "../generate.ts";

function embedded(file: string, read: (text: string) => unknown): string {
  const text = readFileSync(new URL(`../../registry/guesses/${file}`, import.meta.url), "utf8");
  return JSON.stringify(JSON.stringify(read(text)));
}

export function generate(): Modules {
  return {
    "guesses.ts": [
      `export const familiesJson: string = ${embedded("families.yml", parse)};`,
      `export const weightsJson: string = ${embedded("weights.json", JSON.parse)};`,
    ].join("\n"),
  };
}
