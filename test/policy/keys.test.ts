import { describe, expect, test } from "vitest";
import { ownersMatcher, readCodeOwners } from "../../src/policy/code-owners.ts";
import { parseRegistry } from "../../src/policy/parse.ts";
import { idleSettings } from "../../src/rules/idle-settings.ts";
import { job, run } from "../actions/support.ts";
import { codes, REGISTRY, text } from "../support/gate.ts";
import { bump, DEPENDABOT, judgePull, waiver, type Case } from "./support.ts";

const registry = (keys: string) => `version: 1\n${keys}\n`;
const saying = (words?: string) => [words ?? []].flat().map((each) => expect.stringContaining(each));
const unreadable = { state: "unreadable", cause: "source", reason: "no answer came" } as const;

describe("CODEOWNERS", () => {
  test.each([
    ["*", "a/b/c", true],
    ["*.js", "src/a.js", true],
    ["*.js", "src/a.JS", false],
    ["/build/logs/", "build/logs/a/b", true],
    ["/build/logs/", "x/build/logs/a", false],
    ["docs/*", "docs/a.md", true],
    ["docs/*", "docs/deep/a.md", false],
    ["docs/*", "x/docs/a.md", false],
    ["/*", "a", true],
    ["/*", "a/b", false],
    ["apps/", "x/apps/a", true],
    ["apps/", "x/apps", false],
    ["**/logs", "a/logs/b/c", true],
    ["/src/**/*", "src/a/b/c", true],
    ["/src/**/test/*", "src/a/test/b", true],
    ["**/docs/*", "docs/docs/a", true],
    ["**/docs/*", "docs/deep/a", false],
    ["/apps/github", "apps/github/a", true],
    ["/apps/github", "apps/github2/a", false],
    ["a?c", "x/abc", true],
    ["*.[ch]", "a.c", false],
    ["/app/[id]/", "app/[id]/page.tsx", true],
    ["/app/\\[id\\]/", "app/[id]/page.tsx", true],
    ["/My\\ Docs/", "My Docs/a", true],
    ["*.{js,ts}", "a.js", false],
    ["!a", "!a", false],
  ])("%s against %s is %s", (pattern, path, owned) => {
    expect(ownersMatcher(readCodeOwners(`${pattern} @a`))(path)).toEqual(owned ? ["@a"] : []);
  });

  test("the last line wins, one with no owner frees its paths, and a faulty one is passed over", () => {
    const ownersOf = ownersMatcher(
      readCodeOwners("\uFEFF# All\r\n* @a\r\n/src/\t@b  @o/t # why\r\n/src/free\r\n/src/typo b\r\n"),
    );
    expect(["x", "src/x", "src/free/x", "src/typo"].map(ownersOf)).toEqual([
      ["@a"],
      ["@b", "@o/t"],
      [],
      ["@b", "@o/t"],
    ]);
  });

  const owned = (before: Case["before"], more: Case = {}) =>
    judgePull(registry("code_owners: true"), { before, approvedBy: ["bob"], ...more });

  test("the report says whose approval is missing for which paths, under both names of a rename", async () => {
    const before = { CODEOWNERS: "/old/ @alice\n/new/ @bob\n/db/ @carol @alice\n", "old/a": "same\n" };
    const { verdict, approvals } = await owned(before, {
      files: { "old/a": null, "new/a": "same\n", "db/b": "1\n", free: "1\n" },
    });
    expect([verdict, approvals.owned]).toEqual([
      "ready",
      [
        { owners: ["@carol", "@alice"], paths: ["db/b"], path_count: 1 },
        { owners: ["@alice"], paths: ["old/a"], path_count: 1 },
      ],
    ]);
  });

  test.each([
    ["the first of its three places", { ".github/CODEOWNERS": "* @alice", CODEOWNERS: "* @bob" }, {}, "ready"],
    ["the last of them", { "docs/CODEOWNERS": "* @alice" }, {}, "ready"],
    [
      "the base's, whatever the PR makes of it",
      { CODEOWNERS: "* @alice" },
      { files: { CODEOWNERS: "* @bob" } },
      "ready",
    ],
    ["a team that has the approver", { CODEOWNERS: "* @o/t" }, { reads: { "member:o/t:bob": text("") } }, "promoted"],
    ["a team that cannot be read", { CODEOWNERS: "* @o/t" }, { reads: { "member:o/t:bob": unreadable } }, "error"],
    ["an address", { CODEOWNERS: "* bob@example.com" }, {}, "ready"],
    [
      "a file that cannot be read",
      { CODEOWNERS: "* @bob" },
      { reads: { "file:base:.github/CODEOWNERS": unreadable } },
      "error",
    ],
    ["a file too large for GitHub", { CODEOWNERS: `${"#".repeat(3_000_000)}\n* @bob` }, {}, "error"],
  ])("%s", async (_what, before, more, verdict) => {
    expect((await owned(before, more)).verdict).toBe(verdict);
  });

  test.each([
    ["no file", null],
    ["a file of comments", "# * @bob\n"],
    ["a link", { symlink: "../OWNERS" }],
  ])("with %s, a human still approves", async (_what, file) => {
    const before = { ".github/CODEOWNERS": file, OWNERS: "* @bob\n" };
    const report = await judgePull(registry("approvals: 0\ncode_owners: true"), { before });
    expect([report.verdict, codes(report)]).toEqual(["ready", ["approval/no-owners"]]);
  });

  test.each([
    ["/src/ @alice, @bob\n", "Line 1 of `CODEOWNERS` would own `src/a.ts`"],
    ["/src/ alice\n", "`alice` is no `@login`"],
    ["/src/ alice\n/src/a.ts\n", undefined],
    ["/lib/ alice\n/db/ @bob\n", undefined],
  ])("a faulty line in %j is named, and needs a human, where it would have decided", async (CODEOWNERS, says) => {
    const { verdict, findings } = await judgePull(registry("approvals: 0\ncode_owners: true"), {
      before: { CODEOWNERS },
    });
    expect([verdict, findings.map(({ message }) => message)]).toEqual([says ? "ready" : "promoted", saying(says)]);
  });
});

