// Much that is started ends with the work at hand, or touches nothing outside its process.
import { handleAt } from "../judgements/loops.ts";
import { asPhrase, functionsAround, helpersCalled, nameOfFile } from "../judgements/scope.ts";
import type { Pattern } from "../patterns.ts";
import { indentOf, type Site, type SourceText } from "../source.ts";
import { expression, WORDS } from "../words.ts";
import type { Facts } from "./facts.ts";
import { argumentsAt } from "./values.ts";

const FUNCTION = /\b(?:func|fn|def|function|Task)\b.*\(|\basync \w+\(/;
const ONE_CLIENT =
  /text\/event-stream|\b(?:r|req|Request(?:\(\))?|stream)\.Context\(\)\.Done\(|\.is_disconnected\(|\bRequestAborted\b|\bMessage::Close\b|\b(?:req|request|res|reply|ws|socket)(?:\.raw|\.signal)?\.(?:on|once|addEventListener)\(["'](?:close|abort)/;
/** A client speaks of streams and sockets too, and opens them again when they close. */
const CLIENT = /(?<!dis)connect(?:_async)?\(|reconnect|\baccept["']|new WebSocket\(/i;

/** The function around it handles one connection, rather than holding a handler that does. */
function servesOneClient({ source, row }: Site): boolean {
  const opensFunction = (code = ""): boolean =>
    FUNCTION.test(code) || (source.kind.language !== "rust" && code.includes("=> {"));
  const functionAt = (at: number): number | undefined =>
    source.ancestors(at).find((above) => opensFunction(source.code[above]));
  const first = functionAt(row);
  if (first === undefined || CLIENT.test(source.block(first))) return false;
  // A timer that nothing clears outlives its connection.
  if (source.line(row).includes("setInterval(") && !source.block(first).includes("clearInterval(")) return false;
  return source.text
    .slice(first, source.blockEnd(first) + 1)
    .some((line, step) => ONE_CLIENT.test(line) && functionAt(first + step) === first);
}

/** Such a function or script may stop what it started, but only as the program ends. */
const WHOLE_PROGRAM = expression()`\b(?:${WORDS.lastingPurposes}|main|start\w*|init\w*|boot\w*|launch|server|entry\w*)\b|^(?:run|dev)$`;
const ON_REQUEST = expression()`\b(?:${WORDS.shutdown}|return|process|catch|error|destroy|clean ?up|teardown|unsubscribe|push|on\W+(?:end|close))\b`;
const ENDS = /\bclearInterval\(|(?<!\b(?:this|self))\.(?:cancel|invalidate)\(|^\s*kill (?!-0)/;
const LOCAL = /^\s+(?:const|let|var) (\w+)/;

/** The script's last trap kills the process with this id, or all of its jobs. */
function isKilledOnExit(source: SourceText, pid: string): boolean {
  const trap = source.uses("trap").findLast((at) => /\bEXIT\b/.test(source.line(at)));
  const [, handler = ""] = /^trap (.+) EXIT\b/.exec(source.line(trap ?? -1)) ?? [];
  const bodies = helpersCalled(source, handler.replace(/["']/g, "")).map(({ row }) => source.block(row));
  const kills = [handler, ...bodies].join("\n").match(/\bkill .*/g) ?? [];
  return kills.some((kill) => /\bjobs -p|^kill 0\b/.test(kill) || (pid !== "" && kill.split(/\W+/).includes(pid)));
}

/** The function that starts it also ends it, without waiting to be asked. */
function isEndedByStarter(site: Site): boolean {
  const { source, row } = site;
  const isShell = source.kind.language === "shell";
  const handle = (isShell ? /(\w+)=\$!/.exec(source.between(row, row + 2))?.[1] : handleAt(site)) ?? "";
  const home = source.uses(handle).findLast((at) => at <= row && LOCAL.exec(source.line(at))?.[1] === handle);
  const scope = functionsAround(source, home ?? row)[0];
  const isCollected = (at: number): boolean => at > row && source.line(at).startsWith("wait ");
  if (WHOLE_PROGRAM.test(scope ? asPhrase(scope.name) : nameOfFile(source))) return false;
  // A script's job ends with it if it is killed on the way out, or waited for.
  if (
    isShell &&
    source.line(row).endsWith("&") &&
    (isKilledOnExit(source, handle) || source.uses(handle).some(isCollected))
  )
    return true;
  // A function that awaits nothing is over at once, and what it leaves behind is meant to stay.
  const isAwaited = source.kind.language === "javascript" && (!scope || source.line(scope.row).includes("async "));
  return source.uses(handle).some((at) => {
    if (!ENDS.test(source.line(at)) || (at >= row && at <= source.blockEnd(row))) return false;
    const isOwn = functionsAround(source, at)[0]?.row === functionsAround(source, row)[0]?.row;
    if (isOwn && at < row) return false;
    if (isOwn && isShell) {
      const between = source.between(row, at);
      const isInBranch = between.split(/^\s*(?:if|case) /m).length > between.split(/\b(?:fi|esac)\b/).length;
      return !isInBranch && indentOf(source.line(at)) <= indentOf(source.line(row));
    }
    if (isOwn && source.between(at - 2, at).includes("finally")) return true;
    if (home === undefined || at < home || !isAwaited) return false;
    const around = [at, ...source.ancestors(at)].filter((each) => each > home).map((each) => source.line(each));
    return !ON_REQUEST.test(asPhrase(around.join(" ").replace(ENDS, "")));
  });
}

const NO_WORK = /^(?:if|for|Date\.now|(?:console|log|logger)\.\w+)$/;

/** A timer whose callback drops entries of the file's own maps, and calls nothing else. */
function onlyTidiesMemory(site: Site): boolean {
  const { source, row } = site;
  const [callback = ""] = source.line(row).includes("setInterval(") ? argumentsAt(site) : [];
  const work = callback.match(/[\w.]+(?= ?\()/g)?.filter((call) => !NO_WORK.test(call)) ?? [];
  const isOfMap = (call: string): boolean =>
    source.uses(call.split(".").at(-2) ?? "").some((at) => /= new (?:Map|Set|LRU\w*)\b/.test(source.line(at)));
  return work.some((call) => /\.(?:delete|clear|cleanup|prune|purge\w*)$/.test(call)) && work.every(isOfMap);
}

const PINGS = /(?:\b(?:ws|socket|conn|res|raw|controller)\??\.(?:send|write|ping|enqueue)|\.encode|JSON\.stringify)$/;

/** A timer that only sends a ping down an open connection, and that the file clears. */
function onlyPings(site: Site): boolean {
  const { source, row } = site;
  const [callback = ""] = source.line(row).includes("setInterval(") ? argumentsAt(site) : [];
  const work = callback.match(/[\w.?]+(?= ?\()/g)?.filter((call) => !NO_WORK.test(call) && call !== "catch") ?? [];
  return (
    /(?<![a-z])(?:ping|heartbeat|keep-?alive)/i.test(callback) &&
    // A message with more fields is a report.
    !callback.includes(",") &&
    work.length > 0 &&
    work.every((call) => PINGS.test(call)) &&
    source.uses(handleAt(site) ?? "").some((at) => source.line(at).includes("clearInterval("))
  );
}

const BUILD_STEP = expression()`^${WORDS.buildSteps}$`;

/** Why a start is of little weight, as it would follow "Only". */
export function brevityOf(site: Site, { id, category }: Pattern, { detail = "" }: Facts): string | undefined {
  if (id === "npm-install-script") return BUILD_STEP.test(detail) ? "builds the package's own code" : undefined;
  if (id === "stdio-server" || (/^(?:loop|watcher)$/.test(category) && (servesOneClient(site) || onlyPings(site))))
    return "lasts as long as one connection";
  if (/^(?:loop|daemon)$/.test(category) && isEndedByStarter(site)) return "lasts until its starter is done";
  return onlyTidiesMemory(site) ? "tidies a map in memory" : undefined;
}
