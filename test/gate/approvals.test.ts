import { beforeAll, describe, expect, test } from "vitest";
import { evaluate } from "../../src/gate/evaluate.ts";
import { changeFingerprint } from "../../src/snapshot/digest.ts";
import type { PullFacts, Snapshot } from "../../src/snapshot/types.ts";
import {
  changeSnapshot,
  codes,
  person,
  pullFacts,
  receipt,
  REGISTRY,
  registryFile,
  review as reviewText,
  text,
} from "../support/gate.ts";

const [HEAD, SAME, OTHER] = ["a", "b", "c"].map((digit) => digit.repeat(40)) as [string, string, string];
const at = (minute: number) => `2027-01-02T09:0${minute}:00Z`;
const review = (login: string, more = {}) => ({
  author: person(login),
  state: "approved" as const,
  submittedAt: at(5),
  commit: HEAD,
  namedCommits: [],
  ...more,
});
const comment = (login: string, body: string, more = {}) => ({
  author: person(login),
  body,
  createdAt: at(6),
  edited: false,
  ...more,
});
const push = (minute: number, before: string, after: string, beforeHeadAt: string | null = null) => ({
  at: at(minute),
  before,
  after,
  beforeHeadAt,
});
const promote = `/promote ${HEAD.slice(0, 12)}`;
const unreadable = { state: "unreadable", cause: "source", reason: "403" } as const;

let base: Snapshot;
beforeAll(async () => void (base = await changeSnapshot({ x: "" }, { a: "1" })));

function decide(pull: Partial<PullFacts>, registry: object = {}, more: Partial<Snapshot> = {}) {
  const reads = {
    [`file:base:${REGISTRY}`]: text(registryFile(registry)[REGISTRY]),
    ...Object.fromEntries(
      Object.entries({ alice: "write", bob: "admin", author: "write", outsider: "read" }).map(([login, level]) => [
        `permission:${login}`,
        text(level),
      ]),
    ),
    "permission:hidden": unreadable,
    "member:o/db:alice": text(""),
    "member:o/db:bob": { state: "absent" } as const,
    [`fingerprint:${SAME}`]: text(changeFingerprint(base.files)),
    [`fingerprint:${OTHER}`]: text("different"),
    ...Object.fromEntries(
      ["yml", "yaml", "json"].map((extension) => [
        `file:base:.review-gate/work/assignment.${extension}`,
        { state: "absent" } as const,
      ]),
    ),
  };
  return evaluate({ ...base, head: { ref: "work", sha: HEAD }, pull: pullFacts(pull), reads, ...more });
}