describe("when", () => {
  const byBot = (login: string): Case => ({ pull: { author: { login, isPerson: false } } });
  const image = new Uint8Array([0, 1]);
  test.each<[string, Case, boolean]>([
    ["{ authors: ['@Author'] }", {}, true],
    ["{ authors: [other] }", {}, false],
    ["{ authors: [Copilot] }", byBot("copilot-swe-agent[bot]"), true],
    ["{ authors: [renovate] }", byBot("renovate[bot]"), true],
    ["{ authors: ['*[bot]'] }", byBot("renovate[bot]"), true],
    ["{ authors: ['*[bot]'] }", {}, false],
    ["{ base: ['v1.*', 'main '] }", {}, true],
    ["{ base: [main], labels: ['hold*'] }", { labels: ["hold: legal"] }, true],
    ["{ labels: [on\u00a0hold] }", { labels: ["On hold"] }, true],
    ["{ base: [main], labels: [hold] }", {}, false],
    ["{ base: ['release/*'] }", { base: { ref: "origin/release/1", sha: "a".repeat(40) } }, true],
    ["{ base: [lower] }", { pull: { target: "lower" } }, true],
    ["{ lines_over: 1 }", { files: { "src/a": "1\n", "other/b": "1\n2\n" } }, false],
    ["{ lines_over: 1 }", { before: { "src/a": "1\n" }, files: { "src/a": "2\n" } }, true],
    ["{ lines_over: 1 }", { files: { "src/a.png": image } }, false],
    ["{ lines_over: 1 }", { files: { "src/a.ts": image } }, true],
    ["{ files_over: 1 }", { before: { "src/a": "1\n" }, files: { "src/a": null, "src/b": "1\n" } }, false],
  ])("%s for %j is %s", async (when, pull, applies) => {
    const report = await judgePull(registry(`rules: [{ paths: [src], when: ${when}, block: No }]`), pull);
    expect(codes(report, "block")).toEqual(applies ? ["rule/blocked"] : []);
  });

  const hold = registry("rules: [{ paths: ['**'], when: { labels: [hold] }, block: Held }]");

  test("a waiver covers the hold that it saw, and none that comes later", async () => {
    const verdictAt = async (time: string) =>
      (await judgePull(hold, { labels: ["hold"], pull: waiver("rule/blocked", time) })).verdict;
    expect([await verdictAt("2027-01-02T10:00:00Z"), await verdictAt("2027-01-02T08:00:00Z")]).toEqual([
      "ready",
      "blocked",
    ]);
  });

  const old = ".review-gate/a/review.md";
  describe.each<[string, Case]>([
    ["nothing but evidence", { before: { [old]: "x" }, files: { [old]: null } }],
    ["no changed file", { files: {} }],
  ])("a PR of %s", (_what, pull) => {
    test.each([
      ["paths: ['**'], when: { labels: [hold] }, block: Held", "blocked"],
      ["paths: ['**/*'], when: { labels: [hold] }, block: Held", "blocked"],
      ["paths: ['**'], when: { base: [main] }, approvers: [alice]", "ready"],
      ["paths: ['**'], when: { base: [main] }, evidence: [receipt]", "promoted"],
      ["paths: ['**'], when: { files_over: 0 }, block: Large", "promoted"],
      ["paths: [src], block: Frozen", "promoted"],
    ])("under { %s } is %s", async (rule, verdict) => {
      const report = await judgePull(registry(`rules: [{ ${rule} }]`), {
        ...pull,
        labels: ["hold"],
        approvedBy: ["bob"],
      });
      expect(report.verdict).toBe(verdict);
    });
  });

  test.each<[string, Case, string]>([
    ["{ base: ['ma*'], authors: [author] }", {}, "is by `author` and is for `main`."],
    ["{ lines_over: 1 }", { files: { a: "1\n2\n3\n" } }, "changes 3 lines (over 1)."],
    [
      "{ lines_over: 5 }",
      { files: { "a.glb": image } },
      "may change over 5 lines (those of `a.glb` cannot be counted).",
    ],
    ["{ files_over: 1 }", { files: { a: "1\n", b: "2\n" } }, "changes 2 files (over 1)."],
  ])("a block under %s says why", async (when, pull, why) => {
    const { findings } = await judgePull(registry(`rules: [{ paths: ['**'], when: ${when}, block: No }]`), pull);
    expect(findings[0]?.message).toBe(`A rule says \`No\`, since the PR ${why}`);
  });
});

