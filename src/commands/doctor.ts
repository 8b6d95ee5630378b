import { resolve } from "node:path";
import { count, visible } from "../base/text.ts";
import { diagnose, type DoctorOptions } from "../setup/doctor/diagnose.ts";
import type { Diagnosis } from "../setup/doctor/diagnosis.ts";
import { openProject } from "../setup/project.ts";
import { formatOption, paint, print, printJson, type Register } from "./shared/command.ts";

export const register: Register = (program, finish) => {
  program
    .command("doctor")
    .description("find what is wrong with the set-up")
    .option("--registry <file>", "the registry to examine (default: the one that the gate's workflow uses)")
    .option("--base <branch>", "the branch that pull requests target (default: the default branch)")
    .option("--merge-queue", "the branch has a merge queue (default: if GitHub or the workflows say so)")
    .option("--no-merge-queue", "it has none")
    .option("--offline", "do not ask GitHub what the branch requires")
    .addOption(formatOption())
    .action(async (options: DoctorOptions & { base?: string; format: string }) => {
      const project = await openProject(process.cwd(), options.base);
      const diagnosis = await diagnose(project, {
        ...options,
        registry: options.registry && resolve(options.registry),
      });
      if (options.format === "json") printJson(diagnosis);
      else print(describe(diagnosis));
      finish(diagnosis.ok ? 0 : 1);
    });
};

function describe({ findings, checked, notChecked }: Diagnosis): string {
  const style = paint();
  const problems = findings.filter(({ level }) => level === "problem").length;
  const headline = problems > 0 ? style("red", count(problems, "problem")) : style("green", "No problems found");
  const warnings = findings.length > problems ? `, ${count(findings.length - problems, "warning")}` : "";
  const entries = findings.flatMap(({ level, code, path, line, message, fix }) => [
    "",
    [
      style(level === "problem" ? "red" : "yellow", level),
      path && visible(path) + (line ? `:${line}` : ""),
      style("dim", code),
    ]
      .filter(Boolean)
      .join("  "),
    `  ${message}`,
    `  Fix: ${fix}`,
  ]);
  return [
    `${headline}${warnings}.`,
    ...entries,
    "",
    ...(checked.length > 0 ? [`Checked: ${checked.join(", ")}.`] : []),
    "Not checked:",
    ...notChecked.map((item) => `  ${item}`),
  ].join("\n");
}
