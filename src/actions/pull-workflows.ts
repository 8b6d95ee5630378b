import { memoize, unique } from "../base/collections.ts";
import { namesOf } from "../snapshot/diff.ts";
import type { Reader } from "../snapshot/reads.ts";
import type { Need, Read, Side, Snapshot } from "../snapshot/types.ts";
import { bareCondition } from "./expressions.ts";
import { isBareNameOf, namesOverlap, patternOfResult } from "./job-names.ts";
import { checkNames, isWorkflowPath, readWorkflow, WORKFLOW_FOLDER, type Job, type Workflow } from "./workflows.ts";

/** The workflow files that decide a PR's CI. Each is read and parsed only once something asks about it. */
export class PullWorkflows {
  /** The first thing that GitHub would not give. With it, nobody knows what should have run. */
  unreadable: { path: string; read: Exclude<Read, { state: "text" }> } | undefined;
  readonly #changed: Set<string>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly read: Reader,
  ) {
    this.#changed = new Set(snapshot.files.flatMap(namesOf).filter(isWorkflowPath));
  }

  /** Those of the base, and those that the PR adds. */
  get paths(): string[] {
    const names = this.#text({ kind: "folder", side: "base", path: WORKFLOW_FOLDER })?.split("\n") ?? [];
    return unique([...names.map((name) => `${WORKFLOW_FOLDER}/${name}`), ...this.#changed]).filter(isWorkflowPath);
  }

  on(side: Side, path: string, mentioning = /^/): Workflow | undefined {
    const text = isWorkflowPath(path) ? this.#text({ kind: "file", side, path }) : undefined;
    return text !== undefined && mentioning.test(text) ? readWorkflow(path, text) : undefined;
  }

  /** As it is once the PR is merged, which is the version that a `pull_request` run follows. */
  merged(path: string, mentioning?: RegExp): Workflow | undefined {
    return this.on(this.#changed.has(path) ? "head" : "base", path, mentioning);
  }

  isRemoved(path: string): boolean {
    return this.#changed.has(path) && !this.snapshot.files.some((file) => file.path === path && file.after);
  }

  /** One that cannot be told from the others is taken to be on. */
  isDisabled(path: string): boolean {
    const disabled = this.read.optional({ kind: "disabled" });
    return disabled.state === "text" && disabled.text.split("\n").includes(path);
  }

  /** The workflow's own jobs that a result of this name may be of. One that spells it out leaves no doubt. */
  ownersOf(path: string, name: string): Job[] | undefined {
    const jobs = this.merged(path)?.jobs.filter((job) => canBeNamed(job, name));
    const sure = jobs?.filter((job) => isNamedAsWritten(job, name) || namesOfJob(job).includes(name)) ?? [];
    return sure.length > 0 ? sure : jobs;
  }

  /** Whether the job starts alike for a push, an edit or a label: neither it nor any that it needs asks which it was. */
  ignoresActivity(path: string, name: string): boolean {
    const [all, deciding] = [this.merged(path), new Set(this.jobsNamed(path, name))];
    for (const job of deciding)
      for (const other of all?.jobs ?? []) if (job.needs.includes(other.id)) deciding.add(other);
    const asks = ({ written }: Job): boolean =>
      /\bevent\.(?:action|label|changes|review)\b/i.test(JSON.stringify(written));
    return deciding.size > 0 && ![...deciding].some(asks);
  }

  /** The jobs that can report under this name: the workflow's own, and those that they call in this repository. */
  jobsNamed(path: string, name: string): Job[] | undefined {
    return this.ownersOf(path, name)?.flatMap((job) => {
      const callee = job.uses?.startsWith("./") ? this.merged(job.uses.slice(2)) : undefined;
      if (!callee) return [job];
      const inner = callee.jobs.filter((each) =>
        checkNames(each).some((end) => namesOverlap(`* / ${end}`, patternOfResult(name))),
      );
      return [{ ...job, uses: undefined }, ...inner];
    });
  }

  #text(need: Extract<Need, { path: string }>): string | undefined {
    const read = this.read.optional(need);
    if (read.state === "unreadable" && read.cause === "source") this.unreadable ??= { path: need.path, read };
    return read.state === "text" ? read.text : undefined;
  }
}

/** A matrix can have hundreds of names, and each of its results is held against them. */
const namesOfJob = memoize((job: Job) => checkNames(job));

function isNamedAsWritten({ id, name: written = id }: Job, name: string): boolean {
  return name === written || name === bareCondition(written);
}

export function canBeNamed(job: Job, name: string): boolean {
  const pattern = patternOfResult(name);
  return (
    isNamedAsWritten(job, name) || namesOfJob(job).some((own) => namesOverlap(own, pattern) || isBareNameOf(name, own))
  );
}