describe("exempt", () => {
  const exempting = registry(`approvals: 2
code_owners: true
exempt: [{ name: docs, paths: [docs, "**/*.yml"] }, { name: bumps, authors: ["${DEPENDABOT}"], update: minor }]
rules: [{ paths: [docs/legal], approvals: 1 }]`);
  const docs = { files: { "docs/a.md": "Words\n" } };
  const reworded = (edit: (message: string) => string): Case => ({
    ...bump("patch"),
    commitMessages: bump("patch").commitMessages!.map(edit),
  });
  const foreign = (login: string | null): Case => {
    const { commits, commitMessages, ...rest } = bump("patch");
    return {
      ...rest,
      commits: [...commits!, { author: DEPENDABOT, login }],
      commitMessages: [...commitMessages!, ...commitMessages!],
    };
  };

  test.each<[string, Case, string | undefined, string]>([
    ["docs", docs, "docs", "promoted"],
    ["a minor update", bump("minor", "patch"), "bumps", "promoted"],
    ["a major one", bump("major"), undefined, "ready"],
    ["one that does not say", bump("patch", null), undefined, "ready"],
    ["a commit with no metadata", { ...bump("patch"), commitMessages: ["Bump"] }, undefined, "ready"],
    ["a message with CRLF", reworded((message) => message.replaceAll("\n", "\r\n")), "bumps", "promoted"],
    ["a squash with other commits", reworded((message) => `${message}\n\n* Migrate the callers`), undefined, "ready"],
    [
      "a squash of two updates",
      reworded((message) => `${bump("major").commitMessages![0]}\n\n* ${message}`),
      undefined,
      "ready",
    ],
    ["a commit by a person", foreign("dev"), undefined, "ready"],
    ["a commit that is not verified", foreign(null), undefined, "ready"],
    [
      "a branch that a person forced onto Dependabot's commit",
      { ...bump("patch"), pull: { ...bump("patch").pull, pushers: [DEPENDABOT, "dev"] } },
      undefined,
      "ready",
    ],
    ["commits that are not known", { ...bump("patch"), commits: undefined }, undefined, "ready"],
    [
      "code renamed into the docs",
      { before: { "a.ts": "1\n" }, files: { "a.ts": null, "docs/a.ts": "1\n" } },
      undefined,
      "ready",
    ],
    ["a link among the docs", { files: { "docs/a": { symlink: "../src" } } }, undefined, "ready"],
    ["no change at all", { files: {} }, undefined, "ready"],
    ["CODEOWNERS", { files: { "docs/CODEOWNERS": "* @bob\n" }, approvedBy: ["bob"] }, undefined, "ready"],
    ["the registry", { files: { [REGISTRY]: `${exempting}# More\n` }, approvedBy: ["bob"] }, undefined, "ready"],
    ["a workflow", { files: { ".github/workflows/a.yml": "on: workflow_dispatch\n" } }, "docs", "ready"],
    ["a rule's approval", { files: { "docs/legal/a.md": "Words\n" } }, "docs", "ready"],
    [
      "failing CI",
      { ...docs, pull: { runs: [run(1, "failure")], ci: [job(1, "test", "failure")] } },
      "docs",
      "blocked",
    ],
  ])("%s", async (_what, pull, entry, verdict) => {
    const report = await judgePull(exempting, { ...pull, before: { CODEOWNERS: "* @alice\n", ...pull.before } });
    expect([report.approvals.exempt, report.verdict]).toEqual([entry, verdict]);
  });

  test.each<[Case, string | undefined]>([
    [bump("major"), "`bumps` does not cover more than a minor update"],
    [bump("patch", null), "whose size Dependabot does not give"],
    [foreign("dev"), "does not verify as by `dependabot[bot]`"],
    [{ files: { "docs/CODEOWNERS": "* @bob\n" } }, "`docs` does not cover a change to `docs/CODEOWNERS`"],
    [{}, undefined],
  ])("a PR that an entry is meant for is told what it lacks: %#", async (pull, says) => {
    expect((await judgePull(exempting, pull)).approvals.reasons).toEqual(saying(says));
  });
});