test.each<[string, Partial<PullFacts>, string]>([
  ["a writer's approval", { reviews: [review("alice")] }, "promoted"],
  ["an outsider's", { reviews: [review("outsider")] }, "ready"],
  ["a bot's", { reviews: [review("alice", { author: { login: "alice[bot]", isPerson: false } })] }, "ready"],
  ["a deleted account's", { reviews: [review("alice", { author: null })] }, "ready"],
  ["the requester's", { requesters: ["Alice"], reviews: [review("alice")] }, "ready"],
  [
    "a dismissed one",
    { reviews: [review("alice"), review("alice", { state: "dismissed", submittedAt: at(6) })] },
    "ready",
  ],
  ["one whose permission is unknown", { reviews: [review("hidden")] }, "error"],
  ["an unknown permission that does not matter", { reviews: [review("hidden"), review("alice")] }, "promoted"],
  [
    "a writer's request for changes",
    { reviews: [review("alice"), review("bob", { state: "changes_requested", commit: OTHER })] },
    "blocked",
  ],
  [
    "an outsider's request for changes",
    { reviews: [review("alice"), review("outsider", { state: "changes_requested" })] },
    "promoted",
  ],
  [
    "a request for changes by someone unknown",
    { reviews: [review("alice"), review("hidden", { state: "changes_requested" })] },
    "error",
  ],
  [
    "an approval after one's own request",
    { reviews: [review("alice", { state: "changes_requested", submittedAt: at(1) }), review("alice")] },
    "promoted",
  ],
  ["an approval of another change", { reviews: [review("alice", { commit: OTHER })] }, "ready"],
  ["an approval of an identical change", { reviews: [review("alice", { commit: SAME })] }, "promoted"],
  ["an approval of no commit", { reviews: [review("alice", { commit: null })] }, "ready"],
  ["an approval before a retarget", { retargetedAt: at(5), reviews: [review("alice")] }, "ready"],
  ["an approval after a force-push", { forcePushes: [push(1, OTHER, HEAD)], reviews: [review("alice")] }, "promoted"],
  ["a moved approval with no proof", { forcePushes: [push(7, SAME, HEAD)], reviews: [review("alice")] }, "ready"],
  [
    "a moved approval of a commit pushed later",
    { forcePushes: [push(7, SAME, HEAD, at(6))], reviews: [review("alice")] },
    "ready",
  ],
  [
    "a moved approval, proved, of the same change",
    { forcePushes: [push(7, SAME, HEAD, at(1))], reviews: [review("alice")] },
    "promoted",
  ],
  [
    "a moved approval, proved, of another change",
    { forcePushes: [push(1, SAME, OTHER), push(7, OTHER, HEAD)], reviews: [review("alice")] },
    "ready",
  ],
  [
    "a moved approval that names its commit",
    { forcePushes: [push(7, SAME, HEAD)], reviews: [review("alice", { namedCommits: [SAME] })] },
    "promoted",
  ],
  [
    "an approval of an older commit, unmoved by a rebase",
    { forcePushes: [push(7, SAME, HEAD, at(1))], reviews: [review("alice", { commit: OTHER })] },
    "ready",
  ],
  ["/promote", { comments: [comment("alice", `${promote}\r\nthanks`)] }, "promoted"],
  ["/promote with too few digits", { comments: [comment("alice", promote.slice(0, -1))] }, "ready"],
  ["/promote of another commit", { comments: [comment("alice", `/promote ${SAME}`)] }, "ready"],
  ["/promote, edited", { comments: [comment("alice", promote, { edited: true })] }, "ready"],
  ["/promote, quoted", { comments: [comment("alice", `> ${promote}`), comment("bob", `\`${promote}\``)] }, "ready"],
  ["/promote by an outsider", { comments: [comment("outsider", promote)] }, "ready"],
  ["/promote by the author", { comments: [comment("author", promote)] }, "ready"],
  [
    "a bad /promote after a request for changes",
    {
      reviews: [review("bob"), review("alice", { state: "changes_requested" })],
      comments: [comment("alice", "/promote")],
    },
    "blocked",
  ],
])("%s", (_name, pull, verdict) => {
  expect(decide(pull).verdict).toBe(verdict);
});

test("each approval that is not counted has its reason, and one person counts once", () => {
  const { approvals, summary } = decide(
    { reviews: [review("alice"), review("outsider")], comments: [comment("alice", promote)] },
    { approvals: 2 },
  );
  expect([summary, approvals.not_counted]).toEqual([
    "ready: needs 1 more approval",
    [{ login: "outsider", via: "review", reason: "they have no write access" }],
  ]);
});

test("self_promotion allows the comment, and the report says so", () => {
  expect(decide({ comments: [comment("author", promote)] }, { self_promotion: ["@Author"] }).summary).toBe(
    "promoted: approved by author (self-promoted)",
  );
  expect(decide({ requesters: ["alice"], reviews: [review("alice")] }, { self_promotion: ["alice"] }).verdict).toBe(
    "ready",
  );
});

test.each([
  [["bob"], "alice", "ready"],
  [["@Bob"], "bob", "promoted"],
  [["@o/db"], "alice", "promoted"],
  [["o/db"], "bob", "ready"],
  [["o/secret"], "alice", "error"],
])("approvers %j with an approval by %s is %s", (approvers, login, verdict) => {
  expect(decide({ reviews: [review(login)] }, { approvals: 0, rules: [{ paths: ["**"], approvers }] }).verdict).toBe(
    verdict,
  );
});

