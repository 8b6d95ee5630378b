// A function that starts something makes its callers start it too, in whichever file of the change they are.
import { posix } from "node:path";
import { isProgram } from "./file-kinds.ts";
import { called } from "./judgements/all.ts";
import { asPhrase, classAround, definedAt, functionsAround, type Scope } from "./judgements/scope.ts";
import { savesFile } from "./judgements/writes.ts";
import type { Hit } from "./match.ts";
import type { Pattern } from "./patterns.ts";
import type { Site, SourceText } from "./source.ts";
import { anyWord, expression, WORDS } from "./words.ts";

const STARTS = anyWord(WORDS.startVerbs);
const INSTALLS = anyWord(WORDS.installVerbs);
const BACKGROUND = anyWord(WORDS.backgroundNouns);
/** Words that leave open whose function it is. */
const COMMON = expression("g")`\b(?:${WORDS.startVerbs}|${WORDS.commonNames})\b`;
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|new)$/;
const LIFECYCLE = /^(?:start|execute|on (?:module init|application bootstrap|start(?:up)?))(?: async)?$/;
const INSTALLED = /^(?:service|autostart|hook|schedule)$/;
const MAKES_TEXT = /^(?:get|build|render|generate|make|format)\b/;
const IMPORT = /^\s*(?:import|export \{|use|pub use|from|const \{|module\.exports)/;
const SPAWN = /\b(?:Popen|spawn|fork|create_subprocess_exec|Command(?:::new)?)\(/;
const MOST_STEPS = 4;
const MOST_FUNCTIONS = 8;

/** The functions of the hit's file that lead to it: those around it, then their callers. */
export function functionsReaching({ site: { source, row } }: Hit): Scope[] {
  const found = new Map<number, Scope>();
  let rows = [row];
  for (let step = 0; step < MOST_STEPS; step++) {
    const scopes = rows.flatMap((each) => functionsAround(source, each)).filter((scope) => !found.has(scope.row));
    for (const scope of scopes.slice(0, MOST_FUNCTIONS)) found.set(scope.row, scope);
    rows = scopes.slice(0, MOST_FUNCTIONS).flatMap(({ name, row: defined }) => {
      const owner = classAround(source, defined);
      if (owner !== undefined && isConstructor(source, name, owner))
        return source.uses(owner).filter((at) => source.line(at).includes(`${owner}(`) && at !== defined);
      // `other.start()` is not this file's `start`.
      return source
        .uses(name)
        .filter(
          (at) => definedAt(source, at) !== name && (isDistinctive(name) || isOwnCall(source.line(at), name, owner)),
        );
    });
  }
  return [...found.values()];
}

function isConstructor({ kind }: SourceText, name: string, owner: string): boolean {
  return (
    CONSTRUCTOR.test(name) || name === owner || /^(?:ruby initialize|swift init)$/.test(`${kind.language} ${name}`)
  );
}

export function isDistinctive(name: string): boolean {
  return /\w/.test(asPhrase(name).replace(COMMON, ""));
}

/** A call with no receiver, or on one that is itself or is named after the function's class. */
function isOwnCall(line: string, name: string, owner = ""): boolean {
  const noun = asPhrase(owner).split(" ").at(-1);
  const receivers = `self|Self|this|[a-z]${noun ? `|\\w*${noun}` : ""}`;
  return new RegExp(`(?:(?<![\\w.>:])|\\b(?:${receivers})(?:\\.|->|::))${name}\\b`).test(line);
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
  const before = (/^\s*\./.test(line) ? source.line(row - 1) : "") + line.slice(0, line.lastIndexOf(name)).trim();
  const chain = /[\w.:>?!$()-]{0,120}$/.exec(before)?.[0] ?? "";
  const isHome = (text: string): boolean => home.some((word) => squeezed(text).includes(word));
  const receiver = /(\w+)[?!]?(?:\.|->|::)$/.exec(chain)?.[1];
  if (isHome(chain) || (chain.endsWith(").") && isHome(before))) return true;
  if (/^(?:self|this|super)$/.test(receiver ?? "")) return false;
  const known = receiver ?? name;
  const introduces = new RegExp(
    `\\b${known}\\b(?:, \\w+)? ?(?::?=|:|"[\\w.]+/)|\\b(?:import|use|require)\\b|\\w ${known}[;,)]`,
  );
  return source.uses(known).some((at) => introduces.test(source.line(at)) && isHome(source.line(at)));
}

/** The file imports a Python module of this one's name, but only from other packages. */
function usesNamesake(path: string, source: SourceText): boolean {
  const { dir, name } = posix.parse(path);
  const packages = source
    .uses(name)
    .flatMap((at) => new RegExp(`^\\s*from [\\w.]*?(\\w+) import ${name}\\b`).exec(source.line(at))?.[1] ?? []);
  return packages.length > 0 && !packages.some((each) => each === name || dir.split("/").includes(each));
}

function starter(
  hit: Hit,
  name: string,
  match: string,
  holds: (site: Site) => boolean,
  home?: readonly string[],
): Pattern {
  const { path, kind } = hit.site.source;
  const { target = hit } = hit.pattern;
  return {
    id: `${path} ${match}`,
    category: target.pattern.category,
    languages: /^(?:java|kotlin)$/.test(kind.language) ? ["java", "kotlin"] : [kind.language],
    keywords: [name],
    match,
    judge: ["creates", "first-start"],
    holds: (site) =>
      site.source.path !== path &&
      site.source.path !== target.site.source.path &&
      !usesNamesake(path, site.source) &&
      holds(site),
    inPatch: home && new RegExp(home.map((word) => word.split("").join("[_.-]?")).join("|"), "i"),
    target,
  };
}

const LAUNCHED = expression()`${WORDS.launchers}[\w.:&]*`.source;
/** What stands before a call whose result is not used. */
const AS_STATEMENT = String.raw`(?<=^\s*(?:(?:await|void|go|try) )?[\w.:>$?-]*)`;

/** The start is under no condition in the function, though it may be in a thread or a task. */
function startsOnEveryCall({ site: { source, row } }: Hit, defined: number): boolean {
  return (
    functionsAround(source, row)[0]?.row === defined &&
    ![row, ...source.ancestors(row)].some(
      (each) =>
        each > defined &&
        /\b(?:if|else|elif|case|when|match|catch|except)\b|(?:\?\?|\|\|)=/.test(source.code[each] ?? ""),
    )
  );
}

/** What a class for background work does when it is given something to work on. */
function isEntryOfWorker(name: string, owner = ""): boolean {
  return /^(?:subscribe|track|add|connect|open)/i.test(name) && BACKGROUND.test(asPhrase(owner));
}

/** A function that only makes the text of a unit or a hook installs it through a caller that saves a file. */
function savingsOf(target: Hit, { name }: Scope): Pattern[] {
  return INSTALLED.test(target.pattern.category) && MAKES_TEXT.test(asPhrase(name)) && isDistinctive(name)
    ? [starter(target, name, `\\b${name}(?=\\()`, (site) => called(site) && savesFile(site))]
    : [];
}

/** A job that is defined as a value, and listed in another file. */
function listingsOf(target: Hit): Pattern[] {
  const name = /^(?:export const |const |var )?(\w{6,}) = /.exec(target.site.source.line(target.site.row))?.[1];
  return name !== undefined && target.pattern.category === "schedule" && isDistinctive(name)
    ? [starter(target, name, `(?<=^\\s*(?:\\w+: )?)${name},?$`, isListed)]
    : [];
}

/** It stands inside something, other than a list of imports or exports. */
function isListed({ source, row }: Site): boolean {
  const around = source.ancestors(row).map((above) => source.line(above));
  return around.length > 0 && !around.some((line) => IMPORT.test(line));
}

/** Calls of a function that leads to the hit, if it is named for starting or the start is its own statement. */
function callsOf(target: Hit, { name, row }: Scope): Pattern[] {
  const { source } = target.site;
  const { language } = source.kind;
  const owner = classAround(source, row);
  const isDirect = startsOnEveryCall(target, row);
  if (owner !== undefined && isConstructor(source, name, owner))
    return isDirect || BACKGROUND.test(asPhrase(owner))
      ? [starter(target, owner, `\\b${owner}(?:\\(|(?:\\.|::)new\\b)`, called)]
      : [];

  const phrase = asPhrase(name);
  const installs = INSTALLED.test(target.pattern.category) && INSTALLS.test(phrase);
  if (!/^\w{3,}$/.test(name) || /^(?:get|is|has|should|handle|on|stop|restart)\b/.test(phrase)) return [];
  const isNamed = STARTS.test(phrase) || BACKGROUND.test(phrase) || installs || isEntryOfWorker(name, owner);
  if (!isNamed && !isDirect && !isDistinctive(name)) return [];
  const call =
    language === "shell"
      ? `(?<=^\\s*|[;&|] *|then )${name}(?: |$)`
      : `\\b${name}${language === "ruby" ? "\\b" : "(?:::<.*>)?(?:\\(| \\{$)"}`;
  // Whatever its name, a function is meant to go on if it is given a thread of its own.
  const launched = `${LAUNCHED}\\b${name}\\b`;
  const home = homeOf(target, owner);
  const hasOwn = (other: SourceText): boolean => other.uses(name).some((at) => definedAt(other, at) === name);
  return [
    starter(
      target,
      name,
      isNamed || isDirect ? `${isNamed ? "" : AS_STATEMENT}${call}|${launched}` : launched,
      (site) => called(site) && ((isDistinctive(name) && !hasOwn(site.source)) || isCalledOn(home, name, site)),
      isDistinctive(name) ? undefined : home,
    ),
    // The calls are under another name, and the import stands for them.
    starter(
      target,
      name,
      `\\b${name} as \\w`,
      (site) =>
        (isNamed || isDirect) &&
        (isDistinctive(name) || home.some((word) => squeezed(site.source.line(site.row)).includes(word))),
    ),
  ];
}

/** It is named for background work, or a framework's call of it leads to the start. */
function isThereToRun(owner: string, scopes: readonly Scope[]): boolean {
  return (
    BACKGROUND.test(asPhrase(owner)) || scopes.length === 0 || scopes.some(({ name }) => LIFECYCLE.test(asPhrase(name)))
  );
}

/** A class is started by a framework with which it is listed or registered, or by a method that it inherits. */
function usesOfClass(target: Hit, owner: string): Pattern[] {
  const registration = `(?:\\b(?:[aA]dd|[rR]egister|append|push)\\w*[<(]|\\b(?:providers|children)\\W+\\[)[^;\\n]*\\b(?:New)?${owner}\\b|^\\s*\\{?(?:\\w+\\.)*${owner}(?:,|::class)`;
  return [
    starter(target, owner, registration, isListed),
    ...["start", "init", "register", "schedule"].map((verb) =>
      starter(target, `.${verb}(`, `\\.${verb}\\(`, (site) => isCalledOn([squeezed(owner)], verb, site), [
        squeezed(owner),
      ]),
    ),
  ];
}

/** A module that starts something as it is loaded, and is loaded for nothing else. */
function importsOf(target: Hit): Pattern[] {
  const { path, kind } = target.site.source;
  const { dir, name } = posix.parse(path);
  const module = name === "index" ? posix.basename(dir) : name;
  if (!/^[\w.-]{3,}$/.test(module)) return [];
  if (kind.language === "python") {
    const isUnused = ({ source }: Site): boolean => source.uses(module).length === 1;
    const { source, row } = target.site;
    const isOnLoad = !source.ancestors(row).some((above) => source.line(above).includes("__main__"));
    const home = /\w+$/.exec(dir)?.[0];
    const from =
      home === undefined ? "import " : `(?:from (?:[\\w.]*\\b${home}|\\.) import |import [\\w.]*\\b${home}\\.)`;
    return isOnLoad ? [starter(target, module, `^\\s*${from}${module}\\s*$`, isUnused)] : [];
  }
  const match = `^\\s*(?:import |(?:await import|require)\\()["'][.@~][^"']*/${module}(?:\\.[cm]?[jt]s)?["']`;
  return kind.language === "javascript" ? [starter(target, module, match, () => true)] : [];
}

/** A module named for background work, whose default export starts it. The import stands for the calls. */
function defaultImportsOf(target: Hit, scopes: readonly Scope[]): Pattern[] {
  const { source } = target.site;
  const { name } = posix.parse(source.path);
  const isDefault = scopes.some(({ row }) => source.line(row).startsWith("export default "));
  return isDefault && /^[\w-]+$/.test(name) && BACKGROUND.test(asPhrase(name))
    ? [starter(target, name, `^import \\w+ from ["'][.@~][^"']*/${name}(?:\\.[cm]?[jt]s)?["']`, () => true)]
    : [];
}

/** A script that does its lasting work whenever it is run, and the commands of other scripts that run it. */
function runsOf(target: Hit): Pattern[] {
  const name = posix.basename(target.site.source.path);
  if (!/^[\w-]+\.(?:py|sh|[cm]?js|rb|php)$/.test(name) || !/^(?:loop|watcher|listener)$/.test(target.pattern.category))
    return [];
  const runner = String.raw`(?:(?<![\w.])(?:python3?|node|ruby|php|bash|sh|exec) |^ ?(?=[./$]))`;
  const match = `${runner}(?:[^\\s=]*/)?${name.replace(".", "\\.")}(?= |$)`;
  const isSpawned = ({ source, row }: Site): boolean => SPAWN.test(source.between(row - 3, row + 6));
  return [
    { ...starter(target, name, match, () => true), languages: ["shell", "docker", "config", "yaml"], in: "command" },
    { ...starter(target, name, `\\b${name.replace(".", "\\.")}["']`, isSpawned), languages: ["program"], in: "text" },
  ];
}

/** Patterns for the lines, in other files, that would start a hit. */
export function startersOf(target: Hit): Pattern[] {
  const { source, row } = target.site;
  if (!isProgram(source.kind) && source.kind.language !== "shell") return [];
  const scopes = functionsReaching(target);
  const owner = classAround(source, row);
  return [
    ...scopes.flatMap((scope) => [...callsOf(target, scope), ...savingsOf(target, scope)]),
    ...listingsOf(target),
    ...defaultImportsOf(target, scopes),
    ...(owner !== undefined && isThereToRun(owner, scopes) ? usesOfClass(target, owner) : []),
    ...(scopes.length === 0 || scopes.some(({ name }) => name === "main") ? runsOf(target) : []),
    ...(scopes.length === 0 && owner === undefined ? importsOf(target) : []),
  ];
}
