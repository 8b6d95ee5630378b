import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { scratchFolder } from "./repo.ts";

/** What GitHub's own parser finds wrong with each workflow, or action.yml. Its imports resolve only in a bundler. */
export function parserErrors(texts: string[]): string[][] {
  const contents = `
    import { readFileSync } from "node:fs";
    import { convertWorkflowTemplate, NoOperationTraceWriter, parseWorkflow } from "@actions/workflow-parser";
    import { parseAction } from "@actions/workflow-parser/actions/action-parser";
    Promise.all(JSON.parse(readFileSync(0, "utf8")).map(async (content) => {
      const isAction = /^runs:/m.test(content);
      const { context, value } = (isAction ? parseAction : parseWorkflow)({ name: "file.yml", content }, new NoOperationTraceWriter());
      if (value && !isAction) await convertWorkflowTemplate(context, value);
      return context.errors.getErrors().map(({ message }) => message);
    })).then((errors) => console.log(JSON.stringify(errors)));`;
  const outfile = join(scratchFolder(), "parse.cjs");
  buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, platform: "node", outfile });
  return JSON.parse(execFileSync(process.execPath, [outfile], { input: JSON.stringify(texts), encoding: "utf8" }));
}
