// What a change takes out of the source, as against what it moves, renames, replaces or rewords.
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { isTestPath } from "../../classifier/file-kinds.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf, lazy, wordsIn } from "./patterns.ts";
import { languageOfPath } from "./source-lines.ts";
import { COMMENT, LOADS, namesIn } from "./test-code.ts";
import { hasTestName } from "./test-frameworks.ts";
import { notIn } from "./wording.ts";

/** In a larger change, no loss is looked for. */
const MOST_SOURCES = 500;
/** Among more new definitions than this, any that is removed may have a counterpart. */
const MOST_FRESH = 500;
const [LONGEST_LINE, LONGEST_EDIT] = [400, 400];
/** Code has moved if one file gains this share of the names in it, and at least this many. */
const [MOVED_SHARE, FEWEST_MOVED] = [0.75, 4];

/** Rust keeps tests below the code. */
const RUST_TESTS = /^.[ \t]*#\[(?:cfg\(test\)|(?:\w+::)?test\b)|^@@.*\bmod tests\b/m;
/** The opening of a function, a type or a constant. One group is its name. */
const DEFINITION = anyOf(
  /^(?:[a-z()]+ ){0,4}(?:function\*?|class|defp?|func|fn|fun|struct|enum|module|interface|record|type) (?:\([^)]{0,80}\) |self\.|(?:\w+::)+)?(\w+)/,
  /^(?:public|internal|protected|private|static|async) (?:[\w<>[\]?,.]{1,80} ){0,6}(\w+)(?:\(| [{=])/,
  /^(?:export |pub )(?:const|let|static) (\w+)|^const (\w+) = (?:async )?\(.*=>|^(\w+)\(\) \{/,
  /^(?:const )?([A-Z_\d]+)(?:: [^=]{1,80})? +=/,
);
/** A field, a key, or a method with no keyword. */
const MEMBER = /^(?:pub |readonly )?["']?(\w+)["']?\??(?:: |\(.*\).* \{$| +[\w.*[\]]+ +`)/;

/** A function may lose its caller or its import and still be there, so it is followed by its name alone. */
const CALLS = /^(?:import|from|use|using)\b.*|\w+(?=\()/gm;

/** What a log says and what a client asks for go on without them. */
const ONLY_MENTIONS = /\b(?:fetch|axios|href|console|log|logger|print|requests)\b[.(=]/;

const QUOTES = /["'`]/;

/** Adjacent lines that are removed or added, trimmed and without comments. */
interface Edit {
  path: string;
  removed: string[];
  added: string[];
}

/** A removed line that defines a name. */
interface Definition {
  name: string;
  edit: Edit;
  at: number;
  isMember: boolean;
}

/** Any module may have a `close` or a `_set_up` of its own. */
export const isDistinctive = (name: string): boolean => wordsIn(name).length > 1 && !/^_\w{0,6}$/.test(name);

export const stemsIn = (text: string): string[] =>
  wordsIn(unique(text.match(/[a-zA-Z]+/g) ?? []).join()).map((word) => word.replace(/(?<=...)(?:ing|e[ds]?|s)$/, ""));

const linesIn = (patch: string, lines: RegExp): string[] =>
  (patch.match(lines) ?? [])
    .map((line) => line.slice(1, LONGEST_LINE).trim())
    .filter((text) => /\w/.test(text) && !COMMENT.test(text));
const definedBy = (line: string): string | undefined => DEFINITION.exec(line)?.slice(1).find(Boolean);
const lacking = (words: string[], others: string[]): number => words.filter((word) => !others.includes(word)).length;
const namesOfEdit = memoize(({ removed, added }: Edit) => ({
  old: new Set(namesIn(removed.join())),
  lines: added.slice(0, LONGEST_EDIT).map((line) => unique(namesIn(line))),
}));

/** The names that its edit brings in lines which are otherwise much the same as a removed one. */
function swapsIn(line: string, edit: Edit): string[] {
  const [own, { old, lines }] = [new Set(namesIn(line)), namesOfEdit(edit)];
  return lines
    .filter((names) => names.filter((name) => own.has(name)).length * 2 >= Math.max(own.size, names.length))
    .flatMap((names) => names.filter((name) => !old.has(name)));
}

interface Losses {
  sources: ChangedFile[];
  /** The words that go with nothing in their place, from a source that shrinks. */
  lostStems(): ReadonlySet<string>;
  /** Undefined for a name that stays. One that is not distinctive is only looked for in the file `under` test. */
  lossOf(name: string, under?: ChangedFile): { isMember: boolean; livesOn: boolean } | undefined;
  losesText(text: string): boolean;
  /** Whether a file is deleted, and at most half of what it defined is found again. */
  losesFile(file: ChangedFile): boolean;
}

/** Undefined for a change that removes no source. */
export function lossesOf(files: readonly ChangedFile[]): Losses | undefined {
  const sources = files.filter(({ path }) => !isTestPath(path) && !hasTestName(path) && languageOfPath(path));
  if (sources.length > MOST_SOURCES) return undefined;
  const patches = new Map(
    sources.map(({ path, patch }) => [path, (path.endsWith(".rs") ? patch?.split(RUST_TESTS, 1)[0] : patch) ?? ""]),
  );
  const edits = [...patches].flatMap(([path, patch]) =>
    (patch.match(/^(?:[-+\\].*\r?\n?)+/gm) ?? []).map((run) => ({
      path,
      removed: linesIn(run, /^-.*/gm),
      added: linesIn(run, /^\+.*/gm),
    })),
  );
  if (edits.every(({ removed }) => removed.length === 0)) return undefined;
  const definitions = edits.flatMap((edit) =>
    edit.removed.flatMap((line, at): Definition[] => {
      const defined = definedBy(line);
      const members = defined ? namesIn(/\(.*/.exec(line)?.[0] ?? "") : (MEMBER.exec(line)?.slice(1) ?? []);
      return [...(defined ? [defined] : []), ...members].map((name) => ({
        name,
        edit,
        at,
        isMember: name !== defined,
      }));
    }),
  );
  const [byName, byPath] = [groupBy(definitions, ({ name }) => name), groupBy(edits, ({ path }) => path)];
  const keptIn = (patch = ""): string => linesIn(patch, /^[+ ].*/gm).join("\n");
  const keptText = lazy(() => [...patches.values()].map(keptIn).join("\n"));
  const kept = lazy(() => new Set(namesIn(keptText())));
  const keptBy = memoize(({ path }: ChangedFile) => new Set(keptIn(patches.get(path)).match(/(?<![\w.])\w+/g)));
  const gains = lazy(() => [...byPath.values()].map((own) => new Set(namesIn(own.map(({ added }) => added).join()))));
  const fresh = lazy(() => {
    const all = edits.flatMap(({ added }) => added.map((line) => ({ line, name: definedBy(line) ?? "" })));
    const own = all.filter(({ name }) => name !== "" && !byName.has(name));
    return new Map(own.map((each) => [each.name, { ...each, words: wordsIn(each.name) }]));
  });
  const rewrites = lazy(() =>
    edits
      .filter(({ added }) => namesIn(added.join()).some((name) => fresh().has(name)))
      .flatMap((each) => each.removed.flatMap((use) => (LOADS.test(use) || definedBy(use) ? [] : { use, each }))),
  );

  function hasMoved(lines: string[]): boolean {
    const names = unique(namesIn(lines.join())).filter((name) => /[a-z\d][A-Z]|[^_]_[^_]/.test(name));
    const [enough, again] = [
      Math.max(FEWEST_MOVED, names.length * MOVED_SHARE),
      names.filter((name) => kept().has(name)),
    ];
    return again.length >= enough && gains().some((all) => again.filter((name) => all.has(name)).length >= enough);
  }

  const isReplaced = memoize(
    ({ removed, added }: Edit) =>
      added.filter((line) => fresh().has(definedBy(line) ?? "")).length * 2 >= removed.filter(definedBy).length,
  );

  /** Added code has its line, its body, its place, its signature, most of its name or one of its callers. */
  const hasCounterpart = memoize(({ name, edit, at, isMember }: Definition): boolean => {
    const [line = "", ...rest] = edit.removed.slice(at, at + (isMember ? 1 : LONGEST_EDIT));
    if (isMember) return swapsIn(line, edit).length > 0;
    const [next, words] = [rest.findIndex(definedBy), wordsIn(name)];
    const isAlike = (other: { name: string; line: string; words: string[] }): boolean =>
      (words.length > 1 && lacking(words, other.words) <= words.length / 3 && lacking(other.words, words) <= 1) ||
      (/\(\w|= ./.test(line) && line.replace(name, other.name) === other.line);
    const turnsToAnother = (each: Edit, use: string): boolean =>
      (each.removed.length === 1 ? namesIn(each.added.slice(0, 2).join()) : swapsIn(use, each)).some((other) =>
        fresh().has(other),
      );
    return (
      fresh().size > MOST_FRESH ||
      (rest.length === 0 && edit.added.length > 0) ||
      hasMoved([line, ...(next < 0 ? rest : rest.slice(0, next))]) ||
      isReplaced(edit) ||
      [...fresh().values()].some(isAlike) ||
      rewrites().some(({ use, each }) => use.includes(name) && turnsToAnother(each, use))
    );
  });

  // What takes the place of a text, or has most of its words, may say the same in another way.
  const lostText = lazy(() =>
    edits
      .filter(({ removed, added }) => added.length * 3 <= removed.length)
      .flatMap((edit) => {
        const saysAnew = edit.added.some((line) => QUOTES.test(line));
        return edit.removed.filter(
          (line) => edit.added.length === 0 || (!(saysAnew && QUOTES.test(line)) && swapsIn(line, edit).length === 0),
        );
      })
      .filter((line) => !ONLY_MENTIONS.test(line))
      .join("\n"),
  );
  const newTexts = lazy(() =>
    edits.flatMap(({ added }) => added.filter((line) => QUOTES.test(line)).map((line) => new Set(wordsIn(line)))),
  );
  const isReworded = (words: string[]): boolean =>
    newTexts().some((other) => words.filter((word) => other.has(word)).length > words.length * (2 / 3));

  return {
    sources,
    lostStems: lazy(() => {
      const [removed, added] = [edits.flatMap((edit) => edit.removed), edits.flatMap((edit) => edit.added)];
      return new Set(
        removed.length < added.length ? [] : notIn(stemsIn(lostText().replace(CALLS, "")), stemsIn(added.join())),
      );
    }),
    lossOf(name, under) {
      if (!byName.has(name)) return undefined;
      const only = isDistinctive(name) ? undefined : (under ?? null);
      const all = byName.get(name)?.filter(({ edit }) => only === undefined || edit.path === only?.path) ?? [];
      if (all.length === 0 || (only ? keptBy(only) : kept()).has(name)) return undefined;
      const isMember = all.every((each) => each.isMember);
      return { isMember, livesOn: all.some((each) => each.isMember === isMember && hasCounterpart(each)) };
    },
    losesText: (text) => lostText().includes(text) && !keptText().includes(text) && !isReworded(wordsIn(text)),
    losesFile({ path, after }) {
      const edit = byPath.get(path)?.[0];
      if (after || !edit || hasMoved(edit.removed)) return false;
      const own = definitions.filter((each) => each.edit === edit && !each.isMember);
      const found = own.filter((each) => (isDistinctive(each.name) && kept().has(each.name)) || hasCounterpart(each));
      return found.length * 2 <= own.length;
    },
  };
}
