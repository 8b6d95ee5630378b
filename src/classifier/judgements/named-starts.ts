// A call of the project's own code is judged by its words: a verb of starting, and a noun for something that lasts.
// Words are looked up in sets, since expressions for as many would cost more to compile than a change does to scan.
import { memoizeRecent } from "../../base/collections.ts";
import type { Language } from "../file-kinds.ts";
import type { Category } from "../patterns.ts";
import { expression, WORDS, wordSet } from "../words.ts";
import { asPhrase } from "./scope.ts";

/** `start` says that its object goes on, `prepare` only that it is made ready, and `run` may be for one round. */
type Force = "start" | "prepare" | "run" | "schedule" | "add" | "make" | "watch";
type Words = ReadonlySet<string>;

function words(list: string): Words {
  return new Set(list.split(", "));
}

const VERBS: [Force, Words][] = [
  ["start", wordSet(WORDS.startingVerbs)],
  ["prepare", wordSet(WORDS.preparingVerbs)],
  ["run", words("run")],
  ["schedule", words("schedule")],
  ["add", words("add, register, upsert, submit, enqueue")],
  ["make", words("new, create")],
  ["watch", words("watch")],
];
const PREFIXES = wordSet(WORDS.callPrefixes);
const SUFFIXES = wordSet(WORDS.callSuffixes);
const PREPOSITIONS = words("if, for, with, on, of, from, when, at, after, to, in");
/** `startOfDay` is a time, and `runAfter` runs once. */
const NOT_A_START = /Of[A-Z]|_of_|^[rR]un_?(?:[aA]fter|[aA]t|[iI]n|[oO]nce|[nN]ow)$/;
const CARRIERS = wordSet(WORDS.carriers);
const BRIEF = wordSet(WORDS.briefWork);

const WATCHER = words("watcher, watchers, watching, watchman, hot reload");
const WATCHED = wordSet(WORDS.watched);
const SCHEDULER = words("scheduler, schedulers, scheduling, sched, cron");
const CRON = words("cron, crons, crontab, cronjob, cronjobs");
const JOB = words("job, jobs, task, tasks");
const RECURS = words("periodic, periodically, recurring, repeating");
const CHORE = wordSet(WORDS.chores);
const RECURRING_WORK = wordSet(WORDS.recurringWork);
const AGENTS = wordSet(WORDS.backgroundAgents);
const SERVES = words("server, dashboard, api, web, webhook, http, bridge, relay, exporter, metrics");
const SERVER = words("server, servers, proxy, gateway");

/** A verb's object, or else the call's receiver, starts something if it ends in `noun` and has a word from `with`. */
interface Reading {
  category: Category | undefined;
  forces: Force[];
  noun?: Words;
  with?: Words;
}

/** The first that fits holds. */
const READINGS: Reading[] = [
  { category: undefined, forces: ["start", "prepare", "run"], noun: WATCHER, with: wordSet(WORDS.otherWatchers) },
  { category: "watcher", forces: ["start", "prepare", "run", "watch"], noun: WATCHER },
  { category: "watcher", forces: ["start", "prepare"], with: words("watching, watch service") },
  { category: "watcher", forces: ["start", "prepare"], noun: words("watch"), with: WATCHED },
  { category: "watcher", forces: ["make", "add"], noun: WATCHER, with: WATCHED },
  { category: "watcher", forces: ["watch"], with: WATCHED },
  { category: "schedule", forces: ["start", "run", "prepare"], noun: words("scheduler, schedulers, sched") },
  { category: "schedule", forces: ["start", "prepare", "add", "schedule"], noun: CRON },
  { category: "schedule", forces: ["start", "prepare", "add"], noun: JOB, with: words("scheduled, scheduler") },
  { category: "schedule", forces: ["add", "schedule", "prepare"], noun: JOB, with: RECURS },
  { category: "loop", forces: ["add"], noun: words("timer"), with: RECURS },
  { category: "schedule", forces: ["add", "schedule"], noun: RECURS },
  { category: "schedule", forces: ["schedule", "start"], with: words("daily, nightly, hourly, weekly") },
  {
    category: "daemon",
    forces: ["start"],
    noun: words("daemon, tunnel, sidecar, background process, daemon detached, daemon background"),
  },
  { category: "daemon", forces: ["prepare"], noun: words("daemon running, server running") },
  { category: "listener", forces: ["start"], noun: SERVER },
  { category: "listener", forces: ["run", "prepare"], noun: words("server"), with: wordSet(WORDS.protocols) },
  { category: "loop", forces: ["start", "prepare", "schedule"], with: RECURS },
  { category: "loop", forces: ["start", "prepare", "schedule"], noun: wordSet(WORDS.repeaters), with: CHORE },
  { category: "loop", forces: ["start", "prepare", "schedule"], noun: RECURRING_WORK },
  {
    category: "loop",
    forces: ["start", "prepare"],
    noun: words("jobs, tasks, services, workers, work"),
    with: words("background"),
  },
  { category: "loop", forces: ["start"], noun: AGENTS },
  { category: "loop", forces: ["start"], with: words("polling, monitoring") },
  { category: "loop", forces: ["start"], noun: wordSet(WORDS.choreCarriers), with: CHORE },
  { category: "loop", forces: ["start"], noun: CHORE, with: words("auto, background") },
  { category: "loop", forces: ["run"], noun: words("loop"), with: wordSet(WORDS.chores, WORDS.recurringWork) },
  { category: "loop", forces: ["run"], noun: words("polling, worker loop, periodic, periodically") },
];

