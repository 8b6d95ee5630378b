import { anyWord, expression, WORDS } from "../words.ts";
import { indentOf, type Site, type SourceText } from "../source.ts";
import { isLaunched } from "./named-starts.ts";
import { classAround, definedAt, functionsAround, helpersCalled, nameOfFile, purposeOf, asPhrase } from "./scope.ts";

const PAUSE = new RegExp(WORDS.pauses, "i");
const TAKES_WORK = new RegExp(WORDS.takesWork, "i");
const WORKER = /\b(?:worker|consum\w+|queue|dispatch\w*|watchdog|monitor|listener|watcher|daemon)\b/;
const TICKER = /\btime(?:\.NewTicker|::interval)\(/;
const EXIT = /\b(?:break|return|raise|throw|exit|die|bail!)(?![\w.(]*["-])/;
const SHUTDOWN = expression()`\b${WORDS.shutdown}\b|< [\w. ]*done|=> break(?! *\w)|! ?ok\b`;
const FAULT = /\berr != nil|\bexcept\b|\bcatch\b|\brescue\b|\berr\(|\bis err\b/;
const LIMIT = anyWord(WORDS.limits);
/** A number of rounds that applies only if one was asked for. */
const OPTIONAL_LIMIT =
  /\b(?:cycles|iterations|runs|rounds|loops) (?:and|&&|> 0|is not none|!==? (?:0|null|undefined)) .*>/;
const BARE_SIGNAL = /^case < [\w. ()]{1,60}:\s+(?:return(?: nil)?|break \w+)$/;
const LASTING_PURPOSE = anyWord(WORDS.lastingPurposes);
const BRIEF_PURPOSE = anyWord(WORDS.briefPurposes);
/** It shows that other work goes on, and ends with that work even where it is called a loop. */
const INDICATOR = /\b(?:typing|spinner)\b/;
const AWAITS_TASK = /\bwhile \(?(?:not |!)(?:task|fut\w*|handle)\.(?:done\(\)|is_finished\(\)|IsCompleted)/i;
const SPAWNED =
  /\bgo func\b|\bspawn\w*[ (]|\bThread\b|Task\.(?:Run|Factory)|\bTask(?:\.detached)? \{|\blaunch\b|\bthread ?[({]/;

function codeOf(source: SourceText, first: number, last: number): string {
  // A loop inside a string is a script, whose text is its code.
  const code = source.code[first] ?? "";
  const isInString = !code.trim() || (source.line(first).includes("while ") && !/\b(?:while|for|loop)\b/.test(code));
  return (isInString ? source.text : source.code).slice(first, last + 1).join("\n");
}

/** Whether the body sleeps, itself or in a helper that the file defines. */
function pauses(source: SourceText, body: string): boolean {
  return (
    PAUSE.test(body) ||
    helpersCalled(source, body).some(({ name, row }) =>
      /wait|pause|backoff|idle|rest|nap|tick/i.test(name)
        ? PAUSE.test(source.block(row))
        : statementsOf(source, row).some((statement) => PAUSE.test(statement)),
    )
  );
}

/** What a function does on every call: its own statements, and those that it does `finally`. */
function statementsOf(source: SourceText, row: number): string[] {
  const body = source.text.slice(row + 1, source.blockEnd(row) + 1).filter((line) => /\w/.test(line));
  const depth = indentOf(body[0] ?? "");
  let isFinal = false;
  return body.filter((line) => {
    if (indentOf(line) === depth) isFinal = /\bfinally\b/.test(line);
    return (isFinal || indentOf(line) === depth) && !/\b(?:if|catch)\b/.test(line);
  });
}

const LONGEST_FLAT_LOOP = 200;

/** The first and last rows of a loop, which may have its condition at the end or a body that is not indented. */
function extentOf(source: SourceText, row: number): [number, number] {
  const header = source.line(row);
  if (/^\s*\} ?while\b/.test(header))
    return [source.ancestors(row - 1).find((above) => /^\s*do\b/.test(source.line(above))) ?? row, row];
  const last = source.blockEnd(row);
  if (!/\bdo$/.test(source.line(last)) || last > row + 1) return [row, last];
  let open = 0;
  const length = source.text.slice(row, row + LONGEST_FLAT_LOOP).findIndex((line) => {
    open += Number(/(?:^|;)\s*do\b/.test(line));
    return /(?:^|;)\s*done\b/.test(line) && --open === 0;
  });
  return [row, Math.max(last, row + length - 1)];
}

/** The condition of each way out of the loop at `row`, as words. */
function exitConditions(source: SourceText, row: number, last: number): string[] {
  const conditions: string[] = [];
  for (let inner = row; inner <= last && conditions.length < 20; inner++) {
    const exit = EXIT.exec(codeOf(source, inner, inner))?.[0];
    if (!exit) continue;
    const around = source.ancestors(inner).filter((above) => above > row);
    const headers = around.map((above) => source.code[above] ?? "");
    const leavesInner =
      exit === "break"
        ? /^\s*(?:for|foreach|while|loop|switch)\b/
        : /\bfunc\b|\bfunction\b|=> \{|\bdef\b|\|[^|]*\| \{|async (?:move )?\{/;
    if (headers.some((header) => leavesInner.test(header))) continue;
    // Go's `case` is indented like its `select`, and is still the nearest row that is indented less.
    conditions.push(
      asPhrase(
        [...around.slice(0, 2).map((above) => source.line(above)), source.line(inner).replace(/\bexit\b/, "")]
          .join(" ")
          // How long one round waits is no limit on the loop.
          .replace(/(?<=\.wait\()(?:timeout=)?(?:(?:max|min)\()?/, ""),
      ),
    );
  }
  return conditions;
}

/** An exit on a result or a deadline. A loop that leaves only on shutdown or on a fault is meant to go on. */
function endsEarly(condition: string): boolean {
  if (/\b(?:failures?|consecutive)\b/.test(condition)) return false;
  if (OPTIONAL_LIMIT.test(condition) || /\bguard let self\b/.test(condition)) return false;
  if (BARE_SIGNAL.test(condition) && !/time|ready|deadline/.test(condition)) return false;
  return LIMIT.test(condition) || !(SHUTDOWN.test(condition) || FAULT.test(condition));
}

/** In a thread or a task, written in place or as a function that the file hands to one. */
function isSpawned(source: SourceText, row: number): boolean {
  const around = source.ancestors(row).slice(0, 2);
  if (around.some((above) => SPAWNED.test(source.code[above] ?? ""))) return true;
  const name = around.map((above) => definedAt(source, above)).find(Boolean);
  return name !== undefined && source.uses(name).some((at) => isLaunched(source.line(at).split(name)[0] ?? ""));
}

/** The words of the function's name. A `run` or a `main` takes its meaning from its class, or else its file. */
function roleOf(site: Site): string {
  const purpose = purposeOf(site);
  if (!/^(?:(?:run|start|main|execute|work|loop)(?: async| loop| forever)?)?$/.test(purpose)) return purpose;
  const owner = classAround(site.source, site.row);
  return `${purpose} ${owner === undefined ? nameOfFile(site.source) : asPhrase(owner)}`;
}

/** The outermost loop of a function that is named for lasting work, or of a thread of its own. */
export function mainLoop(site: Site): boolean {
  const { source, row } = site;
  const purpose = purposeOf(site);
  const isNested = source.ancestors(row).some((above) => /^\s*(?:while|for|loop)\b/.test(source.line(above)));
  const isLasting = LASTING_PURPOSE.test(roleOf(site)) || /^(?:run|poll \w+)$/.test(purpose) || isSpawned(source, row);
  return isLasting && !isNested && !BRIEF_PURPOSE.test(purpose) && !/\b(?:stop|shutdown|kill|start)\b/.test(purpose);
}

/** A job that puts itself back in the queue, other than to try again after a fault. */
export function requeues({ source, row }: Site): boolean {
  const own = [classAround(source, row), ...functionsAround(source, row).map(({ name }) => name)];
  const line = source.line(row);
  const isItself =
    /\bself(?:\.class|::|\.apply_async)|\bstatic::|__MODULE__|new self\b/.test(line) ||
    own.some((name) => name && new RegExp(`\\b${name}(?:\\.|::|,|\\(\\))`).test(line));
  const around = asPhrase(
    [
      ...source
        .ancestors(row)
        .slice(0, 2)
        .map((above) => source.line(above)),
      line,
    ].join(" "),
  );
  return (
    isItself &&
    !/\b(?:rescue|except|catch|attempts?|retr(?:y|ies)|unless|backoff|def self|static function)\b/.test(around)
  );
}

/** A loop that works, sleeps and goes round again until it is shut down, unlike one that waits for a result. */
export function endless(site: Site): boolean {
  const { source } = site;
  const [row, last] = extentOf(source, site.row);
  const body = codeOf(source, row, last);
  const purpose = purposeOf(site);
  // An inner `run` is there for the function around it.
  const outer = purpose === "run" ? asPhrase(functionsAround(source, row)[1]?.name ?? "") : "";
  const role = roleOf(site);
  if (INDICATOR.test(role) || AWAITS_TASK.test(source.line(row))) return false;
  const lasting = LASTING_PURPOSE.test(`${role} ${outer}`);
  const spawned = isSpawned(source, row);
  const takesWork =
    TAKES_WORK.test(body) &&
    (WORKER.test(role) || (spawned && (source.kind.language === "python" || body.includes(".Done():"))));
  // A script that is named as a daemon may wait in a long poll, and never sleep.
  const isDaemonScript =
    source.kind.language === "shell" &&
    LASTING_PURPOSE.test(purpose || nameOfFile(source)) &&
    !/\b(?:read|shift|break)\b/.test(body);
  if (isDaemonScript && /\b(?:true|:)/.test(source.line(row)) && works(body)) return true;
  if (!takesWork && !pauses(source, body)) return false;
  const outlivesCall = spawned && /\b(?:logs|tail|follow)\b/.test(purpose);
  if (BRIEF_PURPOSE.test(purpose) && !lasting && !outlivesCall) return false;

  const early = exitConditions(source, row, last).filter(endsEarly);
  if (early.length === 0) return works(body);
  // It only drains what is waiting.
  if (early.some((condition) => condition.startsWith("default:"))) return false;
  // A watchdog's time-out is what it is there for.
  if (spawned && /\bwatchdog\b/.test(`${purpose} ${nameOfFile(source)}`)) return true;
  return (lasting || spawned) && !BRIEF_PURPOSE.test(purpose) && !early.some((condition) => LIMIT.test(condition));
}

/** One more periodic branch in a loop that may have been there before, or in the function that does one round of it. */
export function inEndlessLoop(site: Site): boolean {
  const { source } = site;
  const row = source.ancestors(site.row).find((above) => /^\s*(?:(?:for|loop) \{|while\b)/.test(source.line(above)));
  if (TICKER.test(source.line(site.row))) return pacesOldLoop(site);
  // One that counts up to something has its end in its own condition.
  if (row !== undefined) return !/ (?:<=?|-l[te]) /.test(source.line(row)) && endless({ ...site, row });
  const purpose = purposeOf(site);
  return /\b(?:tick|poll (?:all|once|cycle))\b/.test(purpose) && !BRIEF_PURPOSE.test(purpose);
}

/** A new ticker for an endless loop that its function already had. */
function pacesOldLoop(site: Site): boolean {
  const { source, row } = site;
  const scope = functionsAround(source, row)[0];
  const below = scope ? source.code.slice(row, source.blockEnd(scope.row)) : [];
  const loop = row + below.findIndex((line) => /^\s*(?:for|loop) \{/.test(line));
  return loop > row && !source.rows[loop]?.changed && endless({ ...site, row: loop });
}

const IDLE =
  /^\s*(?:(?:await |try|do$)?[\w.:]*(?:sleep|delay)\b[^;]*|return|break|if \(?!?[\w.]*\b(?:is_?(?:cancel|stop|shut|clos|set)\w*(?:\(\))?|load\([\w:]*\))\)?(?::| \{));?$/i;

/** A loop that does nothing but sleep and look at a flag only waits for something else. */
function works(body: string): boolean {
  const [header = "", ...lines] = body.split("\n");
  return lines.length === 0
    ? /;|\{.*\w/.test(header) && !/; *do +sleep [^;]*; *done/.test(header)
    : lines.some((line) => /\w/.test(line) && !IDLE.test(line));
}

/** The variable that a timer is kept in. */
export function handleAt({ source, row }: Site): string | undefined {
  return /([\w$]{1,60})(?:\.Elapsed \+|\s*(?::[^=]{1,60})?)=[^=>]/.exec(source.line(row))?.[1];
}

/** A repeating timer that does not end itself, and is not a spinner or a wait. */
export function keepsTicking(site: Site): boolean {
  const { source, row } = site;
  const callback = source.block(row);
  const handle = handleAt(site);
  const purpose = purposeOf(site);
  if (BRIEF_PURPOSE.test(`${purpose} ${asPhrase(handle ?? "")}`) && !LASTING_PURPOSE.test(purpose)) return false;
  if (/stdout\.write|spinner|elapsed\b.*\}s|frames?\[/i.test(callback)) return false;
  // A timer in a promise waits for its result, unless the object keeps it.
  const isKept = /^\s*this\./.test(source.line(row));
  const around = source.ancestors(row).slice(0, 2);
  if (!isKept && around.some((above) => /new Promise/.test(source.line(above)))) return false;
  if (handle === undefined) return true;
  const clears = (at: number): boolean =>
    /clearInterval|(?<!\b(?:this|self))\.(?:cancel|invalidate)\(/.test(source.line(at));
  const last = source.blockEnd(row);
  const isForCause = (at: number): boolean =>
    [SHUTDOWN, FAULT].some((cause) => cause.test(asPhrase(source.between(at - 1, at))));
  return !source.uses(handle).some((at) => clears(at) && at >= row && at <= last && !isForCause(at));
}

/** The object that is started is not a timer which the file makes to fire once. */
export function notOneShot({ source, row, column }: Site): boolean {
  const receiver = /(\w+)(?:\.|->)$/.exec(source.line(row).slice(0, column))?.[1] ?? "";
  return !source.uses(receiver).some((at) => /= (?:threading\.)?Timer\(|setSingleShot\([tT]rue/.test(source.line(at)));
}

/** A one-shot timer that sets itself again, by calling the function that it is in. */
export function rearms(site: Site): boolean {
  const { source, row } = site;
  const callback = source.block(row);
  if (/debounce|throttle/i.test(callback) || nameOfFile(source).startsWith("debounce")) return false;
  return source.ancestors(row).some((above) => {
    const name = definedAt(source, above);
    if (name === undefined) return false;
    const calls = (code: string): boolean => code.split(/\W+/).includes(name);
    const isDirect = calls(callback.slice(site.column));
    // A function that is handed over is called too.
    const handedOver = callback.replace(/(?<=[(,]\s{0,40}[\w.]{1,80})(?=[,)]|\.bind\()/g, "()");
    const isThroughHelper = (): boolean =>
      helpersCalled(source, handedOver).some((helper) => statementsOf(source, helper.row).some(calls));
    if (!isDirect && !isThroughHelper()) return false;
    const words = asPhrase(name);
    const isUnconditional =
      statementsOf(source, above).includes(source.line(row)) &&
      (!isDirect || callback === source.line(row) || statementsOf(source, row).some(calls)) &&
      !/\breturn\b/.test(source.between(above, row - 1));
    return (
      (isUnconditional ||
        !isDirect ||
        LASTING_PURPOSE.test(words) ||
        /\b(?:poll|tick|next|refresh|sync|check|schedule)\b/.test(words)) &&
      !BRIEF_PURPOSE.test(words) &&
      !/\b(?:deadline|attempts?|retr(?:y|ies)|tries|elapsed|resolve)\b/.test(asPhrase(source.block(above)))
    );
  });
}
