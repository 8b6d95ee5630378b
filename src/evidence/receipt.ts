import type { Change } from "../policy/change.ts";
import { finding, unreadableFinding, type Finding } from "../findings/finding.ts";
import { validateReceipt, type Continuation, type Receipt } from "../generated/receipt.ts";
import { parseDocument, type Format, type Parsed } from "../base/document.ts";
import type { Fault, Pointer } from "../base/schema-errors.ts";
import { quote, quoteSome } from "../base/text.ts";
import { documentLoader, loadingOf, type Loading } from "./attachments.ts";
import type { BoundReceipt } from "./gather.ts";

export type { Receipt };

/** The states in which the work is not offered for review. */
export const UNFINISHED_STATES: Receipt["lifecycle_state"][] = ["failed", "canceled", "awaiting_input"];

/** Why a run set the receipt's state, unless the author chose it or has edited it since. */
export function overrulingOf({ overruled, lifecycle_state }: Receipt): Receipt["overruled"] {
  return overruled?.to === lifecycle_state ? overruled : undefined;
}

export function receiptJson(receipt: object): string {
  return `${JSON.stringify(receipt, null, 2)}\n`;
}

/** A receipt as it stands in a PR's description. */
export function receiptBlock(receipt: object): string {
  return `\`\`\`receipt\n${receiptJson(receipt)}\`\`\``;
}

const PERSISTENT = ["authorization_reference", "inspect_command", "stop_command", "recovery_notes"] as const;
const CONTINUATION_NEEDS: Record<Continuation["kind"], readonly (keyof Continuation)[]> = {
  none: [],
  approved_persistent: PERSISTENT,
  bounded_development_job: [...PERSISTENT, "job_id", "deadline", "result_location"],
};

export function parseReceipt(text: string, format: Format): Parsed<Receipt> {
  // The checklist's template is fenced for the description, and is also pasted into files as it is.
  const unfenced = text.replace(/^(\s*)```receipt[ \t]*(\r?\n[^]*\n)```\s*$/, "$1$2");
  return parseDocument(unfenced, format, validateReceipt, (receipt) => [
    ...timeFaults(receipt),
    ...continuationFaults(receipt.continuation),
    ...pathFaults(receipt),
  ]);
}

export const receiptLoader = documentLoader("receipt/invalid", parseReceipt);

/** A receipt in a fenced block of the PR's description, which opens at `line`. */
export function loadBodyReceipt({ text, line }: { text: string; line: number }): Loading<Receipt> {
  return loadingOf(
    parseReceipt("\n".repeat(line) + text, text.trimStart().startsWith("{") ? "json" : "yaml"),
    undefined,
    "receipt/invalid",
  );
}

function isRealTime(time: string): boolean {
  const day = time.slice(0, 10);
  return !Number.isNaN(Date.parse(time)) && new Date(day).toISOString().startsWith(day);
}

function timeFaults({ started_at, ended_at, continuation }: Receipt): Fault[] {
  const times: [Pointer, string | undefined][] = [
    [["started_at"], started_at],
    [["ended_at"], ended_at],
    [["continuation", "deadline"], continuation.deadline],
  ];
  const faults: Fault[] = times.flatMap(([at, time]) =>
    time === undefined || isRealTime(time)
      ? []
      : [{ at, message: `${quote(time)} is not a real time.`, fix: "Write it like `2027-01-02T09:00:00Z`." }],
  );
  if (faults.length === 0 && Date.parse(ended_at) < Date.parse(started_at)) {
    faults.push({
      at: ["ended_at"],
      message: `The work ended at ${quote(ended_at)}, before it started at ${quote(started_at)}.`,
      fix: "Correct one of the two.",
    });
  }
  return faults;
}

function continuationFaults(continuation: Continuation): Fault[] {
  const at = ["continuation"];
  const { kind } = continuation;
  if (kind === "none") {
    const given = (["stop_command", "job_id"] as const).filter((key) => continuation[key]?.trim());
    return given.length === 0
      ? []
      : [
          {
            at,
            message: `The continuation is \`none\`, yet it has ${quoteSome(given)}.`,
            fix: "Name the kind of work that goes on, or remove them.",
          },
        ];
  }
  const missing = CONTINUATION_NEEDS[kind].filter((key) => !continuation[key]?.trim());
  return missing.length === 0
    ? []
    : [
        {
          at,
          message: `A continuation of kind ${quote(kind)} lacks ${quoteSome(missing, 7)}.`,
          fix: "Fill them in, or stop the work and set the kind to `none`.",
        },
      ];
}

