import { statSync } from "node:fs";
import { join } from "node:path";
import { contextOf } from "../../actions/gate-names.ts";
import { quote, quoteSome } from "../../base/text.ts";
import { ACTION_PLACEHOLDER } from "../gate-workflows.ts";
import { ignoredPaths, registryPathOf, SAMPLE_EVIDENCE, type Project } from "../project.ts";
import { mentionsEvidence } from "./agent-files.ts";
import { looksSolo, type Choices } from "./choices.ts";
import type { Plan } from "./plan.ts";
import { missedByInstalled } from "./workflows.ts";

/** Codex reads no more than this of a project's instructions, unless `project_doc_max_bytes` is raised. */
const CODEX_INSTRUCTION_BYTES = 32 * 1024;

function isSameFile({ repository }: Project, ...paths: string[]): boolean {
  const [a, b] = paths.map((path) => statSync(join(repository.root, path), { bigint: true, throwIfNoEntry: false }));
  return a?.ino === b?.ino;
}

/** What only the maintainer can do, in the order to do it. */
export async function nextSteps(project: Project, choices: Choices, plan: Plan): Promise<string[]> {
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
      `See that ${quoteSome(guessed)} passes in a checkout. No CI job runs it as it stands, and agents must pass it.`,
    choices.selfPromotion.length > 0
      ? !proposal &&
        `${quote(registryPathOf(project))} was kept. See that it holds ${quote(`self_promotion: [${choices.selfPromotion.join(", ")}]`)}.`
      : proposal &&
        solo &&
        "You seem to work alone, and nobody can approve their own PR. Add `self_promotion: [YOUR-LOGIN]` to the registry to promote yours with a `/promote` comment.",
    ignored.length > 0 &&
      `Git ignores ${quoteSome(ignored)}. Change \`.gitignore\` so that such files can be committed.`,
    instructions &&
      Buffer.byteLength(instructions.text) > CODEX_INSTRUCTION_BYTES &&
      instructions.outcome !== "kept" &&
      `Move the Review Gate section up in ${quote(instructions.path)}: by default Codex reads only the first 32 KiB.`,
    instructions && claudeLacksBlock && "Put the line `@AGENTS.md` in `CLAUDE.md`, so that Claude Code reads it too.",
    `Put \`review-gate\` on the PATH wherever agents work.${choices.hooks.includes("codex") ? " In Codex, trust the hook with `/hooks`." : ""}`,
    `Merge these files into ${quote(project.branch)}. The gate starts once they are there.`,
    `Then, in the branch's ruleset or protection, require the status ${quote(contextOf(project.branch))}, and not the gate's job. That also stops direct pushes to the branch.`,
    "Run `review-gate doctor` to confirm the set-up.",
  ].filter((step) => typeof step === "string");
}
