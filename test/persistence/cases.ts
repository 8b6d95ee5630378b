import { readdirSync, readFileSync } from "node:fs";
import { normalize } from "../../src/base/text.ts";
import { defaultRegistryFile } from "../../src/generated/shipped.ts";
import { changeOf, type Change } from "../../src/policy/change.ts";
import { Reader } from "../../src/snapshot/reads.ts";
import type { ChangedFile, Read, Snapshot } from "../../src/snapshot/types.ts";

// A case in cases/ opens with `=== CATEGORY PATH | title`: what that file starts, or `nothing`.
// - The file is new, or is an edit that adds the lines marked `»` and removes those marked `«`.
// - `--- PATH` opens another file of the same change.
// - `?? text` must stand in what the reviewer reads, `!! text` must not, and `## 2` counts the items.
// - `~~ text` must stand in a note.
// - `⟨a¦b⟩` makes a case of each variant. Several such lists in one case go in step.

const folder = new URL("cases/", import.meta.url);

function variantsOf(text: string): string[] {
  const amount = /⟨(.*?)⟩/s.exec(text)?.[1]?.split("¦").length ?? 1;
  return Array.from({ length: amount }, (_, index) =>
    text.replace(/⟨(.*?)⟩/gs, (_list, variants: string) => (variants.split("¦")[index] as string).replace(/^\n/, "")),
  );
}

type CaseFile = ChangedFile & { head: string };

function fileOf(text: string): CaseFile {
  const [path = "", ...lines] = text.trimEnd().split("\n");
  const isEdit = text.includes("»");
  const marked = lines.map((line) => (isEdit ? ` ${line}`.replace(/^ »/, "+").replace(/^ «/, "-") : `+${line}`));
  const [before, after] = ["a", "b"].map((oid) => ({ mode: "100644", oid }));
  const patch = [`@@ -${Number(isEdit)} +1,${lines.length} @@`, ...marked].join("\n");
  const head = marked.flatMap((line) => (line.startsWith("-") ? [] : line.slice(1))).join("\n");
  return {
    path,
    status: isEdit ? "modified" : "added",
    before: isEdit ? before : null,
    after,
    patch,
    head,
  } as CaseFile;
}

export const cases = readdirSync(folder)
  .flatMap((name) =>
    normalize(readFileSync(new URL(name, folder), "utf8"))
      .split(/^=== /m)
      .slice(1),
  )
  .flatMap(variantsOf)
  .map((text) => {
    const [, category = "", path = "", title = "", body = ""] = /^(\w+) (\S+) \| (.+)\n([^]*)/.exec(text) as string[];
    const marked = (mark: string): string[] =>
      body.split("\n").flatMap((line) => (line.startsWith(mark) ? line.slice(mark.length) : []));
    const files = `${path}\n${body.replace(/^(?:\?\?|!!|~~|## \d$).*\n?/gm, "")}`.split(/^--- /m).map(fileOf);
    return {
      category,
      path,
      title,
      files,
      says: marked("?? "),
      omits: marked("!! "),
      notes: marked("~~ "),
      items: marked("## ").map(Number)[0],
    };
  });

export function changeOfCase(files: CaseFile[]): Change {
  const reads = Object.fromEntries(
    files.map((file) => [`file:head:${file.path}`, { state: "text", text: file.head } as Read]),
  );
  return changeOf({ files } as unknown as Snapshot, defaultRegistryFile, new Reader(reads));
}
