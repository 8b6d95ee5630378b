import { posix } from "node:path";
import { isProgram } from "../file-kinds.ts";
import { handleAt } from "../judgements/loops.ts";
import { definedAt, functionsAround } from "../judgements/scope.ts";
import { shellCommandAt } from "../judgements/shell.ts";
import type { Hit } from "../match.ts";
import type { Category } from "../patterns.ts";
import { indentOf, type Site } from "../source.ts";
import { addressOf } from "./addresses.ts";
import { brevityOf } from "./brevity.ts";
import { pauseOf, periodOf } from "./intervals.ts";
import { MANAGERS } from "./managers.ts";
import { argumentsAt, filledIn, statementAt, unquoted, valueOf } from "./values.ts";

/** What the code says about a thing that it starts. */
export interface Facts {
  name?: string;
  /** A schedule, a path or a command, as the code gives it. */
  detail?: string;
  /** The call or the command that starts it, where nothing better is known. */
  code?: string;
  /** Its interval: "every 5 minutes". */
  every?: string;
  /** Where it listens: "port 8080". */
  address?: string;
  /** The function that starts it. */
  within?: string;
  /** When it runs, where that depends on more than the pattern. */
  when?: string;
  /** What a command needs in order to reach it, such as `--user `. */
  options?: string;
  /** Why it is of little weight, as it would follow "Only". */
  brevity?: string;
}

