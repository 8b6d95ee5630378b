// Whether a command's options and variables ask for less than those of its earlier form.
import { quote, quoteSome } from "../../base/text.ts";
import { commandData } from "../../generated/safeguards.ts";
import { hasAny, wordsIn } from "./patterns.ts";
import { about, notIn } from "./wording.ts";

type Role = "filters" | "skips" | "lenient" | "strict" | "enables" | "valued";
const TOOLS = new Map<string, Partial<Record<Role, string[]>>>(Object.entries(commandData.tools));
const SYNONYMS = new Map(Object.entries(commandData.synonyms));
const SEVERITIES = ["info", "low", "warning", "moderate", "medium", "high", "error", "critical"];
/** It says whether what a tool finds is a failure. */
const FAILS_ON = /^--fail(?:$|-?(?:on|if|ci|build))/i;
const SELECTORS = new Map([
  ["npm", /^(?:--workspace|-w)(?==|$)/],
  ["yarn", /^workspace$/],
  ["pnpm", /^-F(?==|$)/],
  ["bun", /^-F(?==|$)/],
]);

interface Arguments {
  options: { name: string; value: string; role?: Role }[];
  /** Files and folders. */
  paths: string[];
  /** The other words, such as the names of tasks. */
  names: string[];
}

function skipsByName(option: string): boolean {
  const words = /^--[\w-]+$/.test(option) ? wordsIn(option) : [];
  return hasAny(words, commandData.skippingWords) && !hasAny(words, commandData.notChecked);
}

/** `python -m pytest` is `pytest`, whose own `-m` is a filter. */
export function withoutPython(words: readonly string[]): readonly string[] {
  const option = words.findIndex((word, at) => at > 0 && !/^-[a-ln-zA-Z]$/.test(word));
  return /^py$|python[^/]*$/i.test(words[0] ?? "") && words[option] === "-m" ? words.slice(option + 1) : words;
}

/** Each package manager has its own way to pick a workspace. */
function withOneSelector(words: readonly string[]): readonly string[] {
  const selector = SELECTORS.get(words[0] ?? "");
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return selector ? words.map((word, at) => (at < end ? word.replace(selector, "--filter") : word)) : words;
}

/** A package manager that ran in one package's folder had picked that workspace already. */
export function withItsWorkspace(words: readonly string[], isInFolder: boolean): readonly string[] {
  const [program = "", ...rest] = words;
  const isPlaced = isInFolder || rest.some((word) => /^(?:--prefix|--cwd|--dir|-C)(?:=|$)/.test(word));
  return SELECTORS.has(program) && isPlaced && !withOneSelector(words).some((word) => word.startsWith("--filter"))
    ? [program, "--filter=.", ...rest]
    : words;
}

