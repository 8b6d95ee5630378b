import { definitionOf, type Finding } from "../../findings/finding.ts";

export type Audience = "author" | "reviewer" | "maintainer";

/** Who is to act on a finding that does not block. What a registry has demoted is still the author's to mend. */
export function audienceOf({ code, waived_by }: Finding): Audience {
  if (waived_by !== undefined) return "reviewer";
  const { move, severity } = definitionOf(code) ?? {};
  return move ?? (severity === "block" ? "author" : "reviewer");
}