test("an approver who also pushed is shown as such, and where that is unknown the key cannot be met", async () => {
  const report = await judgePull(registry(""), { approvedBy: ["bob"], pull: { pushers: ["Bob"] } });
  expect([report.verdict, report.approvals.counted[0]?.pushed]).toEqual(["promoted", true]);
  const unknown = await judgePull(registry("approvals_by_pushers: false"), {
    approvedBy: ["bob"],
    pull: { pushers: undefined },
  });
  expect(unknown.verdict).toBe("error");
});

describe("extends", () => {
  const SHARED = "policy/base.yml";
  const own = registry(
    `extends: ./${SHARED}\nchecks: { unit: { manual: Ours } }\nrules: [{ paths: [src], require: [extra] }]`,
  );
  const base = registry(
    "approvals: 2\nchecks: { extra: { manual: Theirs } }\nrules: [{ paths: [src], require: [unit] }]",
  );

  test("each file may require the other's checks, and the repository's own values win", async () => {
    const report = await judgePull(own, { before: { [SHARED]: base } });
    expect([report.checks.map(({ id }) => id), report.approvals.required]).toEqual([["extra", "unit"], 2]);
    expect((await judgePull(`${own}approvals: 1\n`, { before: { [SHARED]: base } })).approvals.required).toBe(1);
  });

  test.each([
    [null, "does not exist"],
    [registry("aprovals: 2"), "not valid at line 2"],
    [registry("extends: other.yml"), "cannot extend another"],
    [base.replace("[unit]", "[nobody]"), "neither file defines"],
  ])("a shared file of %j is an error", async (content, says) => {
    const { verdict, findings } = await judgePull(own, { before: { [SHARED]: content } });
    expect([verdict, findings[0]]).toMatchObject([
      "error",
      { path: REGISTRY, line: 2, message: expect.stringContaining(says) },
    ]);
  });

  test("a PR that changes the shared file changes the registry", async () => {
    const edited = async (content: string | null, was = base) =>
      codes(await judgePull(own, { before: { [SHARED]: was }, files: { [SHARED]: content } }));
    expect(await edited(base.replace("2", "0"))).toEqual(["safeguard/registry", "safeguard/registry-loosened"]);
    expect(await edited(null)).toContain("registry/invalid");
    expect(await edited(base, "version: 2")).toContain("registry/repair");
  });

  test.each(["policy//base.yml", "policy/./base.yml", `O/R/${SHARED}@main`])(
    "no exemption covers an edit to the shared file, when it is named as %s",
    async (source) => {
      const report = await judgePull(registry(`extends: ${source}\nexempt: [{ paths: [policy] }]`), {
        before: { [SHARED]: registry("") },
        files: { [SHARED]: registry("# More") },
        reads: { [`shared:${source}`]: text(registry("")) },
      });
      expect([report.verdict, report.approvals.exempt, codes(report)]).toEqual([
        "ready",
        undefined,
        ["safeguard/registry"],
      ]);
    },
  );

  test.each([
    ["approvals: 2", ["alice", "bob"]],
    ["code_owners: true", ["alice"]],
    ["rules: [{ paths: [.github], require: [theirs], approvers: [alice] }]", ["alice"]],
  ])("while the shared file is broken, the registry's own %j still guards it", async (keys, enough) => {
    const verdictWith = async (approvedBy: string[]) => {
      const { verdict } = await judgePull(registry(`extends: o/p/r.yml@v1\n${keys}`), {
        before: { CODEOWNERS: "* @alice\n" },
        files: { [REGISTRY]: registry("approvals: 0") },
        reads: { "shared:o/p/r.yml@v1": text("version: 2") },
        approvedBy,
      });
      return verdict;
    };
    expect([await verdictWith(["bob"]), await verdictWith(enough)]).toEqual(["ready", "promoted"]);
  });

  test("another repository that is out of reach is an error, and no PR can use that to be judged by the default", async () => {
    const pull = {
      reads: { "shared:o/p/r.yml@v1": unreadable },
      files: { [REGISTRY]: registry("") },
      approvedBy: ["bob"],
    };
    expect((await judgePull(registry("extends: o/p/r.yml@v1"), pull)).verdict).toBe("error");
  });
});