/** Whether the word at an index, alone or with the one before, is in the list. */
function isAt(list: Words, phrase: readonly string[], index: number): boolean {
  return list.has(phrase[index] ?? "") || list.has(`${phrase[index - 1]} ${phrase[index]}`);
}

function has(list: Words, phrase: readonly string[]): boolean {
  return phrase.some((_, index) => isAt(list, phrase, index));
}

/** `pollerService` and `pollerThread` end in `poller`. */
function endsIn(list: Words, phrase: readonly string[]): boolean {
  const noun = phrase.findLastIndex((word, index) => !CARRIERS.has(word) || isAt(list, phrase, index));
  return isAt(list, phrase, noun);
}

/** `maybeStartPollerIfNeeded` gives `start` and `poller`. */
function coreOf(name: string): string[] {
  const all = asPhrase(name).replace("set up", "setup").split(" ");
  const [first, cut] = [all.findIndex((word) => !PREFIXES.has(word)), all.findIndex((word) => PREPOSITIONS.has(word))];
  const core = all.slice(Math.max(0, first), cut < 0 ? undefined : cut);
  return core.slice(0, core.findLastIndex((word) => word !== "" && !SUFFIXES.has(word)) + 1);
}

interface Call {
  /** The line up to the name, and from its arguments on. */
  before: string;
  name: string;
  given: string;
  /** It is handed to a thread or a task. */
  isLaunched: boolean;
}

