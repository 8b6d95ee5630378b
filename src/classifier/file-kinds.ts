import { expression, WORDS, wordSet } from "./words.ts";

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
  "git-hook": expression()`(?:^|/)(?:(?:[\w.-]*hooks?|\.husky)/${WORDS.gitHooks}(?:-\d[\w-]*)?(?:\.(?!mdx?$)\w+)?|(?:\w[\w-]*[.-](?=p[\w-]+$))?${WORDS.gitHooks}(?:[-_.]hook)?(?:\.sh)?|\.lefthook/[\w-]+/[^/]+)$`,
  startup: expression()`(?:^|/)(?:(?:[\w.-]*\.|dot[_-])?${WORDS.startupFiles}(?:[.-](?:local|personal|private|work|linux|macos|darwin|z?sh))?|${WORDS.startupPaths})$`,
  "package-script":
    /(?:^|[/.])(?:pre|post)inst$|scripts\/(?:pre|post)install$|(?:^|\/)(?:packaging|pkg|deb|rpm)\/(?:.*[/-])?(?:pre|post)-?install\.sh$/,
  "run-script": /(?:^|\/)(?:services\.d|s6-rc\.d|sv|runit)\/[^/]+\/run$/,
  procfile: /(?:^|\/)procfile(?:\.[\w-]+)?$/,
  "cron-script": /(?:(?:^|[/.])cron\.|(?:^|\/)etc\/periodic\/)(?:15min|hourly|daily|weekly|monthly)(?:\/[^/]+)?$/,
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

const TEMPLATES = wordSet(WORDS.templateExtensions);
const INERT_EXTENSIONS = wordSet(WORDS.proseExtensions, WORDS.dataExtensions, WORDS.binaryExtensions);
const INERT_FILES = wordSet(WORDS.inertFiles);
const SET_ASIDE = wordSet(WORDS.setAside);
const TEXT_FOLDERS = wordSet(WORDS.textFolders);
const VENDORED_FOLDERS = wordSet(WORDS.vendoredFolders);
const TEST_FOLDERS = wordSet(WORDS.testFolders);
const TEST_FILE_WORDS = wordSet(WORDS.testFileWords);
const TEST_PATH =
  /(?:^|[/._-])tests?\/|(?:^|\/)(?:tests?[._-][\w.-]+\/|__\w+__\/|(?:(?:verify|test)[_-]|(?:jest|vitest|karma)\.)[^/]*$)|\.bats$/;
const CHECK_SCRIPT = /(?:^|\/)scripts\/(?:validate|check|repro)[_-](?:install|server|api|release|build|package)[^/]*$/;
// `SpeedTest/` is a product, and `AppTests/` and `androidTest/` are not.
const TEST_CLASS = expression()`[a-z\d](?:Tests?|Spec|IT)\.(?:java|kt|scala|groovy|cs|php|swift)$|[A-Za-z]Tests/|${WORDS.testKinds}Test/`;
const GENERATED = [
  /[.-](?:min|bundle|chunk)\.[cm]?js$|(?:^|\/)(?:dist|\.next|\.yarn)\/.*\.[cm]?js$/,
  // A bundler's hash has a digit among its letters.
  /(?:^|\/)(?:assets|chunks|static)\/.*[.-](?=[A-Za-z_]*\d)\w{8,20}\.js$/,
  /\.(?:pb|pb\.gw|gen|generated|g|designer)\.\w+$|_pb2(?:_grpc)?\.py$|(?:^|\/)zz_generated[^/]*$/i,
];
const RUNS_TESTS = /\.(?:plist|timer)$|^install[_-].*(?:schedule|timer|cron)\.sh$/;
const DOCUMENTATION = /(?:^|\/)(?:docs?|documentation|website)\//;

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function extensionOf(name: string): string {
  return name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "";
}

function isUnder(folders: ReadonlySet<string>, path: string): boolean {
  const plain = path.toLowerCase();
  for (let start = 0, end; (end = plain.indexOf("/", start)) >= 0; start = end + 1) {
    if (folders.has(plain.slice(start, end))) return true;
  }
  return false;
}

