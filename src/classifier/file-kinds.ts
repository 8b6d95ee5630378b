import { expression, WORDS } from "./words.ts";

/** What a file is written in, and what its place in the repository says that it is for. */
export interface FileKind {
  language: Language;
  format?: FileFormat;
}

const PROGRAMS = {
  c: "c h cc cpp cxx hh hpp m mm zig",
  csharp: "cs csx fs",
  dart: "dart",
  elixir: "ex exs",
  go: "go",
  groovy: "groovy gradle",
  java: "java",
  javascript: "js cjs mjs jsx ts cts mts tsx vue svelte astro coffee",
  kotlin: "kt kts scala",
  lua: "lua",
  php: "php",
  python: "py pyw",
  ruby: "rb rake ru gemspec cr",
  rust: "rs",
  swift: "swift",
} as const;

/** Languages in which a bare word can be a command. `config` is also whatever we do not recognise. */
const SCRIPTS = {
  batch: "bat cmd vbs",
  config: "conf cfg ini cnf properties reg nsi nsh iss spec",
  docker: "dockerfile containerfile",
  make: "mk just",
  powershell: "ps1 psm1",
  shell: "sh bash zsh ksh fish nu command pl",
  yaml: "yml yaml sls bu",
} as const;

const DATA = {
  json: "json jsonc json5 hook",
  nix: "nix",
  sql: "sql",
  terraform: "tf hcl nomad tofu bicep",
  toml: "toml",
  xml: "xml plist wxs csproj props targets",
} as const;

const EXTENSIONS = { ...PROGRAMS, ...SCRIPTS, ...DATA };
export type Language = keyof typeof EXTENSIONS;

const FORMATS = {
  ci: expression()`(?:^|/)(?:${WORDS.ciFolders}/|(?:${WORDS.ciFiles}|\w+-pipelines[^/]*)\.ya?ml$|jenkinsfile[^/]*$)`,
  "git-hook": expression()`(?:^|/)(?:(?:[\w.-]*hooks?|\.husky)/${WORDS.gitHooks}(?:\.\w+)?|${WORDS.gitHooks}|\.lefthook/[\w-]+/[^/]+)$`,
  startup: expression()`(?:^|/)(?:(?:\.|dot[_-])?${WORDS.startupFiles}(?:[.-](?:local|personal|private|work|linux|macos|darwin|z?sh))?|${WORDS.startupPaths})$`,
  "package-script": /(?:^|[/.])(?:pre|post)inst$/,
  procfile: /(?:^|\/)procfile(?:\.[\w-]+)?$/,
  crontab: /(?:^|\/)(?:[\w.-]*cron(?:tab|jobs?)?(?:\.txt|\.conf)?|(?:cron\.d|crontabs)\/[^/]+)$/,
} as const;
export type FileFormat = keyof typeof FORMATS;
const FORMAT_NAMES = Object.keys(FORMATS) as FileFormat[];

/** What a pattern's `languages` may hold. */
export const languageNames = [...Object.keys(EXTENSIONS), ...FORMAT_NAMES, "program", "script"];

export function isProgram({ language }: FileKind): boolean {
  return language in PROGRAMS;
}

export function isScript({ language }: FileKind): boolean {
  return language in SCRIPTS;
}

/** Every entry of `languages` that selects such a file. */
export function namesOfKind(kind: FileKind): string[] {
  const family = isProgram(kind) ? ["program"] : isScript(kind) ? ["script"] : [];
  return [kind.language, ...family, ...(kind.format ? [kind.format] : [])];
}

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) => list.split(" ").map((end) => [end, language as Language])),
);
const BY_NAME: [RegExp, Language][] = [
  [/^(?:docker|container)file/, "docker"],
  [/^(?:(?:gnu)?make|\.?just)file/, "make"],
  [/^(?:vagrant|rake|guard|brew|cap|gem)file$/, "ruby"],
  [/^jenkinsfile/, "groovy"],
];
const BY_INTERPRETER: [RegExp, Language][] = [
  [/python|\buv\b/, "python"],
  [/node|deno|bun|tsx/, "javascript"],
  [/ruby/, "ruby"],
  [/php/, "php"],
  [/pwsh/, "powershell"],
  [/./, "shell"],
];

