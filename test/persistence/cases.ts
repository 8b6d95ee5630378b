import { readdirSync, readFileSync } from "node:fs";
import { normalize } from "../../src/base/text.ts";
import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { changeOf } from "../../src/policy/change.ts";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { Reader } from "../../src/snapshot/reads.ts";

// A case in cases/ opens with `=== CATEGORY PATH | title`: what that file starts, or `nothing`.
// - The file is new, or is an edit that adds the lines marked `»` and removes those marked `«`.
// - `--- PATH` opens another file of the same change.
// - `?? text` must stand in what the reviewer reads, `!! text` must not, and `## 2` counts the items.
// - `⟨a¦b⟩` makes a case of each variant. Several such lists in one case go in step.

const folder = new URL("cases/", import.meta.url);

function variantsOf(text) {
  const amount = /⟨(.*?)⟩/s.exec(text)?.[1].split("¦").length ?? 1;
  return Array.from({ length: amount }, (_, index) =>
    text.replace(/⟨(.*?)⟩/gs, (_list, variants) => variants.split("¦")[index].replace(/^\n/, "")),
  );
}

function fileOf(text) {
  const [path, ...lines] = text.trimEnd().split("\n");
  const isEdit = text.includes("»");
  const marked = lines.map((line) => (isEdit ? ` ${line}`.replace(/^ »/, "+").replace(/^ «/, "-") : `+${line}`));
  const [before, after] = ["a", "b"].map((oid) => ({ mode: "100644", oid }));
  const patch = [`@@ -${Number(isEdit)} +1,${lines.length} @@`, ...marked].join("\n");
  const head = marked.flatMap((line) => (line.startsWith("-") ? [] : line.slice(1))).join("\n");
  return { path, status: isEdit ? "modified" : "added", before: isEdit ? before : null, after, patch, head };
}

export const cases = readdirSync(folder)
  .flatMap((name) =>
    normalize(readFileSync(new URL(name, folder), "utf8"))
      .split(/^=== /m)
      .slice(1),
  )
  .flatMap(variantsOf)
  .map((text) => {
    const [, category, path, title, body] = /^(\w+) (\S+) \| (.+)\n([^]*)/.exec(text);
    const marked = (mark) => body.split("\n").flatMap((line) => (line.startsWith(mark) ? line.slice(mark.length) : []));
    const files = `${path}\n${body.replace(/^(?:\?\?|!!|## \d$).*\n?/gm, "")}`.split(/^--- /m).map(fileOf);
    return {
      category,
      path,
      title,
      files,
      says: marked("?? "),
      omits: marked("!! "),
      items: marked("## ").map(Number)[0],
    };
  });

/** What is wrong with the findings for a case. */
export function faultsOf({ category, path, files, says, omits, items }) {
  const reads = Object.fromEntries(files.map((file) => [`file:head:${file.path}`, { state: "text", text: file.head }]));
  const findings = persistenceFindings(changeOf({ files }, defaultRegistryFile, new Reader(reads)), null);
  const own = findings.filter((finding) => finding.path === path).map(({ code }) => code.split("/")[1]);
  const shown = findings.filter(({ severity }) => severity !== "note");
  const text = shown.map(({ message, fix }) => `${message} ${fix}`).join("\n");
  const faults = [
    (category === "nothing" ? own.length > 0 : !own.includes(category)) && `finds ${own.join() || "nothing"}`,
    items !== undefined && shown.length !== items && `has ${shown.length} items`,
    ...says.map((words) => !text.includes(words) && `does not say ${words}`),
    ...omits.map((words) => text.includes(words) && `says ${words}`),
  ].filter(Boolean);
  return faults.length > 0 ? [...faults, text, files[0].patch] : [];
}
