import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { bundle, cli } from "./support/cli.ts";
import { makeRepo, scratchFolder } from "./support/repo.ts";

const root = join(import.meta.dirname, "..");
const npm = (cwd: string, ...args: string[]) =>
  execFileSync("npm", [...args, "--offline", "--no-audit", "--no-fund", "--cache", scratchFolder()], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });

test.each(["npm pack", "a git URL"])("an install from %s gives a working review-gate, with no download", (way) => {
  const source = makeRepo();
  for (const path of ["package.json", "package-lock.json", "action.yml", "examples", "schemas"])
    cpSync(join(root, path), join(source.dir, path), { recursive: true });
  cpSync(dirname(bundle("cli.js")), join(source.dir, "dist"), { recursive: true });
  source.commit();
  const address =
    way === "npm pack" ? join(source.dir, npm(source.dir, "pack").trim()) : `git+${pathToFileURL(source.dir).href}`;
  const prefix = scratchFolder();
  npm(prefix, "install", "--global", "--prefix", prefix, address);
  const work = makeRepo({ a: "1" }).branch("work").write({ b: "2" });
  expect(execFileSync(join(prefix, "bin", "review-gate"), ["check"], { cwd: work.dir, encoding: "utf8" })).toContain(
    "1 file changed",
  );
});

test("the bundle carries the licences of what is in it", () => {
  const licences = readFileSync(join(dirname(bundle("cli.js")), "licenses.txt"), "utf8");
  for (const name of ["@actions/core", "@octokit/rest", "minimatch", "yaml", "prismjs"])
    expect(licences).toMatch(new RegExp(`^${name} \\d.*\\n\\n(?!The package ships no)`, "m"));
});

test("what was stored in format version 1 still opens", async () => {
  const folder = join(root, "test/fixtures/format-1");
  const documents = readdirSync(folder).filter((name) => name !== "snapshot.json");
  expect((await cli(folder, ["validate", "--format", "json", ...documents])).json()).toMatchObject({
    valid: true,
    files: { length: 5 },
  });
  expect((await cli(folder, ["replay", "snapshot.json", "--format", "json"])).json().verdict).toBe("promoted");
});
