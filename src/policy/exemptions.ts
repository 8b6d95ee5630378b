// `exempt` is the one key that takes a requirement away, so whatever cannot be told is not exempt.
import { isRecord } from "../base/collections.ts";
import { anyValue, parseDocument } from "../base/document.ts";
import { pathMatcher } from "../base/globs.ts";
import type { Exemption } from "../generated/registry.ts";
import { isRegular, namesOf } from "../snapshot/diff.ts";
import type { Change } from "./change.ts";
import { CODE_OWNERS_PATHS } from "./code-owners.ts";
import { registryFiles } from "./extends.ts";
import { isWhollyBy } from "./requirements.ts";

export const DEPENDABOT = "dependabot[bot]";
const UPDATES = { patch: ["patch"], minor: ["patch", "minor"] };

/** How far each dependency moves, by the block that ends Dependabot's message. Security and indirect updates may not say. */
function updatesIn(message: string): unknown[] {
  const start = message.lastIndexOf("\n---\nupdated-dependencies:\n");
  const end = message.indexOf("\n...", start);
  const parsed = start < 0 || end < 0 ? undefined : parseDocument(message.slice(start + 1, end), "yaml", anyValue);
  const listed = parsed?.ok && isRecord(parsed.value) ? parsed.value["updated-dependencies"] : undefined;
  return Array.isArray(listed) && listed.length > 0
    ? listed.map((entry) => isRecord(entry) && entry["update-type"])
    : [undefined];
}

function fits({ snapshot, files }: Change, { paths, authors, update }: Exemption): boolean {
  const isBy = (logins: string[]): boolean => !!snapshot.commits?.length && isWhollyBy(snapshot, logins);
  const isSmall = (type: unknown): boolean =>
    !!update && UPDATES[update].some((size) => type === `version-update:semver-${size}`);
  // A link or a submodule stands for files elsewhere, whatever it is called.
  const isPlain = files.every(({ after }) => !after || isRegular(after));
  return (
    (!paths || (isPlain && files.flatMap(namesOf).every(pathMatcher(paths)))) &&
    (!authors || isBy(authors)) &&
    (!update || (isBy([DEPENDABOT]) && snapshot.commitMessages.flatMap(updatesIn).every(isSmall)))
  );
}

export function nameOfExemption({ name, paths, authors, update }: Exemption): string {
  return name ?? [...(paths ?? []), ...(authors ?? []), ...(update ? [update] : [])].join(", ");
}

/** The name of the first entry that the PR fits whole. None covers the files that say who must approve. */
export function exemptionOf(change: Change): string | undefined {
  const { registry, files } = change;
  if (!registry.exempt || files.length === 0) return undefined;
  const guarded = [...CODE_OWNERS_PATHS, ...registryFiles(change)].map((path) => path.toLowerCase());
  if (files.flatMap(namesOf).some((name) => guarded.includes(name.toLowerCase()))) return undefined;
  const entry = registry.exempt.find((each) => fits(change, each));
  return entry && nameOfExemption(entry);
}
