import type { Assignment } from "../evidence/assignment.ts";
import type { Loaded } from "../evidence/attachments.ts";
import { finding, type Finding } from "../findings/finding.ts";
import { groupBy } from "../base/collections.ts";
import { suggest } from "../base/schema-errors.ts";
import { quote, quoteSome } from "../base/text.ts";
import { ownershipOf, sharedPath } from "./overlap.ts";

export interface PlannedTask extends Loaded<Assignment> {
  id: string;
  /** Its folder holds a receipt that says it is complete. */
  done: boolean;
}

export interface WorkPlan {
  /** Each wave can run side by side once the ones before it are done. Empty unless the plan is sound. */
  waves: string[][];
  done: string[];
  findings: Finding[];
}

/** `knownIds` includes the assignments that could not be read, so that depending on one is not a second fault. */
export function planOf(
  tasks: readonly PlannedTask[],
  knownIds: readonly string[],
  existingFiles: readonly string[],
  maxWorkers: number,
): WorkPlan {
  const open = tasks.filter(({ done }) => !done);
  const byId = new Map(open.map((task) => [task.id, task]));
  const before = new Map(open.map((task) => [task.id, ancestorsOf(task, byId)]));
  const findings = [
    ...duplicateFindings(tasks),
    ...open.flatMap((task) => unknownDependencies(task, knownIds)),
    ...cycleFindings(open, before),
    ...overlapFindings(open, before, existingFiles),
  ];
  return {
    waves: findings.length > 0 ? [] : wavesOf(open, before, maxWorkers),
    done: tasks.filter(({ done }) => done).map(({ id }) => id),
    findings,
  };
}

type Ancestors = Map<string, Set<string>>;

function ancestorsOf(task: PlannedTask, byId: Map<string, PlannedTask>): Set<string> {
  const found = new Set(task.value.depends_on);
  for (const id of found) byId.get(id)?.value.depends_on?.forEach((next) => found.add(next));
  return found;
}

function duplicateFindings(tasks: readonly PlannedTask[]): Finding[] {
  return [...groupBy(tasks, ({ id }) => id.toLowerCase())]
    .filter(([, same]) => same.length > 1)
    .map(([id, same]) =>
      finding("plan/duplicate-id", `${quoteSome(same.map(({ path = "" }) => path))} share the id ${quote(id)}.`, {
        path: same[0]?.path,
      }),
    );
}

function unknownDependencies({ id, value, path, lineOf }: PlannedTask, knownIds: readonly string[]): Finding[] {
  return (value.depends_on ?? []).flatMap((other, index) =>
    knownIds.includes(other)
      ? []
      : [
          finding("plan/unknown-dependency", `${quote(id)} depends on ${quote(other)}, which is no assignment.`, {
            path,
            line: lineOf(["depends_on", index]),
            fix: suggest(
              other,
              knownIds.filter((known) => known !== id),
            ),
          }),
        ],
  );
}

function cycleFindings(tasks: readonly PlannedTask[], before: Ancestors): Finding[] {
  const inCycle = tasks.filter(({ id }) => before.get(id)?.has(id));
  const circleOf = ({ id }: PlannedTask): string[] =>
    inCycle.map((other) => other.id).filter((other) => before.get(id)?.has(other) && before.get(other)?.has(id));
  return inCycle.flatMap((task) => {
    const circle = circleOf(task);
    if (circle[0] !== task.id) return [];
    const message =
      circle.length === 1 ? `${quote(task.id)} depends on itself.` : `${quoteSome(circle, 20)} depend on each other.`;
    return [finding("plan/cycle", message, { path: task.path, line: task.lineOf(["depends_on"]) })];
  });
}

function overlapFindings(
  tasks: readonly PlannedTask[],
  before: Ancestors,
  existingFiles: readonly string[],
): Finding[] {
  const owners = tasks
    .filter(({ value }) => value.role === "implementer")
    .map((task) => ({ task, ownership: ownershipOf(task.value, existingFiles) }));
  return owners.flatMap(({ task, ownership }, index) =>
    owners.slice(0, index).flatMap(({ task: other, ownership: theirs }) => {
      const isOrdered =
        task.id === other.id || before.get(task.id)?.has(other.id) || before.get(other.id)?.has(task.id);
      const shared = isOrdered ? undefined : sharedPath(ownership, theirs);
      if (shared === undefined) return [];
      return [
        finding(
          "plan/overlap",
          `${quote(other.id)} and ${quote(task.id)} may both change a path such as ${quote(shared)}.`,
          { path: task.path, line: task.lineOf(["scope", "paths"]) },
        ),
      ];
    }),
  );
}

/** Where more are ready than there are workers, those that hold up the most go first. */
function wavesOf(tasks: readonly PlannedTask[], before: Ancestors, maxWorkers: number): string[][] {
  const heldUp = new Map(tasks.map(({ id }) => [id, tasks.filter((other) => before.get(other.id)?.has(id)).length]));
  const waiting = new Map(
    tasks
      .toSorted((a, b) => (heldUp.get(b.id) ?? 0) - (heldUp.get(a.id) ?? 0))
      .map(({ id, value }) => [id, value.depends_on ?? []]),
  );
  const waves: string[][] = [];
  while (waiting.size > 0) {
    const wave = [...waiting]
      .filter(([, needs]) => !needs.some((id) => waiting.has(id)))
      .slice(0, maxWorkers)
      .map(([id]) => id);
    wave.forEach((id) => waiting.delete(id));
    waves.push(wave);
  }
  return waves;
}
