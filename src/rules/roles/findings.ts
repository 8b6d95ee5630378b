import type { Change } from "../../policy/change.ts";
import { unreadableFinding, type Finding } from "../../findings/finding.ts";
import { memoize } from "../../base/collections.ts";
import { isRegular } from "../../snapshot/diff.ts";
import { ABSENT } from "../../snapshot/reads.ts";
import type { ChangedFile, Read } from "../../snapshot/types.ts";
import { condense } from "../condense.ts";
import { versionsOf } from "../versions.ts";
import { checkRoleFile, codexConfigFor, isRoleFile } from "./check.ts";

/** Nothing under these folders is a role of this repository, and some of it is broken on purpose. */
const SAMPLES = /(?:^|\/)(?:fixtures?|__fixtures__|testdata|node_modules)\//;

export function roleFindings(change: Change): Finding[] {
  const roles = change.files.filter(({ path, after }) => isRoleFile(path) && isRegular(after) && !SAMPLES.test(path));
  return condense(
    change,
    roles.flatMap((file) => findingsFor(change, file)),
  );
}

const settled = memoize((_file: ChangedFile): { findings?: Finding[] } => ({}));

function findingsFor(change: Change, file: ChangedFile): Finding[] {
  const { path } = file;
  const { before, after } = versionsOf(change, file, isRoleFile);
  const configPath = codexConfigFor(path);
  const config = configPath === undefined ? ABSENT : change.read.file("head", configPath);
  if (after.state !== "text") return [unreadableFinding("roles/invalid", path, after)];
  if (configPath !== undefined && config.state === "unreadable" && config.cause === "source")
    return [unreadableFinding("roles/invalid", configPath, config)];

  const check = (read: Read): Finding[] =>
    read.state === "text" ? checkRoleFile(path, read.text, config.state === "text" ? config.text : undefined) : [];
  const introduced = (): Finding[] => {
    // A choice that the base already made is not this PR's to answer for. A file that does not load still is.
    const known = new Set(check(before).map(({ message }) => message));
    return check(after).filter(
      ({ code, message }) => code === "roles/invalid" || code === "roles/missing-key" || !known.has(message),
    );
  };
  return before.state === "unreadable" ? introduced() : (settled(file).findings ??= introduced());
}
