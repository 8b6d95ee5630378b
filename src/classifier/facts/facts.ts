import { unique } from "../../base/collections.ts";
import { withoutSecrets } from "../../base/secrets.ts";
import { quoteSome } from "../../base/text.ts";
import { isProgram } from "../file-kinds.ts";
import { NAMED_START } from "../judgements/all.ts";
import { handleAt } from "../judgements/loops.ts";
import { classAround, functionsAround, helpersCalled } from "../judgements/scope.ts";
import { writtenHere } from "../judgements/writes.ts";
import type { Hit } from "../match.ts";
import type { Category, Pattern } from "../patterns.ts";
import type { Site } from "../source.ts";
import { listenerOf } from "./addresses.ts";
import { brevityOf } from "./brevity.ts";
import { childOf, commandTextAt, gistOf } from "./commands.ts";
import { pauseOf, periodOf } from "./intervals.ts";
import { MANAGERS } from "./managers.ts";
import { cronInWords, scheduleOf } from "./schedules.ts";
import { argumentsAt, filledIn, isTelling, unquoted, valueOf } from "./values.ts";

/** What the code says about a thing that it starts. */
export interface Facts {
  name?: string;
  /** A schedule, a path or a command, as the code gives it. */
  detail?: string;
  /** The call or the command that starts it, where nothing better is known. Empty if it is not worth quoting. */
  code?: string;
  /** Its interval: "every 5 minutes". */
  every?: string;
  /** Where it listens: "port 8080". */
  address?: string;
  /** A sentence on who can reach it, or what it can reach. */
  reach?: string;
  /** The function that starts it. */
  within?: string;
  /** When it runs, where that depends on more than the pattern. */
  when?: string;
  /** What a command needs in order to reach it, such as `--user `. */
  options?: string;
  /** Why it is of little weight, as it would follow "Only". */
  brevity?: string;
}

/** A timer's handle, or a call in its callback, that could be any timer's. */
const SAYS_NOTHING =
  /^(?:_?(?:timer|interval|timeout|handle)(?:_?[iI]d|Handle)?|\w{1,2}|async|function|if|for|while|catch)$|^(?:\.|(?:set|clear)(?:Timeout|Interval)|[A-Z]|(?:console|log|logger)\.)|\.(?:get|has|entries|keys|values|forEach|filter|map|now|error|warn|info|debug|log)$/;

