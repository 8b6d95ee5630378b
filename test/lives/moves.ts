// What people and other systems do to a PR. A move returns its line of the story, or nothing where it cannot be made.
import type { Changes, Pull } from "../stand-in/index.ts";
import type { Life } from "./life.ts";
import { BOT, HOLD, randomPolicy, REGISTRY, registryText } from "./setting.ts";

type Move = (life: Life, pull: Pull) => string | false | undefined;

export const short = (sha: string) => sha.slice(0, 7);

/** One file that the base and each PR change in a line of their own, so that merges touch it and never conflict. */
const SHARED = "src/shared.txt";
export const sharedFile = { [SHARED]: Array.from({ length: 20 }, (_, line) => `${line}\n`).join("") };

function editShared({ github }: Life, commit: string, owner: number): Changes {
  const lines = github.objects.read(github.objects.entry(commit, SHARED)!.oid)!.bytes.toString().split("\n");
  return { [SHARED]: lines.with(owner * 5, `${lines[owner * 5]}+`).join("\n") };
}

function work(life: Life, commit: string, number: number): Changes {
  const folder = life.random.pick(["src", "src", "src", "docs", "billing", "shared", "shared", "shared"]);
  return folder === "shared"
    ? editShared(life, commit, number)
    : { [`${folder}/${number}-${life.github.nextId()}.txt`]: "work\n" };
}

/** Dependabot's messages say how far it moves a dependency. */
function messageOf({ random }: Life, author: string, subject: string) {
  if (author !== BOT) return subject;
  const size = random.pick(["patch", "patch", "patch", "minor"]);
  const metadata = `- dependency-name: left-pad\n  update-type: version-update:semver-${size}`;
  return `${subject} (${size})\n\n---\nupdated-dependencies:\n${metadata}\n...`;
}

const headline = ({ world, head }: Pull) => JSON.stringify(world.objects.commit(head)!.message.split("\n")[0]);

export function open(life: Life) {
  const { github, random, actions } = life;
  const [fork, draft, skip] = [0.2, 0.2, 0.05].map((odds) => random.chance(odds));
  const author = fork
    ? random.pick(["stranger", "newcomer"])
    : life.setting.policy?.exempt && random.chance(0.5)
      ? BOT
      : "dev";
  actions.newcomers.add("newcomer");
  const files = work(life, github.branches.get("main")!, life.pulls.length + 1);
  const pull = github.openPull({
    files,
    author,
    fork,
    draft,
    message: messageOf(life, author, skip ? "Work [skip ci]" : "Work"),
  });
  life.pulls.push(pull);
  const how = [fork && "from a fork", draft && "as a draft"].filter(Boolean).join(" ");
  return `${author} opens #${pull.number} at ${short(pull.head)} ${headline(pull)} (${Object.keys(files).join()}) ${how}`;
}

const push =
  (message: string): Move =>
  (life, pull) => {
    const files = work(life, pull.head, life.pulls.indexOf(pull) + 1);
    return `push ${short(pull.push(files, messageOf(life, pull.author.login, message)))} ${headline(pull)} (${Object.keys(files).join()})`;
  };

const reviewer = ({ random }: Life) => random.pick(["bob", "bob", "bob", "carol", "carol", "passer-by", "helper[bot]"]);

