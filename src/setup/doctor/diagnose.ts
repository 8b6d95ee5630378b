import { posix } from "node:path";
import { gateJobs, otherWorkflows } from "../../actions/gate-jobs.ts";
import { contextOf } from "../../actions/gate-names.ts";
import { expectsMergeQueue } from "../../actions/runs.ts";
import { unique } from "../../base/collections.ts";
import { quote, quoteSome, UserError } from "../../base/text.ts";
import { defaultRegistryFile } from "../../generated/shipped.ts";
import { remoteFileOf } from "../../policy/extends.ts";
import { parseRegistry, type RegistryFile } from "../../policy/parse.ts";
import { DEFAULT_REGISTRY_PATH } from "../../policy/registry-names.ts";
import { idleSettings } from "../../rules/idle-settings.ts";
import { wholeRegistry } from "../../workspace/whole-registry.ts";
import { mentionsEvidence } from "../init/instructions.ts";
import { ignoredPaths, registryPathOf, SAMPLE_EVIDENCE, type Project } from "../project.ts";
import { problem, warning, type Diagnosis, type Symptom } from "./diagnosis.ts";
import { globSymptoms } from "./globs.ts";
import { ownerSymptoms } from "./owners.ts";
import { protectionSymptoms, readProtection, type Protection } from "./protection.ts";
import {
  ciSymptoms,
  deadlockSymptoms,
  draftSymptoms,
  isOutside,
  queueSymptoms,
  requiredCi,
  type RequiredCi,
} from "./required-ci.ts";
import { hasOwnToken, jobSymptoms, launcherSymptoms, triggerSymptoms } from "./wiring.ts";

export interface DoctorOptions {
  /** The default is the path that the gate's workflow gives the Action. */
  registry?: string;
  offline?: boolean;
  /** The default is what GitHub says, or else whether any CI runs on `merge_group`. */
  mergeQueue?: boolean;
}

