// Holds the stand-in GitHub, and what the gate sends it, to GitHub's OpenAPI description.
// Usage: npx tsx scripts/check-openapi.ts [TEST FILE…]    By default, every test of the product.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Description } from "../test/stand-in/openapi.ts";
import { routes } from "../test/stand-in/rest/router.ts";
import { tour } from "../test/stand-in/tour.ts";
import { trafficVariable, type Exchange } from "../test/stand-in/traffic.ts";
import { installOnDemand } from "./on-demand.ts";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The distinct exchanges that `work` causes, in this process or its children. */
async function record(work: () => unknown): Promise<Exchange[]> {
  const scratch = mkdtempSync(join(tmpdir(), "review-gate-openapi-"));
  const folder = join(scratch, "traffic");
  Object.assign(process.env, { [trafficVariable]: folder, REVIEW_GATE_TEST_SCRATCH: scratch });
  try {
    await work();
    const files = existsSync(folder) ? readdirSync(folder) : [];
    const lines = new Set(files.flatMap((file) => readFileSync(join(folder, file), "utf8").trimEnd().split("\n")));
    return [...lines].map((line) => JSON.parse(line) as Exchange);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const problems = new Map<string, number>();
const report = (problem: string): unknown => problems.set(problem, (problems.get(problem) ?? 0) + 1);

function runTests(files: string[]): void {
  // The stand-in's own tests send it bad requests on purpose.
  const others = readdirSync(join(root, "test")).flatMap((name) => (name === "stand-in" ? [] : `test/${name}`));
  const selection = files.length > 0 ? files : others;
  const args = [
    join(root, "node_modules/vitest/vitest.mjs"),
    "run",
    "--project=product",
    ...selection,
    "--reporter=dot",
  ];
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" });
  if (status !== 0) report("The tests failed, so their traffic may be incomplete.");
}

const file = join(installOnDemand("@octokit/openapi", "24.0.0"), "generated/api.github.com.json");
const description = new Description(JSON.parse(readFileSync(file, "utf8")));
const toured = await record(tour);
const tested = await record(() => runTests(process.argv.slice(2)));
const exchanges = [...toured, ...tested];

if (tested.length === 0) report("The tests made no REST request.");
for (const route of Object.keys(routes)) {
  if (!exchanges.some((exchange) => exchange.route === route && exchange.status < 400)) {
    report(`${route}: never answered. Add it to test/stand-in/tour.ts.`);
  }
}
for (const exchange of exchanges) {
  for (const problem of description.problems(exchange)) report(`${exchange.route}: ${problem}`);
}

console.log(
  `${Object.keys(routes).length} routes; ${toured.length} exchanges from the tour, ${tested.length} from the tests.`,
);
for (const [exception, count] of description.excused) console.log(`Exception (${count}): ${exception}`);
for (const [problem, count] of problems) console.error(`Problem (${count}): ${problem}`);
console.log(problems.size ? `${problems.size} problems.` : "Everything else matches the description.");
process.exitCode = problems.size ? 1 : 0;
