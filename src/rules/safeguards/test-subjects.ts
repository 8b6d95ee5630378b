// Whether deleted tests went with the code that they tested. Code that is only moved, renamed or replaced still needs tests.
import { posix } from "node:path";
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { isTestPath } from "../../classifier/file-kinds.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf, hasAny, lazy, wordsIn } from "./patterns.ts";
import type { Placed, TestCase } from "./test-edits.ts";
import { notIn } from "./wording.ts";

const SOURCE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|java|kt|scala|cs|php|c|cc|cpp|h|hpp|swift|ex|dart)$/;
/** In a larger change, every deletion is told. */
const MOST_SOURCES = 500;
/** Code has moved if another file gains this share of the names in it, and at least this many. */
const [MOVED_SHARE, FEWEST_MOVED] = [0.75, 4];

/** A line of a patch that adds or removes the opening of a function, a type or a constant. One group is its name. */
const DEFINITION = anyOf(
  /^[-+][ \t]*(?:[a-z()]+ ){0,4}(?:function\*?|class|defp?|func|fn|fun|struct|enum|module) (?:\([^)\n]{0,80}\) |self\.)?(\w+)/gm,
  /^[-+](?:export |pub )?(?:const|var|type) (\w+)/,
  /^[-+][ \t]*(?:public|internal|protected|private|static|async) (?:[\w<>[\]?,.]{1,80} ){0,6}(\w+)\(/,
);

/** Only names of several words, and three for a private one: any module may have a `close` or a `_set_up` of its own. */
const namesIn = (text: string): string[] =>
  (text.match(/\w+/g) ?? []).filter((name) =>
    name.startsWith("_") ? wordsIn(name).length > 2 : /[a-z\d][A-Z]|_[^_]/.test(name),
  );
const keptNames = ({ patch }: ChangedFile): Set<string> => new Set(namesIn(patch?.replace(/^[-@].*/gm, "") ?? ""));

const definitionsIn = (patch: string, sign: "+" | "-"): { name: string; index: number }[] =>
  [...patch.matchAll(DEFINITION)].flatMap((match) =>
    match[0].startsWith(sign) ? { name: match.findLast(Boolean) ?? "", index: match.index } : [],
  );
const definedIn = (patch: string, sign: "+" | "-"): string[] => definitionsIn(patch, sign).map(({ name }) => name);