export async function diagnose(project: Project, options: DoctorOptions): Promise<Diagnosis> {
  const findings: Symptom[] = [];
  const checked: string[] = [];
  const notChecked: string[] = [];
  const gates = gateJobs(project.workflows);

  const protection = await askGitHub(project, options);
  if (typeof protection === "string") {
    notChecked.push(`Whether ${quote(contextOf(project.branch))} is required. ${protection}`);
  }
  const mergeQueue =
    options.mergeQueue ??
    ((typeof protection !== "string" && protection.mergeQueue) || expectsMergeQueue(otherWorkflows(project.workflows)));

  for (const { path, problem: flaw } of project.workflows) {
    if (flaw) findings.push(problem("workflow/invalid", { path, line: flaw.line }, flaw.message, flaw.fix));
  }

  const given = gates[0]?.step.with.registry;
  const path = options.registry ?? registryPathOf(project, typeof given === "string" ? given : undefined);
  const text = project.read(path);
  if (text === null && options.registry !== undefined) throw new UserError(`There is no file ${quote(path)}.`);
  const own = text === null ? undefined : parseRegistry(text, path);
  const parsed = own && (await wholeRegistry(project.repository.root, own));
  let registry: RegistryFile = defaultRegistryFile;
  let required: RequiredCi[] = [];
  if (!parsed) {
    const report = path === DEFAULT_REGISTRY_PATH ? warning : problem;
    findings.push(
      report(
        "registry/missing",
        { path },
        "There is no registry, so the default one applies.",
        "Run `review-gate init`.",
      ),
    );
  } else if (!parsed.ok || !own?.ok) {
    findings.push(
      ...(parsed.ok ? [] : parsed.problems).map(({ line, message, fix }) =>
        problem("registry/invalid", { path, line }, message, fix),
      ),
    );
    notChecked.push("The registry's globs and `ci` names, until it is valid.");
  } else {
    registry = parsed.value;
    required = requiredCi(project, path, parsed);
    findings.push(
      // A shared rule may be about files that only other repositories have.
      ...globSymptoms(project, path, own),
      ...idleSettings(own.value, registry).map(({ at, message, fix }) =>
        warning("registry/no-effect", { path, line: own.lineOf(at) }, message, fix),
      ),
      ...(registry.code_owners
        ? ownerSymptoms(project, { path, line: own.lineOf(["code_owners"]) }, gates.some(hasOwnToken))
        : []),
      ...required.flatMap((check) => ciSymptoms(project, check)),
      ...(await evidenceSymptoms(project, registry)),
    );
    checked.push("the registry", "its globs", "its `ci` names against the workflows' jobs and filters");
  }

  findings.push(...draftSymptoms(project), ...deadlockSymptoms(project));
  const inQueue = required.flatMap((check) => queueSymptoms(project, check));
  if (mergeQueue) {
    findings.push(...inQueue);
    checked.push("the merge queue's triggers");
  } else if (options.mergeQueue === undefined && inQueue.length > 0) {
    const files = unique(inQueue.map((symptom) => posix.basename(symptom.path ?? "")));
    notChecked.push(
      `A merge queue, since none is known here. It would not start ${quoteSome(files)}: see \`--merge-queue\`.`,
    );
  }
  if (registry.extends !== undefined && remoteFileOf(registry.extends) && !gates.some(hasOwnToken))
    notChecked.push(
      `Whether the workflow's own token can read ${quote(registry.extends)}. It can only if that repository is public.`,
    );
  const outside = required.filter(isOutside).map(({ id }) => id);
  if (outside.length > 0) notChecked.push(`The names of ${quoteSome(outside)}, which other apps report.`);
  const unseen = required.filter(({ matches }) => matches.some(({ job }) => job.uses && !job.uses.startsWith("./")));
  if (unseen.length > 0) {
    notChecked.push(`The jobs behind ${quoteSome(unseen.map(({ id }) => id))}, which are in another repository.`);
  }

  if (gates.length === 0) {
    findings.push(problem("gate/missing", {}, "No workflow runs the gate.", "Run `review-gate init`."));
  } else {
    findings.push(
      ...gates.flatMap((gate) => jobSymptoms(gate, registry)),
      ...launcherSymptoms(project, gates),
      ...triggerSymptoms(project, registry, required, mergeQueue),
    );
    checked.push("the gate's workflows");
    if (gates.some(hasOwnToken)) notChecked.push("The permissions of the token passed as `github-token`.");
  }
  if (typeof protection !== "string") {
    findings.push(...protectionSymptoms(project, protection));
    checked.push(`what GitHub requires of ${quote(project.branch)}`);
  }
  notChecked.push("The files on GitHub: these are the working tree's, and count once they are on the default branch.");

  findings.sort((a, b) => Number(a.level === "warning") - Number(b.level === "warning"));
  return { ok: findings.every(({ level }) => level !== "problem"), findings, checked, notChecked };
}

/** The branch's protection, or why it is not known. */
async function askGitHub(project: Project, { offline }: DoctorOptions): Promise<Protection | string> {
  if (offline) return "`--offline` was given.";
  const { connectFromCli } = await import("../../github/connect.ts");
  try {
    return await readProtection(await connectFromCli(project.repository.root), project.branch);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

async function evidenceSymptoms(project: Project, { rules = [], evidence }: RegistryFile): Promise<Symptom[]> {
  if (evidence?.review ?? evidence?.receipt ?? !rules.some((rule) => rule.evidence?.length)) return [];
  const symptoms: Symptom[] = [];
  if ((await ignoredPaths(project, SAMPLE_EVIDENCE)).length > 0) {
    const message = "Git ignores evidence in `.review-gate/`, so it can only come in the PR's body.";
    symptoms.push(
      warning("evidence/ignored", { path: ".gitignore" }, message, "Add `!.review-gate/` and `!.review-gate/**`."),
    );
  }
  const instructions = ["AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md"];
  if (!instructions.some((path) => mentionsEvidence(project.read(path) ?? ""))) {
    const message = "The registry asks for evidence, and nothing tells agents how to produce it.";
    symptoms.push(warning("evidence/no-instructions", { path: "AGENTS.md" }, message, "Run `review-gate init`."));
  }
  return symptoms;
}