function withoutTemplate(path: string): string {
  return TEMPLATES.has(extensionOf(nameOf(path)).toLowerCase())
    ? withoutTemplate(path.slice(0, path.lastIndexOf(".")))
    : path;
}

function isInert(name: string): boolean {
  const twoExtensions = name.slice(name.lastIndexOf(".", name.lastIndexOf(".") - 1) + 1);
  return (
    INERT_FILES.has(name) ||
    INERT_EXTENSIONS.has(extensionOf(name)) ||
    (twoExtensions !== name && INERT_EXTENSIONS.has(twoExtensions)) ||
    /\.[1-9]$|^\.\w+ignore$/.test(name)
  );
}

/** A test, a fixture or a benchmark, by its path. */
export function isTestPath(path: string): boolean {
  const plain = path.toLowerCase();
  const name = nameOf(plain);
  return (
    isUnder(TEST_FOLDERS, plain) ||
    name
      .slice(0, Math.max(0, name.lastIndexOf(".")))
      .split(/[._-]/)
      .some((word) => TEST_FILE_WORDS.has(word)) ||
    TEST_PATH.test(plain) ||
    (plain.includes("scripts/") && CHECK_SCRIPT.test(plain)) ||
    (/Test|Spec|IT/.test(path) && TEST_CLASS.test(path))
  );
}

/** Other people's code, by its path. */
export function isVendoredPath(path: string): boolean {
  return isUnder(VENDORED_FOLDERS, path);
}

/** Further down, `example` may be a package's name and `samples` a product's subject. */
export function isSamplePath(path: string): boolean {
  return /^(?:example|samples?|src\/samples|demos?|playground)\/|(?:^|\/)_?examples\/|\.examples\.\w+$|workflows\/.*\.example$/.test(
    path,
  );
}

/** A bundle or a code generator's output, by its path. The registry's `generated` may name more. */
export function isGeneratedPath(path: string): boolean {
  return GENERATED.some((test) => test.test(path));
}

/** Tests, other people's code, translations and issue forms. */
export function isNotShipped(path: string): boolean {
  return isTestPath(path) || isVendoredPath(path) || isUnder(TEXT_FOLDERS, path);
}

/** Several rules ask about each path, in each round. */
const kindsByPath = new Map<string, FileKind | undefined>();

/**
 * Nothing for a file that cannot start anything lasting: prose, media, tests and other people's code.
 * `firstLine` settles a script that has no extension.
 */
export function fileKindOf(path: string, firstLine = ""): FileKind | undefined {
  if (firstLine.startsWith("#!")) return findKind(path, firstLine);
  if (!kindsByPath.has(path)) kindsByPath.set(path, findKind(path));
  return kindsByPath.get(path);
}

function findKind(path: string, shebang?: string): FileKind | undefined {
  const bare = withoutTemplate(path);
  const plain = bare.toLowerCase();
  const name = nameOf(plain);
  const byExtension = BY_EXTENSION.get(extensionOf(name));
  // Most changes are to programs in ordinary folders, and then never compile the formats' expressions.
  const isOrdinary = byExtension !== undefined && byExtension in PROGRAMS && !/hook|jenkins|(?:^|\/)\./.test(plain);
  const format = isOrdinary ? undefined : FORMAT_NAMES.find((each) => FORMATS[each].test(plain));
  if ((!format && isInert(name)) || SET_ASIDE.has(extensionOf(name))) return undefined;
  if (isVendoredPath(path) || isGeneratedPath(path)) return undefined;
  // A workflow named test.yml is no test, and its schedule is real. So it is with a job that runs tests, and its installer.
  const place = RUNS_TESTS.test(name) ? bare.slice(0, -name.length) : bare;
  if (format !== "ci" && isNotShipped(place) && !plain.endsWith(".spec")) return undefined;

  const language =
    byExtension ??
    BY_NAME.find(([test]) => test.test(name))?.[1] ??
    (shebang === undefined ? undefined : BY_INTERPRETER.find(([test]) => test.test(shebang))?.[1]) ??
    (format === "startup" ? "shell" : "config");
  return (language === "javascript" || language === "json") && DOCUMENTATION.test(plain)
    ? undefined
    : { language, format };
}