test("changing evidence in the description voids an approval, and ticking a box or other words do not", () => {
  const then = `Intro\n\n\`\`\`receipt\n${receipt()}\n\`\`\`\n\n<!-- review-gate -->\n${reviewText("- a")}`;
  const editedTo = (body: string, before: string | null = then) =>
    decide(
      {
        reviews: [review("alice")],
        bodyVersions: [
          { at: at(0), body: before },
          { at: at(7), body },
        ],
      },
      {},
      { body },
    ).verdict;
  expect([then.replace("[ ]", "[x]"), then.replace("Intro", "Hello")].map((body) => editedTo(body))).toEqual([
    "promoted",
    "promoted",
  ]);
  expect(
    [then.replace("None.", "It leaks."), then.replace("Work", "Other"), "Gone"].map((body) => editedTo(body)),
  ).toEqual(["ready", "ready", "ready"]);
  expect(editedTo(then, null)).toBe("ready");
});

describe("/waive", () => {
  const registry = {
    approvals: 0,
    checks: { unit: { ci: "test" } },
    rules: [{ paths: ["**"], require: ["unit"], evidence: ["receipt"] }],
  };
  const waive = (target: string, login = "alice", rest = `${HEAD} the runner is down`) =>
    comment(login, `/waive ${target} ${rest}`);

  test("sets one blocker aside on the record, and then a human must approve", () => {
    expect(decide({ comments: [waive("receipt/missing")] }, registry).verdict).toBe("waiting");
    const report = decide({ comments: [waive("receipt/missing"), waive("unit")] }, registry);
    expect(report).toMatchObject({
      verdict: "ready",
      findings: [{ severity: "attention", waived_by: "alice" }],
      waivers: [{ reason: "the runner is down" }, { target: "unit" }],
    });
  });

  test.each([
    ["by an outsider", waive("receipt/missing", "outsider")],
    ["by the author", waive("receipt/missing", "author")],
    ["with no reason", waive("receipt/missing", "alice", HEAD)],
    ["of something unknown", waive("receipt/*")],
    ["of an approval finding", waive("approval/changes-requested")],
  ])("is not followed %s", (_name, said) => {
    expect(codes(decide({ comments: [said] }, registry))).toEqual(["receipt/missing", "approval/command-ignored"]);
  });

  test("covers one CI result, and none that fails or finishes later", () => {
    const ci = (test: string) =>
      Object.entries({ "lint (js)": "failure", test }).map(([name, state], id) => ({
        name,
        state,
        id,
        kind: "status" as const,
        app: null,
        suiteId: null,
        startedAt: null,
        url: null,
      }));
    const withWaiver = (target: string, test: string, rules = {}) =>
      decide(
        { ci: ci(test), reviews: [review("bob")], comments: [waive(target)] },
        { other_checks: "required", ...rules },
      ).verdict;
    expect(["success", "pending", "failure"].map((state) => withWaiver("lint (js)", state))).toEqual([
      "promoted",
      "waiting",
      "blocked",
    ]);
    expect(withWaiver("check/other-failed", "success")).toBe("blocked");
    const two = {
      checks: { lint: { ci: "lint*" }, unit: { ci: "test" } },
      rules: [{ paths: ["**"], require: ["lint", "unit"] }],
    };
    expect([withWaiver("check/failed", "success", two), withWaiver("lint", "success", two)]).toEqual([
      "blocked",
      "promoted",
    ]);
  });

  test("for an earlier head says nothing and does nothing", () => {
    expect(codes(decide({ comments: [waive("receipt/missing", "alice", `${SAME} why`)] }, registry), "block")).toEqual([
      "receipt/missing",
    ]);
  });
});

test("an admin may /promote their own repair of a broken registry, and a writer may not", async () => {
  const snapshot = await changeSnapshot({ [REGISTRY]: "version: [" }, registryFile({}));
  const by = (level: string) =>
    evaluate({
      ...snapshot,
      pull: pullFacts({ comments: [comment("author", `/promote ${snapshot.head.sha}`)] }),
      reads: { ...snapshot.reads, "permission:author": text(level) },
    }).verdict;
  expect([by("admin"), by("write")]).toEqual(["promoted", "ready"]);
});
