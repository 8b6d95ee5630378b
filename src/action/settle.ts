import type { RunningJob } from "../actions/gate-jobs.ts";
import { mapFew } from "../base/concurrency.ts";
import { messageOf } from "../base/text.ts";
import { statusStateOf, worstOf, type Checklist } from "../gate/verdict.ts";
import type { GitHub } from "../github/client.ts";
import { isFault, Moved } from "../github/errors.ts";
import { judge, judgeAgain, sourceOf, type JudgedPull } from "../github/judge.ts";
import { checkRunOf, syncCheckRun, type CheckRun } from "../github/publish/check-run.ts";
import { CHECKLIST_BYTES } from "../github/publish/checklist.ts";
import { syncComment } from "../github/publish/comment.ts";
import { isPosted, ownStatus, postStatus, type Status } from "../github/publish/status.ts";
import type { Details } from "../github/read/details.ts";
import { pinOf } from "../github/read/pins.ts";
import { morePullsAt } from "../github/read/pulls-at.ts";
import type { PullSource } from "../github/source.ts";
import { hasSomethingToSay, renderMarkdown } from "../render/markdown.ts";
import { failureMarkdown, postError } from "./failure.ts";
import { holdersOf } from "./holders.ts";
import type { Inputs, Mode } from "./inputs.ts";
import { log } from "./log.ts";
import { memoOf } from "./standing.ts";
import { subjectKeyOf, type Subject } from "./subjects.ts";

export interface ActionJob extends Omit<Inputs, "token"> {
  github: GitHub;
  mode: Mode;
  running: RunningJob;
  /** Someone has run the job again, and wants a fresh verdict. */
  isRerun?: boolean;
  runUrl: string;
  /** GitHub gives this event a read-only token on a PR from a fork or from Dependabot. */
  mayBeReadOnly: boolean;
}

export interface Settled {
  /** The worst first. Empty if the gate could not decide. */
  judgements: JudgedPull[];
  /** Why the job fails. */
  failures: unknown[];
  /** Other PRs' heads that a PR has just moved on from. The status there may still speak for it. */
  left?: string[];
}

const MOST_WRITES = 8;

const READ_ONLY_FIX =
  "On a PR from a fork or from Dependabot this event's token is read-only whatever the workflow says: run the gate on `workflow_run`, with the two workflows that `review-gate init` writes.";

/** Judges the PRs behind one status and publishes the result. */
export class Settlement {
  #cases: { source: PullSource; judgement?: JudgedPull }[] = [];

  constructor(
    private readonly job: ActionJob,
    private readonly subject: Subject,
    /** Hears the worst judgement before anything is posted. */
    private readonly onJudged?: (judgement: JudgedPull) => void,
  ) {}

  /** Null if something moved and the run is to start again, which only happens with `mayRestart`. */
  async run(mayRestart: boolean): Promise<Settled | null> {
    try {
      await this.#judge();
      const hasArrived = this.#hasArrived;
      // Two jobs can write in the opposite order to that in which they read. So whoever writes looks once more
      // afterwards, and the last write is always borne out by a later look.
      for (let writes = 1; ; writes++) {
        const { summary } = this.#worst.report;
        const { wrote, ...outcome } = await this.#publish();
        if (wrote) await this.#lookAgain();
        if (this.#worst.report.summary === summary || !wrote) return { ...outcome, left: hasArrived ? this.#left : [] };
        if (this.#worst.report.verdict === "promoted") await this.#findSiblings();
        if (writes === MOST_WRITES) throw new Moved(this.subject.pulls[0]?.number ?? 0);
      }
    } catch (error) {
      return error instanceof Moved && mayRestart ? null : await this.#fail(error);
    } finally {
      await Promise.all(this.#cases.map(({ source }) => source.close()));
    }
  }

  /** A PR has come to this head since its status was posted, if it has one. */
  get #hasArrived(): boolean {
    const posted = ownStatus(this.subject.context, this.#cases[0]?.source.details as Details);
    const events = this.#cases.flatMap(({ source }) => source.details?.timelineItems ?? []);
    return !posted || events.some((event) => "afterCommit" in event && event.createdAt >= posted.createdAt);
  }

  get #left(): string[] {
    return this.#cases.flatMap(({ source: { details, formerHeads, pin } }) =>
      formerHeads.filter((sha) =>
        details?.recent.some((other) => subjectKeyOf(other) === subjectKeyOf(pin.position, sha)),
      ),
    );
  }

  get #judgements(): JudgedPull[] {
    const all = this.#cases.flatMap(({ judgement }) => judgement ?? []);
    const worst = worstOf(all.map(({ report }) => report));
    return all.toSorted((a, b) => Number(b.report === worst) - Number(a.report === worst));
  }

