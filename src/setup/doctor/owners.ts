// Whether the owners in CODEOWNERS can give what `code_owners` asks for.
import { unique } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { isAddress } from "../../policy/code-owners.ts";
import { codeOwnersOf, type Project } from "../project.ts";
import { problem, warning, type Place, type Symptom } from "./diagnosis.ts";

/** `setting` is where the registry asks for them. */
export function ownerSymptoms(project: Project, setting: Place, readsTeams: boolean): Symptom[] {
  const file = codeOwnersOf(project);
  if (!file?.lines.some(({ owners }) => owners.length > 0))
    return [
      problem(
        "owners/missing",
        setting,
        "`code_owners` is set, and no CODEOWNERS names an owner.",
        "Name them in `.github/CODEOWNERS`.",
      ),
    ];
  const { path, lines } = file;
  const sound = lines.filter(({ flaw }) => !flaw);
  const unresolved = (test: (owner: string) => boolean, why: string, fix: string): Symptom[] => {
    const affected = sound.filter(({ owners }) => owners.some(test));
    const isStuck = affected.some(({ owners }) => owners.every(test));
    const message = `${quoteSome(unique(affected.flatMap(({ owners }) => owners.filter(test))))} cannot be resolved: ${why}.`;
    return affected
      .slice(0, 1)
      .map(({ line }) => (isStuck ? problem : warning)("owners/unresolved", { path, line }, message, fix));
  };
  return [
    ...lines.flatMap(({ line, flaw }) =>
      flaw ? warning("owners/skipped", { path, line }, `${flaw}, so the line counts for nothing.`, "Correct it.") : [],
    ),
    ...unresolved(isAddress, "an approval has a login, and no address", "Name them as `@login`."),
    ...unresolved(
      (owner) => !readsTeams && owner.includes("/"),
      "the workflow's own token cannot read teams",
      "Pass an App's token with Members: read as `github-token`, or list logins.",
    ),
  ];
}
