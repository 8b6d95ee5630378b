// The named tasks of package.json, a Makefile or a justfile.
import { isRecord } from "../../base/collections.ts";
import { normalize } from "../../base/text.ts";

export interface Recipe {
  /** Its commands, with the file's own simple variables filled in. */
  script: string;
  /** The tasks that run before it. */
  needs: string[];
}

export type Recipes = Map<string, Recipe>;

/** The task that runs when none is named. */
export const DEFAULT_TASK = "";

function packageScripts(text: string): Recipes {
  let manifest: unknown;
  try {
    manifest = JSON.parse(normalize(text));
  } catch {
    // A package manager runs none of its scripts either.
    return new Map();
  }
  const scripts = isRecord(manifest) && isRecord(manifest.scripts) ? manifest.scripts : {};
  return new Map(Object.entries(scripts).map(([name, script]) => [name, { script: String(script), needs: [] }]));
}

const VARIABLE = /^(?:export\s+)?([\w.-]+)\s*([:?+!]*)=(.*)$/;
const LONGEST_VALUE = 2000;

function recipes(text: string, namesIn: (heading: string) => string[]): Recipes {
  const tasks: Recipes = new Map();
  const variables = new Map([["MAKE", "make"]]);
  let open: Recipe[] = [];
  for (const line of normalize(text).replaceAll("\\\n", " ").split("\n")) {
    const trimmed = line.trim();
    if (trimmed === "" || trimmed.startsWith("#")) continue;
    if (/^\s/.test(line) && open.length > 0) {
      for (const task of open) task.script += `${trimmed.replace(/^@/, "").replace(/^-@?(.*)/, "$1 || true")}\n`;
      continue;
    }
    const [, name, operator, value = ""] = VARIABLE.exec(trimmed) ?? [];
    const colon = line.indexOf(":");
    if (name !== undefined) {
      variables.set(
        name,
        `${operator === "+" ? (variables.get(name) ?? "") : ""} ${value.trim()}`.trim().slice(0, LONGEST_VALUE),
      );
      open = [];
    } else if (colon > 0) {
      const [needs = "", ...inline] = (line.slice(colon + 1).split("#")[0] ?? "").split(";");
      open = namesIn(line.slice(0, colon))
        .slice(0, 50)
        .map((target) => {
          const task = tasks.get(target) ?? { script: "", needs: [] };
          task.needs.push(...(needs.match(/[^\s:|&()]+/g) ?? []).slice(0, 1000));
          if (inline.length > 0) task.script += `${inline.join(";").trim()}\n`;
          tasks.set(target, task);
          if (!tasks.has(DEFAULT_TASK) && !target.startsWith("."))
            tasks.set(DEFAULT_TASK, { script: "", needs: [target] });
          return task;
        });
    }
  }
  const goal = variables.get(".DEFAULT_GOAL");
  if (goal) tasks.set(DEFAULT_TASK, { script: "", needs: [goal] });
  const fill = (script: string): string =>
    script.replace(
      /\$[({]([\w.-]+)[)}]|\{\{ ?([\w-]+) ?\}\}/g,
      (whole, make?: string, just?: string) => variables.get(make ?? just ?? "") ?? whole,
    );
  for (const task of tasks.values())
    if (task.script.length < 20_000) task.script = fill(fill(task.script).slice(0, 40_000));
  return tasks;
}

export type Runner = "package" | "make" | "just";

export const RUNNERS: Record<Runner, { files: string[]; noun: string; tasksIn: (text: string) => Recipes }> = {
  package: { files: ["package.json"], noun: "script", tasksIn: packageScripts },
  make: {
    files: ["Makefile", "makefile", "GNUmakefile"],
    noun: "target",
    tasksIn: (text) => recipes(text, (heading) => heading.match(/\S+/g) ?? []),
  },
  just: {
    files: ["justfile", "Justfile", ".justfile"],
    noun: "recipe",
    tasksIn: (text) => recipes(text, (heading) => /^@?([\w-]+)/.exec(heading)?.slice(1) ?? []),
  },
};

export function runnerOf(path: string): (typeof RUNNERS)[Runner] | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return Object.values(RUNNERS).find(({ files }) => files.includes(name));
}
