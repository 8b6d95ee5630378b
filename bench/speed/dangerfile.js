// The part of the gate's job that Danger can do, done the cheapest way that Danger allows.
/* global danger, fail, warn, markdown, schedule */
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");

const isEvidence = (path) => path.startsWith(".review-gate/");
const keepsRunning = /\bcron\.schedule\(|\bsetInterval\(|\bsystemctl enable\b|\bcrontab -|\.listen\(|restart: always/;

function requiredChecks() {
  const rules = JSON.parse(readFileSync("danger-rules.json", "utf8"));
  const touched = rules.filter(({ paths }) => {
    const match = danger.git.fileMatch(...paths);
    return match.edited || match.deleted;
  });
  return [...new Set(touched.flatMap((rule) => rule.require))];
}

function checkEvidence(changed) {
  const read = (name) =>
    readFileSync(
      changed.find((path) => isEvidence(path) && path.endsWith(name)),
      "utf8",
    );
  if (JSON.parse(read("receipt.json")).lifecycle_state !== "complete") fail("The work is not complete.");
  const review = read("review.md");
  for (const heading of ["summary", "files", "commands", "weaknesses", "checklist"]) {
    if (!new RegExp(`^#+ .*${heading}`, "im").test(review)) fail(`The review has no ${heading} section.`);
  }
  const listed = new Set(Array.from(review.matchAll(/`([^`]+)`/g), (match) => match[1]));
  const omitted = changed.filter((path) => !isEvidence(path) && !listed.has(path));
  if (omitted.length > 0) fail(`The review omits ${omitted.slice(0, 5).join(", ")}.`);
}

// Danger's own structuredDiffForFile parses the whole diff again for each file, and its lists garble deleted files.
async function patches() {
  if (danger.github) {
    const { api, thisPR } = danger.github;
    const pull = { owner: thisPR.owner, repo: thisPR.repo, pull_number: thisPR.number };
    return api.paginate(api.pulls.listFiles, { ...pull, per_page: 100 });
  }
  const diff = execFileSync("git", ["diff", "-U0", "main...HEAD"], { encoding: "utf8", maxBuffer: 2 ** 30 });
  return diff.split("\ndiff --git ").map((patch) => ({ filename: / b\/(.*)/.exec(patch)[1], patch }));
}

async function checkFiles() {
  const files = await patches();
  checkEvidence(files.map((file) => file.filename));
  for (const { filename, patch = "" } of files) {
    if (patch.split("\n").some((line) => line.startsWith("+") && keepsRunning.test(line))) {
      warn(`${filename} starts something that keeps running.`);
    }
  }
}

async function checkCiAndApproval(required) {
  const { api, thisPR, pr, reviews } = danger.github;
  const { data } = await api.checks.listForRef({
    owner: thisPR.owner,
    repo: thisPR.repo,
    ref: pr.head.sha,
    per_page: 100,
  });
  for (const name of required) {
    if (!data.check_runs.some((run) => run.name === name && run.conclusion === "success"))
      fail(`${name} has not passed.`);
  }
  if (!reviews.some((review) => review.state === "APPROVED" && review.commit_id === pr.head.sha)) fail("Not approved.");
}

const required = requiredChecks();
markdown(`Required checks: ${required.join(", ")}`);
schedule(Promise.all([checkFiles(), danger.github && checkCiAndApproval(required)]));