/** Each use of one of the `names` in the added or the removed lines, with the rest of its line. */
function usesOf(names: ReadonlySet<string>, patches: string[], sign: "+" | "-"): { name: string; rest: string }[] {
  return (names.size > 0 ? patches : [])
    .flatMap((patch) => patch.match(sign === "+" ? /^\+.{0,400}/gm : /^-.{0,400}/gm) ?? [])
    .flatMap((line) =>
      unique(line.match(/\w+(?=\s*[(<])/g) ?? [])
        .filter((name) => names.has(name))
        .map((name) => ({ name, rest: line.slice(1).trim().replaceAll(name, "\n") })),
    );
}

/** The removed definitions that another takes over from: their place, their signature, a user or most of their name. */
function replacedIn(patches: string[]): Set<string> {
  const removed = new Set(patches.flatMap((patch) => definedIn(patch, "-")));
  if (removed.size === 0) return removed;
  const added = new Set(patches.flatMap((patch) => definedIn(patch, "+")));
  const fresh = new Set([...added].filter((name) => !removed.has(name)));
  const hunks = patches.flatMap((patch) => patch.split(/^@@/m));
  const inPlace = hunks.flatMap((hunk) =>
    definedIn(hunk, "+").some((name) => fresh.has(name))
      ? hunk
      : hunk.split(/^ /m).filter((run) => /^\+[ \t]*\w/m.test(run)),
  );
  const taken = new Set(usesOf(fresh, patches, "+").map(({ rest }) => rest));
  // A caller or an import may be rewritten as it turns to the new one.
  const namedIn = (hunk: string, lines: RegExp): string[] => hunk.match(lines)?.join().match(/\w+/g) ?? [];
  const callers = hunks.filter((hunk) => namedIn(hunk, /^\+.*/gm).some((name) => fresh.has(name)));
  const heirs = [...fresh].slice(0, MOST_SOURCES).map(wordsIn);
  const hasHeir = (name: string, words = wordsIn(name)): boolean =>
    words.length > 1 && heirs.some((heir) => notIn(words, heir).length <= words.length / 3);
  return new Set([
    ...[...removed].filter((name) => added.has(name) || hasHeir(name)),
    ...callers.flatMap((hunk) => namedIn(hunk, /^-.*/gm).filter((name) => removed.has(name))),
    ...inPlace.flatMap((text) => definedIn(text, "-")),
    ...usesOf(removed, patches, "-").flatMap(({ name, rest }) => (taken.has(rest) ? name : [])),
  ]);
}

interface Subjects {
  /** Whose definitions go with nothing in their place. */
  names: Set<string>;
  /** Whose definitions give way to others. */
  replaced: Set<string>;
  /** Of those, the names that the change does not use again, and the new ones that it defines. */
  retired: Set<string>;
  fresh: Set<string>;
  /** The source files that go with all that was in them. */
  paths: string[];
}

function sourcesAmong(files: readonly ChangedFile[]): ChangedFile[] {
  const sources = files.filter(({ path }) => SOURCE.test(path) && !isTestPath(path));
  return sources.length > MOST_SOURCES ? [] : sources;
}

const lostSubjects = memoize((files: ChangedFile[]): Subjects => {
  const sources = sourcesAmong(files);
  const replaced = replacedIn(sources.map(({ patch }) => patch ?? ""));
  const gains = sources.map(({ patch }) => new Set(namesIn(patch?.match(/^\+.*/gm)?.join() ?? "")));
  const arrived = new Set(gains.flatMap((names) => [...names]));
  const hasMoved = (code: string): boolean => {
    const names = unique(namesIn(code));
    const [enough, again] = [
      Math.max(FEWEST_MOVED, names.length * MOVED_SHARE),
      names.filter((name) => arrived.has(name)),
    ];
    return again.length >= enough && gains.some((gained) => again.filter((name) => gained.has(name)).length >= enough);
  };
  const names = sources.flatMap((file) => {
    const patch = file.patch ?? "";
    const definitions = definitionsIn(patch, "-");
    const kept = definitions.length > 0 ? keptNames(file) : undefined;
    return definitions.flatMap(({ name, index }, at) => {
      const [code = ""] = patch.slice(index, definitions[at + 1]?.index).split(/\n(?=[^-])/, 1);
      return replaced.has(name) || kept?.has(name) || arrived.has(name) || hasMoved(code) ? [] : name;
    });
  });
  const livesOn = (patch: string): boolean =>
    hasMoved(patch) || definedIn(patch, "-").some((name) => replaced.has(name));
  const paths = sources.flatMap(({ path, after, patch }) => (after || patch === null || livesOn(patch) ? [] : path));
  const retired = new Set([...replaced].filter((name) => !arrived.has(name)));
  const fresh = new Set(
    sources.flatMap(({ patch }) => definedIn(patch ?? "", "+")).filter((name) => !replaced.has(name)),
  );
  return { names: new Set(names), replaced, retired, fresh, paths };
});

const sourcesByName = memoize((files: ChangedFile[]) =>
  groupBy(sourcesAmong(files), ({ path }) => posix.parse(path).name),
);

/** As `tests/shop/test_cart.py` is named after `src/shop/cart.py`, and `CartTests.cs` after `Cart.cs`. */
function namesakesOf(test: string, files: ChangedFile[]): ChangedFile[] {
  const own = posix.parse(test);
  const name = own.name.replace(/^test_|[._-](?:\w*test|spec)$|Tests?$|Spec$/, "");
  const folderOf = (path: string): string =>
    posix
      .dirname(`/${path}`)
      .split("/")
      .findLast((each) => !/^(?:src|lib|app)$/.test(each)) ?? "";
  const isDistinctive = namesIn(name.replaceAll("-", "_")).length > 0;
  return (sourcesByName(files).get(name) ?? []).filter(({ path }) => isDistinctive || own.dir.includes(folderOf(path)));
}

/** However plain a function's name, it is that of the test file's namesake when it is called alone or through that module. */
function lostCallsOf({ path }: ChangedFile, files: ChangedFile[]): string[] {
  const source = namesakesOf(path, files)[0];
  const { names } = lostSubjects(files);
  return definedIn(source?.patch ?? "", "-")
    .filter((name) => names.has(name) && namesIn(name).length === 0)
    .flatMap((name) => [name, `${posix.parse(source?.path ?? "").name}.${name}`]);
}

/** Of the `tests` that are deleted from a file, those that used something which the change removes. */
export function orphansAmong<T extends TestCase>(tests: T[], file: ChangedFile, files: ChangedFile[]): T[] {
  const { names, replaced, paths } = lostSubjects(files);
  if (!file.after && namesakesOf(file.path, files).some(({ path }) => paths.includes(path))) return tests;
  const kept = keptNames(file);
  const calls = lostCallsOf(file, files);
  const orphans = tests.filter(
    ({ body }) =>
      namesIn(body.join()).some((name) => names.has(name) && !kept.has(name)) ||
      hasAny(body.join().match(/[\w.]+(?=\()/g) ?? [], calls),
  );
  if (file.after || orphans.length * 2 < tests.length) return orphans;
  // Where the whole file goes, its other tests reach the same code through a helper, unless they name code that lives on.
  const known = new Set(orphans);
  return tests.filter((test) => known.has(test) || !namesIn(test.body.join()).some((name) => replaced.has(name)));
}

/** The tests of code that gives way to other code, where the change brings tests of what is new. */
export function succeededAmong<T extends Placed<TestCase>>(tests: T[], gained: TestCase[], files: ChangedFile[]): T[] {
  const { retired, fresh } = lostSubjects(files);
  const uses = ({ body }: TestCase, names: Set<string>): boolean =>
    namesIn(body.join()).some((name) => names.has(name));
  if (!gained.some((test) => uses(test, fresh))) return [];
  return [...groupBy(tests, ({ file }) => file)].flatMap(([file, own]) => {
    const old = own.filter((test) => uses(test, retired));
    const isWhole =
      !file.after && (old.length * 2 >= own.length || namesakesOf(file.path, files).some(({ after }) => !after));
    return isWhole ? own : old;
  });
}

/** What a commit's subject says that it takes away, up to the end of that clause. */
const REMOVAL =
  /(?:^|[:,;—] |\band )(?:(?:remove|retire|delete)[ds]?|drop(?:ped|s)?) (.+?)(?=$|[,;(]| (?:and|from|in|for|now|to|that|instead) )/gi;
/** To say that tests go, or that code is tidied, is to give no reason for the loss of a test. */
const NO_FEATURE = /test|\bspecs?\b|flak|fail|broken|assert|import|comment|\blog(?:s|ging)?\b/i;
const FILLER =
  /^(?:.|..|the|all|old|dead|stale|unused|legacy|deprecated|obsolete|redundant|code|helpers?|support|feature|command|option|flag)$/;
/** The source is rid of a word when it loses it twice or more, and this many times as often as it gains it. */
const RID_RATIO = 4;
/** A quoted message or key. */
const TEXT = /(?<=["'`])[a-zA-Z][\w.]*[ -][\w .-]{8,200}/g;
const LOADS = /\b(?:import|require|mock|doMock|patch)\(|^\s*import\b/;
const MOST_TEXTS = 200;

/** With this many lines lost, and `RID_RATIO` times as many as gained, a change is there to remove code. */
const FEWEST_RETIRED = 50;

/** The tests of what the source is rid of: a thing that a commit says it removes, a text that they expect, or their topic. */
export function ridAmong<T extends Placed<TestCase>>(tests: T[], files: ChangedFile[], messages: string[]): T[] {
  if (tests.length === 0) return [];
  const sources = sourcesAmong(files);
  const linesIn = (lines: RegExp): string => sources.flatMap(({ patch }) => patch?.match(lines) ?? []).join("\n");
  const gained = linesIn(/^\+.*/gm);
  const stemsIn = (text: string): string[] =>
    wordsIn(text).map((word) => word.replace(/(?<=...)(?:ing|e[ds]?|s)$/, "").replace(/(.)\1$/, "$1"));
  const lost = linesIn(/^-(?!\s*(?:\/\/|#|\/?\*)).*/gm);
  const tally = lazy(() => [lost, gained].map((lines) => groupBy(stemsIn(lines), String)));
  const isRetiring = lost.split("\n").length >= Math.max(FEWEST_RETIRED, RID_RATIO * gained.split("\n").length);
  const isGone = (stem: string): boolean => {
    const [losses = 0, gains = 0] = tally().map((stems) => stems.get(stem)?.length);
    return losses >= Math.max(2, RID_RATIO * gains);
  };
  const things = messages
    .flatMap((message) => [...(/^.{0,200}/.exec(message)?.[0] ?? "").matchAll(REMOVAL)])
    .filter(([, what = ""]) => !NO_FEATURE.test(what))
    .map(([, what = ""]) => stemsIn(String(wordsIn(what).filter((word) => !FILLER.test(word)))))
    .filter((stems) => stems.length > 0 && stems.every(isGone));
  const texts = sources.flatMap(lostTextsIn);
  const gone = texts.slice(0, MOST_TEXTS).filter((text) => !gained.includes(text));
  const isOfRetired = (title: string): boolean => {
    const stems = stemsIn(String(wordsIn(title).filter((word) => !FILLER.test(word) && !NO_FEATURE.test(word))));
    return stems.filter(isGone).length > stems.length / 2;
  };
  return tests.filter(({ name, body, path, file }) => {
    // A file that stays is named for something that stays.
    if (isRetiring && (isOfRetired(name) || (!file.after && isOfRetired(posix.parse(path).name)))) return true;
    const stems = new Set(things.length > 0 ? stemsIn([name, ...body].join()) : []);
    const expected = body.flatMap((line) => (LOADS.test(line) ? [] : (line.match(TEXT) ?? [])));
    return (
      things.some((thing) => thing.every((stem) => stems.has(stem))) ||
      expected.some((text) => gone.some((old) => old.includes(text)))
    );
  });
}

/** Those of the lines that nothing replaces, since what does may say the same in other words. */
function lostTextsIn({ patch }: ChangedFile): string[] {
  return (patch ?? "").split(/^[@ ].*/m).flatMap((edit) => (/^\+/m.test(edit) ? [] : (edit.match(TEXT) ?? [])));
}
