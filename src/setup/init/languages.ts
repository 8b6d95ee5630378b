// What `init` knows of each language's tools. The expressions see a command's words, without wrappers such as `uv run`.
import { isRecord } from "../../base/collections.ts";
import { anyValue, parseDocument } from "../../base/document.ts";
import type { ShellCommand } from "../../base/shell.ts";
import type { Project } from "../project.ts";
import { pythonInCheckout, pythonTest } from "./python.ts";

export interface Ecosystem {
  id: string;
  sources: string[];
  /** Programs that are about this language alone. */
  programs: string[];
  /** Knows a command that runs its tests. */
  tests: RegExp;
  /** Knows a command that checks the code without changing it. */
  lints: RegExp;
  /** Knows a command that gets dependencies, or builds what the tests would build themselves. */
  prepares: RegExp;
  /** One of CI's checks as it can be run in a checkout, if it can. */
  inCheckout?: (command: ShellCommand, project: Project) => string | undefined;
  usualTest: (project: Project) => string | undefined;
}

const NODE = String.raw`^(?:npm|pnpm|yarn|bun) (?:-r )?(?:run )?`;
const PYTHON = String.raw`^(?:python3? -m )?`;

export const LANGUAGES: Ecosystem[] = [
  {
    id: "node",
    sources: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}", "package.json"],
    programs: "node npm pnpm yarn bun vitest jest mocha tsc eslint prettier biome".split(" "),
    tests: new RegExp(`(?:${NODE}(?:test(?::(?:unit|ci))?|vitest run|jest)|^vitest run|^jest|^node --test)(?: |$)`),
    lints: new RegExp(
      `(?:${NODE}(?:(?:lint|type-?check|tsc|check)(?::(?:check|ci|types))?|(?:format|fmt):check)|^eslint|^prettier .*--check|^prettier --check|^tsc --noEmit)(?: |$)`,
    ),
    prepares: /^(?:(?:npm|pnpm|yarn|bun) (?:ci|i|install|config)|yarn(?= -|$)|corepack)(?: |$)/,
    inCheckout: nodeInCheckout,
    usualTest: nodeTest,
  },
  {
    id: "python",
    sources: ["**/*.py", "pyproject.toml"],
    programs: "python python3 pytest tox nox coverage ruff black flake8 mypy pyright".split(" "),
    tests: new RegExp(`${PYTHON}(?:pytest|unittest)(?: |$)`),
    lints: new RegExp(`${PYTHON}(?:ruff check|(?:ruff format|black) .*--check|flake8|mypy|pyright)(?: |$)`),
    prepares: new RegExp(`${PYTHON}(?:(?:uv )?pip[3x]?|uv|uv python|poetry|pdm|pipenv) (?:install|sync)(?: |$)`),
    inCheckout: pythonInCheckout,
    usualTest: pythonTest,
  },
  {
    id: "go",
    sources: ["**/*.go", "go.mod", "go.sum"],
    programs: ["go", "gofmt", "gotestsum", "staticcheck"],
    tests: /^go test(?!.* -run\b).* \.\/\.\.\.(?: |$)/,
    lints: /^go vet /,
    prepares: /^go (?:mod (?:download|verify)|get|build(?!.* -o ))(?: |$)/,
    usualTest: ({ files }) => (files.includes("go.mod") ? "go test ./..." : undefined),
  },
  {
    id: "rust",
    sources: ["**/*.rs", "**/Cargo.toml", "Cargo.lock"],
    programs: ["cargo", "cross"],
    tests: /^cargo test(?!.* --(?:doc|no-run)\b)(?: |$)/,
    lints: /^cargo (?:clippy|fmt .*--check|fmt --check)(?: |$)/,
    prepares: /^(?:rustup|cargo (?:fetch|build|check))(?: |$)/,
    usualTest: ({ files }) => (files.includes("Cargo.toml") ? "cargo test --workspace" : undefined),
  },
];

const NODE_LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

function manifestOf({ read }: Project): { scripts: Record<string, unknown>; [key: string]: unknown } {
  const parsed = parseDocument(read("package.json") ?? "", "json", anyValue);
  const manifest = parsed.ok && isRecord(parsed.value) ? parsed.value : {};
  return { ...manifest, scripts: isRecord(manifest.scripts) ? manifest.scripts : {} };
}

function canPass(script: unknown): boolean {
  return typeof script === "string" && !/no test specified|--watch(?!(?:All)?=false)/.test(script);
}

function nodeInCheckout({ words, text }: ShellCommand, project: Project): string | undefined {
  const { scripts, dependencies, devDependencies } = manifestOf(project);
  const [program = "", ...rest] = words;
  const isManager = ["npm", "pnpm", "yarn", "bun"].includes(program);
  const name = isManager ? (rest.find((word) => word !== "run") ?? "") : program;
  if (isManager && Object.hasOwn(scripts, name)) return canPass(scripts[name]) ? text : undefined;
  if (program === "node" || name === "-r" || (program === "bun" && rest[0] === "test")) return text;
  // A tool that CI installs for itself is not in a checkout, and one that is needs `npx` or its like to be found.
  const tool = name === "tsc" ? "typescript" : name;
  const isDeclared = [dependencies, devDependencies].some((each) => isRecord(each) && Object.hasOwn(each, tool));
  return isDeclared && (isManager || !text.startsWith(program)) ? text : undefined;
}

function nodeTest(project: Project): string | undefined {
  const { scripts, packageManager } = manifestOf(project);
  const script = ["test:unit", "test"].find((name) => canPass(scripts[name]));
  const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(typeof packageManager === "string" ? packageManager : "")?.[0];
  const locked = Object.entries(NODE_LOCK_FILES).find(([file]) => project.files.includes(file))?.[1];
  const manager = declared ?? locked ?? "npm";
  // `bun test` is Bun's own runner, not the script.
  return script && `${manager} ${script === "test" && manager !== "bun" ? "" : "run "}${script}`;
}
