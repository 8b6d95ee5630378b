// Whether deleted tests went with the code that they tested. Code that is only moved or rewritten still needs them.
import { posix } from "node:path";
import { memoize, unique } from "../../base/collections.ts";
import { isTestPath } from "../../classifier/file-kinds.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import type { TestCase } from "./test-edits.ts";

const SOURCE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|java|kt|scala|cs|php|c|cc|cpp|h|hpp|swift|ex|dart)$/;
/** In a larger change, every deletion is told. */
const MOST_SOURCES = 500;
/** Code has moved if another file gains this share of the names in it, and at least this many. */
const [MOVED_SHARE, FEWEST_MOVED] = [0.75, 4];

/** A line of a patch that removes the opening of a function, a type or a constant. One group is its name. */
const DEFINITION = anyOf(
  /^-[ \t]*(?:[a-z()]+ ){0,4}(?:function\*?|class|defp?|func|fn|fun|struct|enum|module) (?:\([^)\n]{0,80}\) |self\.)?(\w+)/gm,
  /^-(?:export |pub )?(?:const|var|type) (\w+)/,
  /^-[ \t]*(?:public|internal|protected|private|static|async) (?:[\w<>[\]?,.]{1,80} ){0,6}(\w+)\(/,
);

/** Only public names of several words: any module may have a `close` or a `_set_up` of its own. */
const namesIn = (text: string): string[] =>
  (text.match(/\w+/g) ?? []).filter((name) => !name.startsWith("_") && /[a-z\d][A-Z]|_[^_]/.test(name));
const keptNames = ({ patch }: ChangedFile): Set<string> => new Set(namesIn(patch?.replace(/^[-@].*/gm, "") ?? ""));

/** The names whose definitions a change removes, and the source files that it deletes. */
const lostSubjects = memoize((files: ChangedFile[]): { names: Set<string>; paths: string[] } => {
  const sources = files.filter(({ path }) => SOURCE.test(path) && !isTestPath(path));
  if (sources.length > MOST_SOURCES) return { names: new Set(), paths: [] };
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
    const definitions = [...patch.matchAll(DEFINITION)];
    const kept = definitions.length > 0 ? keptNames(file) : undefined;
    return definitions.flatMap((match, at) => {
      const name = match.findLast(Boolean) ?? "";
      const [code = "", following] = patch.slice(match.index, definitions[at + 1]?.index).split(/\n(?=[^-])/, 2);
      // One whose first line alone is replaced has been renamed.
      const isRenamed = !code.includes("\n") && following?.startsWith("+");
      return isRenamed || kept?.has(name) || arrived.has(name) || hasMoved(code) ? [] : name;
    });
  });
  const paths = sources.flatMap(({ path, after, patch }) => (after || patch === null || hasMoved(patch) ? [] : path));
  return { names: new Set(names), paths };
});

/** As `tests/shop/test_cart.py` is named after `src/shop/cart.py`, and `CartTests.cs` after `Cart.cs`. */
function isNamedAfter(test: string, source: string): boolean {
  const [own, other] = [posix.parse(test), posix.parse(source)];
  const folder = other.dir.split("/").findLast((name) => !/^(?:src|lib|app)$/.test(name)) ?? "";
  return (
    own.name.replace(/^test_|[._-](?:\w*test|spec)$|Tests?$|Spec$/, "") === other.name &&
    (own.dir.includes(folder) || namesIn(other.name.replaceAll("-", "_")).length > 0)
  );
}

/** Of the `tests` that are deleted from a file, those that used something which the change removes. */
export function orphansAmong<T extends TestCase>(tests: T[], file: ChangedFile, files: ChangedFile[]): T[] {
  const { names, paths } = lostSubjects(files);
  if (!file.after && paths.some((path) => isNamedAfter(file.path, path))) return tests;
  const kept = keptNames(file);
  const orphans = tests.filter(({ body }) => namesIn(body.join()).some((name) => names.has(name) && !kept.has(name)));
  // Where the whole file goes, its other tests reach the same code through a helper.
  return !file.after && orphans.length * 2 >= tests.length ? tests : orphans;
}
