import assert from "node:assert/strict";
import type { Changes } from "../../../test/stand-in/index.ts";
import { generateChange, planted } from "../inputs/change.ts";
import { block, oneLine, typescript } from "../inputs/code.ts";
import { policyFiles } from "../inputs/policy.ts";
import type { Contest, Side } from "../measure.ts";
import { faster, withinMegabytes, withinMultipleOf, type Row } from "../row.ts";
import { cli, dangerScript, verifyDanger, verifyReport, type Stage } from "../stage.ts";

function dangerLocal(cwd: string): Side {
  const args = [dangerScript(), "local", "--base", "main", "--failOnErrors"];
  return () => ({ args, cwd, verify: ({ stdout }) => verifyDanger(stdout) });
}

const verifyWaiting = (json: string): void => verifyReport(json, "waiting");

export function checkRows(stage: Stage): Row[] {
  const workingTree = (count: number, targets?: Row["targets"]): Row => ({
    id: `check-${count}`,
    work: `\`check\`, ${count.toLocaleString("en")} files`,
    targets,
    async setUp() {
      const { github, pull } = await stage.agentPull(count);
      const { dir } = github.clone(pull);
      return { gate: () => cli(dir, ["check", "--format=json"], verifyWaiting), danger: dangerLocal(dir) };
    },
  });

  async function commits(base: Changes, files: Changes, finding?: string): Promise<Contest> {
    const github = await stage.github(base);
    const { head } = github.openPull({ files });
    return {
      gate: () =>
        cli(github.repo.dir, ["check", "--base=main", `--head=${head}`, "--format=json"], (json) =>
          verifyReport(json, "waiting", finding),
        ),
    };
  }

  const manyRules = (count: number, targets?: Row["targets"]): Row => ({
    id: `rules-${count}`,
    work: `\`check\`, ${count.toLocaleString("en")} files against 500 rules`,
    targets,
    setUp() {
      const { base, files } = generateChange(stage.random(), count, true);
      return commits({ ...base, ...policyFiles(500) }, files);
    },
  });

  /** One huge file of code, with the schedule at its very end. */
  function hugeFile(size: (code: string) => number, total: number, format: (code: string) => string): Changes {
    const [random, parts] = [stage.random(), [] as string[]];
    for (let sum = 0; sum < total; sum += size(parts.at(-1)!)) parts.push(format(block(random, typescript)));
    return { [planted.path]: parts.join("") + format(planted.text) };
  }

  return [
    {
      id: "check-floor",
      work: "`check`, no change",
      async setUp() {
        const { dir } = (await stage.github(policyFiles())).clone();
        const verify = (json: string): void => assert.match(json, /"files": 0,/);
        return { gate: () => cli(dir, ["check", "--format=json"], verify) };
      },
    },
    workingTree(20, [faster(3)]),
    {
      id: "hook-stop",
      work: "`hook stop`, 20 files",
      targets: [faster(3)],
      async setUp() {
        const { github, pull } = await stage.agentPull(20);
        const [clone, unlisted] = [github.clone(pull), "packages/late.ts"];
        const input = JSON.stringify({
          session_id: "bench",
          cwd: clone.dir,
          hook_event_name: "Stop",
          stop_hook_active: false,
        });
        const verify = (json: string): void => {
          assert.equal((JSON.parse(json) as { decision: string }).decision, "block");
          assert(json.includes(unlisted), "the file that the review omits is not named");
        };
        let edits = 0;
        return {
          // The hook blocks only once for each state of the tree.
          gate: () =>
            cli(clone.write({ [unlisted]: `export const edits = ${++edits};\n` }).dir, ["hook", "stop"], verify, {
              input,
            }),
          danger: dangerLocal(clone.dir),
        };
      },
    },
    workingTree(3000, [faster(2)]),
    manyRules(3000),
    manyRules(30_000, [withinMultipleOf("rules-3000", "3,000 files", 12), withinMegabytes(500)]),
    {
      id: "long-line",
      work: "`check`, one line of 5 MB",
      setUp() {
        const file = hugeFile((code) => code.length, 5 * 2 ** 20, oneLine);
        return commits(policyFiles(), file, "persistence/not-scanned");
      },
    },
    {
      id: "long-diff",
      work: "`check`, a diff of 200,000 lines",
      setUp() {
        const lineCount = (code: string): number => code.split("\n").length - 1;
        return commits(
          policyFiles(),
          hugeFile(lineCount, 200_000, (code) => `${code}\n`),
        );
      },
    },
  ];
}
