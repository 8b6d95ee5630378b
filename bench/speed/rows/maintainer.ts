import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { bundle } from "../../../test/support/cli.ts";
import { makeRepo, scratchFolder } from "../../../test/support/repo.ts";
import { generateChange, newFile } from "../inputs/change.ts";
import { minified, sourceFile } from "../inputs/code.ts";
import { evidenceFiles } from "../inputs/evidence.ts";
import { generateLedger } from "../inputs/ledger.ts";
import { checkIds, ciWorkflow, policyFiles } from "../inputs/policy.ts";
import { times } from "../inputs/random.ts";
import { withinMultipleOf, withinSeconds, type Row } from "../row.ts";
import { cli, type Stage } from "../stage.ts";

/** Setting a repository up, and auditing it. */
export function maintainerRows(stage: Stage): Row[] {
  const history = (id: string, work: string, targets: Row["targets"], bundleBytes = 0): Row => ({
    id,
    work,
    targets,
    async setUp() {
      const random = stage.random();
      const github = await stage.github({ ...generateChange(random, 1).base, ...policyFiles() });
      const built = minified(stage.random(), bundleBytes);
      for (let number = 1; number <= 200; number++) {
        const added = times(random.between(1, 12), (index) => newFile(random, number * 1000 + index));
        const files: Record<string, string> = Object.fromEntries(
          added.map(({ path, language, blocks }) => [path, sourceFile(language, blocks)]),
        );
        // A minifier's names shift with every build, so most lines change.
        if (built) files["dist/index.js"] = built.replaceAll("store", `s${number}`);
        const evidence = number % 2 ? evidenceFiles(random, files, `work-${number}`) : {};
        github.commit({ ...files, ...evidence }, { message: `Filter archived ${random.noun()}s (#${number})` });
      }
      const { dir } = github.clone();
      const verify = (json: string): void =>
        assert.equal((JSON.parse(json) as { totals: { clear: number } }).totals.clear, 200);
      return { gate: () => cli(dir, ["history", "--last=200", "--format=json"], verify) };
    },
  });
  return [
    {
      id: "init",
      work: "`init`, a repository of about 2,700 files",
      async setUp() {
        const github = await stage.github({ ...generateChange(stage.random(), 2934).base, ...ciWorkflow });
        const clone = github.clone();
        const args = ["init", "--yes", "--no-private", `--action=acme/review-gate@${"a".repeat(40)}`, "--format=json"];
        const verify = (json: string): void =>
          assert.deepEqual((JSON.parse(json) as { checks: string[] }).checks.toSorted(), checkIds.toSorted());
        return {
          gate() {
            clone.git("clean", "--force", "-d", "--quiet");
            return cli(clone.dir, args, verify);
          },
        };
      },
    },
    {
      id: "doctor",
      work: "`doctor --offline`, the same",
      async setUp() {
        const github = await stage.github({ ...generateChange(stage.random(), 2934).base, ...policyFiles() });
        const { dir } = github.clone();
        const verify = (json: string): void => assert.equal((JSON.parse(json) as { ok: boolean }).ok, true);
        return { gate: () => cli(dir, ["doctor", "--offline", "--format=json"], verify) };
      },
    },
    {
      id: "ledger",
      work: "`ledger verify`, 100,000 events",
      targets: [withinSeconds(1)],
      async setUp() {
        const { files, hash } = generateLedger(stage.random(), 100_000);
        const { dir } = makeRepo({}).write(files);
        const verify = (json: string): void => {
          const { status, projection_hash_sha256 } = JSON.parse(json) as Record<string, string>;
          assert.deepEqual([status, projection_hash_sha256], ["ok", hash]);
        };
        return { gate: () => cli(dir, ["ledger", "verify", "--format=json"], verify) };
      },
    },
    {
      id: "replay",
      work: "`replay`, 300 files",
      async setUp() {
        const { github, pull } = await stage.agentPull(300);
        const [folder, snapshot] = [scratchFolder(), "snapshot.json"];
        const args = [
          "check",
          "--base=main",
          `--head=${pull.head}`,
          "--format=json",
          `--snapshot=${join(folder, snapshot)}`,
        ];
        const report = execFileSync(process.execPath, [bundle("cli.js"), ...args], {
          cwd: github.repo.dir,
          encoding: "utf8",
        });
        return { gate: () => cli(folder, ["replay", snapshot, "--format=json"], (json) => assert.equal(json, report)) };
      },
    },
    {
      id: "prune",
      work: "`prune --dry-run`, the evidence of 500 PRs",
      async setUp() {
        const random = stage.random();
        const merged = times(500, (index) => evidenceFiles(random, { [`src/${index}.ts`]: "\n" }, `work-${index}`));
        const { dir } = (await stage.github(Object.fromEntries(merged.flatMap(Object.entries)))).clone();
        const verify = (json: string): void =>
          assert.equal((JSON.parse(json) as { removed: string[] }).removed.length, 1000);
        return { gate: () => cli(dir, ["prune", "--dry-run", "--format=json"], verify) };
      },
    },
    history("history", "`history`, 200 merged PRs", [withinSeconds(10)]),
    history(
      "history-bundles",
      "`history`, the same, each with a rebuilt bundle of 1 MB",
      [withinMultipleOf("history", "those without", 1.5)],
      2 ** 20,
    ),
  ];
}
