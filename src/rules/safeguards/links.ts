import { posix } from "node:path";
import type { Change } from "../../policy/change.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { linesOf, type DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { isAgentPlace } from "./paths.ts";
import { isFixture } from "./source-lines.ts";
import { notIn } from "./wording.ts";

const SYMLINK = "120000";
const SUBMODULE = "160000";

export function linkFindings({ files }: Change): Finding[] {
  const links = files.filter(({ after }) => after?.mode === SYMLINK).map(symlinkFinding);
  // The worst come first, because many links are folded into the first one's finding.
  return [
    ...links.toSorted((a, b) => Number(b.escapes) - Number(a.escapes)).map(({ found }) => found),
    ...submoduleFindings(files),
  ];
}

function symlinkFinding(file: ChangedFile): { found: Finding; escapes: boolean } {
  const { path } = file;
  const target = linesOf(file, "added")[0]?.text;
  const escapes =
    target !== undefined &&
    (/^(?:[/\\]|[A-Za-z]:)/.test(target) ||
      /^\.\.(?:\/|$)|(?:^|\/)\.git(?:\/|$)/i.test(posix.join(posix.dirname(path), target)));
  const where = target === undefined ? "" : ` to ${quote(target)}${escapes ? ", outside the working tree" : ""}`;
  const message = `${quote(path)} is ${file.previousPath ? "a moved" : file.before ? "now a" : "a new"} symlink${where}.`;
  // Prose under another name runs nothing, and an agent's instructions already get a finding of their own.
  const ends = [path, posix.join(posix.dirname(path), target ?? "")];
  const isAlias = !escapes && !!target && (ends.every((name) => name.endsWith(".md")) || ends.every(isAgentPlace));
  // An unchanged link that moves no nearer to the root cannot newly lead out of it.
  const isCarried =
    file.previousPath !== undefined &&
    file.before?.mode === SYMLINK &&
    file.before.oid === file.after?.oid &&
    path.split("/").length >= file.previousPath.split("/").length;
  const isHarmless = isAlias || (isCarried && !isAgentPlace(path)) || (!escapes && ends.every(isFixture));
  return { found: finding("safeguard/symlink", message, { path, ...(isHarmless && { severity: "note" }) }), escapes };
}

/** A submodule that only moves to another commit is an ordinary dependency bump. */
function submoduleFindings(files: readonly ChangedFile[]): Finding[] {
  const added = files.filter(({ before, after }) => after?.mode === SUBMODULE && before?.mode !== SUBMODULE);
  const manifest = files.find(({ path }) => path === ".gitmodules");
  const urls = (kind: DiffLine["kind"]): string[] =>
    (manifest ? linesOf(manifest, kind) : []).flatMap(
      ({ text }) => /^\s*url\s*=\s*(\S+)/i.exec(text)?.[1]?.replace(/^(\w+:\/\/)[^/]*@/, "$1") ?? [],
    );
  const sources = notIn(urls("added"), urls("removed"));
  const from = sources.length > 0 ? ` from ${quoteSome(sources)}` : "";
  const paths = added.map(({ path }) => path);
  const gone = files.filter(({ before, after }) => before?.mode === SUBMODULE && !after);
  const verb = manifest && !from && gone.length >= paths.length ? "Moves a submodule to" : "Adds the submodule";
  if (paths.length > 0)
    return [finding("safeguard/submodule", `${verb} ${quoteSome(paths)}${from}.`, { path: paths[0] })];
  return from ? [finding("safeguard/submodule", `A submodule now comes${from}.`, { path: ".gitmodules" })] : [];
}
