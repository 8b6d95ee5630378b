import { statSync } from "node:fs";
import { join } from "node:path";
import { contextOf } from "../../actions/gate-names.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { LAUNCHER } from "../../policy/places.ts";
import { ACTION_PLACEHOLDER } from "../gate-workflows.ts";
import { ignoredPaths, registryPathOf, SAMPLE_EVIDENCE, type Project } from "../project.ts";
import { canResolveOwners } from "./approvals.ts";
import { looksSolo, type Choices } from "./choices.ts";
import { mentionsEvidence } from "./instructions.ts";
import { COPILOT_SETUP, FETCH_COMMAND } from "./launcher.ts";
import type { SetupPlan } from "./plan.ts";
import { missedByInstalled } from "./workflows.ts";

/** Codex reads no more than this of a project's instructions, unless `project_doc_max_bytes` is raised. */
const CODEX_INSTRUCTION_BYTES = 32 * 1024;

function isSameFile({ repository }: Project, ...paths: string[]): boolean {
  const [a, b] = paths.map((path) => statSync(join(repository.root, path), { bigint: true, throwIfNoEntry: false }));
  return a?.ino === b?.ino;
}

/** What only the maintainer can do, in the order to do it. */
export async function nextSteps(project: Project, choices: Choices, plan: SetupPlan): Promise<string[]> {
  const { gate, instructions, proposal } = plan;
  const written = plan.files.filter(({ outcome }) => outcome !== "kept").map(({ path }) => path);
  const [ignored, solo] = await Promise.all([
    ignoredPaths(project, [...written, ...SAMPLE_EVIDENCE]),
    looksSolo(project),
  ]);
  const claude = project.read("CLAUDE.md");
  const claudeLacksBlock =
    claude === null
      ? [...choices.hooks, ...choices.roles].includes("claude")
      : !(claude.includes("@AGENTS.md") || mentionsEvidence(claude) || isSameFile(project, "CLAUDE.md", "AGENTS.md"));
  const guessed = Object.values(proposal?.registry.checks ?? {}).flatMap(({ ci, run }) => (!ci && run) || []);
  const missed = missedByInstalled(project);
  const hasLauncher = plan.files.some(({ path }) => path === LAUNCHER);
  const copilotSetup = plan.files.find(({ path }) => path === COPILOT_SETUP)?.text ?? project.read(COPILOT_SETUP);
  const wiringWasAsked = choices.private && !gate.text.includes("pull_request_target");

  return [
    gate.text.includes(ACTION_PLACEHOLDER) &&
      `Replace ${quote(ACTION_PLACEHOLDER)} in ${quote(gate.path)} with the repository and commit that hold the Action, or run \`review-gate init --action ${ACTION_PLACEHOLDER}\`. Until then the gate cannot run.`,
    missed.length > 0 &&
      !gate.text.includes("in_progress") &&
      `${quote(gate.path)} does not wake when ${missed.join(", or when ")}. ${choices.update ? "It has other jobs, so copy the triggers of the shipped workflow by hand." : "`review-gate init --update` brings it up to date."}`,
    wiringWasAsked &&
      `${quote(gate.path)} was kept, so it is not wired for a private repository. Delete the gate's two workflows and run \`init\` again.`,
    proposal && `Read ${quote(registryPathOf(project))}. \`review-gate history\` tries it on your past merges.`,
    guessed.length > 0 &&
      `See that ${quoteSome(guessed)} passes in a checkout. No CI job tests that code, so agents must pass it.`,
    choices.selfPromotion.length > 0
      ? !proposal &&
        `${quote(registryPathOf(project))} was kept. See that it holds ${quote(`self_promotion: [${choices.selfPromotion.join(", ")}]`)}.`
      : proposal &&
        solo &&
        "You seem to work alone, and nobody can approve their own PR. Add `self_promotion: [YOUR-LOGIN]` to the registry to promote yours with a `/promote` comment.",
    proposal &&
      canResolveOwners(project) === false &&
      "CODEOWNERS names teams or addresses, so `code_owners` is off. Teams need an App's token.",
    proposal
      ? choices.exempt.length === 0 &&
        "To let docs or Dependabot's patch updates through with no approval, add `exempt`, as the manual's recipes do."
      : choices.exempt.length > 0 &&
        `${quote(registryPathOf(project))} was kept. Add \`exempt\` by hand, as the manual's recipes do.`,
    ignored.length > 0 &&
      `Git ignores ${quoteSome(ignored)}. Change \`.gitignore\` so that such files can be committed.`,
    instructions &&
      Buffer.byteLength(instructions.text) > CODEX_INSTRUCTION_BYTES &&
      instructions.outcome !== "kept" &&
      `Move the Review Gate section up in ${quote(instructions.path)}: by default Codex reads only the first 32 KiB.`,
    instructions && claudeLacksBlock && "Put the line `@AGENTS.md` in `CLAUDE.md`, so that Claude Code reads it too.",
    hasLauncher &&
      instructions?.outcome === "kept" &&
      !instructions.text.includes(LAUNCHER) &&
      `${quote(instructions.path)} has your own words, and was kept. Tell agents there that \`review-gate\` is \`sh ${LAUNCHER}\`.`,
    hasLauncher
      ? !copilotSetup?.includes(LAUNCHER) &&
        (copilotSetup === null
          ? `If Copilot's coding agent works here, \`review-gate init --copilot\` writes its set-up step. Other hosted agents need ${quote(FETCH_COMMAND)} in their set-up script.`
          : `In ${quote(COPILOT_SETUP)}, check out with \`fetch-depth: 0\` and add the step ${quote(`run: ${FETCH_COMMAND}`)}.`)
      : "Put `review-gate` on the PATH wherever agents work. With `--action`, `init` writes a script that fetches it.",
    choices.hooks.includes("codex") && "In Codex, trust the hook with `/hooks`.",
    `Merge these files into ${quote(project.branch)}. The gate starts once they are there.`,
    `Then, in the branch's ruleset or protection, require the status ${quote(contextOf(project.branch))}, and not the gate's job. That also stops direct pushes to the branch.`,
    "Run `review-gate doctor` to confirm the set-up.",
  ].filter((step) => typeof step === "string");
}
