import { groupBy } from "../base/collections.ts";
import { quote, quoteSome } from "../base/text.ts";
import { finding, unreadableFinding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import {
  CODE_OWNERS_BYTES,
  CODE_OWNERS_PATHS,
  isAddress,
  lineMatcher,
  ownersMatcher,
  readCodeOwners,
  type OwnerLine,
} from "../policy/code-owners.ts";
import { namesOf } from "../snapshot/diff.ts";

export interface OwnedPaths {
  /** The changed paths, by who owns them. */
  groups: { owners: string[]; paths: string[] }[];
  findings: Finding[];
}

export const NO_OWNERS: OwnedPaths = { groups: [], findings: [] };

/** Who owns the changed paths, by the base's CODEOWNERS. A rename needs the owners of both names. */
export function ownedPathsOf({ files, read }: Change): OwnedPaths {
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

  const lines = readCodeOwners(content.text);
  if (lines.every(({ owners }) => owners.length === 0)) {
    const message = `The registry asks for code owners, and ${quote(path)} names none.`;
    const fix = "Give it lines such as `* @login`. It must be a regular file, and no link.";
    return { groups: [], findings: [finding("approval/no-owners", message, { fix })] };
  }

  const [names, ownersOf] = [files.flatMap(namesOf), ownersMatcher(lines)];
  const owned = names.map((name) => ({ name, owners: ownersOf(name) }));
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
  return { groups, findings: [...findings, ...skippedLines(path, lines, names)] };
}

/** GitHub passes over a faulty line, which leaves its paths to an earlier one or to anybody. That must not go unseen. */
function skippedLines(file: string, lines: readonly OwnerLine[], names: readonly string[]): Finding[] {
  if (!lines.some(({ flaw }) => flaw)) return [];
  return [...groupBy(names, lineMatcher(lines))].flatMap(([last, paths]) =>
    last?.flaw
      ? finding(
          "approval/unresolved-owner",
          `Line ${last.line} of ${quote(file)} would own ${quoteSome(paths)}, and counts for nothing: ${last.flaw}.`,
          { fix: "Ask the owner that it means for a review, and correct the line on the base branch." },
        )
      : [],
  );
}
