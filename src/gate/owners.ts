import { groupBy } from "../base/collections.ts";
import { quote, quoteSome } from "../base/text.ts";
import { finding, unreadableFinding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import {
  CODE_OWNERS_BYTES,
  CODE_OWNERS_PATHS,
  isAddress,
  ownersMatcher,
  readCodeOwners,
} from "../policy/code-owners.ts";
import { namesOf } from "../snapshot/diff.ts";

export interface Ownership {
  /** The changed paths, by who owns them. */
  groups: { owners: string[]; paths: string[] }[];
  findings: Finding[];
}

export const NO_OWNERS: Ownership = { groups: [], findings: [] };

/** Who owns the changed paths, by the base's CODEOWNERS. A rename needs the owners of both names. */
export function ownershipOf({ files, read }: Change): Ownership {
  const found = CODE_OWNERS_PATHS.map((path) => ({ path, content: read.file("base", path) })).find(
    ({ content }) => content.state !== "absent",
  );
  if (!found)
    return {
      groups: [],
      findings: [finding("approval/no-owners", "The registry asks for code owners, and the base has no CODEOWNERS.")],
    };
  const { path, content } = found;
  if (content.state !== "text")
    return { groups: [], findings: [unreadableFinding("approval/unverifiable", path, content)] };
  if (Buffer.byteLength(content.text) > CODE_OWNERS_BYTES) {
    const message = `${quote(path)} is over GitHub's limit of 3 MB.`;
    return { groups: [], findings: [finding("approval/unverifiable", message, { fix: "Shorten it." })] };
  }

  const ownersOf = ownersMatcher(readCodeOwners(content.text));
  const owned = files.flatMap(namesOf).map((name) => ({ name, owners: ownersOf(name) }));
  const groups = [...groupBy(owned, ({ owners }) => owners.join(" ").toLowerCase().split(" ").sort().join()).values()]
    .map((same) => ({ owners: same[0]?.owners ?? [], paths: same.map(({ name }) => name) }))
    .filter(({ owners }) => owners.length > 0);
  const findings = groups
    .filter(({ owners }) => owners.every(isAddress))
    .map(({ owners, paths }) =>
      finding(
        "approval/unresolved-owner",
        `${quoteSome(paths)} is owned by ${quoteSome(owners)}, and no approval can be matched to an address.`,
      ),
    );
  return { groups, findings };
}
