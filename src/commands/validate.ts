import { lstatSync } from "node:fs";
import { basename } from "node:path";
import { quote } from "../base/text.ts";
import { assessmentLoader, inconsistencies } from "../evidence/assessment.ts";
import { assignmentLoader } from "../evidence/assignment.ts";
import { receiptLoader } from "../evidence/receipt.ts";
import { neededSections, reviewLoader, sectionFindings } from "../evidence/review.ts";
import { finding, problemFindings, type Finding, type FindingCode } from "../findings/finding.ts";
import { defaultRegistryFile } from "../generated/shipped.ts";
import { openRepository } from "../git/repository.ts";
import { parseRegistry, type RegistryFile } from "../policy/parse.ts";
import { findingLines, paintMessage } from "../render/text.ts";
import { idleSettings } from "../rules/idle-settings.ts";
import { checkRoleFile, codexConfigFor, isRoleFile } from "../rules/roles/check.ts";
import { readText, readTextIfAny } from "../workspace/files.ts";
import { workingRegistry } from "../workspace/registry-file.ts";
import { wholeRegistry } from "../workspace/whole-registry.ts";
import { formatOption, paint, print, printJson, type Register } from "./shared/command.ts";

const INVALID = {
  registry: "registry/invalid",
  review: "review/invalid",
  receipt: "receipt/invalid",
  assignment: "scope/invalid-assignment",
  assessment: "assessment/invalid",
  role: "roles/invalid",
} as const satisfies Record<string, FindingCode>;

type Kind = keyof typeof INVALID;

export const register: Register = (program, finish) => {
  program
    .command("validate")
    .description("check registry, evidence or role files on their own")
    .argument("<files...>")
    .addOption(formatOption())
    .action(async (paths: string[], { format }: { format: string }) => {
      const files = [];
      for (const path of paths) {
        const text = readText(path);
        const kind = kindOf(path, text);
        const findings = await findingsIn(path, text, kind);
        files.push({ path, kind, valid: findings.every(({ severity }) => severity !== "block"), findings });
      }
      const valid = files.every((file) => file.valid);
      if (format === "json") printJson({ valid, files });
      else {
        for (const file of files) {
          const verdict = file.valid
            ? paint()("green", `a valid ${file.kind}`)
            : paint()("red", `not a valid ${file.kind}`);
          print(
            [`${paintMessage(quote(file.path), paint())} is ${verdict}.`, ...findingLines(file.findings, paint())].join(
              "\n",
            ),
          );
        }
      }
      finish(valid ? 0 : 1);
    });
};

/** By its name where that says, else by a key that only one kind has. */
function kindOf(path: string, text: string): Kind {
  const name = basename(path).toLowerCase();
  if (isRoleFile(path) || name.endsWith(".toml")) return "role";
  if (/\.(?:md|markdown)$/.test(name))
    return !name.includes("review.") && /^---\r?\n(?:.*\r?\n){0,20}?description:/.test(text) ? "role" : "review";
  const named = (["receipt", "assignment", "assessment"] as const).find((kind) => name.includes(kind));
  const has = (key: string): boolean => new RegExp(`(?:^|")${key}"?\\s*:`, "m").test(text);
  return (
    named ??
    (has("lifecycle_state") ? "receipt" : has("objective") ? "assignment" : has("verdict") ? "assessment" : "registry")
  );
}

async function findingsIn(path: string, text: string, kind: Kind): Promise<Finding[]> {
  if (kind !== "role" && lstatSync(path).isSymbolicLink()) {
    return [
      finding(INVALID[kind], `${quote(path)} is a symlink, which the gate does not follow.`, {
        path,
        fix: "Replace it with a regular file.",
      }),
    ];
  }
  switch (kind) {
    case "registry": {
      const own = parseRegistry(text, path);
      const whole = await wholeRegistry(await rootHere(), own);
      if (!own.ok || !whole.ok) return problemFindings(INVALID.registry, path, whole.ok ? [] : whole.problems);
      return idleSettings(own.value, whole.value).map(({ at, message, fix }) =>
        finding("registry/no-effect", message, { path, line: own.lineOf(at), fix }),
      );
    }
    case "review": {
      const { loaded, findings } = reviewLoader.fromText(text, path);
      return findings.length > 0 ? findings : sectionFindings(loaded, neededSections(await registryHere()));
    }
    case "receipt":
      return receiptLoader.fromText(text, path).findings;
    case "assignment":
      return assignmentLoader.fromText(text, path).findings;
    case "assessment": {
      const { loaded, findings } = assessmentLoader.fromText(text, path);
      return [...findings, ...loaded.flatMap(inconsistencies)];
    }
    case "role": {
      const config = codexConfigFor(path);
      return checkRoleFile(path, text, (config && readTextIfAny(config)) ?? undefined);
    }
  }
}

/** A review is held to the sections that the working tree's registry asks for, where there is one. */
async function registryHere(): Promise<RegistryFile> {
  return workingRegistry(await rootHere()).catch(() => defaultRegistryFile);
}

function rootHere(): Promise<string> {
  return openRepository(process.cwd()).then(
    ({ root }) => root,
    () => process.cwd(),
  );
}
