// The commands that an author can run before pushing: CI's own where they are plain, else the language's usual one.
import { truthOf } from "../../actions/expressions.ts";
import { factsOf } from "../../actions/runs.ts";
import type { Job } from "../../actions/workflows.ts";
import { groupBy, isRecord } from "../../base/collections.ts";
import { anyValue, parseDocument } from "../../base/document.ts";
import type { Project } from "../project.ts";

interface Language {
  id: string;
  sources: string[];
  /** Knows a command that runs this language's tests. */
  tests: RegExp;
  /** Knows a command that checks the code without changing it. */
  lints: RegExp;
  usualTest: (project: Project) => string | undefined;
}

const NODE = String.raw`^(?:npm|pnpm|yarn|bun) (?:-r )?(?:run |exec )?`;
const PYTHON = String.raw`^(?:(?:uv|poetry|pdm|pipenv) run (?:--[\w-]+ )*)?(?:python3? -m )?`;

const LANGUAGES: Language[] = [
  {
    id: "node",
    sources: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}", "package.json"],
    tests: new RegExp(`${NODE}(?:test(?::(?:unit|ci))?|vitest run|jest)(?: |$)`),
    lints: new RegExp(`${NODE}(?:(?:lint|type-?check|tsc|check)(?::(?:check|ci|types))?|(?:format|fmt):check)(?: |$)`),
    usualTest: nodeTest,
  },
  {
    id: "python",
    sources: ["**/*.py", "pyproject.toml"],
    tests: new RegExp(`${PYTHON}(?:pytest|unittest)(?: |$)`),
    lints: new RegExp(`${PYTHON}(?:ruff check|(?:ruff format|black) .*--check|flake8|mypy|pyright)(?: |$)`),
    usualTest: pythonTest,
  },
  {
    id: "go",
    sources: ["**/*.go", "go.mod", "go.sum"],
    tests: /^go test(?!.* -run\b).* \.\/\.\.\.(?: |$)/,
    lints: /^go vet /,
    usualTest: ({ files }) => (files.includes("go.mod") ? "go test ./..." : undefined),
  },
  {
    id: "rust",
    sources: ["**/*.rs", "**/Cargo.toml", "Cargo.lock"],
    tests: /^cargo test(?!.* --(?:doc|no-run)\b)(?: |$)/,
    lints: /^cargo (?:clippy|fmt .*--check)(?: |$)/,
    usualTest: ({ files }) => (files.includes("Cargo.toml") ? "cargo test --workspace" : undefined),
  },
];

const TASK_TEST = /^(?:(?:make|just|task) test|(?:\.\/)?scripts?\/test(?:\.sh)?)$/;
const TASK_LINT = /^(?:(?:make|just|task) (?:lint|check)|(?:\.\/)?scripts?\/check(?:\.sh)?)$/;
/** Likely to need services, another platform or a long wait. */
const HEAVY = /e2e|integration|playwright|cypress|docker|bench|perf|cover|smoke|fuzz|regression|windows|macos|wsl/i;
/** It cannot fail, or it writes files, which would make the receipt stale as it is written. */
const UNFIT = /--(?:fix|write|cov|junit|output|report|exit-zero)/;
/** A script whose lines mean something else on their own. */
const SCRIPTED = /[$`\\|<>;]|^\s*(?:cd|pushd|if|for|export|source|\.) /m;

/** The job's test and lint commands that should work as they stand in a checkout. */
export function localCommandsOf(job: Job): string[] {
  if (HEAVY.test(`${job.id} ${job.name ?? ""}`)) return [];
  const known = [TASK_TEST, TASK_LINT, ...LANGUAGES.flatMap(({ tests, lints }) => [tests, lints])];
  const lines = job.steps
    .filter(
      (step) =>
        truthOf(step.if, factsOf({ event: "pull_request" })) &&
        !step.continueOnError &&
        /^(?:\.\/?)?$/.test(step.workingDirectory ?? ""),
    )
    .flatMap(({ run = "" }) => (SCRIPTED.test(run.replace(/^\s*#.*/gm, "")) ? [] : run.split(/\n|&&/)))
    .map((line) => line.replace(/(?:^|\s)#.*/, "").trim());
  const commands = lines.filter(
    (line) => known.some((form) => form.test(line)) && !HEAVY.test(line) && !UNFIT.test(line),
  );
  // Cargo's commands are often repeated for each set of features, and each repeat is a whole build.
  return [...groupBy(commands, (line) => /^cargo \w+/.exec(line)?.[0] ?? line).values()].flatMap((same) =>
    same.slice(0, 1),
  );
}

export interface UsualTest {
  id: string;
  command: string;
  sources: string[];
}

/** A test command for each language at the repository's root whose tests none of `taken` runs. */
export function missingTests(project: Project, taken: readonly string[]): UsualTest[] {
  if (taken.some((command) => TASK_TEST.test(command))) return [];
  return LANGUAGES.flatMap(({ id, sources, tests, usualTest }) => {
    const command = taken.some((each) => tests.test(each)) ? undefined : usualTest(project);
    return command ? [{ id: `${id}-tests`, command, sources }] : [];
  });
}

const NODE_LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

function nodeTest({ files, read }: Project): string | undefined {
  const parsed = parseDocument(read("package.json") ?? "", "json", anyValue);
  const { scripts, packageManager } = parsed.ok && isRecord(parsed.value) ? parsed.value : {};
  const script = ["test:unit", "test"].find((name) => {
    const body = isRecord(scripts) ? scripts[name] : undefined;
    return typeof body === "string" && !/no test specified|--watch(?!=false)/.test(body);
  });
  const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(typeof packageManager === "string" ? packageManager : "")?.[0];
  const manager = declared ?? Object.entries(NODE_LOCK_FILES).find(([file]) => files.includes(file))?.[1] ?? "npm";
  // `bun test` is Bun's own runner, not the script.
  return script && `${manager} ${script === "test" && manager !== "bun" ? "" : "run "}${script}`;
}

function pythonTest({ files, read }: Project): string | undefined {
  const manifests = files.filter((path) =>
    /^(?:pyproject\.toml|setup\.(?:py|cfg)|(?:tox|pytest)\.ini|requirements[\w-]*\.txt)$/.test(path),
  );
  const testFile = files.find((path) => /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/.test(path));
  if (manifests.length === 0 || testFile === undefined) return undefined;
  const runner = files.includes("uv.lock") ? "uv run " : files.includes("poetry.lock") ? "poetry run " : "";
  if (manifests.some((path) => read(path)?.includes("pytest"))) return `${runner || "python -m "}pytest`;
  if (files.includes("manage.py")) return `${runner}python manage.py test`;
  const [folder] = /^tests?(?=\/[^/]+$)/.exec(testFile) ?? [];
  const usesUnittest = read(testFile)?.includes("unittest");
  return folder && usesUnittest
    ? `${runner}python -m unittest discover -s ${folder}`
    : `${runner || "python -m "}pytest`;
}