const review =
  (state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED"): Move =>
  (life, pull) =>
    `${pull.review(reviewer(life), state).author.login} reviews: ${state}`;

/** The base moves on if it has not yet, and often someone has just approved, so that much is at stake. */
const catchUp =
  (how: "updateBranch" | "rebase"): Move =>
  (life, pull) => {
    const approved = life.random.chance(0.5) ? `${pull.review("bob").author.login} approves, then ` : "";
    const moved = pull.comparison().behind === 0 ? `${moveBase(life)}, then ` : "";
    const moveReviews = life.random.chance(0.7);
    return `${approved}${moved}${how} to ${short(pull[how]({ moveReviews }))}${moveReviews ? ", and GitHub moves the reviews" : ""}`;
  };

function moveBase(life: Life) {
  const { github, random } = life;
  const files = random.chance(0.8)
    ? editShared(life, github.branches.get("main")!, 0)
    : { [`base/${github.nextId()}.txt`]: "base\n" };
  github.commit(files);
  return `main changes ${Object.keys(files).join()}`;
}

const targetOf = (life: Life, pull: Pull) =>
  life.random.pick(life.targets.filter((target) => target.pull === pull)).sha;

/** Each with its weight. */
export const moves: Record<string, [number, Move]> = {
  open: [1.5, (life) => life.pulls.length < 3 && open(life)],
  openTwin: [
    0.7,
    ({ github, pulls }, { head, fork }) => {
      if (pulls.length >= 3 || fork || github.objects.commit(head)!.message.includes("[skip ci]")) return false;
      pulls.push(github.openPull({ head }));
      return `#${pulls.at(-1)!.number} is opened with the same head`;
    },
  ],
  close: [0.7, (life, pull) => life.open.length > 1 && (pull.close(), "closed")],
  changeWorkflows: [
    1.5,
    ({ setting, random, github }, pull) => {
      const ci = random.pick(setting.ci.filter(({ queued }) => !queued));
      if (!ci) return false;
      const isThere = github.objects.entry(pull.head, ci.path);
      return `push ${short(pull.push({ [ci.path]: isThere ? null : ci.text }))}, which ${isThere ? "removes" : "adds"} ${ci.path}`;
    },
  ],
  push: [2, push("Work")],
  pushToBot: [
    6,
    (life, pull) => {
      if (pull.author.login !== BOT) return false;
      const author = life.random.pick(["dev", BOT]);
      const sha = pull.push({ [`src/${life.github.nextId()}.txt`]: "more\n" }, messageOf(life, BOT, "More"), {
        by: "dev",
        author,
        verified: true,
      });
      return `dev pushes ${short(sha)}, signed and with ${author} as its author`;
    },
  ],
  skipCi: [1.5, push("Work [skip ci]")],
  pushBack: [
    0.5,
    (_, pull) => {
      const { parents } = pull.world.objects.commit(pull.head)!;
      return (
        pull.comparison().commits.includes(parents[0]!) && `force-push back to ${short(pull.forcePush(parents[0]!))}`
      );
    },
  ],
  updateBranch: [2.5, catchUp("updateBranch")],
  rebase: [1, catchUp("rebase")],
  moveBase: [0.5, moveBase],
  changeRegistry: [
    0.5,
    ({ setting, random, github }) => {
      setting.policy = randomPolicy(
        random,
        setting.ci.some(({ jobs }) => jobs.includes("test")),
      );
      github.commit({ [REGISTRY]: registryText(setting.policy) });
      return `main's registry becomes ${JSON.stringify(setting.policy)}`;
    },
  ],
  draft: [1.5, (_, pull) => (pull.setDraft(!pull.draft), pull.draft ? "made a draft" : "marked ready")],
  edit: [3, ({ github }, pull) => pull.edit(`Description ${github.nextId()}`) && "the description is edited"],
  hold: [
    5,
    ({ setting }, pull) => {
      if (!setting.policy?.holds) return false;
      pull[pull.labels.has(HOLD) ? "unlabel" : "label"](HOLD, "alice");
      return `the label ${HOLD} ${pull.labels.has(HOLD) ? "goes on" : "comes off"}`;
    },
  ],
  reopen: [0.5, (_, pull) => (pull.close(), pull.reopen(), "closed and reopened")],

  approve: [6, review("APPROVED")],
  requestChanges: [2, review("CHANGES_REQUESTED")],
  remark: [0.5, review("COMMENTED")],
  dismiss: [
    2,
    ({ random }, pull) => {
      const chosen = random.pick(
        pull.reviews.filter(({ state }) => state === "APPROVED" || state === "CHANGES_REQUESTED"),
      );
      chosen?.dismiss();
      return chosen && `a review by ${chosen.author.login} is dismissed`;
    },
  ],
  promote: [3, (life, pull) => `${pull.comment(reviewer(life), `/promote ${pull.head}`).author.login} writes /promote`],
  takeBack: [
    1.5,
    ({ random }, pull) => {
      const comment = pull.comments.findLast(({ body }) => body.startsWith("/promote"));
      if (random.chance(0.5)) comment?.delete();
      else comment?.edit("Never mind");
      return comment && `${comment.author.login} takes /promote back`;
    },
  ],

  rerun: [
    4,
    (life, pull) => {
      const run = life.random.pick(life.runsOn(targetOf(life, pull)).filter(({ isOver }) => isOver));
      const which = run?.record.outcome === "failure" && life.random.chance(0.5) ? "failed" : "all";
      if (run) life.actions.rerun(run, which);
      return run && `${life.nameOf(run)} is run again (${which} jobs)`;
    },
  ],
  release: [
    6,
    ({ actions }, pull) => {
      const held = actions.runs.filter((run) => run.isHeld && run.record.sha === pull.head);
      for (const run of held) actions.rerun(run);
      return held.length > 0 && "a maintainer releases the runs";
    },
  ],
  deploy: [
    5,
    ({ setting, random }, pull) => {
      if (!setting.ci.some(({ text }) => text.includes("deployment_status"))) return false;
      const state = random.pick(["pending", "success", "success"]);
      pull.deploy(state);
      return `the preview is ${state}`;
    },
  ],
  outsideStatus: [
    4,
    (life, pull) => {
      if (!life.setting.outsideCi) return false;
      const [context, state] = life.random.pick([
        ["tide", "pending"],
        ["farm", "pending"],
        ["farm", "success"],
        ["farm", "failure"],
      ] as const);
      return `${context} is ${state} on ${short(life.github.status(targetOf(life, pull), context, state).sha)}`;
    },
  ],
  outsideCheck: [
    3,
    (life, pull) => {
      if (!life.setting.outsideCi) return false;
      const [sha, result] = [targetOf(life, pull), life.random.pick(["success", "success", "failure"] as const)];
      const running = life.github.checkRunsOn(sha, "scan").find(({ completedAt }) => !completedAt);
      const { outcome } = running?.set(result) ?? life.github.checkRun(sha, "scan", "in_progress", "scanner");
      return `scan is ${outcome} on ${short(sha)}`;
    },
  ],

  enqueue: [
    8,
    ({ queue }, pull) => {
      if (pull.gateStatus?.state !== "success" || pull.draft || queue.some((entry) => entry.pull === pull))
        return false;
      queue.push(pull.enqueue(queue.at(-1)));
      return `queued as ${short(queue.at(-1)!.sha)}`;
    },
  ],
  merge: [
    1,
    (life, pull) =>
      pull.gateStatus?.state === "success" &&
      life.open.length > 1 &&
      pull.comparison().changes.every(({ path }) => !path.startsWith(".github/")) &&
      pull.merge() &&
      "merged",
  ],
};
