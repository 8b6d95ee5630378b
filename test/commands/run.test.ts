import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { cli, start } from "../support/cli.ts";
import { assignment, codes, fillIn, receipt, registryFile } from "../support/gate.ts";
import { scratchFolder, type Files } from "../support/repo.ts";
import { project, RECEIPT, report, REVIEW, written } from "./support.ts";

const isRunning = (pidFile: string) =>
  execFileSync("ps", ["-eo", "pid=,stat="], { encoding: "utf8" })
    .split("\n")
    .some((row) => new RegExp(`^\\s*${readFileSync(pidFile, "utf8").trim()}\\s+[^Z\\s]`).test(row));
const stubborn = (pidFile: string) =>
  `sh -c 'trap "" TERM; echo $$ > ${pidFile}; exec sleep 60' & until [ -s ${pidFile} ]; do sleep 0.05; done`;

test("one command and a few sentences make valid evidence, and a pass is reused until the change moves", async () => {
  const log = join(scratchFolder(), "log");
  const repo = project({ smoke: { run: `echo ran >> ${log}` } });
  const first = await cli(join(repo.dir, "src"), ["run"]);
  expect(first).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("1 untracked file as part of the change, so commit or remove them: `src/a.ts`"),
  });
  expect(codes(await report(repo))).toEqual(Array(3).fill("review/missing-section"));
  fillIn(repo, REVIEW);
  repo.commit();
  expect(await report(repo, "--head", "HEAD")).toMatchObject({
    verdict: "ready",
    checks: [{ state: "claimed" }],
    findings: [],
  });

  expect((await cli(repo.dir, ["run"])).stdout).not.toContain("read it again");
  expect(readFileSync(log, "utf8")).toBe("ran\n");
  await cli(repo.dir, ["run", "--force"]);
  const feedback = await cli(repo.write({ "src/b.ts": "2" }).dir, ["run"]);
  expect([feedback.stdout, repo.read(REVIEW)]).toEqual([
    expect.stringContaining("read it again"),
    expect.stringContaining("- `src/b.ts`"),
  ]);
  expect(readFileSync(log, "utf8")).toBe("ran\nran\nran\n");
});

test("real exit codes are recorded, and the author's own fields are kept", async () => {
  const own = { subject: "Mine", evidence_paths: ["src"], agents: [{ role: "mapper" }] };
  const repo = project({ bad: { run: "exit 3" }, good: { run: "echo fine" } }).write({ [RECEIPT]: receipt(own) });
  const result = await cli(repo.dir, ["run", "--role", "implementer", "--round", "2", "--format", "json"]);
  expect([result.code, result.json().path]).toEqual([1, RECEIPT]);
  expect(written(repo)).toMatchObject({
    ...own,
    agents: [{ role: "mapper" }, { role: "implementer", round: 2 }],
    lifecycle_state: "failed",
    checks: [{ exit_code: 3 }, { exit_code: 0 }],
  });
});

test("a file's name is never run as a command", async () => {
  const names = ["src/a b.rb", "src/$(touch pwned).rb", "src/it's;`id`.rb", "-rf.rb"];
  const repo = project({ each: { run: 'cat "{path}"', each: "**/*.rb" } }).write(
    Object.fromEntries(names.map((name) => [name, "x"])),
  );
  expect((await cli(repo.dir, ["run"])).code).toBe(0);
  expect([
    written(repo).checks.length,
    existsSync(join(repo.dir, "pwned")),
    (await report(repo)).checks[0].state,
  ]).toEqual([4, false, "claimed"]);
});

test("a time-out, and a command's own end, take its whole process group with them", async () => {
  const [slow, left] = [join(scratchFolder(), "pid"), join(scratchFolder(), "pid")];
  const repo = project({ slow: { run: `${stubborn(slow)}; wait`, timeout: "1s" }, leaves: { run: stubborn(left) } });
  expect((await cli(repo.dir, ["run"])).code).toBe(1);
  expect(written(repo).checks).toMatchObject([{ timed_out: true, exit_code: 124 }, { exit_code: 0 }]);
  expect([isRunning(slow), isRunning(left)]).toEqual([false, false]);
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
] as const)("%s leaves a canceled receipt and no process", async (signal, code) => {
  const pidFile = join(scratchFolder(), "pid");
  const repo = project({ quick: { run: "true" }, slow: { run: `${stubborn(pidFile)}; wait` } });
  const { child, done } = start("cli.js", ["run"], { cwd: repo.dir });
  await vi.waitUntil(() => existsSync(pidFile) && isRunning(pidFile), { timeout: 60_000 });
  child.kill(signal);
  expect((await done).code).toBe(code);
  expect(written(repo)).toMatchObject({ lifecycle_state: "canceled", checks: [{ id: "quick" }] });
  expect(isRunning(pidFile)).toBe(false);
});

