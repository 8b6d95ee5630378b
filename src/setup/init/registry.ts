// The registry that `init` writes for a repository.
import { posix } from "node:path";
import { Document, isScalar, visit } from "yaml";
import { triggerOf } from "../../actions/workflows.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { pathMatcher } from "../../base/globs.ts";
import type { CheckDefinition, RegistryFile, RuleDefinition } from "../../policy/parse.ts";
import type { Project } from "../project.ts";
import { canResolveOwners, EXEMPTIONS } from "./approvals.ts";
import type { Choices } from "./choices.ts";
import { globListsOfFilter } from "./filter-globs.ts";
import { plainYaml } from "./formatter.ts";
import { localCommandsOf, uncoveredTests } from "./local-commands.ts";
import { chooseJobs, type LeftOut, type RequiredJob } from "./required-jobs.ts";

export interface Proposal {
  registry: RegistryFile;
  leftOut: LeftOut[];
}

export function proposeRegistry(project: Project, { selfPromotion, exempt }: Choices): Proposal {
  const { required, leftOut } = chooseJobs(project);
  const checks = new Map<string, CheckDefinition>();
  const add = (wanted: string[], check: CheckDefinition): string => {
    let id = wanted.find((each) => each && !checks.has(each));
    for (let suffix = 2; id === undefined || checks.has(id); suffix++) id = `${wanted.at(-1)}-${suffix}`;
    checks.set(id, check);
    return id;
  };

  const taken = new Set<string>();
  const demands = required.flatMap((each) => {
    const commands = localCommandsOf(each.job, project).filter((command) => !taken.has(command));
    for (const command of commands) taken.add(command);
    const ci = { name: each.name, workflow: posix.basename(each.workflow.path) };
    const id = add(idsFor(each), commands.length > 0 ? { ci, run: commands.join(" && ") } : { ci });
    const trigger = triggerOf(each.workflow, "pull_request");
    const [, ...takenBack] = trigger ? globListsOfFilter(trigger, project.files) : [];
    return [each.paths, ...takenBack].map((paths) => ({ ...each, id, paths, isExtra: paths !== each.paths }));
  });
  const rules: RuleDefinition[] = [...groupBy(demands, ({ paths }) => JSON.stringify(paths)).values()].map((jobs) => ({
    name: ruleName(jobs) + (jobs[0]?.isExtra ? ` for ${jobs[0].paths[0]}` : ""),
    paths: jobs[0]?.paths ?? [],
    require: jobs.map(({ id }) => id),
  }));

  // A command with no CI behind it would be one more thing to confirm on every person's PR, so only agents owe it.
  for (const { id, command, sources } of uncoveredTests(project)) {
    const paths = sources.filter((glob) => project.files.some(pathMatcher([glob])));
    rules.push({
      name: id.replace("-", " "),
      paths,
      when: "agent",
      require: [add([id, `local-${id}`], { run: command })],
    });
  }
  const migrations = unique(project.files.flatMap((path) => MIGRATIONS.exec(path)?.[0] ?? []));
  if (migrations.length > 0)
    rules.push({ name: "migrations", paths: migrations.map((folder) => `${folder}**`), risk: "high" });
  rules.push({ name: "agent evidence", paths: ["**"], when: "agent", evidence: ["review", "receipt"] });

  const registry: RegistryFile = {
    version: 1,
    approvals: 1,
    self_promotion: selfPromotion.length > 0 ? [...selfPromotion] : undefined,
    code_owners: canResolveOwners(project) || undefined,
    exempt: exempt.length > 0 ? exempt.map((offer) => EXEMPTIONS[offer]) : undefined,
    other_checks: "required",
    checks: checks.size > 0 ? Object.fromEntries(checks) : undefined,
    rules,
  };
  return { registry, leftOut };
}

function ruleName(jobs: RequiredJob[]): string {
  if (jobs[0]?.paths.join() === "**") return "every change";
  return `starts ${unique(jobs.map(({ workflow }) => posix.basename(workflow.path))).join(", ")}`;
}

const MIGRATIONS = /^(?:(?!tests?\/|docs?\/|examples?\/)\w[\w.-]*\/){0,4}?(?:migrations|db\/migrate|alembic)\/(?=.*\d)/;

/** Ids for the job's check, best first. */
function idsFor({ job, workflow, name }: RequiredJob): string[] {
  const slug = (text: string): string =>
    text
      .toLowerCase()
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean)
      .join("-");
  return [slug(job.id), slug(name).slice(0, 40), slug(`${posix.parse(workflow.path).name} ${job.id}`) || "check"];
}

const COMMENTS: Record<string, string> = {
  self_promotion: "These people may `/promote` a PR opened in their own name. So may an agent that holds their token.",
  code_owners: "Each changed path needs an approval from one of its owners in CODEOWNERS.",
  exempt: "A PR that fits an entry whole needs its CI, and no approval.",
  other_checks: "CI that no rule names: `required` waits for it and blocks on a failure, `advisory` only shows one.",
  checks: "`ci` is the job that must succeed, where * is anything. `run` is what `review-gate run` does before a push.",
  rules: "Rules add up. A rule that requires a job covers only the paths that start the job's workflow.",
};

export function registryText(registry: RegistryFile): string {
  const document = new Document(registry, { aliasDuplicateObjects: false });
  document.commentBefore =
    " What a pull request needs before it is promoted. Review Gate reads this file from the base branch.\n" +
    " After an edit, run `review-gate doctor`, and `review-gate history` to try it on past merges.";
  visit(document, {
    Pair(_index, { key }, parents) {
      if (!isScalar(key)) return;
      const name = String(key.value);
      if (parents.at(-1) === document.contents && Object.hasOwn(COMMENTS, name)) {
        key.commentBefore = ` ${COMMENTS[name]}`;
        key.spaceBefore = true;
      }
    },
  });
  return plainYaml(document);
}
