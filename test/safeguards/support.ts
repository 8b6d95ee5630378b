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
