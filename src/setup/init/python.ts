// A Python tool is in a checkout only if the project's usual install brings it.
import { parse } from "smol-toml";
import { isRecord } from "../../base/collections.ts";
import type { ShellCommand } from "../../base/shell.ts";
import { normalize } from "../../base/text.ts";
import type { Project } from "../project.ts";

const OTHER_MANIFEST = /^(?:setup\.(?:py|cfg)|Pipfile|[\w-]*requirements[\w-]*\.txt|requirements\/[\w-]+\.txt)$/;

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : [];
}

function pyprojectOf({ read }: Project): unknown {
  try {
    return parse(normalize(read("pyproject.toml") ?? ""));
  } catch {
    return undefined;
  }
}

/** No options if the usual install has the tool, those that `uv run` needs if it is on the side, else undefined. */
function optionsFor(tool: string, project: Project): string[] | undefined {
  const pyproject = pyprojectOf(project);
  const groups = at(pyproject, "dependency-groups");
  const names = new RegExp(`^${tool}(?![\\w.])`, "i");
  const holds = (list: unknown, seen: readonly string[] = []): boolean =>
    (Array.isArray(list) ? (list as unknown[]) : entriesOf(list).map(([name]) => name)).some((entry) => {
      const included = at(entry, "include-group");
      if (typeof included !== "string") return typeof entry === "string" && names.test(entry);
      return !seen.includes(included) && holds(at(groups, included), [...seen, included]);
    });

  const defaults = [at(pyproject, "tool", "uv", "default-groups") ?? "dev"].flat();
  const poetry = at(pyproject, "tool", "poetry");
  const usual = [
    at(pyproject, "project", "dependencies"),
    at(pyproject, "tool", "uv", "dev-dependencies"),
    at(poetry, "dependencies"),
    at(poetry, "dev-dependencies"),
    ...entriesOf(groups).flatMap(([name, list]) => (defaults.includes(name) || defaults.includes("all") ? [list] : [])),
    ...entriesOf(at(poetry, "group")).map(([, group]) => !at(group, "optional") && at(group, "dependencies")),
  ];
  if (usual.some((list) => holds(list))) return [];
  if (!project.files.includes("uv.lock")) {
    const listed = new RegExp(`(?:^|["'])[ \\t]*${tool}(?![\\w.])`, "im");
    const manifests = project.files.filter((path) => OTHER_MANIFEST.test(path));
    if (manifests.some((path) => listed.test(project.read(path) ?? ""))) return [];
  }
  const sides = [
    ...entriesOf(groups).map(([name, list]) => ({ options: ["--group", name], list })),
    ...entriesOf(at(pyproject, "project", "optional-dependencies")).map(([name, list]) => ({
      options: ["--extra", name],
      list,
    })),
  ];
  return sides.find(({ list, options }) => holds(list) && options.every((word) => /^[\w.-]+$/.test(word)))?.options;
}

export function pythonInCheckout({ words, wrappers, text }: ShellCommand, project: Project): string | undefined {
  const tool = (words[1] === "-m" ? words[2] : words[0]) ?? "";
  if (tool === "unittest" || wrappers.includes("uvx")) return text;
  const isUv = wrappers.includes("uv run");
  // These rely on an earlier `uv sync`.
  const own = text.replace(/ --no-sync(?= )/, "");
  if (isUv && / --(?:group|only-group|extra|all-extras|all-groups|with)\b/.test(text)) return own;
  const options = optionsFor(tool, project);
  if (options && isUv) return own.replace("uv run", ["uv run", ...options].join(" "));
  return options?.length === 0 ? text : undefined;
}

export function pythonTest(project: Project): string | undefined {
  const { files, read } = project;
  const testFile = files.find((path) => /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/.test(path));
  const isProject = files.some((path) => path === "pyproject.toml" || OTHER_MANIFEST.test(path));
  if (!isProject || testFile === undefined) return undefined;
  const runner = files.includes("uv.lock") ? "uv run " : files.includes("poetry.lock") ? "poetry run " : "";
  const options = optionsFor("pytest", project);
  if (options?.length === 0) return `${runner || "python -m "}pytest`;
  if (options) return runner === "uv run " ? `uv run ${options.join(" ")} pytest` : undefined;
  if (files.includes("manage.py")) return `${runner}python manage.py test`;
  const [folder] = /^tests?(?=\/[^/]+$)/.exec(testFile) ?? [];
  return folder && read(testFile)?.includes("unittest")
    ? `${runner}python -m unittest discover -s ${folder}`
    : undefined;
}
