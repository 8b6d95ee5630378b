import type { Parsed } from "../base/document.ts";
import { quote } from "../base/text.ts";
import type { Read } from "../snapshot/types.ts";
import { remoteFileOf, withShared } from "./extends.ts";
import { parseRegistry, unknownChecks, type RegistryFile } from "./parse.ts";

/**
 * A registry with the file that it extends. The lines are the registry's own: whatever is wrong with the shared file is
 * a problem at `extends`.
 */
export function resolveRegistry(own: Parsed<RegistryFile>, content: Read): Parsed<RegistryFile> {
  const source = own.ok ? own.value.extends : undefined;
  if (!own.ok || source === undefined) return own;
  const line = own.lineOf(["extends"]);
  const inShared = (problem: string, fix: string): Parsed<never> => ({
    ok: false,
    problems: [{ line, message: `The shared registry ${quote(source)} ${problem}`, fix }],
  });
  if (content.state === "absent")
    return inShared(
      "does not exist.",
      remoteFileOf(source)
        ? "Correct its path or its ref."
        : "Correct the path, or write `owner/repository/path@ref` for another repository's file.",
    );
  if (content.state === "unreadable")
    return inShared(`could not be read: ${content.reason}.`, "Give access to it, or copy it into this repository.");

  const shared = parseRegistry(content.text, remoteFileOf(source)?.path ?? source, { shared: true });
  const [flaw] = shared.ok ? [] : shared.problems;
  if (!shared.ok) return inShared(`is not valid at line ${flaw?.line}. ${flaw?.message}`, flaw?.fix ?? "");
  const value = withShared(own.value, shared.value);
  const [lacking] = unknownChecks(shared.value.rules, value);
  if (lacking) return inShared(`requires a check that neither file defines. ${lacking.message}`, lacking.fix);
  const problems = unknownChecks(own.value.rules, value).map(({ at, message, fix }) => ({
    line: own.lineOf(at),
    message,
    fix,
  }));
  return problems.length > 0 ? { ok: false, problems } : { ...own, value };
}
