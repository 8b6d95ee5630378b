import { isRecord, memoizeRecent, unique } from "../base/collections.ts";
import { anyValue, parseDocument, type Located, type Problem } from "../base/document.ts";
import type { CheckDefinition } from "../generated/registry.ts";
import { matrixRows, namesOverlap, ownNames } from "./job-names.ts";

export { namesOverlap };

/** An event under `on`. A filter that is not given is undefined. */
export interface Trigger {
  event: string;
  line: number;
  types?: string[];
  branches?: string[];
  branchesIgnore?: string[];
  tags?: string[];
  paths?: string[];
  pathsIgnore?: string[];
  workflows?: string[];
}

/** Scopes to levels, or `read-all` or `write-all`. Undefined where none are declared. */
export type Permissions = Record<string, string> | string | undefined;

export interface Step {
  line: number;
  run?: string;
  uses?: string;
  with: Record<string, unknown>;
  /** The step's own, over those of its job and workflow. */
  env: Record<string, unknown>;
  /** The step's own, or the default of its job or workflow. */
  shell?: string;
  /** Every key as written. */
  written: Record<string, unknown>;
  if?: string;
  /** `true` or an expression. Undefined when it is absent or false. */
  continueOnError?: string;
  /** The step's own, or the default of its job or workflow. */
  workingDirectory?: string;
}

export interface Job {
  id: string;
  line: number;
  /** As written, expressions included. */
  name?: string;
  if?: string;
  needs: string[];
  /** `true` or an expression. Undefined when it is absent or false. */
  continueOnError?: string;
  permissions: Permissions;
  environment?: string;
  /** `strategy.matrix` as written. */
  matrix?: unknown;
  /** The reusable workflow that the job calls. */
  uses?: string;
  steps: Step[];
  /** Every key as written. */
  written: Record<string, unknown>;
}

export interface Workflow {
  path: string;
  /** What GitHub calls it: its `name`, or else its path. */
  name: string;
  triggers: Trigger[];
  permissions: Permissions;
  jobs: Job[];
  /** Why the file could not be read. It then has no triggers and no jobs. */
  problem?: Problem;
}

export const WORKFLOW_FOLDER = ".github/workflows";

export function isWorkflowPath(path: string): boolean {
  return /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);
}

/** Reads what it can. The format is GitHub's, so a key of an unknown name or shape is passed over. */
export const readWorkflow = memoizeRecent(200, (path: string, source: string): Workflow => {
  const parsed = parseDocument(source, "yaml", anyValue);
  if (!parsed.ok)
    return { path, name: path, triggers: [], permissions: undefined, jobs: [], problem: parsed.problems[0] };
  const root = record(parsed.value);
  return {
    path,
    name: text(root.name) ?? path,
    triggers: readTriggers(root.on, parsed.lineOf),
    permissions: readPermissions(root.permissions),
    jobs: Object.entries(record(root.jobs)).map(([id, job]) => readJob(id, record(job), root, parsed.lineOf)),
  };
});

export function triggerOf(workflow: Workflow, event: string): Trigger | undefined {
  return workflow.triggers.find((trigger) => trigger.event === event);
}

/** The workflow that a job calls, if it is one of these. */
export function calleeOf(job: Job, workflows: readonly Workflow[]): Workflow | undefined {
  return workflows.find(({ path }) => job.uses === `./${path}`);
}

const DEEPEST_CALL = 4;
const MOST_NAMES = 1000;

/**
 * The check names that a job can produce: `job`, `job (a, b)` for a matrix, `caller / callee` for a reusable workflow.
 * `*` stands for what only a run can tell, such as an expression or a called workflow that is not among `workflows`.
 */
export function checkNames(job: Job, workflows: readonly Workflow[] = []): string[] {
  const known = new Map<Job, string[]>();
  const namesOf = (each: Job, depth: number): string[] => {
    let names = known.get(each);
    if (names) return names;
    names = ownNames(each.name ?? each.id, each.matrix === undefined ? undefined : matrixRows(each.matrix));
    if (each.uses !== undefined) {
      const called = depth < DEEPEST_CALL ? (calleeOf(each, workflows)?.jobs ?? []) : [];
      const inner = unique(called.flatMap((callee) => namesOf(callee, depth + 1)));
      const ends = inner.length === 0 || inner.length * names.length > MOST_NAMES ? ["*"] : inner;
      names = names.flatMap((name) => ends.map((end) => `${name} / ${end}`));
    }
    known.set(each, names);
    return names;
  };
  return namesOf(job, 0);
}

