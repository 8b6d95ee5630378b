// A call of the project's own code is judged by its words: a verb of starting, and a noun for something that lasts.
import type { Language } from "../file-kinds.ts";
import type { Category } from "../patterns.ts";
import { anyWord, expression, WORDS, wordSet } from "../words.ts";
import { asPhrase } from "./scope.ts";

/** `start` says that its object goes on, `prepare` only that it is made ready, and `run` may be for one round. */
type Force = "start" | "prepare" | "run" | "schedule" | "add" | "make" | "watch";

const VERBS: [Force, Set<string>][] = [
  ["start", wordSet(WORDS.startingVerbs)],
  ["prepare", wordSet(WORDS.preparingVerbs)],
  ["run", new Set(["run"])],
  ["schedule", new Set(["schedule"])],
  ["add", new Set(["add", "register"])],
  ["make", new Set(["new", "create"])],
  ["watch", new Set(["watch"])],
];

/** One name of a chain such as `app.scheduler().start(`, with what leads on to the next. */
const LINK = /([\w$]+)(?:(?:::)?<[\w., ]{1,80}>)?(\()?((?:(?<=\()\))?[?!]?(?:\.|->|::)(?=[\w$]))?/y;
const RECEIVER = /([\w$]{1,80})(?:\(\))?[?!]?(?:\.|->|::)$/;
const MOST_LINKS = 6;
const LAUNCHER = expression()`${WORDS.launchers}(?:async |move |\|\| |\(\) => |&)*`.source;
const HANDS_OVER = new RegExp(`^${LAUNCHER}`);
const LAUNCHED = new RegExp(`${LAUNCHER}[\\w.:]*$`);
/** What stands around the verb and its object, as in `maybeStartPollerIfNeeded`. */
const PADDING = expression("g")`^(?:${WORDS.callPrefixes} )+|(?: ${WORDS.callSuffixes})+$| (?:if|for|with|on|from|when|at|after|to|in) .*`;
const BRIEF = anyWord(WORDS.briefWork);

const END = `(?: ${WORDS.carriers})*$`;
const RECURS = "(?:periodic\\w*|recurring|repeating)";
const JOBS = "(?:\\w+ ){0,2}(?:job|task)s?$";

/** The first row that fits gives the category. Each reads the verb's object, or else the receiver. */
const OBJECTS: [Category | undefined, Force[], string][] = [
  [undefined, ["start", "prepare", "run", "make"], `\\b${WORDS.otherWatchers} watch`],
  ["watcher", ["start", "prepare", "run"], `\\b(?:watch(?:ers?|ing|man)|watch service|hot reload)${END}`],
  ["watcher", ["start", "prepare"], `\\b${WORDS.watched} watch${END}|^watching `],
  ["watcher", ["make", "add"], `\\b${WORDS.watched} (?:\\w+ )?watcher$`],
  ["watcher", ["watch"], `^(?:\\w+ )?${WORDS.watched}\\b|\\bwatcher$`],
  ["schedule", ["start", "run"], `\\bschedulers?${END}`],
  ["schedule", ["start", "prepare"], `\\b(?:\\w+ scheduler|crons?|crontab|cronjobs?)${END}|\\bscheduled ${JOBS}`],
  ["schedule", ["add", "schedule", "prepare"], `\\b(?:cron|${RECURS})(?: ${JOBS}|$)`],
  ["schedule", ["add"], `\\bscheduled ${JOBS}|\\bcronjobs?$`],
  ["schedule", ["schedule", "start"], "^(?:daily|nightly|hourly|weekly) "],
  ["daemon", ["start"], `\\b(?:daemon|tunnel|sidecar|background process)(?: detached| background)?${END}`],
  ["daemon", ["prepare"], "\\bdaemon running$"],
  ["listener", ["start"], `\\b(?:servers?|proxy|gateway)${END}`],
  ["listener", ["run", "prepare"], `\\b${WORDS.protocols} server$`],
  ["loop", ["start", "prepare", "schedule"], `\\b${RECURS}\\b|\\b${WORDS.chores} ${WORDS.repeaters}${END}`],
  ["loop", ["start", "prepare"], `\\b${WORDS.recurringWork}${END}|^background (?:jobs|tasks|services|workers)$`],
  ["loop", ["start"], `\\b(?:${WORDS.backgroundAgents}s?|loops?)${END}|^(?:polling|monitoring) `],
  ["loop", ["start"], `\\b${WORDS.chores} ${WORDS.choreCarriers}$|\\b(?:background|auto) (?:\\w+ )?(?!check$)${WORDS.chores}${END}`],
  ["loop", ["run"], `^polling$|\\b(?:${WORDS.chores}|${WORDS.recurringWork}|worker) loop$`],
];
const compiled: RegExp[] = [];

const SCHEDULER = /\b(?:sched|scheduler|scheduling|cron)(?: (?:service|manager|registry))?$/;
const PERIOD = /\b(?:interval|period|every)\b/;

interface Call {
  receiver: string;
  name: string;
  /** The rest of the line. */
  given: string;
  /** It is handed to a thread or a task. */
  isLaunched: boolean;
}

function categoryOf({ receiver, name, given, isLaunched }: Call, language: Language): Category | undefined {
  const phrase = name.replace(/^set up\b/, "setup").replace(PADDING, "");
  const [verb = "", ...rest] = phrase.split(" ");
  const spoken = VERBS.find(([, verbs]) => verbs.has(verb))?.[0];
  if (!spoken && !isLaunched) return undefined;
  const own = spoken ? rest.join(" ") : phrase;
  if (BRIEF.test(own || receiver) || /^(?:of|time|date)\b/.test(own)) return undefined;
  if (SCHEDULER.test(receiver) && /^(?:(?:add|new|register|schedule) (?:job|interval)|register(?: task)?)$/.test(phrase))
    return "schedule";

  const goesOn = !spoken || (spoken === "run" && (isLaunched || (!own && /^\W*(?:ctx|context)\b/.test(given))));
  const force = goesOn ? "start" : spoken;
  if (!own && !/^(?:start|run|watch)$/.test(force)) return undefined;
  const object = own || receiver.replace(PADDING, "");
  // Elsewhere a bare worker is a thread for one piece of work, and a bare server may be a machine.
  if (/^workers?(?: thread)?$/.test(object) && (!spoken || (!own && !/^(?:go|javascript)$/.test(language))))
    return undefined;
  if (/^(?:server|proxy|gateway|loop)$/.test(object) && !own && verb !== "serve") return undefined;
  if (verb === "ensure" && object.endsWith("daemon")) return "daemon";

  const row = OBJECTS.find(
    ([, forces, source], index) => forces.includes(force) && (compiled[index] ??= new RegExp(source)).test(object),
  );
  // A launched function that only mentions a server is one of its errands.
  if (row && !spoken && /^(?:listener|daemon)$/.test(row[0] ?? "")) return undefined;
  // `watchFiles()` is a list of them.
  if (row) return force === "watch" && !isLaunched && /^\)[^;\s]/.test(given) ? undefined : row[0];
  // The arguments may say what the name does not.
  const told = asPhrase(given.replace(/(["'`]).*?\1/g, ""));
  if (spoken === "run" && object.endsWith("server") && /\b(?:port|addr\w*)\b/.test(told)) return "listener";
  return spoken === "start" && PERIOD.test(told) ? "loop" : undefined;
}

/** What the chain of calls at a column starts, to go by its words alone. */
export function namedStartAt(line: string, column: number, language: Language): Category | undefined {
  let start = column;
  while (/[\w$]/.test(line.charAt(start - 1))) start--;
  for (let links = 0; links < MOST_LINKS; links++) {
    LINK.lastIndex = start;
    const [whole, name = "", bracket, next = ""] = LINK.exec(line) ?? [];
    if (whole === undefined) break;
    const before = line.slice(Math.max(0, start - 200), start);
    const isLaunched = LAUNCHED.test(before);
    // Ruby needs no brackets.
    const isBare = language === "ruby" && start + whole.length === line.length && /^[\s\w@.:]*$/.test(before);
    if (bracket || (!next && (isLaunched || isBare))) {
      const call = {
        receiver: asPhrase(RECEIVER.exec(before)?.[1] ?? ""),
        name: asPhrase(before.endsWith("new ") ? `new ${name}` : name),
        given: line.slice(start + whole.length - next.length),
        isLaunched,
      };
      const category = categoryOf(call, language);
      if (category) return category;
    }
    const step = next ? whole.length : HANDS_OVER.exec(line.slice(start))?.[0].length;
    if (step === undefined) break;
    start += step;
  }
  return undefined;
}
