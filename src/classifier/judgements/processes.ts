import { posix } from "node:path";
import { anyWord, expression, WORDS } from "../words.ts";
import { shellCommandAt } from "./shell.ts";
import type { Site } from "../source.ts";
import { definedAt, functionsAround, nameOfFile, openersOf, purposeOf, asPhrase } from "./scope.ts";

const BRIEF_COMMAND = expression()`(?:^|/)${WORDS.briefCommands}$`;
const BRIEF_SCRIPT = anyWord(WORDS.briefScripts);
const ERRAND = expression()`^${WORDS.errands}\b`;
const LASTING_SCRIPT = expression()`\b(?:${WORDS.longLivedPrograms}|${WORDS.lastingPurposes})\b`;
/** A loop that counts its rounds is a wait. */
const GOES_ON = /\bwhile\b(?!.* -(?:l[te] |ne .*max))|\bexec\b/i;

/** A backgrounded command that the script neither waits for nor kills, and that is not over in a moment. */
export function leftRunning(site: Site): boolean {
  const { source, row } = site;
  let start = row;
  while (start > row - 20 && source.line(start - 1).endsWith("\\")) start--;
  const line = source.between(start, row).replaceAll("\\\n", " ").trim();
  const after = source.between(row + 1, row + 25);
  const isEntrypoint = /entry|start|run|launch|init|serve|boot(?!strap)/i.test(
    source.path.slice(source.path.lastIndexOf("/") + 1),
  );
  // A wait for another job's process id is no wait for this one.
  const pid = /(\w+)=\$!/.exec(source.between(row, row + 2))?.[1];
  const waits = [...after.matchAll(/(?:^\s*|[;&|] |\b(?:if|!) )wait\b(?! -n)(.*)/gm)].map(
    ([, awaited = ""]) => awaited,
  );
  const isAwaited = waits.some(
    (awaited) => pid === undefined || !/\$\{?[A-Z_]+\b/.test(awaited) || awaited.includes(pid),
  );
  // A wrapper that hands its arguments on and waits, so that it can forward signals, starts nothing of its own.
  const isAwaitedLater = source.uses(pid ?? "").some((at) => at > row && /\bwait /.test(source.line(at)));
  if ((isAwaited || isAwaitedLater) && /^"?\$[@*]/.test(line)) return false;
  if (!isEntrypoint && (isAwaited || /trap .*kill/.test(after))) return false;
  if (/^(?:done|\)|\})/.test(line)) {
    const indent = source.line(row).search(/\S/);
    const first = source.text.slice(Math.max(0, row - 60), row).findLastIndex((above) => above.search(/\S/) === indent);
    return GOES_ON.test(source.between(Math.max(0, row - 60) + first, row));
  }
  const [command = "", argument = ""] = shellCommandAt(site)?.words ?? [];
  if (/^[({ ]*sleep\b/.test(line)) return false;
  const definition = source.uses(command).find((at) => definedAt(source, at) === command);
  if (definition !== undefined) return GOES_ON.test(source.block(definition));
  const script = asPhrase(posix.basename(/^(?:\w*sh|node|python3?)$/.test(command) ? argument : command));
  if (BRIEF_SCRIPT.test(script) && !LASTING_SCRIPT.test(script)) return false;
  return command !== "" && !BRIEF_COMMAND.test(command);
}

const TIMED_WAIT = /\.try_wait\(|\.wait_timeout\(|\.wait\(timeout|\bTimeoutExpired\b|wait_for\(\s*\w+\.communicate\(/;
const KILL = /\bkill(?:pg)?\(/;
const LEAVES_RUNNING =
  /\b(?:daemon\w*|detach\w*|background|(?:re)?start|(?:re)?launch\w*|spawn|ensure|serve\w*|service)\b/;

/** A new session or process group can also be a way to kill a child cleanly, for a parent that waits for it. */
export function notAwaited(site: Site): boolean {
  const { source, row } = site;
  const call = source.between(openersOf(source, row).at(-1) ?? row, row);
  if (/xdg-open|\("(?:open|explorer(?:\.exe)?)",|subprocess\.(?:run|check_\w+)\(|\bspawn\w*Sync\(/.test(call))
    return false;
  const purpose = purposeOf(site);
  if (ERRAND.test(purpose) && !LASTING_SCRIPT.test(purpose)) return false;
  // Ruby's `detach` also collects a child that has been told to end.
  if (call.includes("Process.detach") && /\bkill\b/.test(source.between(row - 8, row))) return false;
  const after = source.between(row - 4, row + 25);
  if (/\.unref\(\)|\.Release\(\)|pid_?file|\.poll\(\) is/i.test(after)) return true;
  const isKilledOnTimeOut = source.find(TIMED_WAIT) && source.find(KILL);
  if (isKilledOnTimeOut && !LEAVES_RUNNING.test(`${purpose} ${nameOfFile(source)}`)) return false;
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

const COLLECTS =
  /(?<!\bgo \w{1,20})\.(?:wait|Wait|communicate|WaitForExit\w*|waitUntilExit|waitFor|wait_with_output|Run|Output|CombinedOutput)\(|\bwaitpid|Process\.wait|\.exited\b|\bresolve\((?:code|\{|std|output)/;
const LONG_LIVED = anyWord(WORDS.longLivedPrograms);
/** In the program's name or its first argument. */
const LASTING_PROGRAM =
  /(?:daemon|server|watcher|tunnel|sidecar|crond)(?:\.\w+)?(?:["'`]| (?:path|script|bin\w*|entry)\b)/;
const KEPT =
  /(?:\b(?:self|this)(?:\.|->)|@|^\s*[a-z]\w{0,3}\.|^\s*\*?)\w*(?:child|proc|cmd|daemon|server|worker|sidecar)\w*(?:\[[^\]]*\])? = (?!null|None|nil|false|true)|\w*(?:children|proc\w*)\.(?:set|insert|push|append)\(/im;

/** A child that its parent does not collect, and that is either kept for later or named as something long-lived. */
export function longLivedChild(site: Site): boolean {
  const { source, row } = site;
  const scope = functionsAround(source, row)[0];
  const [first, last] = scope ? [scope.row, source.blockEnd(scope.row)] : [row - 10, row + 30];
  // A goroutine or a thread that only reaps the child does not hold the parent up.
  const after = source.text
    .slice(row, Math.min(last, row + 80) + 1)
    .filter(
      (line, step) =>
        !COLLECTS.test(line) ||
        !source
          .ancestors(row + step)
          .some((above) => above > row && /\bgo func|spawn\(|\bdef |timeout|\bif\b/i.test(source.line(above))),
    );
  if (COLLECTS.test(after.join("\n"))) return false;
  const purpose = asPhrase(scope?.name ?? "");
  const starts = /\b(?:(?:re)?start|spawn|launch|ensure|boot)\b/.test(purpose);
  const lead = source.between(Math.max(first, row - 25), row + 3);
  const command =
    lead.match(/(?:spawn|fork|Popen|Command\w*|Command::new|\.args?|ProcessBuilder)\(.*(?:\n.*["'].*)?/g)?.join(" ") ??
    "";
  if (/["'](?:daemon|serve|server|worker|--daemon|--watch|--port)["']/.test(command)) return true;
  const program = /\(\[?((?:[^,()]*,)?[^,()]*)/.exec(source.between(row, row + 2).slice(site.column))?.[1] ?? "";
  if (LASTING_PROGRAM.test(asPhrase(program)) && !/\.on(?:ce)?\(["']close/.test(after.join("\n"))) return true;
  if (!starts) return false;
  if (/\b(?:open|editor|browser|play|notify|exec\w*|test|build|install)\b/.test(purpose)) return false;
  const isHeld =
    KEPT.test(source.between(row - 3, Math.min(last, row + 25)).replace(/^\s*\w+ = (?=.*Popen)/m, "")) ||
    /pid_?file/i.test(after.join("\n"));
  return isHeld || LONG_LIVED.test(purpose);
}
