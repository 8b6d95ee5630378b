/** What a file is written in, and what its place in the repository says that it is for. */
export interface FileKind {
  language: Language;
  format?: Format;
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
  ci: /(?:^|\/)(?:\.(?:github\/(?:workflows|actions)|(?:gitea|forgejo)\/workflows|circleci|buildkite|woodpecker|semaphore|gitlab\/ci|azure-pipelines|ci)\/|(?:\.(?:gitlab-ci|travis|drone|cirrus|woodpecker)|\.?appveyor|(?:azure|bitbucket)-pipelines[^/]*|cloudbuild|buildspec)\.ya?ml$|jenkinsfile[^/]*$)/,
  "git-hook":
    /(?:^|\/)(?:\.husky|[._]?(?:git[-_]?)?hooks)\/(?:(?:pre|post)-(?:commit|push|merge|merge-commit|checkout|rebase|rewrite|receive|applypatch|update)|(?:prepare-)?commit-msg|applypatch-msg)(?:\.\w+)?$/,
  startup:
    /(?:^|\/)(?:(?:\.|dot[_-])?(?:bashrc|bash_profile|bash_login|zshrc|zshenv|zprofile|zlogin|kshrc|cshrc|xinitrc|xprofile|xsession(?:rc)?|bspwmrc)(?:[.-](?:local|personal|private|work|linux|macos|darwin|sh|zsh))?|(?:\.|dot_)(?:profile|path|extra)|config\.fish|profile\.d\/[^/]+|conf\.d\/[^/]+\.fish|rc\.local|[\w-]+-autostart|autostart(?:\.sh|\/(?!readme)[\w-]+(?:\.sh)?)?|[\w.]*powershell_profile\.ps1)$/,
  procfile: /(?:^|\/)procfile(?:\.[\w-]+)?$/,
  crontab: /(?:^|\/)(?:[\w.-]*cron(?:tab|jobs?)?(?:\.txt|\.conf)?|(?:cron\.d|crontabs)\/[^/]+)$/,
} as const;
export type Format = keyof typeof FORMATS;
const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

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

const TEMPLATE =
  /(?:\.(?:j2|jinja2?|tpl|tmpl|tftpl|template|in|erb|eex|ejs|hbs|example|sample|dist|stub|symlink|tt))+$/;
const INERT =
  /\.(?:mdx?|mdc|markdown|rst|adoc|asciidoc|org|tex|txt|text|rtf|pod|rdoc|[1-9]|man|html?|xhtml|haml|slim|twig|cshtml|razor|jsp|blade\.php|xaml|resx|resw|isl|po|pot|xlf|xliff|strings|arb|ftl|csv|tsv|jsonl|ndjson|ipynb|log|lock|sum|snap|golden|patch|diff|map|min\.js|d\.ts|pyi|s?css|less|svg|png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|docx?|xlsx?|pptx?|woff2?|[ot]tf|eot|mp[34]|wav|ogg|flac|webm|mov|mo|zip|[gx]z|tgz|bz2|zst|7z|tar|jar|whl|exe|dll|so|dylib|wasm|class|pyc|car|db|sqlite3?|parquet|npy|pkl|cast|kdl|proto|graphql)$|(?:^|\/)(?:readme|changelog|changes|news|history|licen[cs]e|copying|notice|authors|todo|codeowners|go\.mod|\.\w+ignore|\.gitattributes|\.\w+rules|package-lock\.json|pnpm-lock\.yaml)$/;
const NOT_SHIPPED =
  /(?:^|\/)(?:(?:[\w.-]+[._-])?tests?|tests?[._-][\w.-]+|__\w+__|specs?|e2e|cypress|testing|test(?:data|utils?|helpers?|lib|suite|support)|fixtures?|mocks?|molecule|bench(?:es|marks?)|evals?|node_modules|vendor|third[_-]?party|locales?|i18n|translations|issue_template)\/|(?:^|[/._-])(?:tests?|spec|e2e|smoke(?:test)?|mocks?|fixtures?|conftest|stories|test(?:utils?|helpers?))(?:[._-][^/]*)?\.\w+$|(?:^|\/)(?:verify|test)[_-][^/]*$|(?:^|\/)scripts\/(?:validate|check|repro)[_-](?:install|server|api|release|build|package)[^/]*$|\.bats$|(?:^|\/)(?:jest|vitest|karma)\.[^/]*$/;
const TEST_CLASS = /(?:[a-z\d](?:Tests?|Spec|IT)\.(?:java|kt|scala|groovy|cs|php|swift)$|[a-z]Tests?\/)/;
const DOCUMENTATION = /(?:^|\/)(?:docs?|documentation|website)\//;

/**
 * Nothing for a file that cannot start anything lasting: prose, media, tests and other people's code.
 * `firstLine` settles a script that has no extension.
 */
export function kindOf(path: string, firstLine = ""): FileKind | undefined {
  const plain = path.toLowerCase().replace(TEMPLATE, "");
  const format = FORMAT_NAMES.find((name) => FORMATS[name].test(plain));
  if (!format && (INERT.test(plain) || TEST_CLASS.test(path))) return undefined;
  // A workflow named test.yml is no test, and its schedule is real.
  if (format !== "ci" && NOT_SHIPPED.test(plain) && !plain.endsWith(".spec")) return undefined;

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
