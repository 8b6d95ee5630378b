// `exempt` is the one key that takes a requirement away, so whatever cannot be told is not exempt.
import { isRecord } from "../base/collections.ts";
import { anyValue, parseDocument } from "../base/document.ts";
import { pathMatcher } from "../base/globs.ts";
import { normalize, quote, quoteSome, sameLogin } from "../base/text.ts";
import type { Exemption } from "../generated/registry.ts";
import { isRegular, namesOf } from "../snapshot/diff.ts";
import type { Change } from "./change.ts";
import { CODE_OWNERS_PATHS } from "./code-owners.ts";
import { registryFiles } from "./extends.ts";
import { isWhollyBy } from "./requirements.ts";

export const DEPENDABOT = "dependabot[bot]";
const UPDATES = { patch: ["patch"], minor: ["patch", "minor"] };

/**
 * How far each dependency moves, by the block that ends Dependabot's message. Security and indirect updates may not say.
 * Only trailers may follow it: more text is a squash with other commits, which GitHub signs as Dependabot's too.
 */
function updatesIn(written: string): unknown[] {
  const message = normalize(written);
  const start = message.indexOf("\n---\nupdated-dependencies:\n");
  const end = message.indexOf("\n...", start);
  const after = message.slice(end + "\n...".length).split("\n");
  const isLast = start >= 0 && end >= 0 && after.every((line) => /^(?:[\w-]+-by: .*)?$/i.test(line));
  const parsed = isLast ? parseDocument(message.slice(start + 1, end), "yaml", anyValue) : undefined;
  const listed = parsed?.ok && isRecord(parsed.value) ? parsed.value["updated-dependencies"] : undefined;
  return Array.isArray(listed) && listed.length > 0
    ? listed.map((entry) => isRecord(entry) && entry["update-type"])
    : [undefined];
}

/** Whether the entry is meant for such a PR, by its paths and by who opened it. */
function isFor({ snapshot, files }: Change, { paths, authors, update }: Exemption): boolean {
  const opener = snapshot.pull?.author?.login;
  return (
    (!paths || files.flatMap(namesOf).every(pathMatcher(paths))) &&
    (!authors || authors.some((login) => sameLogin(login, opener))) &&
    (!update || sameLogin(DEPENDABOT, opener))
  );
}

/** What keeps a PR from an entry that is meant for it. None covers the files that say who must approve. */
function objectionTo(change: Change, { paths, authors, update }: Exemption): string | undefined {
  const { snapshot, files } = change;
  const guarded = [...CODE_OWNERS_PATHS, ...registryFiles(change)].map((path) => path.toLowerCase());
  const edited = files.flatMap(namesOf).find((name) => guarded.includes(name.toLowerCase()));
  if (edited !== undefined) return `a change to ${quote(edited)}`;
  // These stand for files elsewhere, whatever they are called.
  if (paths && files.some(({ after }) => after && !isRegular(after))) return "a link or a submodule";
  const makers = update ? [DEPENDABOT] : authors;
  if (makers && !(snapshot.commits?.length && isWhollyBy(snapshot, makers)))
    return `commits or pushes that GitHub does not verify as by ${quoteSome(makers)}`;
  if (!update) return undefined;
  const types = snapshot.commitMessages.flatMap(updatesIn);
  if (types.some((type) => typeof type !== "string")) return "an update whose size Dependabot does not give";
  return types.every((type) => UPDATES[update].some((size) => type === `version-update:semver-${size}`))
    ? undefined
    : `more than a ${update} update`;
}

export function nameOfExemption({ name, paths, authors, update }: Exemption): string {
  return name ?? [...(paths ?? []), ...(authors ?? []), ...(update ? [update] : [])].join(", ");
}

/** `exempt` names the first entry that the PR fits whole. Failing that, `missed` says why one that is meant for it does not. */
export function exemptionOf(change: Change): { exempt?: string; missed?: string } {
  const entries = (change.files.length > 0 ? (change.registry.exempt ?? []) : [])
    .filter((entry) => isFor(change, entry))
    .map((entry) => ({ name: nameOfExemption(entry), objection: objectionTo(change, entry) }));
  const entry = entries.find(({ objection }) => objection === undefined) ?? entries[0];
  if (!entry) return {};
  const { name, objection } = entry;
  return objection ? { missed: `the exemption ${quote(name)} does not cover ${objection}` } : { exempt: name };
}