function categoryOf({ before, name, given, isLaunched }: Call, language: Language): Category | undefined {
  const isMade =
    before.endsWith("new ") ||
    (language === "python" && /^(?!Start|Run)[A-Z][a-z]/.test(name) && !before.endsWith("."));
  const phrase = coreOf(isMade ? `new ${name}` : name);
  const spoken = VERBS.find(([, verbs]) => verbs.has(phrase[0] ?? ""))?.[0];
  // `periodically(interval, work)` needs no verb.
  if (!spoken && RECURS.has(phrase[0] ?? "") && /^[a-zA-Z.]*(?:[iI]nterval|INTERVAL|[pP]eriod(?!ic))|^\d/.test(given))
    return "loop";
  if (!spoken && !isLaunched) return undefined;
  const own = spoken ? phrase.slice(1) : phrase;
  const receiver = coreOf(/(\w{1,80})(?:\(\))?[?!]?(?:\.|->|::)$/.exec(before)?.[1] ?? "");
  const object = own.length > 0 ? own : receiver;
  if (has(BRIEF, object) || NOT_A_START.test(name)) return undefined;
  if (
    endsIn(SCHEDULER, receiver) &&
    /^(?:(?:add|new|register|schedule),(?:jobs?|interval)|register(?:,task|,handler)?)$/.test(phrase.join())
  )
    return "schedule";

  const goesOn = !spoken || (spoken === "run" && (isLaunched || (own !== object && given.startsWith("ctx"))));
  const force = goesOn ? "start" : spoken;
  if (isTooVague(object.join(" "), own === object ? spoken && phrase[0] : `.${phrase[0]}`, language)) return undefined;
  if (object.join() === "worker" && receiver.join() === "self") return undefined;
  if (own !== object && force !== "start" && force !== "run" && force !== "watch") return undefined;
  if (phrase[0] === "ensure" && object.at(-1) === "daemon") return "daemon";

  const reading = READINGS.find(
    (each) =>
      each.forces.includes(force) &&
      (!each.noun || endsIn(each.noun, object)) &&
      (!each.with || has(each.with, object)),
  );
  if (reading) {
    const { category } = reading;
    // A launched function that only mentions a server is one of its errands, and `watchFiles().len()` is a list.
    if (!spoken && (category === "listener" || category === "daemon")) return undefined;
    return force === "watch" && !isLaunched && /^\)[^;\s]/.test(given) ? undefined : category;
  }
  // The arguments may say what the name does not.
  const isTold = (what: RegExp): boolean =>
    !given.startsWith(")") && what.test(asPhrase(given.replace(/(["'`]).*?\1/g, "")));
  if (/^(?:run|start|prepare)$/.test(spoken ?? "") && endsIn(SERVES, object) && isTold(/\b(?:port|addr\w*)\b/))
    return "listener";
  const hasPeriod = isTold(/\b(?:interval|period|every)\b/) || (isLaunched && /\btime\.(?:Minute|Hour)\b/.test(given));
  if (spoken === "run" && object.at(-1) === "loop" && isTold(/\b(?:shutdown|stop)\b/)) return "loop";
  // A ticker is judged by the loop that it paces.
  const makesAgent =
    spoken === "make" && !object.includes("ticker") && (endsIn(AGENTS, object) || endsIn(RECURRING_WORK, object));
  return (spoken === "start" || makesAgent) && hasPeriod ? "loop" : undefined;
}

/** A noun that says too little with nothing to qualify it. A verb with a dot before it has the noun as its receiver. */
function isTooVague(object: string, verb: string | undefined, language: Language): boolean {
  const isReceiver = verb?.startsWith(".") ?? false;
  // In most languages such a worker is a thread for one piece of work.
  if (object === "worker" || object === "worker thread" || object === "worker task")
    return (
      verb === undefined ||
      verb === "spawn" ||
      verb === ".run" ||
      (isReceiver && language !== "go" && language !== "javascript")
    );
  // It may as well be a program that installs one update.
  if (object === "updater") return verb === "spawn" || verb === "launch";
  // This puts one more task in a pool.
  if (verb === ".spawn" && object.endsWith("workers")) return true;
  // A model's training has a scheduler too, and a server may be a machine.
  if (object === "scheduler") return !isReceiver && !/^(?:start|spawn|run|install)/.test(verb ?? "");
  return (
    object === "background check" || (isReceiver && verb !== ".serve" && (SERVER.has(object) || object === "loop"))
  );
}

const NAME = /(\w+)(?:(?:::)?<[\w., ]{1,80}>)?(\(|[.:]|->)?/g;
const LAUNCHER = expression()`${WORDS.launchers}(?:async |move |\|\| |\(\) => |\{ |&)*[\w.:]*$`;
const MOST_NAMES = 30;

/** Whether the function that follows this text is handed to a thread or a task. */
export function isLaunched(before: string): boolean {
  return (before.includes("(") || before.includes("=") || before.includes("go ")) && LAUNCHER.test(before);
}

export interface NamedStart {
  column: number;
  category: Category;
}

/** What the calls of a line start, to go by their words alone. Each category's pattern asks in turn. */
export const namedStartsIn: (line: string, language: Language) => NamedStart[] = memoizeRecent(1, (line, language) =>
  startsIn(line, language as Language),
);

function startsIn(line: string, language: Language): NamedStart[] {
  const starts: NamedStart[] = [];
  // Ruby needs no brackets.
  const isBare = language === "ruby" && /^[\s\w@.:]*$/.test(line);
  NAME.lastIndex = isBare || line.includes("(") || line.includes("target=") ? 0 : line.length;
  for (let found, names = 0; names < MOST_NAMES && (found = NAME.exec(line)); names++) {
    const [whole, name = "", next] = found;
    const before = line.slice(Math.max(0, found.index - 200), found.index);
    if (next !== undefined && next !== "(") continue;
    const call = { before, name, given: line.slice(found.index + whole.length), isLaunched: isLaunched(before) };
    if (!next && !call.isLaunched && !(isBare && !call.given)) continue;
    const category = categoryOf(call, language);
    if (category) starts.push({ column: found.index, category });
  }
  return starts;
}