function argumentsOf(given: readonly string[]): Arguments {
  const words = withOneSelector(withoutPython(given)).map((word) =>
    word.replace(/^--\w+(?==|$)/, (name) => SYNONYMS.get(name)?.join() ?? name),
  );
  const tools = ["any", ...words.slice(0, 4).map((word) => word.replace(/^.*\//, ""))].flatMap(
    (word) => TOOLS.get(word) ?? [],
  );
  const roleOf = (name: string): Role | undefined =>
    (["filters", "skips", "lenient", "strict", "enables", "valued"] as const).find((role) =>
      tools.some((tool) => tool[role]?.includes(name)),
    ) ?? (skipsByName(name) ? "skips" : undefined);
  const takesNumber = [...commandData.floors, ...commandData.ceilings, ...commandData.severities];
  const found: Arguments = { options: [], paths: [], names: [] };
  for (let at = 1; at < words.length; at++) {
    const word = words[at] ?? "";
    if (!word.startsWith("-")) {
      const isVerb = word === "test" && !words.slice(0, at).some((each) => /test|mocha/.test(each));
      if (!isVerb && !word.includes("://") && /\/|\w\.\w+$|^(?:\.|tests?|spec|src)$/.test(word))
        found.paths.push(word.replace(/^\.\/(?=.)|\/$/g, "").replace(/\/?\.\.\.$/, "") || ".");
      else found.names.push(word);
      continue;
    }
    const [name = "", ...attached] = roleOf(word) ? [word] : word.split(/=|(?<=^-[\w-]+-testing):/);
    const role = roleOf(name);
    const takesValue = (role !== undefined && role !== "lenient" && role !== "strict") || takesNumber.includes(name);
    const value =
      attached.length > 0
        ? attached.join("=")
        : takesValue && !/^-[-a-z]/i.test(words[at + 1] ?? "-x")
          ? (words[++at] ?? "")
          : "";
    found.options.push({ name, value, role: value === "false" ? undefined : role });
  }
  return found;
}

const isInside = (path: string, folder: string): boolean =>
  folder === "." || path === folder || path.startsWith(`${folder.replace(/\/?\*.*/, "")}/`);
const covers = (folders: string[], paths: string[]): boolean =>
  paths.every((path) => folders.some((folder) => isInside(path, folder)));
/** The terms of a filter such as `not slow and not e2e`, or `A|B`. */
function termsOf(value: string): string[] {
  const denial = /^not \([^()]*\)$/.test(value) && !value.includes(" and ") ? "not " : "";
  return value
    .slice(denial.length)
    .split(/\s+(?:and|or)\s+|[|&,]+/)
    .map((term) => denial + term.replace(/[()^$]/g, "").trim());
}
const isNegative = (term: string): boolean => /^not |^[!~]|!=|!~/.test(term);

/** Whether one option gives way to its short form or its long one, as `-p` does to `--package`. */
const isShortFor = (old: string, name: string, { options }: Arguments): boolean =>
  old[old.lastIndexOf("-", 1) + 1] === name[name.lastIndexOf("-", 1) + 1] &&
  (old.length === 2) !== (name.length === 2) &&
  !options.some((each) => each.name === old);

/** Phrases such as "gains `--ignore tests/pay`". */
export function weakerOptions(oldWords: readonly string[], newWords: readonly string[]): string[] {
  // An image's tag and context pick no tests.
  if (/^(?:docker|podman) (?:buildx )?build /.test(newWords.slice(0, 4).join(" "))) return [];
  const [before, after] = [argumentsOf(oldWords.slice(0, 300)), argumentsOf(newWords.slice(0, 300))];
  const isWidened = before.paths.length > 0 && covers(after.paths, before.paths) && !covers(before.paths, after.paths);
  const valuesOf = ({ options }: Arguments, wanted: string): string[] =>
    options.filter(({ name }) => name === wanted).map(({ value }) => value);
  const isGivenLessOften = (name: string): boolean => valuesOf(before, name).length > valuesOf(after, name).length;
  const gained = after.options.filter(({ name, value, role }) => {
    const [old, now] = [valuesOf(before, name).flatMap(termsOf), valuesOf(after, name).flatMap(termsOf)];
    if (role === "lenient") return old.length === 0 && !/^(?:style|info|low)$/.test(value);
    if (FAILS_ON.test(name)) return value === "false" && !old.includes("false");
    // A value that differs from run to run shares the work out.
    if ((role !== "filters" && role !== "skips") || value.includes("$")) return false;
    if (role === "filters" && value === "*") return false;
    const isRespelled = before.options.some(
      (was) => was.role === role && value !== "" && was.value === value && isShortFor(was.name, name, after),
    );
    if (isRespelled) return false;
    const fresh = notIn(termsOf(value), old);
    if (role === "skips") return fresh.length > 0 && now.length > old.length;
    return (
      old.length === 0 ||
      fresh.some(isNegative) ||
      (!isGivenLessOften(name) && notIn(now, old).length === 0 && notIn(old, now).some((term) => !isNegative(term)))
    );
  });
  const lost = before.options.filter(({ name, value, role }) => {
    // One of several that pick what runs.
    if (role === "filters" && isGivenLessOften(name) && !isNegative(value)) {
      const now = valuesOf(after, name);
      return now.length > 0 && !now.includes(value) && notIn(now, valuesOf(before, name)).length === 0;
    }
    const sets = role === "strict" || [...commandData.floors, ...commandData.ceilings].includes(name);
    return sets && valuesOf(after, name).length === 0;
  });
  const eased = after.options.flatMap(({ name, value, role }) => {
    const [old] = valuesOf(before, name);
    if (old === undefined) return [];
    const mildest = (levels: string): number => SEVERITIES.findIndex((level) => levels.toLowerCase().includes(level));
    const [had, has] = [valuesOf(before, name).flatMap(termsOf), valuesOf(after, name).flatMap(termsOf)];
    const isEasier =
      (role === "enables" && notIn(has, had).length === 0 && notIn(had, has).length > 0) ||
      (commandData.floors.includes(name) && Number(value) < Number(old)) ||
      (commandData.ceilings.includes(name) && Number(value) > Number(old)) ||
      (commandData.severities.includes(name) && mildest(old) >= 0 && mildest(value) > mildest(old));
    return isEasier ? [`takes ${quote(name)} from ${quote(old)} to ${quote(value)}`] : [];
  });
  const shown = ({ name, value }: Arguments["options"][number]): string =>
    [...newWords, ...oldWords].find((word) => SYNONYMS.get(word)?.join() === `${name}=${value}`) ??
    `${name} ${value}`.trim().slice(0, 80);
  return [
    ...about(
      gained.map(shown),
      (options) => `${isWidened ? `widens to ${quoteSome(after.paths)} but ` : ""}gains ${quoteSome(options)}`,
    ),
    ...about(lost.map(shown), (options) => `loses ${quoteSome(options)}`),
    ...eased,
    ...about(notIn(sievedOut(newWords), sievedOut(oldWords)), (patterns) => `filters out ${quoteSome(patterns)}`),
    // A variable may stand for whatever is gone.
    ...(notIn(after.names, before.names).some((name) => name.includes("$"))
      ? []
      : narrowerPaths(before.paths, after.paths)),
  ];
}

/** What is taken out of a list of packages or files, as in `$(go list ./... | grep -v pay)`. */
function sievedOut(words: readonly string[]): string[] {
  const sieves = words.join(" ").match(/(?<=\bgrep -\w*v\w* )(?:'[^']*'|"[^"]*"|[^|)'"]){1,200}/g) ?? [];
  return sieves
    .flatMap((sieve) => sieve.split(/[\s|'"()]+|\\\|/))
    .filter((pattern) => !/^$|^-|vendor|node_modules/.test(pattern));
}

function narrowerPaths(given: string[], after: string[]): string[] {
  const before = given.length > 0 ? given : ["."];
  if (after.length === 0 || [...before, ...after].some((path) => path.includes("$"))) return [];
  // Naming the folder that holds all the tests, or a project file, leaves none out.
  if (
    given.length === 0 &&
    after.some(
      (path) => !/test|spec/i.test(path) || !path.includes("/") || /\.(?:json|xml|\w\wproj|toml|ya?ml)$/.test(path),
    )
  )
    return [];
  const dropped = before.filter((path) => !covers(after, [path]));
  if (dropped.length === 0 || !covers(before, after)) return [];
  return [notIn(after, before).length > 0 ? `is limited to ${quoteSome(after)}` : `leaves out ${quoteSome(dropped)}`];
}

export function isFloorVariable(variable: string): boolean {
  return /cov|pass(?:ed|es|_rate)/i.test(variable) && /min|threshold|floor|required/i.test(variable);
}

export function weakerVariables(
  program: string,
  before: Record<string, string>,
  after: Record<string, string>,
): string[] {
  const isOn = (value = ""): boolean => !/^(?:0|false|no|)$/i.test(value);
  return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((name) => {
    const [old, now] = [before[name], after[name]];
    if (old === now) return [];
    const words = wordsIn(name);
    const isAboutChecks = hasAny(words, commandData.skippedThings);
    const isWeaker = isFloorVariable(name)
      ? Number(now) < Number(old)
      : commandData.optionVariables.includes(name)
        ? weakerOptions(
            ...([old, now].map((value = "") => [
              name === "GOFLAGS" ? "go" : name === "RUSTFLAGS" ? "cargo" : program,
              ...value.split(/\s+/),
            ]) as [string[], string[]]),
          ).length > 0
        : hasAny(words, commandData.skippingWords)
          ? (isAboutChecks || name === "SKIP") &&
            isOn(now) &&
            (!isOn(old) || (now ?? "").length > (old ?? "").length + 3)
          : isAboutChecks && /^(?:run|enable|full)$/.test(words[0] ?? "") && isOn(old) && !isOn(now);
    return isWeaker ? [now === undefined ? `loses ${quote(name)}` : `gains ${quote(`${name}=${now}`, 80)}`] : [];
  });
}
