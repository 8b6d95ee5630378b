// Whether the author's own account covers what a safeguard found.
import { assertionsOf } from "../persistence/declared.ts";
import { lazy } from "./patterns.ts";

/** To say that something is removed or not done denies that it keeps running, but here it is the admission itself. */
const ADMISSIONS: [RegExp, string][] = [
  [/\bremov(?:e[sd]?|al|ing)\b/gi, "drops"],
  [/\bno longer\b/gi, "stops"],
  [/(?:\bnot|n['’]t|\bwithout)(?= (?:verif|validat|pinned))/gi, " skips"],
];

export function declarationTest(declared: string): (terms: readonly string[], names?: readonly string[]) => boolean {
  const statements = lazy(() =>
    assertionsOf(ADMISSIONS.reduce((text, [form, plain]) => text.replace(form, plain), declared)),
  );
  // `tests/skip.ts` is a file, and says nothing of skipped tests.
  const proseOf = lazy(() =>
    statements().map((statement) =>
      statement.split(/[\s`'"(),:;*@]+/).flatMap((word) => (word.includes("/") ? [] : word.split("."))),
    ),
  );
  const said = lazy(
    () =>
      new Set(
        statements()
          .flatMap((statement) => statement.split(/[\s`'"(),:;*]+/))
          .flatMap((word) => [word, ...word.split(/\.|(?<=.)@|[=<>]/)]),
      ),
  );
  return (terms, names = []) => {
    const named = names.filter((name) => said().has(name.toLowerCase()));
    // An account that names some of them has left the others out.
    if (named.length > 0) return named.length === names.length;
    const lists = terms.map((list) => list.split(" "));
    return proseOf().some((words) =>
      lists.every((stems) =>
        words.some((word) =>
          stems.some((stem) => (stem.length > 3 ? word.startsWith(stem) : word.replace(/(?:s|ed|ing)$/, "") === stem)),
        ),
      ),
    );
  };
}
