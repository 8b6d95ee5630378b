// What `init` must be told. A flag answers a question; a terminal is asked the rest; otherwise the safe answer stands.
import { gateJobs } from "../../actions/gate-jobs.ts";
import { quote, UserError } from "../../base/text.ts";
import { ACTION_PLACEHOLDER } from "../gate-workflows.ts";
import { registryPathOf, type Project } from "../project.ts";
import { TOOLS, type Tool } from "./agent-files.ts";
import { EXEMPTIONS, type Offer } from "./approvals.ts";
import { COPILOT_SETUP, PINNED_ACTION } from "./launcher.ts";
import { missedByInstalled } from "./workflows.ts";

export interface Choices {
  /** Undefined leaves the placeholder. */
  action?: string;
  private: boolean;
  outsideCi: boolean;
  /** Bring workflows of an earlier release up to date. */
  update: boolean;
  /** Write a registry where there is none. */
  addsRegistry: boolean;
  selfPromotion: string[];
  exempt: Offer[];
  agentsMd: boolean;
  hooks: Tool[];
  roles: Tool[];
  /** Write the set-up workflow of Copilot's agent. */
  copilot: boolean;
}

export interface Terminal {
  ask: (question: string) => Promise<string>;
  say: (text: string) => void;
}

export function parseAction(text: string): string {
  if (PINNED_ACTION.test(text)) return text;
  throw new UserError(`Give the Action as ${quote(ACTION_PLACEHOLDER)}, with the commit's full 40 hex digits.`);
}

export function parseLogins(text: string): string[] {
  const logins = words(text).map((login) => login.replace(/^@/, ""));
  const wrong = logins.find((login) => !/^[a-z\d][\w-]*$/i.test(login));
  if (wrong !== undefined) throw new UserError(`${quote(wrong)} is not a GitHub login.`);
  return logins;
}

/** Reads a choice of either, both or neither. */
function parserOf<T extends string>(options: readonly T[]): (text: string) => T[] {
  return (text) => {
    const given = words(text.toLowerCase());
    const wrong = given.find((word) => ![...options, "both", "none"].includes(word));
    if (wrong === undefined) return options.filter((option) => given.includes(option) || given.includes("both"));
    const named = options.map((option) => quote(option)).join(", ");
    throw new UserError(`Give ${named}, \`both\` or \`none\`, not ${quote(wrong)}.`);
  };
}

export const parseTools = parserOf(TOOLS);
export const parseExemptions = parserOf(Object.keys(EXEMPTIONS) as Offer[]);

function parseYes(text: string): boolean {
  if (!/^(?:y|yes|n|no)$/i.test(text)) throw new UserError("Answer yes or no.");
  return /^y/i.test(text);
}

function words(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

const RECENT_COMMITS = 50;

/** Whether one person wrote the recent commits, bots aside. */
export async function looksSolo({ repository }: Project): Promise<boolean> {
  const names = await repository.git.attempt(["log", "--no-show-signature", `-${RECENT_COMMITS}`, "--format=%aN"]);
  return new Set(names?.split("\n").filter((name) => !/\[bot\]$|^(?:Copilot|Claude|Codex)$/.test(name))).size <= 1;
}

export async function choose(project: Project, given: Partial<Choices>, terminal?: Terminal): Promise<Choices> {
  const settle = async <T>(known: T | undefined, question: string, usual: string, read: (answer: string) => T) => {
    if (known !== undefined) return known;
    while (terminal) {
      const answer = await terminal.ask(`${question} [${usual || "skip"}] `);
      try {
        return read(answer.trim() || usual);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        terminal.say(error.message);
      }
    }
    return read(usual);
  };

  // A question whose answer would go into a file that exists is not asked.
  const [gate] = gateJobs(project.workflows);
  const hasAction = gate !== undefined && gate.step.uses !== ACTION_PLACEHOLDER;
  const action = await settle(
    given.action ?? (hasAction ? "" : undefined),
    `Where is the Action published, as ${ACTION_PLACEHOLDER}?`,
    "",
    (answer) => answer && parseAction(answer),
  );
  const isPrivate = await settle(
    given.private ?? (gate && false),
    "Is the repository private? Runs are billed there, so the gate is wired to run less often.",
    "no",
    parseYes,
  );
  const missed = missedByInstalled(project);
  const update = await settle(
    given.update ?? (missed.length > 0 ? undefined : false),
    `The gate's workflow does not wake when ${missed[0]}. Bring its triggers up to date?`,
    "no",
    parseYes,
  );
  // An upgrade must not bring rules that nobody asked for.
  const addsRegistry = !(given.update && gate) || Boolean(given.selfPromotion?.length || given.exempt?.length);
  const unlessKept = addsRegistry && project.read(registryPathOf(project)) === null ? undefined : [];
  const selfPromotion = await settle(
    given.selfPromotion ?? unlessKept,
    "Nobody can approve their own PR. If you work alone, which GitHub login may /promote its own?",
    "",
    parseLogins,
  );
  const exempt = await settle(
    given.exempt ?? unlessKept,
    "Which PRs need no approval once CI passes: docs, bumps (Dependabot's patch updates) or both?",
    "none",
    parseExemptions,
  );
  const hooks = await settle(given.hooks, "Install the Stop hook for codex, claude or both?", "none", parseTools);
  const roles = await settle(
    given.roles,
    "Write mapper, implementer and reviewer roles for codex, claude or both?",
    "none",
    parseTools,
  );
  const canFetch = PINNED_ACTION.test(action || (gate?.step.uses ?? ""));
  const copilot = await settle(
    given.copilot ?? (canFetch && project.read(COPILOT_SETUP) === null ? undefined : false),
    "Does Copilot's coding agent work here? It needs a set-up step that fetches the CLI.",
    "no",
    parseYes,
  );
  return {
    action: action || undefined,
    private: isPrivate,
    outsideCi: given.outsideCi ?? true,
    update,
    addsRegistry,
    selfPromotion,
    exempt,
    agentsMd: given.agentsMd ?? true,
    hooks,
    roles,
    copilot,
  };
}
