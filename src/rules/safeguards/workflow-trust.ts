// What a workflow newly trusts: secrets that it is handed, and other people's code that it does not pin.
import type { Workflow } from "../../actions/workflows.ts";
import { unique } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { finding, type FindingCode } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { linesOf } from "../../snapshot/diff.ts";
import { lazy } from "./patterns.ts";
import { knownWorkflows } from "./required-jobs.ts";
import type { Signal } from "./signal.ts";
import { notIn } from "./wording.ts";
import { actionEditsOf, isCompiled, toldAlike, workflowEditsOf, type WorkflowEdit } from "./workflow-edits.ts";

const FIRST_PARTIES = ["actions", "github"];
const ALL_SECRETS = "secrets: inherit";

/** An image stands for itself, since the start of its name may be a registry that anyone can publish to. */
const ownerOf = (action: string): string => action.replace(/^([\w.-]+)\/.*/, "$1");

export function workflowTrustFindings(change: Change): Signal[] {
  const edits = [...workflowEditsOf(change).edits, ...actionEditsOf(change)];
  const owner = change.snapshot.pull?.repositoryUrl.split("/").at(-2)?.toLowerCase();
  // Whoever owns an action that the repository runs unpinned is trusted already.
  const trustedOwners = lazy(() =>
    [...knownWorkflows(change, "optional"), ...edits.flatMap(({ before }) => before ?? [])]
      .flatMap(unpinnedIn)
      .map(ownerOf),
  );
  const compiledSecrets = lazy(() => knownWorkflows(change, "optional").filter(isCompiled).flatMap(secretsIn));
  const gained = (
    code: FindingCode,
    namesIn: (workflow: Workflow) => string[],
    describe: (names: string[]) => string,
    isTrusted: (name: string, edit: WorkflowEdit) => boolean,
  ): Signal[] => {
    const sides = edits.map((edit) => ({
      edit,
      old: edit.before ? namesIn(edit.before) : [],
      now: edit.after ? namesIn(edit.after) : [],
    }));
    // What one workflow loses and another gains has moved.
    const moved = sides.flatMap(({ old, now }) => notIn(old, now));
    const found = sides.flatMap(({ edit, old, now }) => {
      const arrived = old.includes(ALL_SECRETS) ? [] : notIn(now, [...old, ...moved]);
      const names = arrived.filter((name) => !isTrusted(name, edit)).sort();
      return names.length > 0
        ? [
            {
              signal: { ...finding(code, describe(names), { path: edit.path, line: lineOf(edit, names) }), names },
              workflow: edit.after,
              gains: names,
            },
          ]
        : [];
    });
    return toldAlike(change, code, found);
  };
  return [
    ...gained(
      "safeguard/workflow-secret",
      secretsIn,
      (names) =>
        names.includes(ALL_SECRETS)
          ? "Now hands on all of the repository's secrets."
          : `Now uses the secret${names.length > 1 ? "s" : ""} ${quoteSome(names, 8)}.`,
      // The compiler of agentic workflows writes its own tokens into each of them.
      (name, { after }) => isCompiled(after) && name.startsWith("GH_AW_") && compiledSecrets().includes(name),
    ),
    ...gained(
      "safeguard/unpinned-action",
      unpinnedIn,
      // A checkout does not say whose repository it is.
      (names) => `Now runs ${quoteSome(names, 8)}${owner ? " from a third party" : ""}, not pinned to a commit.`,
      (name) => [...FIRST_PARTIES, owner].includes(ownerOf(name)) || trustedOwners().includes(ownerOf(name)),
    ),
  ];
}

function lineOf({ file }: WorkflowEdit, [name = ""]: string[]): number | undefined {
  return linesOf(file, "added").find(({ text }) => text.toLowerCase().includes(name.toLowerCase()))?.line;
}

function secretsIn({ jobs }: Workflow): string[] {
  // A step's variables include those of its workflow.
  const text = JSON.stringify(jobs.map(({ written, steps }) => [written, steps[0]?.env]));
  const expressions = (text.match(/\$\{\{.{0,2000}?\}\}/g) ?? []).join();
  const names = [...expressions.matchAll(/(?<![\w.-])secrets(?:\.|\[\s*')([\w-]+)/g)].map(([, name = ""]) =>
    name.toUpperCase(),
  );
  const takesAll =
    /toJSON\(\s*secrets\s*\)/i.test(expressions) || jobs.some(({ written }) => written.secrets === "inherit");
  return [...names.filter((name) => name !== "GITHUB_TOKEN"), ...(takesAll ? [ALL_SECRETS] : [])];
}

function unpinnedIn({ jobs }: Workflow): string[] {
  const all = jobs.flatMap((job) => [job, ...job.steps]).flatMap(({ uses }) => uses ?? []);
  return unique(
    all
      .filter((uses) => !/^[.$]|@(?:sha256:)?[\da-f]{40,64}$/.test(uses))
      .map((uses) => uses.toLowerCase().replace(/^([\w.-]+\/[\w.-]+).*|(?<=\/\/.*):[^/]*$/, "$1")),
  );
}
