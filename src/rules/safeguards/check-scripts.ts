import { posix } from "node:path";
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { nameMatcher, pathMatcher } from "../../base/globs.ts";
import { shellCommands } from "../../base/shell.ts";
import { quote } from "../../base/text.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { requiresAllCi } from "../../policy/parse.ts";
import { namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile, Read } from "../../snapshot/types.ts";
import { versionsOf } from "../versions.ts";
import { namesCheck, namesSupport } from "./check-commands.ts";
import { invocationsOf, pathsOfWord, type Invocation } from "./invocations.ts";
import { jobChecks } from "./job-checks.ts";
import { onlyMovesVersions } from "./manifests.ts";
import { anyOf } from "./patterns.ts";
import { jobsThatMustPass, knownWorkflows } from "./required-jobs.ts";
import { fileEditOf, taskEditOf, type ScriptEdit } from "./script-edits.ts";
import { runnerOf, RUNNERS, type Recipes } from "./tasks.ts";
import { clauses, listed } from "./wording.ts";
import { workflowEditsOf } from "./workflow-edits.ts";

const ROOT_TASK_FILES = Object.values(RUNNERS).flatMap(({ files }) => files);

/** Each file that must be read before the next is known costs a round of requests. */
const DEEPEST_READ = 2;
const MOST_READS = 30;
const MOST_STEPS = 5000;
const LONGEST_CHAIN = 50;
const SHELL_SCRIPT = /(?:\.(?:ba|z)?sh|(?:^|\/)[^./]+)$/;
const TOOLING = anyOf(
  /(?:^|\/)(?:(?:gnu)?makefile|\.?justfile)$/i,
  /\.(?:(?:ba|z)?sh|ps1|bat|cmd|mk)$/,
  /(?:^|\/)(?:scripts?|bin|tools?|\.?ci|hack|\.github)\/.*(?<!\.(?:md|ya?ml|json|txt))$/,
  /^[^/]+\.(?:[cm]?[jt]s|py|rb|pl|php)$/,
);

/** Whether a file is worth the reads that it takes to learn if CI runs it. */
function mayBeTooling(file: ChangedFile): boolean {
  if (!file.before) return false;
  if (posix.basename(file.path) === "package.json") return !onlyMovesVersions(file);
  return file.before.mode === "100755" || TOOLING.test(file.previousPath ?? file.path);
}

// The trail is walked again in every round, and these two meet every file.
const holdsTooling = memoize((files: ChangedFile[]) => files.some(mayBeTooling));
const filesByName = memoize((files: ChangedFile[]) => {
  const byName = new Map<string, ChangedFile>();
  for (const file of files) for (const name of namesOf(file)) byName.set(name, file);
  return byName;
});

interface TrailEdit extends ScriptEdit {
  path: string;
  /** The check or job that runs it. */
  user: string;
  isInferred?: boolean;
  /** It is removed along with what ran it. */
  isRepeat?: boolean;
}

/** Edits to what the required checks run. Commands are followed as they stand at the merge base. */
export function checkScriptFindings(change: Change, requiredCheckIds: readonly string[]): Finding[] {
  const hasTooling = holdsTooling(change.files);
  const trail = new Trail(change, hasTooling);
  const checks = requiredCheckIds.map((id) => ({ id, ...change.registry.checks?.[id] }));
  for (const { id, run, each } of checks) if (run !== undefined) trail.followCheck(`the check ${quote(id)}`, run, each);
  if (hasTooling && (requiresAllCi(change.registry) || checks.some(({ ci }) => ci !== undefined))) {
    // Most jobs lead to one of these, and asking now saves a round.
    for (const path of ROOT_TASK_FILES) change.read.file("mergeBase", path);
    for (const file of change.files) if (runnerOf(file.path) && mayBeTooling(file)) versionsOf(change, file);
    const { edits } = workflowEditsOf(change);
    const edited = new Set(edits.map(({ before }) => before?.path));
    const kept = new Set(
      edits.flatMap(({ after }) => after?.jobs.flatMap(jobChecks) ?? []).map(({ purpose }) => purpose),
    );
    for (const { workflow, job, check } of jobsThatMustPass(change, requiredCheckIds, knownWorkflows(change))) {
      const user = check === undefined ? `the CI job ${quote(job.id)}` : `the check ${quote(check)}`;
      // Where no registry names the job, its steps that only prepare or publish prove nothing.
      const checksByStep = groupBy(jobChecks(job), ({ step }) => step);
      for (const step of check === undefined ? checksByStep.keys() : job.steps) {
        const isDropped =
          check === undefined &&
          edited.has(workflow.path) &&
          checksByStep.get(step)?.every(({ purpose }) => namesCheck(purpose) && !kept.has(purpose));
        const folder = step.workingDirectory ?? ".";
        trail.follow(step.run ?? "", { user, folder, depth: 1, isInferred: check === undefined, isDropped });
      }
    }
  }
  return [...groupBy(trail.edits, ({ path }) => path)].map(([path, edits]) => {
    const details = unique(edits.map(({ detail }) => detail));
    const users = listed(unique(edits.map(({ user }) => user)), 3);
    const message = `Changes ${quote(path)}, which is behind ${users}: ${clauses(details)}.`;
    // A registry's check is chosen. The rest of CI runs many scripts that are edited every day.
    const isItem = edits.some(({ isInferred, provesLess, isRepeat }) => !isInferred || (provesLess && !isRepeat));
    return finding("safeguard/check-script", message, { path, ...(!isItem && { severity: "note" }) });
  });
}

