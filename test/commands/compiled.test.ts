import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bundle } from "../support/cli.ts";
import { scratchFolder } from "../support/repo.ts";

/** A copy of the bundle, with a cache of its own. */
function install() {
  const [dist, home] = [scratchFolder(), scratchFolder()];
  cpSync(dirname(bundle("cli.js")), dist, { recursive: true });
  const folder = join(home, "review-gate", "compiled");
  return {
    home,
    folder,
    program: join(dist, "program.cjs"),
    cacheFile: () => join(folder, readdirSync(folder)[0]!),
    help: (env = {}) =>
      execFileSync(process.execPath, [join(dist, "cli.js"), "--help"], {
        cwd: home,
        env: { XDG_CACHE_HOME: home, ...env },
        encoding: "utf8",
      }),
  };
}

test("the code of an earlier release is not run, though its source was just as long", () => {
  const { program, help } = install();
  expect(help()).toContain("Every day:");
  writeFileSync(program, readFileSync(program, "utf8").replace("Every day:", "Every DAY:"));
  expect(help()).toContain("Every DAY:");
});

test.each([
  ["altered", (code: string) => code.replace("Every day:", "Every DAY:")],
  ["cut short", (code: string) => code.slice(0, code.length / 2)],
  ["empty", () => ""],
])("compiled code that is %s is replaced", (_, damage) => {
  const { cacheFile, help } = install();
  const text = help();
  writeFileSync(cacheFile(), damage(readFileSync(cacheFile(), "latin1")), "latin1");
  const damaged = readFileSync(cacheFile());
  expect(help()).toBe(text);
  expect(readFileSync(cacheFile()).equals(damaged)).toBe(false);
});

test("the CLI works where no cache can be kept", () => {
  const { home, help } = install();
  writeFileSync(join(home, "review-gate"), "not a folder");
  expect(help()).toContain("Every day:");
});

test.each([{ XDG_CACHE_HOME: "cache" }, { XDG_CACHE_HOME: "", HOME: "" }, { NODE_DISABLE_COMPILE_CACHE: "1" }])(
  "with %j, nothing is kept, least of all in the current folder",
  (env) => {
    const { home, help } = install();
    expect(help(env)).toContain("Every day:");
    expect(readdirSync(home)).toEqual([]);
  },
);

test("the code of installs that are long gone is dropped", () => {
  const { folder, help } = install();
  mkdirSync(folder, { recursive: true });
  for (let age = 1; age <= 20; age++) {
    writeFileSync(join(folder, `old-${age}`), "");
    utimesSync(join(folder, `old-${age}`), 1000 - age, 1000 - age);
  }
  help();
  const kept = readdirSync(folder);
  expect([kept.length, kept.includes("old-11"), kept.includes("old-12")]).toEqual([12, true, false]);
});
