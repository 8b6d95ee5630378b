import type { Report } from "../../gate/verdict.ts";
import { renderMarkdown } from "../../render/markdown.ts";
import { renderText } from "../../render/text.ts";
import { paint, print, printJson } from "./command.ts";

export function printReport(report: Report, format: string): void {
  if (format === "json") printJson(report);
  else print(format === "markdown" ? renderMarkdown(report).trimEnd() : renderText(report, paint()));
}