interface TrailPoint {
  user: string;
  /** The working directory. */
  folder: string;
  scriptFolder?: string;
  /** No registry names the job: it is required only because all CI is. */
  isInferred?: boolean;
  /** The way here leads through a step or a task that the PR removes, which another finding tells. */
  isDropped?: boolean;
  /** The way here leads through a task that builds. */
  isBuild?: boolean;
  /** How many files were read, one after another, to get here. */
  depth: number;
}

class Trail {
  readonly edits: TrailEdit[] = [];
  private readonly changed: Map<string, ChangedFile>;
  private readonly visited = new Set<string>();
  private readonly opened = new Set<string>();
  private readonly parsed = new Map<Read, Recipes>();
  private chain = 0;

  constructor(
    private readonly change: Change,
    private readonly opensScripts: boolean,
  ) {
    this.changed = filesByName(change.files);
  }

  /** A registry's own command counts for every file that it names, and not only for those it starts. */
  followCheck(user: string, run: string, each: string | undefined): void {
    const commands = shellCommands(run).map(({ words }) => words);
    for (const word of commands.flat()) for (const path of pathsOfWord(word, ".")) this.note(path, { user });
    const startsMatch = commands
      .flatMap((words) => invocationsOf(words, "."))
      .some((call) => call.kind === "file" && call.path === "{path}");
    if (each !== undefined && startsMatch) {
      const matches = pathMatcher([each]);
      for (const [path, { before }] of this.changed) if (before && matches(path)) this.note(path, { user });
    }
    this.follow(run, { user, folder: ".", depth: 0 });
  }

  follow(script: string, start: TrailPoint): void {
    for (const { words, folder } of shellCommands(script)) {
      const place = { ...start, folder: folder.includes("$") ? "." : posix.join(start.folder, folder) };
      for (const call of invocationsOf(words, place.folder, place.scriptFolder)) this.visit(call, place);
    }
  }

  private visit(call: Invocation, place: TrailPoint): void {
    const key = JSON.stringify([place.user, place.isDropped === true, call]);
    if (this.visited.has(key) || this.visited.size >= MOST_STEPS || this.chain >= LONGEST_CHAIN) return;
    this.visited.add(key);
    this.chain++;
    if (call.kind === "script") this.follow(call.script, place);
    else if (call.kind === "file") this.visitFile(call.path, place);
    else {
      const { files } = RUNNERS[call.runner];
      const paths =
        call.folder === undefined
          ? [...this.changed.keys()].filter((path) => path.endsWith("/package.json"))
          : (call.file === undefined ? files : [call.file]).map((name) => posix.join(call.folder ?? ".", name));
      let found = false;
      // Once the file is found under one of its names, another matters only if the PR brings it.
      for (const path of paths)
        if (!found || this.changed.has(path)) found = this.visitTask(call, path, place) || found;
    }
    this.chain--;
  }

