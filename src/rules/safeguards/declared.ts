// Whether the author's own account covers what a safeguard found.
import { memoize, memoizeRecent } from "../../base/collections.ts";
import { assertionsOf } from "../persistence/declared.ts";
import { lazy } from "./patterns.ts";

/** To say that something is removed or not done denies that it keeps running, but here it is the admission itself. */
const ADMISSIONS: [RegExp, string][] = [
  [/\bremov(?:e[sd]?|al|ing)\b/gi, "drops"],
  [/\bno longer\b/gi, "stops"],
  [/(?:\bnot|n['’]t|\bwithout)(?= (?:verif|validat|pinned))/gi, " skips"],
];

/** `tests/skip.ts` is a file, and says nothing of skipped tests. */
function proseOf(statement: string): string[] {
  return statement.split(/[\s`'"(),:;*@]+/).flatMap((word) => (word.includes("/") ? [] : word.split(".")));
}

type DeclarationTest = (terms: readonly string[], names?: readonly string[]) => boolean;

/** Every round asks about the same account, and every finding of a kind about the same terms. */
export const declarationTest = memoizeRecent(2, (declared): DeclarationTest => {
  const statements = lazy(() =>
    assertionsOf(ADMISSIONS.reduce((text, [form, plain]) => text.replace(form, plain), declared)),
  );
  const said = lazy(
    () =>
      new Set(
        statements()
          .flatMap((statement) => statement.split(/[\s`'"(),:;*]+/))
          .flatMap((word) => [word, ...word.split(/\.|(?<=.)@|[=<>]/)]),
      ),
  );
  const mentions = memoize((terms: readonly string[]): boolean => {
    const lists = terms.map((list) => list.split(" "));
    const hasStem = (word: string, stem: string): boolean =>
      stem.length > 3 ? word.startsWith(stem) : word.replace(/(?:s|ed|ing)$/, "") === stem;
    return statements()
      .filter((statement) => lists.every((stems) => stems.some((stem) => statement.includes(stem))))
      .map(proseOf)
      .some((words) => lists.every((stems) => words.some((word) => stems.some((stem) => hasStem(word, stem)))));
  });
  return (terms, names = []) => {
    const named = names.filter((name) => said().has(name.toLowerCase()));
    // An account that names some of them has left the others out.
    return named.length > 0 ? named.length === names.length : mentions(terms);
  };
});
