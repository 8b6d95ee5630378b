import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { area, areaCount } from "./change.ts";
import { times } from "./random.ts";

/** Stands for a test command, so that `run` is timed and the tests are not. */
export const quickCommand = "git --version";

const pathsByCheck = {
  unit: ["packages/**", "!**/*.md"],
  python: ["services/**/*.py"],
  go: ["internal/**", "go.{mod,sum}"],
  rust: ["crates/**", "Cargo.{toml,lock}"],
  shell: ["**/*.sh"],
  migrations: ["migrations/**"],
  docs: ["docs/**", "*.md"],
  workers: ["workers/**"],
};
export const checkIds = Object.keys(pathsByCheck);

/** One rule for each check, and then narrower ones up to `ruleCount`, in the shapes that people write. */
function pathRules(ruleCount: number): { paths: string[]; require: string[] }[] {
  const broad = Object.entries(pathsByCheck).map(([id, paths]) => ({ paths, require: [id] }));
  const shapes = [
    (name: string) => [`packages/${name}/**`, "!**/*.test.ts"],
    (name: string) => [`services/${name}/**/*.py`],
    (name: string) => [`{internal,crates}/${name}/**`],
    (name: string) => [`**/${name}/**/*.{yml,yaml,sql}`],
    (name: string) => [`**/${name}/*_{user,token,session}_*`, `docs/${name}/*.md`],
  ];
  const narrow = times(Math.max(0, ruleCount - broad.length), (index) => {
    const round = Math.floor(index / areaCount);
    // The second half names folders that this change leaves alone.
    const name = round < shapes.length ? area(index) : `legacy-${index}`;
    return { paths: shapes[round % shapes.length]!(name), require: [checkIds[index % 7]!] };
  });
  return [...broad, ...narrow];
}

const workflow = {
  name: "CI",
  on: ["pull_request"],
  jobs: Object.fromEntries(checkIds.map((id) => [id, { "runs-on": "ubuntu-latest", steps: [{ run: `make ${id}` }] }])),
};

export const ciWorkflow = { ".github/workflows/ci.yml": stringify(workflow) };

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8");

/** The same rules for both tools, and the workflows and files that they refer to. */
export function policyFiles(ruleCount = 0): Record<string, string> {
  const rules = pathRules(ruleCount);
  const registry = {
    version: 1,
    checks: Object.fromEntries(
      checkIds.map((id) => [id, id === "workers" ? { ci: id, run: quickCommand } : { ci: id }]),
    ),
    rules: [...rules, { paths: ["**"], when: "agent", evidence: ["review", "receipt"] }],
  };
  const template = (name: string): string =>
    read(`../../../registry/templates/${name}`).replace("OWNER/review-gate@SHA", `acme/review-gate@${"a".repeat(40)}`);
  return {
    ...ciWorkflow,
    ".github/review-gate.yml": stringify(registry),
    ".github/workflows/review-gate.yml": template("review-gate.yml"),
    ".github/workflows/review-gate-wake.yml": template("review-gate-wake.yml"),
    "README.md": "# Widgets\n",
    "go.mod": "module example.com/widgets\n",
    "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n',
    "workers/store.ts": "export async function sweep(): Promise<void> {}\n",
    "dangerfile.js": read("../dangerfile.js"),
    "danger-rules.json": JSON.stringify(rules),
  };
}
