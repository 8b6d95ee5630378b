import { exitCodeOf, type Checklist } from "../../gate/verdict.ts";
import { renderMarkdown } from "../../render/markdown.ts";
import { renderText } from "../../render/text.ts";
import { paint, print, printJson } from "./command.ts";

/** Returns the exit code that goes with it. */
export function printReport(report: Checklist, format: string): number {
  if (format === "json") printJson(report);
  else print(format === "markdown" ? renderMarkdown(report).trimEnd() : renderText(report, paint()));
  return exitCodeOf(report.verdict);
}
