// Embeds the model of guesses. Each part stays text until a line needs it.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Modules } from "../generate.ts";

function read(file: string): string {
  return readFileSync(new URL(`../../registry/guesses/${file}`, import.meta.url), "utf8");
}

export function generate(): Modules {
  const parts = { families: parse(read("families.yml")) as unknown, ...(JSON.parse(read("weights.json")) as object) };
  return {
    "guesses.ts": Object.entries(parts)
      .map(([name, part]) => `export const ${name}Json: string = ${JSON.stringify(JSON.stringify(part))};`)
      .join("\n"),
  };
}
