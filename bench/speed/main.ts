// The speed benchmark. docs/performance.md gives the method.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { buildBundle } from "../../scripts/build.ts";
import { messageOf } from "../../src/base/text.ts";
import { wholeNumber } from "../../src/commands/shared/command.ts";
import { costTable } from "./cost.ts";
import { Stopwatch, type Result } from "./measure.ts";
import type { Row } from "./row.ts";
import { agentRows } from "./rows/agent.ts";
import { checkRows } from "./rows/check.ts";
import { githubRows } from "./rows/github.ts";
import { maintainerRows } from "./rows/maintainer.ts";
import { dangerVersion, latencyMs, Stage } from "./stage.ts";
import { table } from "./table.ts";

const program = new Command("npm run bench --")
  .option("--only <rows>", "rows to run, by id or its first word, with commas between: action,check-20")
  .option("--runs <n>", "timed runs of each side (default: 7 beside a peer, else 3)", wholeNumber)
  .option("--seed <n>", "what the inputs are generated from", wholeNumber, 1)
  .option("--mergewarden <file>", "MergeWarden's bundle, to compare the Action with it too", (file) => resolve(file))
  .option("--repository <folder>", "take the agent's PR from this repository's commits", (folder) => resolve(folder))
  .option("--keep", "keep the inputs and the bundle, and print each command, for profiling")
  .parse();
const options = program.opts<{
  only?: string;
  runs?: number;
  seed: number;
  mergewarden?: string;
  repository?: string;
  keep?: boolean;
}>();

const floor: Row = {
  id: "node",
  work: "Starting Node, for comparison",
  setUp: async () => ({
    gate: () => ({ args: ["--print", "1"], cwd: tmpdir(), verify: ({ stdout }) => assert.equal(stdout.trim(), "1") }),
  }),
};

const names = options.only?.split(",").map((name) => name.trim());

function select(all: Row[]): Row[] {
  const selects = (name: string, { id }: Row): boolean => id === name || id.startsWith(`${name}-`);
  const unknown = names?.find((name) => name !== "cost" && !all.some((row) => selects(name, row)));
  if (unknown !== undefined)
    program.error(`There is no row "${unknown}". The rows: cost, ${all.map(({ id }) => id).join(", ")}.`);
  return all.filter((row) => names?.some((name) => selects(name, row)) ?? true);
}

const stage = new Stage(options.seed, options.repository);
const rows = select([
  floor,
  ...githubRows(stage, options.mergewarden),
  ...checkRows(stage),
  ...agentRows(stage),
  ...maintainerRows(stage),
]);
const results = new Map<string, Result>();
const stopwatch = new Stopwatch();
const scratch = mkdtempSync(join(tmpdir(), "review-gate-bench-"));
Object.assign(process.env, {
  REVIEW_GATE_TEST_SCRATCH: scratch,
  GIT_CONFIG_GLOBAL: join(scratch, "no-config"),
  GIT_CONFIG_NOSYSTEM: "1",
});
process.on("SIGINT", () => process.exit(130));
process.on("exit", () => options.keep || rmSync(scratch, { recursive: true, force: true }));

await buildBundle(join(scratch, "dist"));
for (const [index, row] of rows.entries()) {
  console.error(`[${index + 1}/${rows.length}] ${row.id}`);
  try {
    const contest = await row.setUp();
    if (options.keep) {
      const { cwd, args } = await contest.gate();
      console.error(`  in ${cwd}: node ${args.join(" ")}`);
    }
    results.set(row.id, await stopwatch.measure(contest, options.runs ?? (contest.danger ? 7 : 3)));
  } catch (error) {
    console.error(`${row.id} failed: ${messageOf(error)}\n`);
    process.exitCode = 1;
  }
}
stopwatch.close();
await stage.close();

const git = execFileSync("git", ["--version"], { encoding: "utf8" }).trim();
if (names?.includes("cost") ?? true) console.log(`${await costTable(options.seed)}\n`);
console.log(`${table(rows, results)}

Node ${process.versions.node}, ${git}, Danger JS ${dangerVersion}; ${availableParallelism()} cores of ${cpus()[0]?.model}, \
load ${loadavg()[0]!.toFixed(1)}; ${latencyMs} ms per request; seed ${options.seed}; ${Math.round(process.uptime())} s in all.`);