export type CiEntry = NonNullable<CheckDefinition["ci"]>;

/** The long form of a `ci` entry. */
export function ciSpec(ci: CiEntry): Exclude<CiEntry, string> {
  return typeof ci === "string" ? { name: ci } : ci;
}

export interface JobMatch {
  workflow: Workflow;
  job: Job;
  /** Those of the job's check names that the entry can match. */
  names: string[];
}

/** The jobs whose checks a registry's `ci` entry can match. A workflow that is only ever called has none of its own. */
export function matchingJobs(ci: CiEntry, workflows: readonly Workflow[]): JobMatch[] {
  const { name, workflow: file, app } = ciSpec(ci);
  if (app !== undefined && app !== "github-actions") return [];
  return workflows
    .filter(({ path }) => file === undefined || path === file || path.endsWith(`/${file}`))
    .filter(({ triggers }) => triggers.length === 0 || triggers.some(({ event }) => event !== "workflow_call"))
    .flatMap((workflow) =>
      workflow.jobs.flatMap((job) => {
        const names = checkNames(job, workflows).filter((each) => namesOverlap(name, each));
        return names.length > 0 ? [{ workflow, job, names }] : [];
      }),
    );
}

type Mapping = Record<string, unknown>;
type LineOf = Located<unknown>["lineOf"];

function readTriggers(on: unknown, lineOf: LineOf): Trigger[] {
  if (!isRecord(on)) return (list(on) ?? []).map((event, index) => ({ event, line: lineOf(["on", index]) }));
  return Object.entries(on).map(([event, value]) => {
    const filters = record(value);
    return {
      event,
      line: lineOf(["on", event]),
      types: list(filters.types),
      branches: list(filters.branches),
      branchesIgnore: list(filters["branches-ignore"]),
      tags: list(filters.tags ?? filters["tags-ignore"]),
      paths: list(filters.paths),
      pathsIgnore: list(filters["paths-ignore"]),
      workflows: list(filters.workflows),
    };
  });
}

function readJob(id: string, job: Mapping, root: Mapping, lineOf: LineOf): Job {
  const defaults = { ...record(record(root.defaults).run), ...record(record(job.defaults).run) };
  const steps = (Array.isArray(job.steps) ? job.steps.map(record) : []).flatMap((entry, index) =>
    (Array.isArray(entry.parallel) ? entry.parallel.map(record) : [entry]).map((step) => ({ step, index })),
  );
  return {
    id,
    line: lineOf(["jobs", id]),
    name: text(job.name),
    if: text(job.if),
    needs: list(job.needs) ?? [],
    continueOnError: unlessFalse(job["continue-on-error"]),
    permissions: readPermissions(job.permissions),
    environment: text(job.environment) ?? text(record(job.environment).name),
    matrix: typeof job.strategy === "string" ? job.strategy : (record(job.strategy).matrix ?? undefined),
    uses: text(job.uses),
    steps: steps.map(({ step, index }) => ({
      line: lineOf(["jobs", id, "steps", index]),
      run: text(step.run),
      uses: text(step.uses),
      with: record(step.with),
      if: text(step.if),
      continueOnError: unlessFalse(step["continue-on-error"]),
      workingDirectory: text(step["working-directory"]) ?? text(defaults["working-directory"]),
      shell: text(step.shell) ?? text(defaults.shell),
      env: { ...record(root.env), ...record(job.env), ...record(step.env) },
      written: step,
    })),
    written: job,
  };
}

function readPermissions(value: unknown): Permissions {
  if (!isRecord(value)) return text(value);
  return Object.fromEntries(Object.entries(value).map(([scope, level]) => [scope, text(level) ?? "none"]));
}

function record(value: unknown): Mapping {
  return isRecord(value) ? value : {};
}

function text(value: unknown): string | undefined {
  const scalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return (scalar && String(value).trim()) || undefined;
}

function list(value: unknown): string[] | undefined {
  return value === undefined || value === null ? undefined : [value].flat().flatMap((item) => text(item) ?? []);
}

function unlessFalse(value: unknown): string | undefined {
  return text(value) === "false" ? undefined : text(value);
}
