import type { Located } from "../../base/document.ts";
import { composed, composedPathMatcher } from "../../base/globs.ts";
import type { Pointer } from "../../base/schema-errors.ts";
import { quote } from "../../base/text.ts";
import type { RegistryFile } from "../../policy/parse.ts";
import { inEvidenceFolder } from "../../policy/places.ts";
import type { Project } from "../project.ts";
import { problem, warning, type Symptom } from "./diagnosis.ts";

/** Globs that match no file. In a rule, that is a guard on nothing. Evidence and `changed` name files still to come. */
export function globSymptoms(project: Project, path: string, { value, lineOf }: Located<RegistryFile>): Symptom[] {
  const files = project.files.map(composed);
  const lowered = files.map((file) => file.toLowerCase());
  const matches = (glob: string, among = files): boolean => among.some(composedPathMatcher([glob]));
  const fixFor = (glob: string): string => {
    if (matches(glob.toLowerCase(), lowered)) return "Mind the letter case.";
    if (matches(`**/${glob}`)) return `Globs start at the repository's root. Did you mean ${quote(`**/${glob}`)}?`;
    return "Correct it, or remove it.";
  };
  const unmatched = (report: typeof problem, globs: string | string[] = [], ...at: Pointer): Symptom[] =>
    [globs].flat().flatMap((glob, index) => {
      // Evidence folders come and go with the work.
      if (glob.startsWith("!") || inEvidenceFolder(glob) || matches(glob) || glob === "**") return [];
      const place = { path, line: lineOf([...at, index]) };
      return report("glob/no-match", place, `${quote(glob)} matches no file.`, fixFor(glob));
    });

  return [
    ...(value.rules ?? []).flatMap(({ paths }, index) => unmatched(problem, paths, "rules", index, "paths")),
    ...Object.entries(value.checks ?? {}).flatMap(([id, { each }]) => unmatched(problem, each, "checks", id, "each")),
    ...(value.exempt ?? []).flatMap(({ paths }, index) => unmatched(warning, paths, "exempt", index, "paths")),
    ...unmatched(warning, value.generated, "generated"),
    ...(value.ignore ?? []).flatMap(({ paths }, index) => unmatched(warning, paths, "ignore", index, "paths")),
  ];
}
