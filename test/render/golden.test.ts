import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate } from "../../src/gate/evaluate.ts";
import { renderMarkdown } from "../../src/render/markdown.ts";
import { paintFor } from "../../src/render/paint.ts";
import { renderText } from "../../src/render/text.ts";

// After a change that is meant, `npx vitest run golden -u` writes the files again. Read their diff.
test.each(["blocked", "ready", "promoted"])("the %s checklist reads as it is pinned", async (verdict) => {
  const example = new URL(`../fixtures/checklists/${verdict}.json`, import.meta.url);
  const report = evaluate(JSON.parse(readFileSync(example, "utf8")));
  await expect(renderMarkdown(report)).toMatchFileSnapshot(`../fixtures/checklists/${verdict}.md`);
  await expect(`${renderText(report, paintFor(false))}\n`).toMatchFileSnapshot(`../fixtures/checklists/${verdict}.txt`);
});
