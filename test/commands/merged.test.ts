import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { assignment, codes, receipt, registryFile, review } from "../support/gate.ts";
import { makeRepo, TestRepo } from "../support/repo.ts";
import { report } from "./support.ts";

const registry = (paths: string) =>
  registryFile({ rules: [{ paths: [paths], when: "agent", evidence: ["review", "receipt"] }] });
const work = (id: string, name = "oldName", fields = {}) => ({
  [`.review-gate/${id}/review.md`]: review(`- src/${name}.ts`),
  [`.review-gate/${id}/receipt.json`]: receipt({ subject: `Add ${name}`, change_digest: `sha256:${"0".repeat(64)}` }),
  [`.review-gate/${id}/assignment.yml`]: assignment({ scope: { paths: [`src/${name}.ts`] }, ...fields }),
});

test("a rename that touches merged evidence is an ordinary change, and no sign of an agent", async () => {
  const repo = makeRepo({ ...registry("**"), ...work("long-ago"), a: "oldName" }).branch("rename");
  expect(await report(repo.write({ ...work("long-ago", "newName"), a: "newName" }))).toMatchObject({
    verdict: "ready",
    agent: { written: false },
    evidence: { attached: [] },
    findings: [],
  });
});

test("evidence files trigger no rule", async () => {
  const base = registryFile({ checks: { docs: { ci: "docs" } }, rules: [{ paths: ["**/*.md"], require: ["docs"] }] });
  const repo = makeRepo(base)
    .branch("work")
    .write({ "a.ts": "", ".review-gate/work/review.md": review("- a.ts") });
  expect((await report(repo)).checks).toEqual([]);
});

test("the prompts of the repository's PR template are no answers", async () => {
  const template = review("- a.ts").replace("Retries uploads.", "Describe your change.");
  const repo = makeRepo({
    ...registryFile({ rules: [{ paths: ["**"], evidence: ["review"] }] }),
    ".github/PULL_REQUEST_TEMPLATE.md": template,
  });
  const body = join(new TestRepo().write({ body: template.replaceAll("\n", "\r\n") }).dir, "body");
  const judged = await report(repo.branch("work").write({ "a.ts": "" }), "--body", body);
  expect([codes(judged), judged.findings[0].message]).toEqual([
    ["review/missing-section"],
    expect.stringContaining("`Summary`"),
  ]);
});

test("prune removes what no open assignment needs, and plan and history answer as before", async () => {
  const open = { ".review-gate/open/assignment.yml": assignment({ depends_on: ["needed"] }) };
  const repo = makeRepo({ ...registry("**"), ".review-gate/README.md": "Ours" });
  repo.commit({ ...work("done"), "src/oldName.ts": "" });
  repo.commit({ ...work("needed"), ...work("edited"), ...open, ".review-gate/plain/receipt.json": receipt() });
  const tip = repo.git("rev-parse", "HEAD");
  repo.branch("tidy").write({ ".review-gate/edited/notes.txt": "Mine", ".review-gate/tidy/receipt.json": receipt() });
  const json = async (...args: string[]) => (await cli(repo.dir, [...args, "--format", "json"])).json();
  const answers = () => Promise.all([json("plan"), json("history", "--base", tip)]);
  const before = await answers();

  const planned = await json("prune", "--dry-run");
  expect([planned.removed.length, await json("prune")]).toEqual([4, planned]);
  expect(readdirSync(join(repo.dir, ".review-gate")).sort()).toEqual(["README.md", "edited", "needed", "open", "tidy"]);
  expect(await answers()).toEqual(before);
  repo.commit({ ".review-gate/edited/notes.txt": null, ".review-gate/tidy": null });
  expect(await answers()).toEqual(before);
  expect(await report(repo)).toMatchObject({ verdict: "ready", findings: [] });
  repo.write({ ".review-gate/later/assignment.yml": assignment({ depends_on: ["done", "open"] }) });
  expect((await json("plan")).waves).toEqual([["open"], ["later"]]);
});
