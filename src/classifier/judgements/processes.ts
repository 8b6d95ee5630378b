import { expression, WORDS } from "../words.ts";
import type { Site } from "../source.ts";
import { definedAt, functionsAround, nameOfFile, openersOf, purposeOf, asPhrase } from "./scope.ts";

const BRIEF_COMMAND = expression()`(?:^|/)${WORDS.briefCommands}$`;

/** A backgrounded command that the script neither waits for nor kills, and that is not over in a moment. */
export function leftRunning({ source, row }: Site): boolean {
  let start = row;
  while (start > row - 20 && source.line(start - 1).endsWith("\\")) start--;
  const line = source.between(start, row).replaceAll("\\\n", " ").trim();
  const after = source.between(row + 1, row + 25);
  const isEntrypoint = /entry|start|run|launch|init|serve|boot/i.test(
    source.path.slice(source.path.lastIndexOf("/") + 1),
  );
  if (!isEntrypoint && /^\s*wait\b|[;&|] wait\b|\b(?:if|!) wait\b|trap .*kill/m.test(after)) return false;
  if (/^(?:done|\)|\})/.test(line)) {
    const indent = source.line(row).search(/\S/);
    const first = source.text.slice(Math.max(0, row - 60), row).findLastIndex((above) => above.search(/\S/) === indent);
    return /\bwhile\b|\bexec\b/.test(source.between(Math.max(0, row - 60) + first, row));
  }
  const command =
    /^[({@\s]*(?:\w+=\S*\s+)*(?:sudo\s+)?["']?([\w./${}-]+)/.exec(line.split(/&&|\|\||;/).at(-1) ?? "")?.[1] ?? "";
  if (/^[({ ]*sleep\b/.test(line)) return false;
  const definition = source.uses(command).find((at) => definedAt(source, at) === command);
  if (definition !== undefined) return /\bwhile\b|\bexec\b/.test(source.block(definition));
  return command !== "" && !BRIEF_COMMAND.test(command);
}

const TIMED_WAIT = /\.try_wait\(|\.wait_timeout\(|\.wait\(timeout|\bTimeoutExpired\b/;
const KILL = /\bkill(?:pg)?\(/;
const LEAVES_RUNNING =
  /\b(?:daemon\w*|detach\w*|background|(?:re)?start|(?:re)?launch\w*|spawn|ensure|serve\w*|service)\b/;

/** A new session or process group can also be a way to kill a child cleanly, for a parent that waits for it. */
export function notAwaited(site: Site): boolean {
  const { source, row } = site;
  const call = source.between(openersOf(source, row).at(-1) ?? row, row);
  if (/xdg-open|subprocess\.(?:run|check_\w+)\(/.test(call)) return false;
  const after = source.between(row - 4, row + 25);
  if (/\.unref\(\)|\.Release\(\)|pid_?file|\.poll\(\) is/i.test(after)) return true;
  const isKilledOnTimeOut = source.find(TIMED_WAIT) && source.find(KILL);
  if (isKilledOnTimeOut && !LEAVES_RUNNING.test(`${purposeOf(site)} ${nameOfFile(source)}`)) return false;
  return !/\.communicate\(|subprocess\.(?:run|check_\w+)\(.*\*\*|\.(?:Combined)?Output\(\)|cmd\.Run\(\)|wait_with_output|\.on(?:ce)?\(["']close/.test(
    after,
  );
}

/** An ordinary spawn, in a function whose name says that the child is left to run. */
export function meantForBackground(site: Site): boolean {
  return functionsAround(site.source, site.row).some(({ name }) =>
    /\b(?:daemoni[sz]e|detach(?:ed)?|relaunch|respawn)\b|\b(?:start|spawn|launch|fork|ensure|run)\b.*\b(?:daemon|background)\b/.test(
      asPhrase(name),
    ),
  );
}