const TEMPLATE = expression()`(?:\.${WORDS.templateExtensions})+$`;
const INERT = expression()`\.(?:[1-9]|${WORDS.proseExtensions}|${WORDS.dataExtensions}|${WORDS.binaryExtensions})$|(?:^|/)${WORDS.inertFiles}$`;
const SET_ASIDE = expression()`\.${WORDS.setAside}$`;
const TEXT_FOLDER = expression()`(?:^|/)${WORDS.textFolders}/`;
const VENDORED = expression("i")`(?:^|/)${WORDS.vendoredFolders}/`;
const TESTS = [
  expression("i")`(?:^|/)(?:(?:[\w.-]+[._-])?tests?|tests?[._-][\w.-]+|${WORDS.testFolders})/`,
  expression("i")`(?:^|[/._-])${WORDS.testFileWords}(?:[._-][^/]*)?\.\w+$`,
  /(?:^|\/)(?:(?:verify|test)[_-]|(?:jest|vitest|karma)\.)[^/]*$|\.bats$/i,
  /(?:^|\/)scripts\/(?:validate|check|repro)[_-](?:install|server|api|release|build|package)[^/]*$/i,
  /[a-z\d](?:Tests?|Spec|IT)\.(?:java|kt|scala|groovy|cs|php|swift)$/,
  // `SpeedTest/` is a product, and `AppTests/` and `androidTest/` are not.
  expression()`[A-Za-z]Tests/|${WORDS.testKinds}Test/`,
];
const GENERATED = [
  /[.-](?:min|bundle|chunk)\.[cm]?js$|(?:^|\/)(?:dist|\.next|\.yarn)\/.*\.[cm]?js$/,
  // A bundler's hash has a digit among its letters.
  /(?:^|\/)(?:assets|chunks|static)\/.*[.-](?=[A-Za-z_]*\d)\w{8,20}\.js$/,
  /\.(?:pb|pb\.gw|gen|generated|g|designer)\.\w+$|_pb2(?:_grpc)?\.py$|(?:^|\/)zz_generated[^/]*$/i,
];
const DOCUMENTATION = /(?:^|\/)(?:docs?|documentation|website)\//;

/** A test, a fixture or a benchmark, by its path. */
export function isTestPath(path: string): boolean {
  return TESTS.some((test) => test.test(path));
}

/** Other people's code, by its path. */
export function isVendoredPath(path: string): boolean {
  return VENDORED.test(path);
}

/** A bundle or a code generator's output, by its path. The registry's `generated` may name more. */
export function isGeneratedPath(path: string): boolean {
  return GENERATED.some((test) => test.test(path));
}

/** Tests, other people's code, translations and issue forms. */
export function isNotShipped(path: string): boolean {
  return isTestPath(path) || isVendoredPath(path) || TEXT_FOLDER.test(path.toLowerCase());
}

/**
 * Nothing for a file that cannot start anything lasting: prose, media, tests and other people's code.
 * `firstLine` settles a script that has no extension.
 */
export function fileKindOf(path: string, firstLine = ""): FileKind | undefined {
  const plain = path.toLowerCase().replace(TEMPLATE, "");
  const format = FORMAT_NAMES.find((name) => FORMATS[name].test(plain));
  if ((!format && INERT.test(plain)) || SET_ASIDE.test(plain)) return undefined;
  if (isVendoredPath(path) || isGeneratedPath(path)) return undefined;
  // A workflow named test.yml is no test, and its schedule is real.
  if (format !== "ci" && isNotShipped(path.replace(TEMPLATE, "")) && !plain.endsWith(".spec")) return undefined;

  const name = plain.slice(plain.lastIndexOf("/") + 1);
  const language =
    (name.includes(".") ? BY_EXTENSION.get(name.slice(name.lastIndexOf(".") + 1)) : undefined) ??
    BY_NAME.find(([test]) => test.test(name))?.[1] ??
    (firstLine.startsWith("#!") ? BY_INTERPRETER.find(([test]) => test.test(firstLine))?.[1] : undefined) ??
    (format === "startup" ? "shell" : "config");
  return (language === "javascript" || language === "json") && DOCUMENTATION.test(plain)
    ? undefined
    : { language, format };
}