test.each([
  ["code_owners: true", "", "code owners need no longer approve"],
  ["approvals_by_pushers: false", "", "those who pushed"],
  ["", "exempt: [{ name: docs, paths: [docs] }]", "fits `docs` needs no approval"],
  ["exempt: [{ update: patch }]", "exempt: [{ update: minor }]", "fits `minor`"],
  ["exempt: [{ paths: [docs, '!docs/api'] }]", "exempt: [{ paths: [docs] }]", "fits `docs`"],
  ["exempt: [{ paths: [docs] }]", "exempt: [{ paths: [docs/guide], authors: [a] }]", undefined],
  ["", "not_ci: [test]", "`test` no longer counts as CI"],
  ["", "extends: o/p/r.yml@v1", "now follows `o/p/r.yml@v1`"],
  ["rules: [{ paths: [a], block: No }]", "", "a waiver of its block"],
  [
    "rules: [{ paths: [a], block: No }]",
    "rules: [{ paths: [a], when: { labels: [x] }, block: No }]",
    "without the label `x`",
  ],
  [
    "rules: [{ paths: [a], when: { lines_over: 5 }, block: No }]",
    "rules: [{ paths: [a], when: { lines_over: 9 }, block: No }]",
    "up to 9 lines",
  ],
  [
    "rules: [{ paths: [a], when: { lines_over: 5 }, block: No }]",
    "rules: [{ paths: [a], when: { lines_over: 2 }, block: No }]",
    undefined,
  ],
  [
    "rules: [{ paths: [a], when: { base: [x, y] }, block: No }]",
    "rules: [{ paths: [a], when: { base: [x] }, block: No }]",
    "other branches than `x`",
  ],
  [
    "rules: [{ paths: [a], when: agent, block: No }]",
    "rules: [{ paths: [a], when: { agent: true }, block: No }]",
    undefined,
  ],
])("from %j to %j the registry loosens: %s", async (before, after, says) => {
  const { findings } = await judgePull(registry(before), {
    files: { [REGISTRY]: registry(after) },
    reads: { "shared:o/p/r.yml@v1": text(registry("")) },
  });
  const said = findings.filter(({ code }) => code === "safeguard/registry-loosened").map(({ message }) => message);
  expect(said).toEqual(saying(says));
});

