import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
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
    program: join(dist, "program.cjs"),
    cacheFile: () => join(folder, readdirSync(folder)[0]!),
    help: () =>
      execFileSync(process.execPath, [join(dist, "cli.js"), "--help"], {
        env: { XDG_CACHE_HOME: home },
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
