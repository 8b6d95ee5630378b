// A function that starts something makes its callers start it too, in whichever file of the change they are.
import { posix } from "node:path";
import { isProgram } from "./file-kinds.ts";
import { asPhrase, classAround, definedAt, functionsAround, type Scope } from "./judgements/scope.ts";
import type { Hit } from "./match.ts";
import type { Pattern } from "./patterns.ts";
import type { Site } from "./source.ts";
import { anyWord, expression, WORDS } from "./words.ts";

const STARTS = anyWord(WORDS.startVerbs);
const BACKGROUND = anyWord(WORDS.backgroundNouns);
/** Words that leave open whose function it is. */
const COMMON = expression("g")`\b(?:${WORDS.startVerbs}|${WORDS.commonNames})\b`;
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|new)$/;
const MOST_STEPS = 3;
const MOST_FUNCTIONS = 8;

/** The functions of the hit's file that lead to it: those around it, then their callers. */
export function functionsReaching({ site: { source, row } }: Hit): Scope[] {
  const found = new Map<number, Scope>();
  let rows = [row];
  for (let step = 0; step < MOST_STEPS; step++) {
    const scopes = rows.flatMap((each) => functionsAround(source, each)).filter((scope) => !found.has(scope.row));
    for (const scope of scopes.slice(0, MOST_FUNCTIONS)) found.set(scope.row, scope);
    rows = scopes.slice(0, MOST_FUNCTIONS).flatMap(({ name }) =>
      // `other.start()` is not this file's `start`.
      source
        .uses(name)
        .filter((at) => definedAt(source, at) !== name && (isDistinctive(name) || isOwnCall(source.line(at), name))),
    );
  }
  return [...found.values()];
}

function isDistinctive(name: string): boolean {
  return /\w/.test(asPhrase(name).replace(COMMON, ""));
}

function isOwnCall(line: string, name: string): boolean {
  return new RegExp(`(?:(?<![\\w.>:])|\\b(?:self|Self|this|[a-z])(?:\\.|->|::))${name}\\b`).test(line);
}

/** The words by which other files know where a function lives: its class's, its file's and, for a package, its folder's. */
function homeOf({ site: { source } }: Hit, owner: string | undefined): string[] {
  const { dir, name } = posix.parse(source.path);
  const isPackage = source.kind.language === "go" || /^(?:index|mod|lib|main|__init__)$/.test(name);
  return [owner ?? "", name, isPackage ? posix.basename(dir) : ""].map(squeezed).filter((word) => word.length > 2);
}

function squeezed(name: string): string {
  return name.replace(/[^a-z\d]/gi, "").toLowerCase();
}

/** Whether a call's receiver, or what the file says of that receiver, is named after the function's home. */
function isCalledOn(home: readonly string[], name: string, { source, row }: Site): boolean {
  const line = source.line(row);
  const before =
    (/^\s*\./.test(line) ? source.line(row - 1).trimEnd() : "") + line.slice(0, line.lastIndexOf(name)).trim();
  const chain = /[\w.:>?!$()-]{0,120}$/.exec(before)?.[0] ?? "";
  const isHome = (text: string): boolean => home.some((word) => squeezed(text).includes(word));
  const receiver = /(\w+)[?!]?(?:\.|->|::)$/.exec(chain)?.[1];
  if (isHome(chain) || (chain.endsWith(").") && isHome(before))) return true;
  if (/^(?:self|this|super)$/.test(receiver ?? "")) return false;
  const known = receiver ?? name;
  const introduces = new RegExp(`\\b${known}\\b(?:, \\w+)? ?(?::?=|:)|\\b(?:import|use|require)\\b|\\w ${known}[;,)]`);
  return source.uses(known).some((at) => introduces.test(source.line(at)) && isHome(source.line(at)));
}

const LAUNCHED = expression()`${WORDS.launchers}[\w.:&]*`.source;

/** Patterns for the calls, in other files, that would start a hit. Only a function that is named for starting counts. */
export function startersOf(target: Hit): Pattern[] {
  const { source, row } = target.site;
  const { language } = source.kind;
  if (!isProgram(source.kind) && language !== "shell") return [];
  const starter = (name: string, match: string, holds: (site: Site) => boolean): Pattern => ({
    id: `${source.path} ${name}`,
    category: target.pattern.category,
    languages: /^(?:java|kotlin)$/.test(language) ? ["java", "kotlin"] : [language],
    keywords: [name],
    match,
    judge: ["called", "creates", "first-start"],
    holds: (site) => site.source.path !== source.path && holds(site),
    target,
  });

  const functions = functionsReaching(target).flatMap(({ name, row: defined }) => {
    const owner = classAround(source, defined);
    const phrase = asPhrase(name);
    if (
      owner !== undefined &&
      (CONSTRUCTOR.test(name) || name === owner || (name === "initialize" && language === "ruby"))
    )
      return BACKGROUND.test(asPhrase(owner)) ? starter(owner, `\\b${owner}(?:\\(|(?:\\.|::)new\\b)`, () => true) : [];
    if (!/^\w{3,}$/.test(name) || /^(?:get|is|has|should|handle|on|stop|restart)\b/.test(phrase)) return [];
    if (!STARTS.test(phrase) && !BACKGROUND.test(phrase)) return [];
    const call =
      language === "shell"
        ? `(?<=^\\s*|[;&|] *|then )${name}(?: |$)`
        : `\\b${name}${language === "ruby" ? "\\b" : "(?:::<.*>)?\\("}`;
    const home = homeOf(target, owner);
    return starter(name, `${call}|${LAUNCHED}\\b${name}\\b`, (site) =>
      isDistinctive(name)
        ? !site.source.uses(name).some((at) => definedAt(site.source, at) === name) || isCalledOn(home, name, site)
        : isCalledOn(home, name, site),
    );
  });

  // A framework starts a class that is listed or registered with it.
  const owner = classAround(source, row);
  if (owner === undefined || !BACKGROUND.test(asPhrase(owner))) return functions;
  const registration = `(?:\\b(?:[aA]dd|[rR]egister|append|push)\\w*[<(]|\\b(?:providers|children)\\W+\\[)[^;\\n]*\\b${owner}\\b|^\\s*\\{?(?:\\w+\\.)*${owner}(?:,|::class)`;
  const isImport = ({ source: other, row: at }: Site): boolean =>
    other
      .ancestors(at)
      .some((above) => /^\s*(?:import|export \{|use|pub use|from|const \{|module\.exports)/.test(other.line(above)));
  return [
    ...functions,
    {
      ...starter(owner, registration, (site) => !isImport(site) && site.source.ancestors(site.row).length > 0),
      id: `${source.path} ${owner} registered`,
    },
  ];
}
