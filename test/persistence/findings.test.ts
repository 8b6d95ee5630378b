import { describe, expect, test } from "vitest";
import { changeOf } from "../../src/policy/change.ts";
import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import { runRule } from "../support/change.ts";

const findingsOf = (before, after, { declared = null, registry = defaultRegistryFile } = {}) =>
  runRule((change) => persistenceFindings(change, declared), { "README.md": "x\n", ...before }, after, registry);
const places = (findings) => findings.map(({ code, path, line }) => `${code.split("/")[1]} ${path}:${line}`);

/** A change of one file as GitHub might give it, with nothing else readable. */
function fromPatch(path, patch, declared = null) {
  const [before, after] = ["a", "b"].map((oid) => ({ mode: "100644", oid }));
  const files = [{ path, status: "modified", before, after, patch, changedLines: null }];
  const reader = new Reader({});
  const findings = persistenceFindings(changeOf({ files, commitMessages: [] }, defaultRegistryFile, reader), declared);
  return { findings, asked: [...reader.lacking.keys()] };
}
const adding = (text) => `@@ -0,0 +1,${text.split("\n").length} @@\n+${text.replaceAll("\n", "\n+")}`;

const WORKER = "def work():\n    while True:\n        sweep()\n        report()\n        time.sleep(60)\n";
const COMPOSE = "services:\n  db:\n    image: postgres\n    restart: always\n";

describe("a finding", () => {
  test("says what starts, when, and how to inspect and stop it", async () => {
    expect(await findingsOf({}, { "install.sh": "set -e\nsudo systemctl enable --now relay.service\n" })).toEqual([
      {
        code: "persistence/service",
        severity: "attention",
        path: "install.sh",
        line: 2,
        message: "Enables or starts the systemd service `relay`. It runs from every boot.",
        fix: "Confirm that the service is wanted, and that there is a way to stop and remove it. Inspect it with `systemctl status relay`. Stop it with `systemctl disable --now relay`.",
      },
    ]);
  });

  test("is made for a link that enables a unit, and for no other link", async () => {
    const link = { symlink: "../relay.service" };
    const findings = await findingsOf(
      {},
      { "multi-user.target.wants/relay.service": link, ".zshrc": { symlink: "zsh/rc" } },
    );
    expect(places(findings)).toEqual(["service multi-user.target.wants/relay.service:1"]);
  });

  test("is one item for a starter and its caller, which a word on either declares", async () => {
    const files = { "w.py": WORKER.replace("work", "start_sweeping"), "main.py": "start_sweeping()\n" };
    expect(await findingsOf({}, files, { declared: "" })).toMatchObject([
      { severity: "note", path: "main.py", line: 1, message: expect.stringMatching(/^Goes with `w.py:2`/) },
      { severity: "attention", path: "w.py", paths: ["w.py", "main.py"], undeclared: true },
    ]);
    const declared = await findingsOf({}, files, { declared: "main.py now starts it" });
    expect(declared.map(({ undeclared }) => undeclared)).toEqual([undefined, undefined]);
  });

  test("gives a workflow's schedule", async () => {
    const [{ message }] = await findingsOf(
      {},
      { ".github/workflows/n.yml": "on:\n  schedule:\n    - cron: '0 3 * * *'\n" },
    );
    expect(message).toContain("`n.yml` (`0 3 * * *`)");
  });

  test("is one for a unit that is written, enabled and started", async () => {
    const script =
      "cat > /etc/systemd/system/relay.service <<EOF\n[Service]\nExecStart=/usr/bin/relay\nEOF\nsystemctl enable relay\nsystemctl start relay\n";
    const findings = await findingsOf({}, { "install.sh": script });
    expect(places(findings)).toEqual(["service install.sh:5"]);
    expect(findings[0].message).toContain("See also lines 1, 3, 6.");
  });

  test("is one note for the IPv6 twins of old listen lines, but not for a new port", async () => {
    const site = (line = "") => `server {\n  listen 127.0.0.1:80;\n${line}}\n`;
    const twin = site("  listen [::1]:80;\n");
    const findings = await findingsOf(
      { "a.conf": site(), "b.conf": site(), "c.conf": site() },
      { "a.conf": twin, "b.conf": twin, "c.conf": site("  listen [::1]:443;\n") },
    );
    expect(findings.map(({ path, severity }) => `${severity} ${path}`)).toEqual(["attention c.conf", "note a.conf"]);
    expect(findings[1].message).toContain("`b.conf`");
  });

  test("is one for each named thing", async () => {
    const findings = await findingsOf({}, { "up.sh": "systemctl enable db\nsystemctl enable cache\n" });
    expect(findings.map(({ fix }) => /--now (\w+)/.exec(fix)[1])).toEqual(["db", "cache"]);
  });

  test("never puts a name that is not a plain word into a command", async () => {
    const [{ fix }] = await findingsOf({}, { "supervisord.conf": "[program:a; rm -rf ~]\n" });
    expect(fix).toContain("`supervisorctl stop NAME`");
  });

  test("is the same for a file with a byte-order mark and CRLF", async () => {
    const files = {
      "worker.py": WORKER,
      "compose.yml": COMPOSE,
      "run.sh": "nohup ./relay &\n",
      Procfile: "web: puma\n",
    };
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
    const clean = await findingsOf({}, files);
    expect(clean).toHaveLength(4);
    expect(await findingsOf({}, Object.fromEntries(saved))).toEqual(clean);
  });
});

