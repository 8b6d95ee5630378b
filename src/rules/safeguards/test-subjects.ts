// Whether deleted tests went with what they tested: a name, a text or a topic that the source loses and their file no longer has.
import { posix } from "node:path";
import { groupBy, unique } from "../../base/collections.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { hasAny, wordsIn } from "./patterns.ts";
import { isDistinctive, lossesOf, stemsIn } from "./source-losses.ts";
import { COMMENT, isGuard, LOADS, localsIn, namesIn, stepsOf } from "./test-code.ts";
import type { Placed, TestCase } from "./test-edits.ts";

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;
/** Words of a title, as stems, that say nothing of its topic. */
const FILLER = /^(?:..?|test|should|when|with|without|the|and|for|not|from|return|handl|doe|tru|fals)$/;
const SHORTEST_TEXT = 8;

/** The messages, flags and routes in a line, without what is filled into them. */
const textsIn = (line: string): string[] =>
  (line.match(QUOTED) ?? [])
    .flatMap((quoted) => quoted.slice(1, -1).split(/[$#]?\{[^}]*\}|%[a-z]|\\n/))
    .map((text) => text.trim())
    .filter((text) => text.length >= SHORTEST_TEXT && /^--|^\/|\w \w/.test(text));

function isInTitle(name: string, title: string): boolean {
  const [own, all] = [stemsIn(name), stemsIn(title)];
  return own.filter((stem) => all.includes(stem)).length * 2 >= Math.max(1, own.length);
}

/** As `tests/shop/test_cart.py` is named after `src/shop/cart.py`, and `CartTests.cs` after `Cart.cs`. */
function namesakeOf(test: string, sources: ChangedFile[]): ChangedFile | undefined {
  const own = posix.parse(test);
  const name = own.name.replace(/^test_|[._-](?:\w*test|spec)$|Tests?$|Spec$/, "");
  const folderOf = (path: string): string =>
    posix
      .dirname(`/${path}`)
      .split("/")
      .findLast((each) => !/^(?:src|lib|app)$/.test(each)) ?? "";
  return sources
    .filter(({ path }) => path.includes(name) && posix.parse(path).name === name)
    .find(({ path }) => wordsIn(name).length > 1 || own.dir.includes(folderOf(path)));
}

export function orphansAmong(tests: Placed<TestCase>[], files: ChangedFile[]): Placed<TestCase>[] {
  const losses = lossesOf(files);
  if (!losses) return [];
  return [...groupBy(tests, ({ file }) => file)].flatMap(([file, own]) => {
    const namesake = namesakeOf(file.path, losses.sources);
    const module = posix.parse(namesake?.path ?? "").name;
    const remaining = own[0]?.remaining ?? [];
    const left = remaining
      .flatMap(({ lines }) => lines.flatMap(({ text }) => (COMMENT.test(text) ? [] : text)))
      .join("\n");
    const namesLeft = new Set(namesIn(left));
    const titlesLeft = new Set(stemsIn(remaining.flatMap((side) => side.tests.map(({ name }) => name)).join()));
    const losesTopic = ({ name }: TestCase, code: string): boolean => {
      const topic = stemsIn(name).filter((stem) => !FILLER.test(stem) && !titlesLeft.has(stem));
      const gone = topic.filter((stem) => losses.lostStems().has(stem));
      return gone.length > 0 && gone.length * 2 >= topic.length && hasAny(gone, stemsIn(code));
    };
    const verdicts = own.map((test) => {
      const steps = stepsOf(test).filter(({ kind, text }) => kind === "removed" && !LOADS.test(text));
      const [code, locals] = [steps.map(({ text }) => text).join("\n"), localsIn(steps)];
      const isCalled = (name: string): boolean =>
        new RegExp(`(?:^|[^\\w.]|${module.replace(/\W/g, ".")}\\.)${name}\\(`).test(code);
      const lost = unique(namesIn(code)).flatMap((name) => {
        const loss = locals.has(name) || namesLeft.has(name) ? undefined : losses.lossOf(name, namesake);
        if (!loss || isInTitle(name, test.name)) return loss ?? [];
        // A test passes by many a field that it is not about.
        return !loss.isMember && (isDistinctive(name) || isCalled(name)) ? loss : [];
      });
      // A route may lose one of its callers, and still need its guard.
      const texts = steps.flatMap(({ text }) => textsIn(text)).filter((text) => !(text[0] === "/" && isGuard(test)));
      const isOrphan =
        lost.some(({ livesOn }) => !livesOn) ||
        texts.some((each) => !left.includes(each) && losses.losesText(each)) ||
        // Words are the weakest sign, and too weak for a test that guards something.
        (lost.length === 0 && !isGuard(test) && losesTopic(test, code));
      return { test, isOrphan, livesOn: lost.some(({ livesOn, isMember }) => livesOn && !isMember) };
    });
    // Where a whole file goes with its code, its other tests reach that code through their set-up.
    const isGone = !file.after && namesake !== undefined && losses.losesFile(namesake);
    const isMostly = !file.after && verdicts.filter(({ isOrphan }) => isOrphan).length * 2 >= own.length;
    return verdicts.flatMap(({ test, isOrphan, livesOn }) =>
      (isOrphan || isGone || (isMostly && !isGuard(test))) && !livesOn ? test : [],
    );
  });
}
