import { parse, TomlError } from "smol-toml";
import type { Problem } from "./document.ts";
import { limits } from "./limits.ts";
import { normalize, quote } from "./text.ts";

export function parseToml(
  source: string,
): { ok: true; value: Record<string, unknown> } | { ok: false; problems: Problem[] } {
  try {
    return { ok: true, value: parse(normalize(source), { maxDepth: limits.nesting, integersAsBigInt: "asNeeded" }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = quote(error.message.split("\n")[0]?.replace("Invalid TOML document: ", "") ?? "");
    return {
      ok: false,
      problems: [{ line: error.line, message: `Not valid TOML: ${cause}.`, fix: "Correct the syntax on this line." }],
    };
  }
}
