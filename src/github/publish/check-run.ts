import { CHECK_RUN_ID_PREFIX, CHECK_RUN_NAME, isGateCheckRun } from "../../actions/gate-names.ts";
import { shorten } from "../../base/text.ts";
import { statusStateOf } from "../../gate/verdict.ts";
import type { Checklist } from "../../gate/verdict.ts";
import { sha256 } from "../../snapshot/digest.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { isFault } from "../errors.ts";
import { inboxText } from "../inbox-note.ts";
import type { JudgedPull } from "../judge.ts";
import type { Details } from "../read/details.ts";
import { essenceOf } from "./checklist.ts";

/** What one request may carry. Findings come most important first, and the checklist holds the rest. */
const MOST_ANNOTATIONS = 50;
const LEVELS = { block: "failure", attention: "warning", note: "notice" } as const;

interface Annotation {
  path: string;
  start_line: number;
  end_line: number;
  annotation_level: (typeof LEVELS)[keyof typeof LEVELS];
  title: string;
  message: string;
}

export interface CheckRun {
  sha: string;
  conclusion: "success" | "failure" | "neutral";
  title: string;
  markdown: string;
  annotations: Annotation[];
  /** For `queue`. */
  text?: string;
}

export function checkRunOf(
  { report, snapshot }: JudgedPull,
  sha: string,
  markdown: string,
  observing: boolean,
): CheckRun {
  const state = observing ? "pending" : statusStateOf(report.verdict);
  return {
    sha,
    conclusion: state === "success" ? "success" : state === "pending" ? "neutral" : "failure",
    title: report.summary,
    markdown,
    annotations: annotationsOf(report, snapshot.files),
    text: inboxText(report),
  };
}

function annotationsOf({ findings }: Checklist, files: ChangedFile[]): Annotation[] {
  const atHead = new Set(files.filter(({ after }) => after !== null).map(({ path }) => path));
  return findings
    .flatMap(({ path, line = 1, severity, code, message, fix, waived_by: waived }) =>
      path !== undefined && atHead.has(path) && waived === undefined
        ? [
            {
              path,
              start_line: line,
              end_line: line,
              annotation_level: LEVELS[severity],
              title: code,
              message: shorten(`${message}\n${fix}`, 4000),
            },
          ]
        : [],
    )
    .slice(0, MOST_ANNOTATIONS);
}

function shortHash(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(-16);
}

/** Annotations can only be added to, so the check run is edited while they stay the same and replaced when they change. */
export async function syncCheckRun(
  github: GitHub,
  { results }: Details,
  run: CheckRun,
  mayCreate = true,
): Promise<void> {
  const { sha, conclusion, markdown, annotations, text } = run;
  const title = shorten(run.title, 250);
  const sameAnnotations = `${CHECK_RUN_ID_PREFIX}${shortHash(annotations)}:`;
  const externalId = sameAnnotations + shortHash([conclusion, title, essenceOf(markdown), text]);
  const [latest] = results
    .filter((node) => node.__typename === "CheckRun")
    .filter((node) => isGateCheckRun(node.name, node.externalId))
    .sort((a, b) => b.databaseId - a.databaseId);
  if (latest ? latest.externalId === externalId : !mayCreate) return;

  const { checks } = github.octokit.rest;
  const fields = { ...github.where, external_id: externalId, status: "completed", conclusion } as const;
  const output = { title, summary: markdown, text };
  if (latest?.externalId?.startsWith(sameAnnotations)) {
    try {
      await checks.update({ ...fields, check_run_id: latest.databaseId, output });
      return;
    } catch (error) {
      // It may be another App's, and GitHub is reported to refuse some edits by the workflow's token.
      if (!isFault(error, "denied", "rejected", "missing")) throw error;
    }
  }
  await checks.create({ ...fields, name: CHECK_RUN_NAME, head_sha: sha, output: { ...output, annotations } });
}
