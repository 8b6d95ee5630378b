// Assertions that a change makes unable to fail, or easier to meet. Most edits to an assertion are neither.
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { fileKindOf, isProgram, isTestPath } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import type { DiffLine } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { compare, tautologies, type Weakening } from "./assertion-edits.ts";
import { mayWeaken } from "./assertion-patches.ts";
import { definitionsIn, resolver } from "./assertion-values.ts";
import { lazy } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import { isUnreadable, MOST_WHOLE_FILES, ownFiles, sourceOf, wholeDiff } from "./source-lines.ts";
import { testBodies, type Assertion, type TestBody } from "./test-bodies.ts";
import { frameworkOf, type Framework } from "./test-frameworks.ts";
import { listed, notCompared } from "./wording.ts";

export function assertionFindings(change: Change): Signal[] {
  return ownFiles(change)
    .filter((file) => file.before && file.after && frameworkOf(file.path) && mayWeaken(file))
    .flatMap((file, index) => {
      const framework = frameworkOf(file.path);
      if (index >= MOST_WHOLE_FILES) return [notCompared(file.path)];
      const lines = wholeDiff(change, file);
      if (!lines || !framework) return isUnreadable(change, file) ? [notCompared(file.path)] : [];
      const all = weakeningsIn(lines, file, framework);
      const plain = all.filter((each) => !each.isFaint && !followsCode(each, change));
      const found = plain.length > 0 ? plain : all;
      const [first] = found;
      if (!first) return [];
      const phrases = listed(unique(found.map(({ phrase }) => phrase)), 3, "; ");
      const what = found.length > 1 ? "assertions" : "an assertion";
      const excuse = plain.length > 0 ? "" : codeEdits(change) ? ", perhaps to follow the code" : " a little";
      const message = `Weakens ${what}${excuse}: ${phrases}.`;
      const told = finding("safeguard/assertion-weakened", message, { path: file.path, line: first.line });
      return [plain.length > 0 ? told : { ...told, severity: "note" }];
    });
}

/** The lines that a change adds to the code under test, and those that it removes. Nothing if it leaves that code alone. */
const codeEdits = memoize((change: Change): Record<"added" | "removed", () => string> | undefined => {
  const hunks = ownFiles(change).flatMap(({ path, patch }) => {
    const kind = fileKindOf(path);
    return kind && isProgram(kind) && !isTestPath(path) && !/\.config\.\w+$/.test(path)
      ? (patch ?? "").split(/^@@/m).slice(1)
      : [];
  });
  // Rust keeps tests among the code.
  const patches = hunks.filter((hunk) => !/\bassert\w*!|\bmod tests\b/.test(hunk));
  const lines = (sign: RegExp): (() => string) =>
    lazy(() =>
      patches
        .flatMap((patch) => patch.match(sign) ?? [])
        .join("\n")
        .replace(/['`]/g, '"')
        .toLowerCase(),
    );
  return patches.length > 0 ? { added: lines(/^\+.*/gm), removed: lines(/^-.*/gm) } : undefined;
});

const EASES = /relax|loosen|lenient|weaken|flak[ey]|brittle|resilient|stabili[sz]e|less strict/i;

/** A commit says that it makes tests easier to pass, so a change to the code does not explain a loosening. */
const setsOutToEase = memoize(({ snapshot }: Change): boolean =>
  snapshot.commitMessages
    .map((message) => message.split("\n", 1)[0] ?? "")
    .some((subject) => EASES.test(subject) && /\b(?:tests?|specs?|assert\w*|e2e)\b/i.test(subject)),
);

function followsCode({ degree, gains = [] }: Weakening, change: Change): boolean {
  const edits = codeEdits(change);
  if (!edits || (degree === "slight" && setsOutToEase(change))) return false;
  const isNew = (text: string): boolean => edits.added().includes(text) && !edits.removed().includes(text);
  return degree === "slight" || gains.some((text) => isNew(text.toLowerCase()));
}

function weakeningsIn(lines: readonly DiffLine[], file: ChangedFile, framework: Framework): Weakening[] {
  const source = sourceOf(lines, file);
  const editedBy = (moved: ReadonlySet<string>): number[] =>
    lines
      .filter(
        ({ kind, text }) =>
          kind !== "context" || (moved.size > 0 && text.match(/\w+/g)?.some((word) => moved.has(word))),
      )
      .map(({ line }) => line);
  const first = testBodies(source.after, framework, editedBy(new Set()));
  // A value that is set outside the tests reaches those that the change leaves alone.
  const moved = new Set(definitionsIn(first[0]?.lines ?? []).flatMap(({ name, isChanged }) => (isChanged ? name : [])));
  const edited = editedBy(moved);
  const before = testBodies(source.before, framework, edited);
  const after = moved.size > 0 ? testBodies(source.after, framework, edited) : first;
  const [resolveOld, resolveNew] = [resolver(before), resolver(after)];
  // In Rust, what stands outside the tests is the code itself.
  const paired = pairs(before, after).filter(([old]) => old.name !== "" || isTestPath(file.path));
  const heirs = new Set(paired.map(([, now]) => now));
  const changedIn = ({ assertions }: TestBody): Assertion[] => assertions.filter(({ isChanged }) => isChanged);
  const arrived = new Set(after.flatMap(changedIn).map(({ key }) => key));
  // A test that is written anew may be a placeholder for those that went.
  const fresh = before.flatMap(changedIn).length > 0 ? after.filter((body) => !heirs.has(body)) : [];
  return [
    ...paired
      .filter(([old]) => old.assertions.length > 0)
      .flatMap(([old, now]) => compare(resolveOld(old), resolveNew(now), arrived)),
    ...tautologies(fresh.flatMap(changedIn)),
  ];
}

/** A test is the same by its name, or else by a line that the diff leaves in it or by its place. */
function pairs(before: TestBody[], after: TestBody[]): [TestBody, TestBody][] {
  const signsOf = ({ name, line, lines }: TestBody): string[] => {
    const kept = lines.filter(({ kind, code }) => kind === "context" && code.trim().length > 12).slice(0, 5);
    return [
      ...kept.map((each) => `${name} ${each.line}`),
      `name ${name}`,
      ...kept.map((each) => `line ${each.line}`),
      `place ${line}`,
    ];
  };
  const twice = new Set(
    [before, after].flatMap((bodies) =>
      [...groupBy(bodies, ({ name }) => name)].flatMap(([name, same]) => (same.length > 1 ? `name ${name}` : [])),
    ),
  );
  const names = new Set(before.map(({ name }) => name));
  const bySign = new Map(
    after.flatMap((body) =>
      signsOf(body)
        .filter((sign) => !twice.has(sign) && !(names.has(body.name) && /^(?:line|place) /.test(sign)))
        .map((sign) => [sign, body] as const),
    ),
  );
  return before.flatMap((old): [TestBody, TestBody][] => {
    const now = signsOf(old)
      .map((sign) => bySign.get(sign))
      .find(Boolean);
    // One that was passed over on either side has no edit.
    return now && old.lines.length > 0 && now.lines.length > 0 ? [[old, now]] : [];
  });
}