const ON_LOSS = /\bon(?:error|close)\b|\.on(?:ce)?\(["'](?:error|close|end|disconnect)|\b(?:schedule_?)?reconnect/i;
const LOOP = /^\W*(?:while|for|loop)\b|\|\| loop \{/;

function loop(site: Site): Facts {
  const { source, row, column } = site;
  const line = source.line(row);
  const isLoop = /\b(?:while|for|loop|until|case)\b|\.tick\(\)/i.test(
    line.replace(/\w+\(.*/, (call) => (/^(?:while|for|tick)/i.test(call) ? call : "")),
  );
  if (isLoop || LOOP.test(line)) return { every: pauseOf(site) };
  if (!/\bset(?:Interval|Timeout)\(/.test(line)) {
    // A starter that the file defines shows its interval there.
    const [starter] = helpersCalled(source, /^\w+\(/.exec(line.slice(column))?.[0] ?? "");
    const body = starter ? source.block(starter.row).split("\n") : [];
    const first = body.findIndex((each) => LOOP.test(each));
    return {
      every: periodOf(site) ?? (starter && first > 0 ? pauseOf({ ...site, row: starter.row + first }) : undefined),
    };
  }
  // The delay after a lost connection is no interval.
  const isRetry = [row, ...source.ancestors(row).slice(0, 2)].some((each) => ON_LOSS.test(source.line(each)));
  if (isRetry && line.includes("setTimeout(")) return {};
  const [callback = ""] = argumentsAt(site);
  const calls = callback.replace(/(["'`]).*?\1/g, "").match(/(?<![\w.])[\w.]+(?=\()/g) ?? [];
  // A call that is handed a function is only a wrapper around the work.
  const work = calls.filter((call) => !/^[^()]*\(\) =>/.test(callback.split(`${call}(`)[1] ?? ""));
  const names = [/^(?:\(\) => (?:void )?)?([\w.]+)(?:\(\))?$/.exec(callback)?.[1], handleAt(site), ...work];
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
  if (value && unquoted(value) !== value) return { detail: unquoted(value) };
  return watched && isTelling(watched) ? { detail: watched } : { code: "" };
}

const AGENT_SETTINGS =
  /(\.(?:claude|gemini|codex|cursor|factory|copilot))\W{1,6}((?:settings|hooks)[\w.]*\.json|config\.toml)/g;

function hook(site: Site, pattern: Pattern): Facts {
  const { source, row, column } = site;
  if (pattern.name === "file" && source.kind.language !== "json") return { detail: gistOf(source.text.join("\n")) };
  if (/^(?:agent|own)-/.test(pattern.id) && !/^(?:json|yaml|toml)$/.test(source.kind.language)) {
    const files = [...source.text.join("\n").matchAll(AGENT_SETTINGS)].map(([, folder, name]) => `${folder}/${name}`);
    return { reach: files.length > 0 ? `The file works on ${quoteSome(unique(files))}.` : undefined };
  }
  if (/\brun: *[|>]/.test(source.line(row))) return { detail: gistOf(source.between(row + 1, source.blockEnd(row))) };
  const [command, script] = ["command", "args"].map((key) => source.settingAt(row, column, key));
  return { detail: command && script ? `${command} ${script}` : undefined };
}

/** A line that only names the file, or leaves a blank or a comment in it, is not worth quoting. */
function autostart(site: Site, { judge }: Pattern): Facts {
  const line = site.source.line(site.row);
  const [, written] = /\b(?:echo|printf) +(?:-\w+ +)?(?:["']%s\\n["'] +)?(.*?) *>>/.exec(line) ?? [];
  const text = written === undefined ? undefined : valueOf(site, written).replace(/^(["'])(.*)\1$/, "$2");
  if (text !== undefined)
    return /^(?:\\n)*(?:#[^\\]*(?:\\n)*)?$/.test(text)
      ? { code: "" }
      : { detail: text.replaceAll('\\"', '"').replaceAll("\\$", "$") };
  return judge?.includes("written") && !writtenHere(site) ? { code: "" } : {};
}

function service({ source, row, column }: Site, { id }: Pattern): Facts {
  const folder = /([^/]+)\/(?:run|type)$/.exec(source.path)?.[1];
  if (folder)
    return { name: folder, detail: source.path.endsWith("run") ? gistOf(source.text.join("\n")) : undefined, code: "" };
  if (id !== "pm2-ecosystem") return {};
  // The entry of the list of applications, as far as it has no mapping inside it.
  const before = `${source.between(row - 6, row - 1)}\n${source.line(row).slice(0, column)}`.split("{").at(-1) ?? "";
  const after =
    source
      .between(row, row + 6)
      .slice(column)
      .split(/[{}]/)[0] ?? "";
  return { name: /\bname["']?: *["']([\w.-]+)/.exec(before + after)?.[1] };
}

const BY_CATEGORY: Partial<Record<Category, (site: Site, pattern: Pattern) => Facts>> = {
  autostart,
  daemon: childOf,
  hook,
  listener: listenerOf,
  loop,
  schedule: scheduleOf,
  service,
  watcher,
};

function codeAt(site: Site): string | undefined {
  const { source, row, column } = site;
  const line = source.line(row);
  if (/^\W*(?:while|for|loop|until|case)\b|\bloop \{/i.test(line) || source.kind.language === "yaml") return undefined;
  if (!isProgram(source.kind) || source.literalAt(row, column))
    return /\w.* \S/.test(line.trim()) ? commandTextAt(site) : undefined;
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

/** A method such as `Run` is known by its class. */
function functionOf({ source, row }: Site): string | undefined {
  const name = functionsAround(source, row)[0]?.name;
  const owner = name === undefined || isTelling(name) ? undefined : classAround(source, row);
  return owner === undefined || owner === name ? name : `${owner}.${name}`;
}

/** A list of arguments is read as a command, so that an option's name gives its value away. */
function masked(text: string | undefined): string | undefined {
  const command = text?.replace(/["'], ?["']/g, " ") ?? "";
  const safe = withoutSecrets(command);
  return safe === command ? text : safe;
}

/** What the pattern captured, completed from the code around it. */
export function factsOf({ pattern, site, facts: captured }: Hit): Facts {
  const { category, inspect = "" } = pattern;
  const managed = MANAGERS[inspect.split(" ")[0] ?? ""]?.(site, category);
  const found = managed ?? BY_CATEGORY[category]?.(site, pattern);
  const facts: Facts = {
    within: isProgram(site.source.kind) && !managed ? functionOf(site) : undefined,
    ...known(found),
    ...known(captured),
    // A hook's command is captured without its list of arguments.
    ...(category === "hook" && found?.detail?.startsWith(`${captured.detail} `) && { detail: found.detail }),
  };
  // A unit is known by its file's name, whichever other units it mentions.
  if (pattern.name === "file") facts.name = captured.name;
  if (category === "schedule") facts.every ??= cronInWords(facts.detail ?? "", site);
  if (facts.address === `port ${facts.detail}`) facts.detail = undefined;
  const isBare = !facts.name && !facts.every && !facts.address && pattern.name !== "file";
  const isQuoted = (isBare && facts.code !== "") || pattern.judge?.includes(NAMED_START);
  return {
    ...facts,
    name: facts.name && filledIn(site, facts.name),
    brevity: facts.brevity ?? brevityOf(site, pattern, facts),
    detail: masked(facts.detail),
    code: isQuoted ? masked(codeAt(site)) : undefined,
  };
}
