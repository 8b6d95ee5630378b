import { setOutput, summary } from "@actions/core";
import { messageOf } from "../base/text.ts";
import { worstOf, type Checklist } from "../gate/verdict.ts";
import type { JudgedPull } from "../github/judge.ts";
import { escapeMessage } from "../render/escape.ts";
import { renderMarkdown } from "../render/markdown.ts";
import { paintFor } from "../render/paint.ts";
import { renderText } from "../render/text.ts";
import { snapshotHash } from "../snapshot/digest.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { failureMarkdown } from "./failure.ts";
import { log } from "./log.ts";
import { OutputFiles } from "./output-files.ts";
import type { Standing } from "./standing.ts";

/** The runner rejects a summary of more than 1 MiB. */
const SUMMARY_BYTES = 900_000;
/** A sweep over more PRs than this lists them, a line each. */
const MOST_CHECKLISTS = 5;

/** What a job has to show. A sweep may judge hundreds of PRs, so only a few snapshots are kept. */
export class Results {
  readonly #reports: Checklist[] = [];
  readonly #snapshots = new Map<Checklist, Snapshot>();
  readonly #files = new OutputFiles();
  readonly #failures = new Set<string>();
  #worst: JudgedPull | undefined;
  #undecided = false;
  #standing: Standing | undefined;

  /** Starts on the files of what is likely to be the job's one judgement. */
  foresee({ snapshot }: JudgedPull): void {
    void this.#files.save(snapshot);
  }

  add(judgements: JudgedPull[], failures: unknown[]): void {
    for (const judgement of judgements) {
      const { report, snapshot } = judgement;
      if (this.#reports.push(report) <= MOST_CHECKLISTS) this.#snapshots.set(report, snapshot);
      if (!this.#worst || worstOf([this.#worst.report, report]) === report) {
        this.#worst = judgement;
      }
      if (report.verdict === "error") this.#failures.add(`PR #${report.pull_request?.number}: ${report.summary}`);
    }
    for (const failure of failures) this.#failures.add(messageOf(failure));
    this.#undecided ||= judgements.length === 0;
  }

  keep(standing: Standing): void {
    this.#standing = standing;
    if (standing.verdict === "error") this.#failures.add(`PR #${standing.number}: ${standing.summary}`);
  }

  /** Why the job fails. */
  get failures(): string[] {
    return [...this.#failures];
  }

  /** Writes the log, the outputs and the job summary. */
  async show(): Promise<void> {
    const reports = this.#reports.sort((a, b) => numberOf(a) - numberOf(b));
    const brief = reports.length > MOST_CHECKLISTS;
    for (const report of reports) {
      log.info(`PR #${numberOf(report)}${brief ? `: ${report.summary}` : `\n${renderText(report, paintFor(false))}`}`);
    }
    const standing = this.#standing;
    if (standing)
      log.info(`PR #${standing.number}: this event cannot change the verdict, so it stands. ${standing.summary}`);
    else if (reports.length === 0 && !this.#undecided) log.info("This event concerns no open PR.");
    const worst = this.#undecided ? undefined : this.#worst;
    await this.#setOutputs(worst);
    const saved = worst && (await this.#files.save(worst.snapshot));
    const hashOf = (report: Checklist): string | undefined =>
      report === worst?.report ? saved : snapshotHash(this.#snapshots.get(report) as Snapshot);

    const maxBytes = Math.floor(SUMMARY_BYTES / reports.length);
    const parts = [
      ...(this.#undecided ? [failureMarkdown(this.failures.slice(0, 20).join(" "))] : []),
      ...reports.map((report) =>
        brief
          ? `- ${linkTo(report)} ${escapeMessage(report.summary)}`
          : `${renderMarkdown(report, { maxBytes })}\n\n${linkTo(report)}, snapshot \`${hashOf(report)}\`\n`,
      ),
    ];
    if (parts.length === 0) return;
    await summary
      .addRaw(parts.join("\n"), true)
      .write()
      .catch((error: unknown) => log.warning(`The job summary was not written. ${messageOf(error)}`));
  }

  async #setOutputs(worst: JudgedPull | undefined): Promise<void> {
    setOutput("verdict", this.#undecided ? "error" : (worst?.report.verdict ?? this.#standing?.verdict ?? ""));
    setOutput(
      "required-checks",
      JSON.stringify(worst?.report.checks.map(({ id }) => id) ?? this.#standing?.requiredChecks ?? []),
    );
    if (!worst) return this.#files.discard();
    for (const [name, path] of Object.entries(await this.#files.finish(worst.snapshot, worst.report)))
      setOutput(name, path);
  }
}

function numberOf(report: Checklist): number {
  return report.pull_request?.number ?? 0;
}

function linkTo(report: Checklist): string {
  return `[PR #${numberOf(report)}](${report.pull_request?.url})`;
}
