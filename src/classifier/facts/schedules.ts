// A job's name, its schedule in words, and what a scheduled workflow may do.
import { memoize, unique } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { isProgram } from "../file-kinds.ts";
import { definedAt } from "../judgements/scope.ts";
import type { Site, SourceText } from "../source.ts";
import type { Facts } from "./facts.ts";
import { periodOf } from "./intervals.ts";
import { argumentsAt, isTelling, statementAt, valueOf } from "./values.ts";

const DAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** A simple cron expression in words. Libraries disagree on what a weekday's number means, so only CI's is named. */
export function cronInWords(expression: string, site: Site): string | undefined {
  const { kind, path, text } = site.source;
  const [minute = "", hour = "", day = "", month, weekday = "", more] = expression.trim().split(/ +/);
  if (month !== "*" || more !== undefined) return undefined;
  // One of a list does not say how often the job runs.
  if (CRON.test(statementAt(site).replace(CRON, ""))) return undefined;
  // Not every month has a 29th.
  if (Number(minute) > 59 || Number(hour) > 23 || Number(day) > 28) return undefined;
  const isNumber = (field: string): boolean => /^\d\d?$/.test(field);
  const stepOf = (field: string, unit: string, whole: number): string | undefined => {
    const step = field === "*" ? 1 : Number(/^\*\/(\d+)$/.exec(field)?.[1]);
    return whole % step === 0 ? `every ${step === 1 ? unit : `${step} ${unit}s`}` : undefined;
  };
  if (!isNumber(minute) || !isNumber(hour)) {
    if (day !== "*" || weekday !== "*") return undefined;
    return isNumber(minute) ? stepOf(hour, "hour", 24) : hour === "*" ? stepOf(minute, "minute", 60) : undefined;
  }
  const zone = path.startsWith(".github/") && !text.some((line) => line.includes("timezone:")) ? " UTC" : "";
  const time = `at ${hour.padStart(2, "0")}:${minute.padStart(2, "0")}${zone}`;
  if (day !== "*") return isNumber(day) && weekday === "*" ? `on day ${Number(day)} of every month ${time}` : undefined;
  if (weekday === "*") return `every day ${time}`;
  if (kind.format === "ci" && weekday === "1-5") return `every weekday ${time}`;
  return /^[0-7]$/.test(weekday) ? `every ${kind.format === "ci" ? DAYS[Number(weekday)] : "week"} ${time}` : undefined;
}

const SCANNER = /^(?:github\/codeql-action|ossf\/scorecard-action)(?:\/|$)/;
const SCANNER_HELP = /^(?:actions\/(?:checkout|setup-\w+|upload-artifact)|step-security\/harden-runner)$/;

/** What a workflow's own text grants it. */
const workflow = memoize((source: SourceText): Facts => {
  const text = source.text.join("\n");
  const all = (expression: RegExp): string[] => unique(text.match(expression) ?? []);
  const scopes = all(/[\w-]+(?=: *["']?write\b(?!-))|\bwrite-all\b/g);
  const secrets = all(/(?<=\$\{\{[^}\n]{0,80}\bsecrets\.)(?!GITHUB_TOKEN\b)\w+|(?<=\bsecrets: )inherit/g);
  const grants = [
    scopes.length > 0 && `write access (${quoteSome(scopes)})`,
    secrets.length > 0 && `secrets (${quoteSome(secrets)})`,
  ].filter(Boolean);
  const actions = all(/(?<=\buses: *["']?)[\w./-]+/g).filter((action) => !SCANNER_HELP.test(action));
  const onlyScans =
    actions.length > 0 &&
    actions.every((action) => SCANNER.test(action)) &&
    scopes.every((scope) => scope === "security-events" || scope === "id-token") &&
    secrets.length === 0 &&
    !/\brun["']?:/.test(text) &&
    // The hunks alone may leave out a step.
    source.rows.every(({ line }, row) => line === row + 1) &&
    /^jobs:/m.test(text);
  return {
    reach: grants.length > 0 ? `It has ${grants.join(" and ")}.` : undefined,
    brevity: onlyScans ? "runs a stock security scan" : undefined,
  };
});

const CRON = /["']((?:[\d*$%][\w*/,.${}%-]* ){2}[\w*/,?#-]+(?: [\w*/,?#-]+){2,4}|@(?:every \w+|[a-z]+ly))["']/;
const FREQUENCY =
  /->((?:every|hourly|daily|weekly|monthly|twice)\w*\([^()]*\))|\b((?:CronExpression|Cron)\.\w+|crontab\([^()]*\)|every \d* ?\w+(?=["']))/;

export function scheduleOf(site: Site): Facts {
  const { source, row } = site;
  if (source.kind.format === "ci") return { detail: CRON.exec(statementAt(site))?.[1], ...workflow(source) };
  if (!isProgram(source.kind)) {
    // A table of jobs has each under its name.
    const key = source.kind.language === "yaml" ? source.keysAt(row, site.column).split(".").at(-2) : undefined;
    return { detail: CRON.exec(statementAt(site))?.[1], name: key && isTelling(key) ? key : undefined };
  }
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
    /\b(?:id|name)["']? ?[=:] ?["']([\w:. -]+)["']|(?:\.do|add_job)\(\s*([\w.]+)[,)]|(?:command|job|AddOrUpdate)\(\s*["']([\w:.-]+)["']/.exec(
      statement,
    );
  const entry = /^\s*["']?(?:schedule|cron|interval)\w*["']?:/.test(source.line(row))
    ? source.ancestors(row)[0]
    : undefined;
  const listed =
    entry === undefined ? undefined : /^\s*(?:["']([\w:.-]+)["']: \{|name: ["']([\w:. -]+))/m.exec(source.block(entry));
  return {
    detail,
    name: decorated ?? (job ?? listed)?.findLast(Boolean),
    every: detail === undefined ? periodOf(site) : undefined,
  };
}