const CRON = /["']((?:[\d*$%][\w*/,.${}%-]* ){2}[\w*/,?#-]+(?: [\w*/,?#-]+){2,4}|@(?:every \w+|[a-z]+ly))["']/;
const FREQUENCY =
  /->((?:every|hourly|daily|weekly|monthly|twice)\w*\([^()]*\))|\b((?:CronExpression|Cron)\.\w+|crontab\([^()]*\)|every \d* ?\w+(?=["']))/;

function schedule(site: Site): Facts {
  const { source, row } = site;
  if (!isProgram(source.kind)) return { detail: CRON.exec(statementAt(site))?.[1] };
  const given = argumentsAt(site).map((each) => valueOf(site, each.replace(/^\w+ ?[=:] ?/, "")));
  const statement = [statementAt(site), ...given]
    .join(" ")
    // A call may also be told which schedule it replaces.
    .replace(/\b(?:previous|legacy|old)\w* ?[=:] ?(?:\[[^\]]*\]|["'][^"']*["'])/gi, "")
    .replace(/(?<=\b(?:pattern|cron\w*|schedule) ?[=:] ?)[A-Z_\d]{4,}\b/g, (constant) => valueOf(site, constant));
  const detail = CRON.exec(statement)?.[1] ?? FREQUENCY.exec(statement)?.findLast(Boolean);
  const isDecorator = /^\s*[@[]/.test(source.line(row));
  const decorated = isDecorator
    ? [1, 2, 3]
        .map((step) => definedAt(source, row + step) ?? /^\s*(?:\w+ )*(\w+)\(/.exec(source.line(row + step))?.[1])
        .find(Boolean)
    : undefined;
  const job =
    /\b(?:id|name)["']? ?[=:] ?["']([\w:.-]+)["']|(?:\.do|add_job)\(\s*([\w.]+)[,)]|(?:command|job|AddOrUpdate)\(\s*["']([\w:.-]+)["']/.exec(
      statement,
    );
  const entry = /^\s*["']?(?:schedule|cron|interval)\w*["']?:/.test(source.line(row))
    ? source.ancestors(row)[0]
    : undefined;
  const listed =
    entry === undefined ? undefined : /^\s*(?:["']([\w:.-]+)["']: \{|name: ["']([\w:.-]+))/m.exec(source.block(entry));
  return {
    detail,
    name: decorated ?? (job ?? listed)?.findLast(Boolean),
    every: detail === undefined ? periodOf(site) : undefined,
  };
}

/** A timer's handle, or a call in its callback, that could be any timer's. */
const SAYS_NOTHING =
  /^(?:_?(?:timer|interval|timeout|handle)(?:_?[iI]d|Handle)?|\w{1,2}|async|function|if|for|while|catch)$|^(?:\.|(?:set|clear)(?:Timeout|Interval)|[A-Z]|(?:console|log|logger)\.)|\.(?:get|has|entries|keys|values|forEach|filter|map|now|error|warn|info|debug|log)$/;

function loop(site: Site): Facts {
  const isLoop = /\b(?:while|for|loop|until|case)\b|\.tick\(\)/i.test(
    site.source.line(site.row).replace(/\w+\(.*/, (call) => (/^(?:while|for|tick)/i.test(call) ? call : "")),
  );
  if (isLoop) return { every: pauseOf(site) };
  if (!/\bset(?:Interval|Timeout)\(/.test(site.source.line(site.row))) return { every: periodOf(site) };
  const [callback = ""] = argumentsAt(site);
  const calls = callback.replace(/(["'`]).*?\1/g, "").match(/(?<![\w.])[\w.]+(?=\()/g) ?? [];
  const names = [/^(?:\(\) => (?:void )?)?([\w.]+)(?:\(\))?$/.exec(callback)?.[1], handleAt(site), ...calls];
  return { every: periodOf(site), detail: names.find((name) => name !== undefined && !SAYS_NOTHING.test(name)) };
}

function watcher(site: Site): Facts {
  const { source, row, column } = site;
  if (
    !/(?:\b[aA]?[wW]atch(?:File|Fs)?|\.Add|FileSystemWatcher|Listen\.to|\.schedule)\(/.test(
      source.line(row).slice(column),
    )
  )
    return {};
  const watched = argumentsAt(site)[Number(source.line(row).includes(".schedule("))];
  const value = watched && valueOf(site, watched);
  return {
    detail: value && unquoted(value) !== value ? unquoted(value) : watched?.replace(/^\W?\w{1,2}$/, "") || undefined,
  };
}

const SPAWN = /\b(?:spawn|fork|execa|Popen|Command(?:Context|::new)?|ProcessBuilder)\((?!\))/;

function daemon(site: Site): Facts {
  const { source, row } = site;
  if (isProgram(source.kind)) {
    const spawn = Array.from({ length: 25 }, (_, step) => row - step).find((each) => SPAWN.test(source.line(each)));
    if (spawn === undefined) return {};
    const given = argumentsAt({ source, row: spawn, column: source.line(spawn).search(SPAWN) });
    const command = given.filter((each) => !/^\{|^[\w*]+=|^ctx$/.test(each)).map((each) => valueOf(site, each));
    return { detail: command.join(", ").replace(/^(?:cmd|command|args|argv)$/, "") || undefined };
  }
  // A block or a quoted script has no program of its own, though it may end by becoming one.
  if (/^\s*(?:done\b|[)}'"] )/.test(source.line(row))) {
    const opener = source
      .ancestors(row - 1)
      .find((above) => indentOf(source.line(above)) <= indentOf(source.line(row)));
    const command = /^\s*(?:exec|while) .*/m.exec(source.between(opener ?? row, row).replace(/ *\\\n\s*/g, " "))?.[0];
    return { detail: command?.trim(), within: functionsAround(source, row)[0]?.name };
  }
  const words = shellCommandAt(site)?.words.map((word) => filledIn(site, word)) ?? [];
  // An interpreter's name would match other people's processes too.
  const program = words.find(
    (word) => !/^(?:-|(?:\S*\/)?(?:python[\d.]*|node|bun|(?:ba)?sh|java|php|ruby|npm|run)$)/.test(word),
  );
  return {
    name: /^(?:tmux|screen|disown|exit|true|:|start\b.*)$/i.test(program ?? "")
      ? undefined
      : program && posix.basename(program),
  };
}

const BY_CATEGORY: Partial<Record<Category, (site: Site) => Facts>> = {
  daemon,
  listener: (site) => ({ address: addressOf(site) }),
  loop,
  schedule,
  watcher,
};

function codeAt(site: Site): string | undefined {
  const { source, row, column } = site;
  const line = source.line(row);
  if (/^\W*(?:while|for|loop|until|case)\b/i.test(line) || source.kind.language === "yaml") return undefined;
  if (!isProgram(source.kind) || source.literalAt(row, column))
    return /\w.* \S/.test(line.trim()) ? line.trim().replace(/ \\$/, "") : undefined;
  const start = line.slice(0, column).search(/[\w.:>$@-]*$/);
  const callee = /^(?:new |go )?[\w.:<>$@?-]+(?=\()/.exec(line.slice(start))?.[0];
  if (callee === undefined) return line.trim().replace(/[\s;,{(]+$/, "");
  const given = argumentsAt({ ...site, column: start }).map((each) =>
    each.length > 50 || /=>|\bfunc/.test(each) ? "…" : each,
  );
  return `${callee}(${given.join(", ")})`;
}

function known(facts: Facts | undefined): Facts {
  return Object.fromEntries(Object.entries(facts ?? {}).filter(([, value]) => value !== undefined));
}

/** What the pattern captured, completed from the code around it. */
export function factsOf({ pattern, site, facts: captured }: Hit): Facts {
  const { category, inspect = "" } = pattern;
  const managed = MANAGERS[inspect.split(" ")[0] ?? ""]?.(site, category);
  const facts: Facts = {
    within: isProgram(site.source.kind) && !managed ? functionsAround(site.source, site.row)[0]?.name : undefined,
    ...known(managed ? undefined : BY_CATEGORY[category]?.(site)),
    ...known(managed),
    ...known(captured),
  };
  // A unit is known by its file's name, whichever other units it mentions.
  if (pattern.name === "file") facts.name = captured.name;
  const isBare = !facts.name && !facts.every && !facts.address && pattern.name !== "file";
  return {
    ...facts,
    name: facts.name && filledIn(site, facts.name),
    brevity: brevityOf(site, category),
    code: isBare ? codeAt(site) : undefined,
  };
}