describe("only what is added counts", () => {
  const unit = "[Service]\nExecStart=/usr/bin/relay\n";
  test.each([
    ["an unrelated edit", { "w.py": WORKER }, { "w.py": `import os\n${WORKER}` }],
    ["re-indenting", { "w.py": WORKER }, { "w.py": `class Worker:\n${WORKER.replace(/^(?=.)/gm, "    ")}` }],
    ["moving within a file", { "a.sh": "nohup ./a &\nb\nc\nd\n" }, { "a.sh": "b\nc\nd\nnohup ./a &\n" }],
    ["renaming", { "a.service": unit }, { "a.service": null, "b.service": unit }],
    ["deleting", { "w.py": WORKER }, { "w.py": null }],
    ["a unit's environment", { "a.service": unit }, { "a.service": `${unit}Environment=A=1\n` }],
    ["a unit's arguments", { "a.service": unit }, { "a.service": unit.replace("relay", "relay -v") }],
    ["another port", { "a.js": "app.listen(3000);\n" }, { "a.js": "app.listen(port);\n" }],
    [
      "one more line in a git hook",
      { ".husky/pre-push": "npm test\n" },
      { ".husky/pre-push": "npm run lint\nnpm test\n" },
    ],
  ])("%s adds nothing", async (_name, before, after) => {
    expect(await findingsOf(before, after)).toEqual([]);
  });

  test.each([
    ["uncommenting", "a.sh", "# systemctl enable relay\n", "systemctl enable relay\n", "service a.sh:1"],
    ["another service", "a.sh", "systemctl enable old\n", "systemctl enable new\n", "service a.sh:1"],
    ["switching on", "c.yml", COMPOSE.replace("always", "'no'"), COMPOSE, "container c.yml:4"],
    ["one more entry", "crontab", "0 1 * * * a\n", "0 2 * * * b\n0 1 * * * a\n", "schedule crontab:1"],
  ])("%s is new", async (_name, path, before, after, place) => {
    expect(places(await findingsOf({ [path]: before }, { [path]: after }))).toEqual([place]);
  });

  test("code that moved to another file is a note that names its origin", async () => {
    const rest = Array.from({ length: 20 }, (_, index) => `value${index} = ${index}\n`).join("");
    const findings = await findingsOf({ "a.py": rest + WORKER }, { "a.py": rest, "b.py": WORKER }, { declared: "" });
    expect(findings).toMatchObject([
      { severity: "note", path: "b.py", message: expect.stringContaining("from `a.py`") },
    ]);
    expect(findings[0].undeclared).toBeUndefined();
  });
});

describe("context", () => {
  const filler = "text\n".repeat(10);
  test.each([
    ["a block comment", "a.js", `/*\n${filler}HERE\n${filler}*/\n`, "app.listen(80);"],
    ["a docstring", "a.py", `import os\ndef f():\n    """\n${filler}HERE\n${filler}"""\n`, "os.system('nohup ./a &')"],
    ["printed instructions", "a.sh", `cat <<EOF\n${filler}HERE\n${filler}EOF\n`, "systemctl enable relay"],
  ])("a line inside %s that opens outside the hunk starts nothing", async (_name, path, text, line) => {
    expect(await findingsOf({ [path]: text.replace("HERE\n", "") }, { [path]: text.replace("HERE", line) })).toEqual(
      [],
    );
    expect(await findingsOf({}, { [path]: `${line}\n` })).toHaveLength(1);
  });

  test("tests, prose, generated files and evidence are not scanned", async () => {
    const paths = ["tests/w.py", "w_test.py", "docs/w.md", "out/w.py", "src/w.py"];
    const files = { ...Object.fromEntries(paths.map((path) => [path, WORKER])), ".review-gate/a/receipt.yml": COMPOSE };
    const registry = { ...defaultRegistryFile, generated: ["out/**"] };
    expect(places(await findingsOf({}, files, { registry }))).toEqual(["loop src/w.py:2"]);
  });

  test("the whole file is asked for only when an added line is a candidate, and the hunks serve without it", () => {
    expect(fromPatch("w.py", adding("server = connect()\nwhile items:\n    items.pop()")).asked).toEqual([]);
    const { asked, findings } = fromPatch("w.py", adding(WORKER));
    expect(asked).toEqual(["file:head:w.py"]);
    expect(places(findings)).toEqual(["loop w.py:2"]);
  });

  test.each([
    ["#!/bin/bash", "./relay &", "daemon bin/up:9"],
    ["#!/usr/bin/env python3", "if serving:\n    app.run(port=80)", "listener bin/up:10"],
    ["#!/usr/bin/env ruby", "pollers.each do |name|\n  Process.detach(spawn(name))\nend", "daemon bin/up:10"],
  ])("a script with no extension is read by its first line, %s, though the hunks lack it", (first, added, place) => {
    const [before, after] = ["a", "b"].map((oid) => ({ mode: "100755", oid }));
    const patch = `@@ -8,0 +9,${added.split("\n").length} @@\n+${added.replaceAll("\n", "\n+")}`;
    const reader = new Reader({ "file:head:bin/up": { state: "text", text: `${first}\n${"\n".repeat(7)}${added}\n` } });
    const change = changeOf(
      { files: [{ path: "bin/up", status: "modified", before, after, patch }], commitMessages: [] },
      defaultRegistryFile,
      reader,
    );
    expect(places(persistenceFindings(change, null))).toEqual([place]);
  });

  test("a caller's file costs no further round of reads", async () => {
    const asked = [];
    const rule = (change) => {
      const findings = persistenceFindings(change, null);
      asked.push([...change.read.lacking.keys()]);
      return findings;
    };
    const before = { "w.py": "import time\n", "main.py": "import w\n" };
    const after = {
      "w.py": `import time\n${WORKER.replace("work", "run_sweeps")}`,
      "main.py": "import w\nw.run_sweeps()\n",
    };
    expect(places(await runRule(rule, before, after))).toEqual(["loop main.py:2", "loop w.py:3"]);
    expect(asked.filter(({ length }) => length > 0)).toEqual([["file:head:w.py"]]);
  });

  test("a file of many tokenizer pieces is still read rightly at its end", () => {
    const text = `${"/* app.listen(1) */\nconst a = `\napp.listen(2)\n`;\n".repeat(3)}${"/* a */ f(`\n`);\n".repeat(9000)}/*\napp.listen(3)\n*/\napp.listen(4)`;
    expect(places(fromPatch("a.js", adding(text)).findings)).toEqual(["listener a.js:18016"]);
  });
});

