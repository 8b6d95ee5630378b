import { formatOf, parseDocument, type Parsed } from "../base/document.ts";
import { globFaults, nameMatcher } from "../base/globs.ts";
import { hasQuotedPlaceholder } from "../base/path-commands.ts";
import { suggest, type Fault, type Pointer } from "../base/schema-errors.ts";
import { quote, quoteSome } from "../base/text.ts";
import { patternFaults } from "../classifier/custom.ts";
import { definitionOf, findingCodes, mayBeIgnored } from "../findings/finding.ts";
import {
  validateRegistryFile,
  type CheckDefinition,
  type RegistryFile,
  type RuleDefinition,
} from "../generated/registry.ts";
import { conditionFaults } from "./conditions.ts";
import { dispatchFaults } from "./dispatch.ts";
import { DEFAULT_REGISTRY_PATH } from "./registry-names.ts";

export type { CheckDefinition, RegistryFile, RuleDefinition } from "../generated/registry.ts";

export type EvidenceKind = NonNullable<RuleDefinition["evidence"]>[number];

/** Whether CI that no rule names must pass too. */
export function requiresAllCi({ other_checks }: RegistryFile): boolean {
  return other_checks !== "advisory";
}

/** One file on its own. Where it extends another, or is `shared`, a check that it requires may be the other's to define. */
export function parseRegistry(
  text: string,
  path = DEFAULT_REGISTRY_PATH,
  { shared = false } = {},
): Parsed<RegistryFile> {
  return parseDocument(text, formatOf(path), validateRegistryFile, (registry) => [
    ...Object.entries(registry.checks ?? {}).flatMap(([id, check]) => checkFaults(id, check)),
    ...ruleFaults(registry),
    ...(shared || registry.extends !== undefined ? [] : unknownChecks(registry.rules, registry)),
    ...extendsFaults(registry, shared),
    ...exemptionFaults(registry),
    ...overrideFaults(registry),
    ...globFaults(registry.generated ?? [], ["generated"]),
    ...globFaults(registry.evidence?.review ?? [], ["evidence", "review"]),
    ...globFaults(registry.evidence?.receipt ?? [], ["evidence", "receipt"]),
    ...patternFaults(registry.persistence ?? []),
    ...dispatchFaults(registry.dispatch),
  ]);
}

/** Every key of a check but those that only qualify `run`. */
export type CheckKind = Exclude<keyof CheckDefinition, "each" | "timeout">;

const KINDS: Record<CheckKind, true> = { ci: true, run: true, parse: true, changed: true, manual: true };

/** The first decides the check. */
export function kindsOf(check: CheckDefinition): CheckKind[] {
  return (Object.keys(KINDS) as CheckKind[]).filter((kind) => check[kind] !== undefined);
}

function checkFaults(id: string, check: CheckDefinition): Fault[] {
  const at: Pointer = ["checks", id];
  const fault = (problem: string, fix: string): Fault[] => [{ at, message: `The check ${quote(id)} ${problem}.`, fix }];
  const kinds = kindsOf(check);
  if (kinds.length === 0) return fault("says nothing to check", "Give it `ci`, `run`, `parse`, `changed` or `manual`.");
  if (kinds.length > 1 && kinds.join() !== "ci,run") {
    return fault(`mixes ${quoteSome(kinds, 5)}`, "Split it into one check for each. Only `ci` and `run` go together.");
  }
  if (check.run === undefined && (check.each ?? check.timeout) !== undefined) {
    return fault("has `each` or `timeout` but no command", "Add `run`.");
  }
  if ((check.each !== undefined) !== (check.run?.includes("{path}") ?? false)) {
    return fault("has only one of `each` and `{path}`", "Give `each` a glob and put `{path}` in the command.");
  }
  if (hasQuotedPlaceholder(check.run ?? "")) {
    return fault(
      "has `{path}` inside a quoted string, where it cannot be quoted safely",
      "Pass `{path}` as an argument of its own.",
    );
  }
  return globFaults([check.each ?? check.changed ?? []].flat(), [...at, check.each ? "each" : "changed"]);
}

function ruleFaults({ rules = [] }: RegistryFile): Fault[] {
  return rules.flatMap((rule, index) => [
    ...globFaults(rule.paths, ["rules", index, "paths"]),
    ...conditionFaults(rule, ["rules", index, "when"]),
  ]);
}

export function unknownChecks(rules: readonly RuleDefinition[] = [], { checks = {} }: RegistryFile): Fault[] {
  const ids = Object.keys(checks);
  return rules.flatMap(({ require = [] }, index) =>
    require.flatMap((id, position) =>
      Object.hasOwn(checks, id)
        ? []
        : {
            at: ["rules", index, "require", position],
            message: `No check is named ${quote(id)}.`,
            fix: ids.length > 0 ? suggest(id, ids) : "Define it under `checks`.",
          },
    ),
  );
}

function extendsFaults({ extends: source }: RegistryFile, shared: boolean): Fault[] {
  const at = ["extends"];
  if (source === undefined) return [];
  if (shared) return [{ at, message: "A shared registry cannot extend another.", fix: "Move what it needs into it." }];
  return /(?:^|\/)\.\.(?:[/@]|$)/.test(source)
    ? [{ at, message: `${quote(source)} leaves its repository.`, fix: "Write the path from the repository's root." }]
    : [];
}

function exemptionFaults({ exempt = [] }: RegistryFile): Fault[] {
  return exempt.flatMap(({ paths, authors, update }, index) =>
    (paths ?? authors ?? update)
      ? globFaults(paths ?? [], ["exempt", index, "paths"])
      : {
          at: ["exempt", index],
          message: "This entry would exempt every PR.",
          fix: "Give it `paths`, `authors` or `update`.",
        },
  );
}

function overrideFaults({ severity = {}, ignore = [] }: RegistryFile): Fault[] {
  const unknown = (at: Pointer, code: string): Fault => ({
    at,
    message: `No finding has the code ${quote(code)}.`,
    fix: suggest(code, findingCodes),
  });
  const faults: Fault[] = [];
  for (const [code, level] of Object.entries(severity)) {
    const at = ["severity", code];
    const definition = definitionOf(code);
    if (!definition) faults.push(unknown(at, code));
    else if (definition.fixed && level !== definition.severity) {
      faults.push({ at, message: `The severity of ${quote(code)} cannot be changed.`, fix: "Remove this entry." });
    } else if (definition.advisory && level === "block") {
      faults.push({ at, message: `${quote(code)} is advice, and can never block.`, fix: "Use `attention` or `note`." });
    }
  }
  ignore.forEach(({ code, paths = [] }, index) => {
    const at = ["ignore", index, "code"];
    const matched = findingCodes.filter(nameMatcher(code));
    if (matched.length === 0) faults.push(unknown(at, code));
    else if (matched.every((each) => !mayBeIgnored(each, severity[each]))) {
      faults.push({
        at,
        message: `${quote(code)} blocks or needs an approval, and only advisory findings can be ignored.`,
        fix: "Remove this entry, or lower the finding under `severity`.",
      });
    }
    faults.push(...globFaults(paths, ["ignore", index, "paths"]));
  });
  return faults;
}