const MOST_EVIDENCE_PATHS = 200;

function tidyPath(path: string): string {
  return path
    .trim()
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".")
    .join("/");
}

function pathFaults({ evidence_paths: paths = [] }: Receipt): Fault[] {
  if (paths.length > MOST_EVIDENCE_PATHS) {
    return [
      {
        at: ["evidence_paths"],
        message: `There are ${paths.length} evidence paths, past the limit of ${MOST_EVIDENCE_PATHS}.`,
        fix: "Name their folder instead.",
      },
    ];
  }
  return paths.flatMap((path, index) =>
    /^\s*(?:[\\/~]|[A-Za-z][\w+.-]*:[\\/])|\p{Cc}/u.test(path) ||
    tidyPath(path) === "" ||
    tidyPath(path).split("/").includes("..")
      ? [
          {
            at: ["evidence_paths", index],
            message: `${quote(path)} is not a path inside the repository.`,
            fix: "Write it from the repository's root.",
          },
        ]
      : [],
  );
}

/** What one valid receipt says about how the work ended. */
export function receiptFindings(
  { read, snapshot }: Change,
  { value: receipt, path, lineOf, binding, inherited }: BoundReceipt,
): Finding[] {
  const findings: Finding[] = [];
  const at = (...pointer: Pointer): Pick<Finding, "path" | "line"> => ({ path, line: lineOf(pointer) });
  const { lifecycle_state: state, continuation } = receipt;
  const why = overrulingOf(receipt)?.reason ?? receipt.message;
  const saying = why?.trim() ? `: ${quote(why, 400)}` : "";

  if (UNFINISHED_STATES.includes(state)) {
    findings.push(
      finding(
        "receipt/not-complete",
        `The receipt says that the work ended as ${quote(state)}${saying}.`,
        at("lifecycle_state"),
      ),
    );
  } else if (state === "blocked_for_human_review") {
    findings.push(
      finding("receipt/needs-human", `The author stopped for a human's decision${saying}.`, at("lifecycle_state")),
    );
  }
  if (binding === "stale" && !inherited) {
    findings.push(
      finding("receipt/stale", "The change has moved on since the receipt was written, so its results do not count.", {
        ...at("change_digest"),
        ...(path === undefined && { fix: "Replace it with what `review-gate run --print` prints." }),
      }),
    );
  } else if (binding === "before-merge") {
    const message = "The receipt was written before the base was merged in. The PR's own edits are the same.";
    findings.push(finding("receipt/before-merge", message, at("change_digest")));
  }
  if (continuation.kind !== "none") {
    findings.push(
      finding("receipt/continuation", describeContinuation(continuation, snapshot.takenAt), at("continuation")),
    );
  }
  receipt.evidence_paths?.forEach((named, index) => {
    const found = read.get({ kind: "exists", side: "head", path: tidyPath(named) });
    if (found.state === "unreadable")
      findings.push(unreadableFinding("receipt/missing-evidence", tidyPath(named), found));
    else if (found.state === "absent") {
      findings.push(
        finding(
          "receipt/missing-evidence",
          `The receipt names ${quote(named)} as evidence, but it does not exist at the head.`,
          at("evidence_paths", index),
        ),
      );
    }
  });
  return findings;
}

function describeContinuation(continuation: Continuation, now: string): string {
  const say = (key: keyof Continuation): string => quote(continuation[key] ?? "");
  const overdue = Date.parse(continuation.deadline ?? "") < Date.parse(now) ? ", which has passed" : "";
  const what =
    continuation.kind === "bounded_development_job"
      ? `the job ${say("job_id")} runs until ${say("deadline")}${overdue}, with its result at ${say("result_location")}`
      : `${continuation.description ? say("description") : "something"} keeps running`;
  return `The receipt says that ${what}. Authorization claimed: ${say("authorization_reference")}. Inspect: ${say("inspect_command")}. Stop: ${say("stop_command")}. Recovery: ${say("recovery_notes")}.`;
}
