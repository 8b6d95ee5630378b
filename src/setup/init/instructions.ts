// The block in AGENTS.md. Every agent reads it in every session, so it says only what this registry asks for.
import { normalize } from "../../base/text.ts";
import type { RegistryFile } from "../../policy/parse.ts";
import { LAUNCHER } from "../../policy/places.ts";
import { sha256 } from "../../snapshot/digest.ts";

export interface AgentSetup {
  /** Undefined where its rules cannot all be seen from here. */
  registry: RegistryFile | undefined;
  /** The Action that the launcher fetches, if there is a launcher. */
  action: string | undefined;
  /** The repository has assignments or role files. */
  dispatches: boolean;
}

const HEADING = "## Review Gate\n";
const SEAL = /^<!-- `review-gate init` keeps this section current until you edit it: ([0-9a-f]{8}) -->$/m;
/** The block of release 0.1.0, which has no seal. */
const UNSEALED = { length: 1558, hash: "035a5a80" };

const hashOf = (text: string): string => sha256(text).slice(-8);

function blockFor({ registry, action, dispatches }: AgentSetup): string {
  const rules = registry?.rules ?? [];
  const asks = (kind: string): boolean => rules.some(({ evidence = [] }) => evidence.some((each) => each === kind));
  const review = !registry || asks("review");
  const commands = rules.some(({ require = [] }) => require.some((id) => registry?.checks?.[id]?.run !== undefined));
  const dispatch =
    dispatches ||
    registry?.dispatch !== undefined ||
    asks("assignment") ||
    asks("assessment") ||
    rules.some(({ risk }) => risk === "critical");
  const runs = review || commands || dispatch || asks("receipt");
  const cli = action ? `sh ${LAUNCHER}` : "review-gate";

  const steps = [
    runs &&
      `Run \`${cli} run\`. It ${commands || !registry ? "runs the required commands, " : ""}writes a receipt${review ? " and starts a review" : ""}, and names the files.${commands || !registry ? " If a command fails, fix the cause and run it again." : ""}`,
    review && "In the review, replace each prompt with a sentence or two of your own.",
    `Commit ${runs ? "what it wrote with " : ""}the change. \`${cli} check --head HEAD\` confirms that nothing is left for you to fix.`,
  ].filter((step) => step !== false);
  const notes = [
    runs &&
      `After any later change to the code, do step 1 again${review ? ", read the review against the new code," : ""} and commit. Never record a result that you did not get.`,
    action &&
      `Run these from the repository's root. The script fetches the CLI from \`${action}\`, and stands for \`review-gate\` in its messages.`,
    "Do not install a package named `review-gate` from a registry: none there is this tool.",
    runs && "If you cannot run it, open the pull request anyway. The gate's checklist has templates to paste.",
    runs &&
      `If you cannot finish, say so: \`${cli} run --state awaiting_input --message "what you need"\`. To leave a decision to the reviewer, the state is \`blocked_for_human_review\`.`,
    runs &&
      `If anything keeps running after you stop, set \`continuation.kind\` in the receipt to \`approved_persistent\` or \`bounded_development_job\`. \`check\` names the details that it needs.`,
    dispatch &&
      `To hand a worker the assignment in \`.review-gate/<id>/assignment.yml\`, give it the brief that \`${cli} dispatch <id> --role <role>\` prints. A reviewer's packet says how to write \`assessment.json\`.`,
    "Only a person promotes a change. Never approve a pull request, or comment `/promote` or `/waive`.",
  ].filter((note) => typeof note === "string");
  const body = [
    HEADING,
    `${runs ? "An agent's pull request needs evidence here. " : ""}Work on a branch, and when the change is finished:\n`,
    `${steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}\n`,
    `${notes.map((note) => `- ${note}`).join("\n")}\n`,
    "",
  ].join("\n");
  return `${body}<!-- \`review-gate init\` keeps this section current until you edit it: ${hashOf(body)} -->\n`;
}

/** Whether the instructions already tell an agent how to produce evidence, in our words or the owner's. */
export function mentionsEvidence(instructions: string): boolean {
  return instructions.includes("review-gate run");
}

/** A block that `init` wrote and nobody has edited, with LF line ends. */
function untouchedBlock(text: string): string | undefined {
  const start = text.indexOf(HEADING);
  if (start < 0) return undefined;
  const seal = SEAL.exec(text);
  if (seal)
    return hashOf(text.slice(start, seal.index)) === seal[1] ? text.slice(start, seal.index) + seal[0] : undefined;
  const unsealed = text.slice(start, start + UNSEALED.length);
  return hashOf(unsealed) === UNSEALED.hash ? unsealed.trimEnd() : undefined;
}

/** `frame` wraps a block that is added. */
export function withAgentsBlock(
  existing: string | null,
  setting: AgentSetup,
  frame = (block: string): string => block,
): string {
  const block = blockFor(setting);
  if (existing === null) return frame(block);
  const end = existing.includes("\r\n") ? "\r\n" : "\n";
  const ours = untouchedBlock(normalize(existing));
  if (ours) return existing.replace(ours.replaceAll("\n", end), () => block.trimEnd().replaceAll("\n", end));
  if (mentionsEvidence(existing) || SEAL.test(normalize(existing))) return existing;
  const gap = !existing.trim() || /\n\r?\n$/.test(existing) ? "" : existing.endsWith("\n") ? end : end + end;
  return existing + gap + frame(block).replaceAll("\n", end);
}
