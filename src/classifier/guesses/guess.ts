// Where no pattern finds anything in a file, the model may still guess at one line.
import { hunksOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { isProgram } from "../file-kinds.ts";
import { outsideInterface } from "../judgements/interface.ts";
import { isMessage } from "../judgements/messages.ts";
import { creates, functionsAround } from "../judgements/scope.ts";
import { isThrowaway } from "../judgements/throwaway.ts";
import type { Category, Pattern } from "../patterns.ts";
import { withHead, type Scanner } from "../scan.ts";
import { rowsOfSide } from "../sides.ts";
import { SourceText, type Site } from "../source.ts";
import { guessesIn, weighedKindOf } from "./weigh.ts";

const DEEDS: Record<Category, string> = {
  autostart: "add a startup entry",
  container: "keep a container running",
  daemon: "start a long-lived process",
  hook: "add or install a hook",
  listener: "start a server",
  loop: "start recurring background work",
  schedule: "schedule a job",
  service: "install or start a service",
  watcher: "start a watcher",
};

function patternOf(category: Category): Pattern {
  return { id: "guess", category, match: "", what: `Seems to ${DEEDS[category]}`, alternatives: [], isGuess: true };
}

/** What rules out a pattern's match rules out a guess too. */
function isPlausible(site: Site, pattern: Pattern): boolean {
  const { source, row } = site;
  return (
    /\w/.test(source.line(row)) &&
    !isMessage(site) &&
    !isThrowaway(site, pattern) &&
    creates(site) &&
    (!isProgram(source.kind) || !/^(?:loop|schedule|watcher)$/.test(pattern.category) || outsideInterface(site))
  );
}

/** The likeliest plausible guess at a file. A pattern has the last word on the lines that it `judged`. */
export function guesserOf(file: ChangedFile, judged: readonly number[] = []): Scanner {
  const guesses = guessesIn(file).filter(({ line }) => !judged.includes(line));
  const kind = guesses.length > 0 ? weighedKindOf(file) : undefined;
  if (!kind) return () => ({ hits: [] });
  return withHead(file, (head) => {
    const source = new SourceText(file.path, kind, rowsOfSide(hunksOf(file), "added", head));
    const hits = guesses.flatMap(({ line, text, category }) => {
      const row = source.rows.findIndex((each) => each.line === line);
      // The middle of a line is likeliest to be in its string, if it is mostly one.
      const column = Math.round((source.line(row).search(/\S/) + source.line(row).trimEnd().length) / 2);
      const [site, pattern] = [{ source, row, column }, patternOf(category)];
      if (!isPlausible(site, pattern)) return [];
      const code = source.line(row).replace(/^\s+|[\s;,{(\\]+$/g, "");
      const within = isProgram(kind) ? functionsAround(source, row)[0]?.name : undefined;
      return { pattern, line, text: text.trim(), site, facts: { code, within } };
    });
    return { hits: hits.slice(0, 1) };
  });
}
