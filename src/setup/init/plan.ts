// Every file that `init` would write. All are worked out before any is written, so that a refusal changes nothing.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { gateJobs } from "../../actions/gate-jobs.ts";
import { readWorkflow } from "../../actions/workflows.ts";
import { quote, UserError } from "../../base/text.ts";
import { defaultRegistryFile } from "../../generated/shipped.ts";
import { templates } from "../../generated/templates.ts";
import { parseRegistry } from "../../policy/parse.ts";
import { EVIDENCE_FOLDER, LAUNCHER, placesOf } from "../../policy/places.ts";
import { createFile, insideRepository, replaceFile } from "../../workspace/files.ts";
import { registryPathOf, type Project } from "../project.ts";
import { HOOK_FILES, roleFiles, TOOLS, withStopHook } from "./agent-files.ts";
import type { Choices } from "./choices.ts";
import { inPlainYaml, PRETTIER_IGNORE, prettierUse, unformatted, withIgnored } from "./formatter.ts";
import { withAgentsBlock } from "./instructions.ts";
import { COPILOT_SETUP, launcherFor, PINNED_ACTION } from "./launcher.ts";
import { proposeRegistry, registryText, type Proposal } from "./registry.ts";
import { wantedWorkflows, type WantedFile } from "./workflows.ts";

export interface PlannedFile {
  path: string;
  outcome: "created" | "updated" | "kept";
  /** What the file holds afterwards. */
  text: string;
}

export interface SetupPlan {
  files: PlannedFile[];
  /** Undefined when no registry is written. */
  proposal?: Proposal;
  gate: PlannedFile;
  instructions?: PlannedFile;
}

export function planSetup(project: Project, choices: Choices): SetupPlan {
  const { root } = project.repository;
  const files: PlannedFile[] = [];
  const plan = (path: string, wanted: (existing: string | null) => string): PlannedFile => {
    const absolute = insideRepository(root, path);
    // The first read refuses what is not text. The second keeps a byte-order mark.
    const existing = project.read(path) === null ? null : readFileSync(absolute, "utf8");
    const text = wanted(existing);
    const outcome = existing === null ? "created" : text === existing ? "kept" : "updated";
    files.push({ path, outcome, text });
    return { path, outcome, text };
  };

  const proposal = proposeRegistry(project, choices);
  const registry =
    choices.addsRegistry || project.read(registryPathOf(project)) !== null
      ? plan(registryPathOf(project), (existing) => existing ?? registryText(proposal.registry))
      : undefined;
  const parsed = registry ? parseRegistry(registry.text) : { ok: true, value: defaultRegistryFile };

  const [wantedGate, wantedWake] = wantedWorkflows(project, choices, parsed.ok && parsed.value.code_owners === true);
  const prettier = prettierUse(project);
  const planWorkflow = ({ path, text }: WantedFile): PlannedFile =>
    plan(path, (existing) => {
      const wanted = text(existing);
      const isOurs = existing === null || (choices.update && wanted !== existing);
      return prettier && isOurs ? inPlainYaml(wanted) : wanted;
    });
  const gate = planWorkflow(wantedGate);
  planWorkflow(wantedWake);

  const [installed] = gateJobs([readWorkflow(gate.path, gate.text)]);
  const action = [choices.action, installed?.step.uses].find((each) => each && PINNED_ACTION.test(each));
  if (action) plan(LAUNCHER, (existing) => launcherFor(action, existing));
  if (choices.copilot && !action)
    throw new UserError(
      "`--copilot` needs `--action`: the set-up step fetches the CLI from there. Nothing was written.",
    );
  if (choices.copilot) plan(COPILOT_SETUP, (existing) => existing ?? templates["copilot-setup-steps.yml"]);

  const setting = {
    registry: parsed.ok && !("extends" in parsed.value) ? parsed.value : undefined,
    action,
    dispatches:
      choices.roles.length > 0 ||
      TOOLS.flatMap(roleFiles).some(([path, text]) => project.files.includes(path) && project.read(path) === text) ||
      project.files.some((path) => placesOf(proposal.registry)(path)?.kind === "assignment"),
  };
  const instructions = choices.agentsMd
    ? plan(instructionsPath(root), (existing) =>
        withAgentsBlock(existing, setting, prettier?.wrapsProse ? unformatted : undefined),
      )
    : undefined;
  for (const tool of choices.hooks)
    plan(HOOK_FILES[tool], (existing) => withStopHook(HOOK_FILES[tool], existing, action !== undefined));
  for (const [path, text] of choices.roles.flatMap(roleFiles)) plan(path, (existing) => existing ?? text);

  if (prettier) {
    const created = files.filter(
      ({ path, outcome }) =>
        prettier.hasSettings && outcome === "created" && /\.(?:ya?ml|json)$|\/agents\/.*\.md$/.test(path),
    );
    plan(PRETTIER_IGNORE, (existing) =>
      withIgnored(existing, [`${EVIDENCE_FOLDER}/`, ...created.map(({ path }) => path)]),
    );
  }
  return { files, proposal: registry?.outcome === "created" ? proposal : undefined, gate, instructions };
}

/** AGENTS.md, or the Markdown file in this repository that it links to, which is often CLAUDE.md. */
function instructionsPath(root: string): string {
  const path = join(root, "AGENTS.md");
  if (!existsSync(path)) return "AGENTS.md";
  const target = relative(realpathSync(root), realpathSync(path)).replaceAll(sep, "/");
  if (/^(?!\.\.\/|\.git\/).*\.md$/i.test(target)) return target;
  throw new UserError(
    `\`AGENTS.md\` links to ${quote(target)}, which is not a Markdown file of this repository. Pass \`--no-agents-md\`.`,
  );
}

export function writePlan({ repository }: Project, { files }: SetupPlan): void {
  for (const { path, outcome, text } of files) {
    if (outcome === "created") createFile(join(repository.root, path), text);
    else if (outcome === "updated") replaceFile(join(repository.root, path), text);
  }
}