test.each([
  ["rules: [{ paths: [docs], approvals: 0 }]", "use `exempt`"],
  ["approvals: 2\nrules: [{ paths: [a], approvals: 2 }]", "only raise"],
  ["rules: [{ paths: [a], approvers: [codeowners] }]", "`code_owners: true`"],
  ["rules: [{ paths: [a], approvers: ['x[bot]'] }]", "No approval that counts"],
  ["rules: [{ paths: ['*'], when: { labels: [hold] }, block: No }]", "write `**`"],
  ["rules: [{ paths: [a] }]", "asks for nothing"],
  [
    "rules: [{ name: all, paths: ['**'], approvals: 3 }, { paths: [docs], approvals: 2 }]",
    "adds nothing to the rule `all`",
  ],
  ["rules: [{ paths: [a], risk: high }, { paths: [a], risk: high }]", "adds nothing"],
  ["rules: [{ paths: ['**'], block: No }]", "blocks every PR"],
  ["rules: [{ paths: [a], risk: high, when: { authors: [x] }, except_authors: [X] }]", "excepts every author"],
  ["rules: [{ paths: [a], risk: high, except_authors: [dependabot] }]", "`dependabot[bot]`"],
  ["checks: { unit: { ci: test } }", "No rule requires"],
  ["approvals: 0\nexempt: [{ paths: [docs] }]", "nothing to set aside"],
  ["exempt: [{ authors: ['renovate[bot]'], update: patch }]", "Dependabot's commits"],
  ["self_promotion: [org/team]", "no person"],
  ["rules: [{ paths: ['**'], when: agent, approvals: 3 }, { paths: [docs], approvals: 2 }]", undefined],
  ["rules: [{ paths: ['**', '!docs'], approvals: 3 }, { paths: [docs], approvals: 2 }]", undefined],
  [
    "exempt: [{ paths: [docs] }]\nrules: [{ paths: [docs/legal], approvals: 1 }, { paths: [b], risk: high }]",
    undefined,
  ],
  ["extends: o/p/r.yml@v1\nchecks: { unit: { ci: test } }\nrules: [{ paths: [a], approvals: 1 }]", undefined],
])("in %j, what does nothing is: %s", (keys, says) => {
  const said = idleSettings(parseRegistry(registry(keys)).value).map(({ message, fix }) => `${message} ${fix}`);
  expect(said).toEqual(saying(says));
});

test.each([
  ["codeowners: true", "`code_owners`"],
  ["rules: [{ paths: [a], labels: [x], block: No }]", "under `when`"],
  ["rules: [{ paths: [a], when: agnet }]", "`agent`"],
  ["rules: [{ paths: [a], when: { agent: false } }]", "Remove `agent: false`"],
  ["rules: [{ paths: [a], when: { base: ['!main'] } }]", "names that the rule is for"],
  ["rules: [{ paths: [a], when: { labels: ['!tested'] } }]", "names that the rule is for"],
  ["rules: [{ paths: [a], when: { labels: ['(blocked|do-not-merge)'] } }]", "entry of its own"],
  ["rules: [{ paths: [a], when: { base: ['release/.*'] } }]", "`*` matches anything"],
  ["rules: [{ paths: [a], when: { base: ['{main,next}'] } }]", "entry of its own"],
  ["rules: [{ paths: [a], when: { base: ['v[0-9]*'] } }]", "Only `*`"],
  ["rules: [{ paths: [a], when: { authors: [org/interns] } }]", "A team cannot"],
  ["exempt: [{ name: all }]", "`paths`"],
  ["exempt: [{ update: all }]", "`patch`"],
  ["extends: ../other.yml", "repository's root"],
])("%j is refused", (keys, fix) => {
  expect(parseRegistry(registry(keys))).toMatchObject({
    ok: false,
    problems: [{ line: 2, fix: expect.stringContaining(fix) }],
  });
});