describe("undeclared", () => {
  const undeclared = (declared) => fromPatch("deploy/compose.yml", adding(COMPOSE), declared).findings[0].undeclared;

  test.each([
    "Adds a database container that restarts on failure.",
    "`db` keeps running after the script ends.",
    "No cron jobs, but the database container restarts by itself.",
    "Adds a restart policy, and no timers.",
    "deploy/compose.yml: runs in the background",
    null,
  ])("is not set by %j", (declared) => expect(undeclared(declared)).toBeUndefined());

  test.each([
    "",
    "Nothing persistent.",
    "- deploy/compose.yml",
    "- containers/restart.yml",
    "This adds no service, container or timer.",
    "Containers: none",
    "Adds a nightly cron job.",
  ])("is set by %j", (declared) => expect(undeclared(declared)).toBe(true));
});

describe("what is not scanned", () => {
  test("source files without a diff are named in one note, and media is not", async () => {
    const binary = Uint8Array.of(35, 0, 1);
    expect(await findingsOf({}, { "a.sh": binary, "b.py": binary, "logo.png": binary })).toMatchObject([
      {
        code: "persistence/not-scanned",
        severity: "note",
        message: expect.stringMatching(/2 files, `a.sh`, `b.py`\.$/),
      },
    ]);
  });

  test("a long line is named if it could start something or is a bundle, and the lines around it are still scanned", () => {
    const long = "f(1);".repeat(1_000_000);
    expect(fromPatch("a.py", adding(long)).findings).toEqual([]);
    expect(fromPatch("a.js", adding(long.slice(0, 5000))).findings).toEqual([]);
    expect(places(fromPatch("a.js", adding(`${long.slice(0, 5000)}app.listen(1);`)).findings)).toEqual([
      "not-scanned a.js:undefined",
    ]);
    expect(fromPatch("a.js", adding(long))).toMatchObject({
      asked: [],
      findings: [{ code: "persistence/not-scanned" }],
    });
    expect(fromPatch("dist/a.js", adding(`${long}app.listen(1);`))).toEqual({ asked: [], findings: [] });
    const { findings } = fromPatch("a.js", adding(`${long}app.listen(1);\nsetInterval(sweep, 1000);`));
    expect(places(findings)).toEqual(["loop a.js:2", "not-scanned a.js:undefined"]);
  });

  test("the last line of a 200,000-line diff is found", () => {
    const { findings } = fromPatch("a.js", adding(`${"total += 1;\n".repeat(199_999)}app.listen(80);`));
    expect(places(findings)).toEqual(["listener a.js:200000"]);
  });

  test("more candidates than are judged", () => {
    const { findings } = fromPatch("a.py", adding("while True:\n    sleep(1)\n    break\n".repeat(300)));
    expect(places(findings)).toEqual(["not-scanned a.py:undefined"]);
  });

  test("nesting that exhausts a parser", () => {
    const { findings } = fromPatch("package.json", adding(`${"[\n".repeat(50_000)}{"postinstall": "a"`));
    expect(places(findings)).toEqual(["not-scanned package.json:undefined"]);
  });
});
