// What one command starts: files, and tasks of a package manager or task runner.
import { posix } from "node:path";
import { DEFAULT_TASK, type Runner } from "./tasks.ts";

export type Invocation =
  | { kind: "file"; path: string }
  | { kind: "script"; script: string }
  /** With no `folder`, the task of that name in any package of the workspace. */
  | { kind: "task"; runner: Runner; name: string; folder?: string; file?: string };

const INTERPRETER =
  /^(?:(?:ba|z|da)?sh|source|\.|node|tsx|ts-node|zx|bun|deno|python[\d.]*|ruby|perl|php|pwsh|powershell|bats)$/;
const SYNTAX_ONLY = /^(?:(?:ba|z|da)?sh -n|node (?:--check|-c)|(?:ruby|perl) -w?c|php -l)$/;
const FOLDER_OPTION = /^(?:--prefix|-C|--dir|--directory|--cwd)$/;
const FILE_OPTION = /^(?:-f|--file|--makefile|--justfile)$/;
const WORKSPACE_OPTION = /^(?:--filter|-F|--workspace|-w)$/;

/** A word as a path from the repository's root. A variable at its start is taken for the root or the script's folder. */
export function pathsOfWord(word: string, folder: string, scriptFolder = folder): string[] {
  const path = word.replaceAll("\\", "/");
  const rest = /^\$(?:\{\{[^}]*\}\}|\{[^}]*\}|\([^)]*\)|\w+)\/(.+)/.exec(path)?.[1];
  return rest === undefined ? [posix.join(folder, path)] : [posix.normalize(rest), posix.join(scriptFolder, rest)];
}

export function invocationsOf([program = "", ...words]: string[], folder: string, scriptFolder?: string): Invocation[] {
  const args = words.flatMap((word) => /^(--[\w-]+)=(.*)/.exec(word)?.slice(1) ?? [word]);
  const files = (word: string | undefined): Invocation[] =>
    word === undefined ? [] : pathsOfWord(word, folder, scriptFolder).map((path) => ({ kind: "file", path }));
  const valueOf = (option: RegExp): string | undefined => args.find((_, index) => option.test(args[index - 1] ?? ""));
  const operands = args.filter(
    (word, index) =>
      !/^-|^\w+=|^\d+$/.test(word) &&
      ![FOLDER_OPTION, FILE_OPTION, WORKSPACE_OPTION].some((option) => option.test(args[index - 1] ?? "")),
  );
  const place = posix.join(folder, valueOf(FOLDER_OPTION) ?? ".");
  const scripts = (names: readonly string[], where?: string): Invocation[] =>
    names.map((name) => ({ kind: "task", runner: "package", name, folder: where }));

  if (/^(?:npm|pnpm|yarn|bun)$/.test(program)) {
    const everywhere =
      operands[0]?.startsWith("workspace") ||
      args.some((word) => WORKSPACE_OPTION.test(word) || /^(?:-r|--recursive|-ws|--workspaces)$/.test(word));
    const [first, second] = operands[0]?.startsWith("workspace")
      ? operands.slice(operands[1] === "run" ? 1 : 2)
      : operands;
    const isRun = first === "run" || first === "run-script";
    const name = isRun ? second : first === "t" ? "test" : first;
    if (name === undefined || (!isRun && (program === "npm" ? name !== "test" : /^(?:install|i|add|ci)$/.test(name))))
      return [];
    const direct =
      program === "npm" || everywhere
        ? []
        : [...files(name), ...(INTERPRETER.test(name) ? files(operands[isRun ? 2 : 1]) : [])];
    return [...scripts([name], everywhere ? undefined : place), ...direct];
  }
  if (/^(?:npm-run-all2?|run-[sp])$/.test(program)) return scripts(operands, folder);
  if (/^(?:turbo|lerna)$/.test(program)) return scripts(operands.filter((word) => word !== "run"));
  if (program === "concurrently")
    return operands.map((word) => ({ kind: "script", script: word.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ") }));
  if (program === "make" || program === "just") {
    const names = operands.length > 0 ? operands : [DEFAULT_TASK];
    return names.map((name) => ({ kind: "task", runner: program, name, folder: place, file: valueOf(FILE_OPTION) }));
  }

  const config = files(valueOf(/^--(?:config|configuration|rcfile)$/));
  const name = posix.basename(program);
  if (name === "go" && operands[0] === "run") return files(operands[1]);
  if (!INTERPRETER.test(name)) return [...(/[/\\]|^\{path\}$/.test(program) ? files(program) : []), ...config];
  if (SYNTAX_ONLY.test(`${name} ${args[0]}`)) return [];
  const inline = name.endsWith("sh") ? valueOf(/^-\w*c$/) : undefined;
  if (inline !== undefined) return [{ kind: "script", script: inline }];
  const module = name.startsWith("python") ? valueOf(/^-m$/) : undefined;
  if (module !== undefined) return [...files(`${module.replaceAll(".", "/")}.py`), ...config];
  return [
    ...files(args.find((word) => !word.startsWith("-") && /[./]|^\{path\}$/.test(word)) ?? operands[0]),
    ...config,
  ];
}