test("an assignment's commands run only when trusted, and a PR's own registry adds none", async () => {
  const mark = join(scratchFolder(), "ran");
  const repo = project(
    {},
    { ".review-gate/work/assignment.yml": assignment({ acceptance_commands: [`touch ${mark}`] }) },
  );
  repo.write(registryFile({ checks: { own: { run: `touch ${mark}` } }, rules: [{ paths: ["**"], require: ["own"] }] }));
  const untrusted = await cli(repo.dir, ["run"]);
  await Promise.all([cli(repo.dir, ["check"]), cli(repo.dir, ["hook", "stop"]), cli(repo.dir, ["draft"])]);
  expect([
    untrusted.code,
    untrusted.stderr.includes(`touch ${mark}`),
    existsSync(mark),
    written(repo).lifecycle_state,
  ]).toEqual([1, true, false, "awaiting_input"]);
  expect([(await cli(repo.dir, ["run", "--trust-assignment"])).code, existsSync(mark)]).toEqual([0, true]);
});

test("nothing is written over a broken receipt, through a symlink, outside the repository or where git ignores it", async () => {
  const outside = scratchFolder();
  const cases: [Files, string[], string][] = [
    [{ [RECEIPT]: '{"subject": "mine",' }, ["run"], "left as it is"],
    [{ ".review-gate": { symlink: outside } }, ["run"], "is a symlink"],
    [{ [REVIEW]: { symlink: join(outside, "x") } }, ["draft"], "is a symlink"],
    [{}, ["draft", "../../x"], "is not an id"],
    [{ ".gitignore": ".review-gate\n" }, ["run"], "git ignores"],
  ];
  for (const [files, args, message] of cases) {
    const repo = project({}).write(files);
    const before = repo.git("status", "--porcelain", "--ignored", "-uall");
    expect(await cli(repo.dir, args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(repo.git("status", "--porcelain", "--ignored", "-uall")).toBe(before);
  }
  expect(existsSync(join(outside, "x")) || existsSync(join(outside, "work"))).toBe(false);
});

test("a YAML receipt keeps its comments", async () => {
  const path = ".review-gate/work/receipt.yml";
  const repo = project({ smoke: { run: "true" } }).write({
    [path]:
      "version: 1\nsubject: Mine # keep\nlifecycle_state: failed\nstarted_at: 2020-01-01T00:00:00Z\nended_at: 2020-01-01T00:00:00Z\ncontinuation: {kind: none}\n",
  });
  await cli(repo.dir, ["run"]);
  expect([repo.read(path).includes("Mine # keep"), (await report(repo)).checks[0].state]).toEqual([true, "claimed"]);
});

test("a run refreshes the list and the results, and loses nothing that the author wrote", async () => {
  const repo = project({ smoke: { run: "test -f src/b.ts" } }).write({ "src/gone.ts": "", "src/noted.ts": "" });
  await cli(repo.dir, ["run"]);
  fillIn(repo, REVIEW);
  const edited =
    `${repo.read(REVIEW).replace("`src/noted.ts`", "`src/noted.ts`: my note")}\n## Extra\n\n- \`src/gone.ts\`\n`.replaceAll(
      "\n",
      "\r\n",
    );
  repo.write({ [REVIEW]: edited, "src/gone.ts": null, "src/noted.ts": null, "src/b.ts": "" });
  await cli(repo.dir, ["run"]);
  expect(repo.read(REVIEW)).toBe(
    edited
      .replace("- `src/gone.ts`\r\n", "")
      .replace("my note\r\n", "my note\r\n- `src/b.ts`\r\n")
      .replace("failed (exit code 1)", "passed (exit code 0)"),
  );
});

test("evidence goes where the registry keeps it, or into the PR's description", async () => {
  const placed = project({}, {}, { evidence: { review: ["docs/reviews/*.md"] } });
  expect((await cli(placed.dir, ["draft", "--format", "json"])).json().path).toBe("docs/reviews/work.md");

  const repo = project({ smoke: { run: "true" } });
  const body = join(scratchFolder(), "body.md");
  writeFileSync(body, (await cli(repo.dir, ["run", "--print"])).stdout);
  const drafted = (await cli(repo.dir, ["draft", "--print", "--body", body])).stdout.replace(
    /<!-- [A-Z].*-->/g,
    "Words.",
  );
  writeFileSync(body, `${readFileSync(body, "utf8")}\n${drafted}`);
  expect([existsSync(join(repo.dir, ".review-gate")), await report(repo, "--body", body)]).toMatchObject([
    false,
    { verdict: "ready", checks: [{ state: "claimed" }] },
  ]);
});

test.each([RECEIPT, REVIEW])("a branch name that a merged %s has used gets a folder of its own", async (path) => {
  const repo = project({}, { [path]: receipt() });
  expect((await cli(repo.dir, ["run", "--format", "json"])).json().id).toBe(
    `work-${repo.git("rev-parse", "main").slice(0, 7)}`,
  );
});

test("draft keeps results and lists of the author's own, and refuses a fence that is never closed", async () => {
  const repo = project({ smoke: { run: "true" } });
  await cli(repo.dir, ["run"]);
  const own = repo
    .read(REVIEW)
    .replace("(exit code 0)", "$&\n- `npm run e2e`: failed (exit code 1)")
    .replace("- `src/a.ts`", "$&\n\nWorth a look too:\n\n- `docs/d.md`");
  await cli(repo.write({ [REVIEW]: own }).dir, ["draft"]);
  expect(repo.read(REVIEW)).toBe(own);
  expect(await cli(repo.write({ [REVIEW]: `\`\`\`\n${own}` }).dir, ["draft"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("never closed"),
  });
  expect(repo.read(REVIEW)).toBe(`\`\`\`\n${own}`);
});