  get #worst(): JudgedPull {
    return this.#judgements[0] as JudgedPull;
  }

  async #judge(): Promise<void> {
    const { github, registryPath, running } = this.job;
    const { sha, pulls, queue, batch } = this.subject;
    this.#cases = await mapFew(pulls, 4, async (pull) => {
      const pin = await pinOf(github, pull, pull.headRefOid === sha ? null : sha, queue);
      return { source: sourceOf(github, pin, { registryPath, running, batch }) };
    });
    await mapFew(this.#cases, 4, async (each) => (each.judgement = await judge(each.source)));
    this.onJudged?.(this.#worst);
    // A green can merge the PR at once, so it gets a second look beforehand too.
    if (this.#worst.report.verdict === "promoted") await Promise.all([this.#lookAgain(), this.#findSiblings()]);
  }

  async #findSiblings(): Promise<void> {
    const { key, sha, pulls, isWhole } = this.subject;
    if (isWhole || !pulls.some(({ headRefOid }) => headRefOid === sha)) return;
    const sibling = (await morePullsAt(this.job.github, pulls, sha)).find((other) => subjectKeyOf(other) === key);
    if (sibling) throw new Moved(sibling.number);
  }

  async #lookAgain(): Promise<void> {
    const { key, pulls } = this.subject;
    await mapFew(this.#cases, 4, async (each) => {
      each.judgement = await judgeAgain(each.source, each.judgement as JudgedPull);
      const newcomer = each.source.details?.recent.find(
        (other) => subjectKeyOf(other) === key && !pulls.some(({ number }) => number === other.number),
      );
      if (newcomer) throw new Moved(newcomer.number);
    });
  }

  async #publish(): Promise<Settled & { wrote: boolean }> {
    const { github } = this.job;
    const judgements = this.#judgements;
    const worst = this.#worst;
    const latest = this.#cases[0]?.source.details as Details;
    const [{ wrote, failures }] = await Promise.all([
      this.#postStatus(worst, latest).then(
        (posted) => ({ wrote: posted, failures: [] }),
        (error: unknown) => ({ wrote: false, failures: [error] }),
      ),
      syncCheckRun(
        github,
        latest,
        checkRunOf(worst, this.subject.sha, this.#checklistOf(worst.report), this.job.mode === "observe"),
      ).catch(warn("check run")),
      ...this.#cases.map(({ source, judgement }) => this.#comment(source, judgement as JudgedPull, worst.report)),
    ]);
    // A status that was refused cannot be replaced either. After any other fault, an earlier green may still stand.
    const [failure] = failures;
    if (failure !== undefined && !isFault(failure, "denied")) throw failure;
    const fix = this.job.mayBeReadOnly ? ` ${READ_ONLY_FIX}` : "";
    return {
      wrote,
      judgements,
      failures: failures.map((error) => `The status was not posted. ${messageOf(error)}${fix}`),
    };
  }

  /** Whether there was anything to write. */
  async #postStatus(judged: JudgedPull, latest: Details): Promise<boolean> {
    const { report } = judged;
    const { sha, context, pulls } = this.subject;
    const whose = pulls.length > 1 && report.verdict !== "promoted" ? ` (PR #${report.pull_request?.number})` : "";
    const description = report.summary.replace(/^\w+/, (verdict) => verdict + whose);
    const ids = report.checks.map(({ id }) => id);
    const memo = pulls.length === 1 ? memoOf(this.job, latest, ids, holdersOf(judged, this.job.running.workflow)) : "";
    const status: Status = {
      sha,
      context,
      state: statusStateOf(report.verdict),
      description,
      url: this.job.runUrl + memo,
    };
    if (this.job.mode === "observe" || isPosted(status, latest)) return false;
    await postStatus(this.job.github, status, async () => {
      if (status.state !== "success") return;
      await this.#lookAgain();
      if (this.#worst.report.verdict !== "promoted") throw new Moved(latest.number);
    });
    return true;
  }

  #checklistOf(report: Checklist): string {
    const note = this.job.mode === "observe" ? "\n\nThe gate is only observing: it posts no status." : "";
    return renderMarkdown(report, { maxBytes: CHECKLIST_BYTES, moreUrl: this.job.runUrl }) + note;
  }

  async #comment(source: PullSource, { report }: JudgedPull, worst: Checklist): Promise<void> {
    const { github, comment } = this.job;
    // The comment is about the PR's own head, and not about its turn in the merge queue.
    if (comment === "never" || source.pin.queueSha !== null || !source.details) return;
    const heldBack = report.verdict !== worst.verdict;
    const note = `\n\nPR #${worst.pull_request?.number} has the same head and base and is \`${worst.verdict}\`, so the status that they share says that.`;
    const wanted = comment === "always" || ((heldBack || hasSomethingToSay(report)) && !source.details.isDraft);
    await syncComment(github, source.details, this.#checklistOf(report) + (heldBack ? note : ""), wanted).catch(
      warn("comment"),
    );
  }

  /** Whatever was posted before must not go on saying that all is well. */
  async #fail(error: unknown): Promise<Settled> {
    const { github, comment, mode } = this.job;
    const markdown = failureMarkdown(error);
    const looks = this.#cases.flatMap(({ source }) => (source.pin.queueSha === null && source.details) || []);
    const latest = this.#cases[0]?.source.details;
    const conclusion = mode === "observe" ? "neutral" : "failure";
    const run: CheckRun = { sha: this.subject.sha, conclusion, title: "error", markdown, annotations: [] };
    const [unposted] = await Promise.all([
      mode === "observe" ? [] : postError(this.job, this.subject, error),
      latest && syncCheckRun(github, latest, run, false).catch(warn("check run")),
      ...(comment === "never" ? [] : looks).map((look) =>
        syncComment(github, look, markdown, false).catch(warn("comment")),
      ),
    ]);
    return { judgements: [], failures: [error, ...unposted] };
  }
}

/** Only the status carries the verdict, so nothing else that fails to post changes the job's result. */
function warn(what: string): (error: unknown) => void {
  return (error) => log.warning(`The ${what} was not posted. ${messageOf(error)}`);
}