  private visitFile(path: string, place: TrailPoint): void {
    const name = posix.basename(path);
    // What builds or installs is the thing checked, and an edit to a test is ordinary work.
    const isSubject =
      (!namesCheck(name) && (place.isBuild === true || namesSupport(name) || /build/.test(name))) ||
      /[._-]test\.(?!sh$)\w+$/.test(name);
    if (!place.isInferred || !isSubject) this.note(path, place);
    if (!this.opensScripts || !SHELL_SCRIPT.test(path)) return;
    const read = this.open(path, place.depth);
    if (read?.state === "text" && (path.endsWith("sh") || /^#!.{0,40}sh\b/.test(read.text)))
      this.follow(read.text, { ...place, scriptFolder: posix.dirname(path), depth: place.depth + 1 });
  }

  /** Whether the file was there. */
  private visitTask(call: Extract<Invocation, { kind: "task" }>, path: string, place: TrailPoint): boolean {
    const { noun, tasksIn } = RUNNERS[call.runner];
    const file = this.changed.get(path);
    // Task files at the root were asked for at the start, so they cost no further round.
    const cost = this.opened.has(path) || ROOT_TASK_FILES.includes(path) || file ? 0 : 1;
    const oldRead = this.open(path, cost === 0 ? 0 : place.depth);
    const newRead = oldRead && file ? this.change.read.file("head", file.path) : oldRead;
    if (!oldRead || !newRead || oldRead.state === "unreadable" || newRead.state === "unreadable") return false;
    const recipesIn = (read: Read): Recipes => {
      const recipes = this.parsed.get(read) ?? tasksIn(read.state === "text" ? read.text : "");
      this.parsed.set(read, recipes);
      return recipes;
    };
    const [before, after] = [recipesIn(oldRead), recipesIn(newRead)];

    const named = call.name.includes("*") ? [...before.keys()].filter(nameMatcher(call.name)) : [call.name];
    for (const name of call.runner === "package"
      ? named.flatMap((each) => [`pre${each}`, each, `post${each}`])
      : named) {
      const old = before.get(name);
      // In a workspace, packages come and go with their scripts, and a script that is new is one more check.
      const comesOrGoes = call.folder === undefined && (!file?.after || (!old && named.includes(name)));
      const isCheck = !place.isInferred || namesCheck(name);
      const edit = file && !comesOrGoes ? taskEditOf(isCheck, old, after.get(name)) : undefined;
      const task = name ? `${noun} ${quote(name)}` : `default ${noun}`;
      const where = { path: file?.path ?? path, user: place.user, isInferred: place.isInferred };
      // In another folder, a package may have left the workspace, and its tasks then pass by not running.
      if (old && where.path !== path)
        this.edits.push({ ...where, detail: `it moves from ${quote(path)}`, provesLess: isCheck });
      const isRepeat = place.isDropped && !after.has(name);
      if (edit) this.edits.push({ ...where, ...edit, detail: `the ${task} ${edit.detail}`, isRepeat });
      const inside = {
        user: place.user,
        folder: call.runner === "make" ? (call.folder ?? ".") : posix.dirname(path),
        isInferred: place.isInferred,
        isDropped: place.isDropped === true || (edit?.provesLess && !after.has(name)),
        isBuild: place.isBuild === true || (/^(?:pre|post)?build/.test(name) && !namesCheck(name)),
        depth: Math.max(1, place.depth + cost),
      };
      for (const need of old?.needs ?? []) if (before.has(need)) this.visit({ ...call, name: need }, inside);
      this.follow(old?.script ?? "", inside);
    }
    return oldRead.state === "text";
  }

  private open(path: string, depth: number): Read | undefined {
    const inRepository = /^(?!\.\.\/|\/)[\w./@ +-]+$/.test(path);
    if (!this.opened.has(path) && (!inRepository || depth >= DEEPEST_READ || this.opened.size >= MOST_READS))
      return undefined;
    this.opened.add(path);
    return this.change.read.file("mergeBase", path);
  }

  private note(
    path: string,
    { user, isInferred, isDropped }: Pick<TrailPoint, "user" | "isInferred" | "isDropped">,
  ): void {
    const file = this.changed.get(path);
    // Only the tasks that run count in a task file, and not its every line.
    const edit = file && !runnerOf(path) ? fileEditOf(this.change, file) : undefined;
    if (file && edit)
      this.edits.push({ ...edit, path: file.path, user, isInferred, isRepeat: isDropped && !file.after });
  }
}
