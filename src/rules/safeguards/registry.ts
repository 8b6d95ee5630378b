import { ciSpec } from "../../actions/workflows.ts";
import { isRecord } from "../../base/collections.ts";
import { parseDuration } from "../../base/duration.ts";
import { byText, quote, quoteSome } from "../../base/text.ts";
import { DEFAULT_SECTIONS } from "../../evidence/concepts.ts";
import { definitionOf, finding, type Finding } from "../../findings/finding.ts";
import type { Exemption } from "../../generated/registry.ts";
import { defaultRegistryFile } from "../../generated/shipped.ts";
import type { Change } from "../../policy/change.ts";
import { nameOfExemption } from "../../policy/exemptions.ts";
import { registryFiles, remoteFileOf } from "../../policy/extends.ts";
import { registryOn } from "../../policy/load.ts";
import { requiresAllCi, type CheckDefinition, type RegistryFile } from "../../policy/parse.ts";
import { namesOf } from "../../snapshot/diff.ts";
import { coversGlob, loosenedRules } from "./registry-rules.ts";
import { about, clauses, notCompared, notIn } from "./wording.ts";

export function registryFindings(change: Change): Finding[] {
  const { snapshot, read, files } = change;
  const names = registryFiles(change);
  const path = files.flatMap(namesOf).find((name) => names.includes(name));
  if (path === undefined) return [];
  const old =
    registryOn(snapshot, read, "mergeBase") ?? (snapshot.defaultBranch && registryOn(snapshot, read, "default"));
  const now =
    registryOn(snapshot, read, "mergeBase", { changed: true }) ??
    (snapshot.defaultBranch && registryOn(snapshot, read, "default"));
  const [before, after] = [old, now].map((version) => (version ? version.registry : defaultRegistryFile));
  // A registry that the PR leaves invalid has findings of its own, and so has its repair.
  if (!after) return [];
  if (!before) return old?.findings.some(({ code }) => code === "input/unreadable") ? [notCompared(path)] : [];
  const opening = old ? "Loosens the registry" : "Asks for less than the default registry";
  return about(loosenings(before, after), clauses).map((summary) =>
    finding("safeguard/registry-loosened", `${opening}: ${summary}.`, { path }),
  );
}

type Comparison = (before: RegistryFile, after: RegistryFile) => string[];

const SEVERITIES = ["note", "attention", "block"];

/** Most serious first. The type makes a new key of the schema need its comparison. */
const COMPARISONS: Record<Exclude<keyof RegistryFile, "$schema" | "version">, Comparison> = {
  approvals: ({ approvals: before = 1 }, { approvals: after = 1 }) =>
    after < before ? [`approvals fall from ${before} to ${after}`] : [],
  code_owners: (before, after) =>
    before.code_owners && !after.code_owners ? ["code owners need no longer approve"] : [],
  approvals_by_pushers: (before, after) =>
    before.approvals_by_pushers === false && after.approvals_by_pushers !== false
      ? ["those who pushed to a PR may approve it"]
      : [],
  exempt: (before, { exempt = [] }) =>
    exempt
      .filter((entry) => !before.exempt?.some((old) => exemptsAllOf(old, entry)))
      .map((entry) => `a PR that fits ${quote(nameOfExemption(entry))} needs no approval`),
  // What the shared file says is compared with the rest. Its owners can change it later, which no PR here would show.
  extends: (before, after) =>
    after.extends !== undefined && after.extends !== before.extends && remoteFileOf(after.extends)
      ? [`the policy now follows ${quote(after.extends)}`]
      : [],
  self_promotion: (before, after) =>
    about(notIn(after.self_promotion, before.self_promotion), (logins) => `${quoteSome(logins)} may self-promote`),
  rules: loosenedRules,
  checks: (before, after) =>
    Object.entries(before.checks ?? {}).flatMap(([id, old]) => {
      // A check that is gone shows as the rules that no longer require it.
      const now = after.checks?.[id];
      return now ? loosenedCheck(old, now).map((phrase) => `the check ${quote(id)} ${phrase}`) : [];
    }),
  other_checks: (before, after) =>
    requiresAllCi(before) && !requiresAllCi(after) ? ["failing CI that no rule names no longer blocks"] : [],
  not_ci: (before, after) =>
    about(notIn(after.not_ci, before.not_ci), (names) => `${quoteSome(names)} no longer counts as CI`),
  severity: (before, after) =>
    Object.keys({ ...before.severity, ...after.severity }).flatMap((code) => {
      const [old = "", now = ""] = [before, after].map((each) => each.severity?.[code] ?? definitionOf(code)?.severity);
      return SEVERITIES.indexOf(now) < SEVERITIES.indexOf(old) ? [`${quote(code)} falls from ${old} to ${now}`] : [];
    }),
  ignore: (before, after) => notIn(ignoring(after), ignoring(before)).concat(lostExclusions(before, after)),
  generated: (before, after) =>
    about(widenedGlobs(before.generated, after.generated), (globs) => `${quoteSome(globs)} counts as generated`),
  evidence: ({ evidence: before = {} }, { evidence: after = {} }) => [
    ...(["review", "receipt"] as const).flatMap((kind) =>
      about(widenedGlobs(before[kind], after[kind]), (globs) => `${quoteSome(globs)} counts as a ${kind}`),
    ),
    ...about(
      notIn(before.sections ?? DEFAULT_SECTIONS, after.sections ?? DEFAULT_SECTIONS),
      (sections) => `a review no longer needs ${quoteSome(sections)}`,
    ),
  ],
  agents: (before, after) =>
    about(
      (["authors", "branches", "commit_authors", "descriptions", "trailers", "labels"] as const).flatMap((sign) =>
        notIn(before.agents?.[sign], after.agents?.[sign]),
      ),
      (signs) => `${quoteSome(signs)} no longer marks a PR as agent-written`,
    ),
  persistence: (before, after) => {
    const byId = ({ persistence = [] }: RegistryFile): object =>
      Object.fromEntries(persistence.map((pattern) => [pattern.id, sorted(pattern)]));
    return about(
      altered(byId(before), byId(after)),
      (ids) => `the persistence pattern ${quoteSome(ids)} is altered or gone`,
    );
  },
  dispatch: (before, after) =>
    about(
      altered(before.dispatch ?? {}, after.dispatch ?? {}),
      (keys) => `dispatch alters or drops ${quoteSome(keys)}`,
    ),
};

/** Each way in which `after` asks for less than `before`, or for something that cannot be ranked against it. */
function loosenings(before: RegistryFile, after: RegistryFile): string[] {
  return Object.values(COMPARISONS).flatMap((compare) => compare(before, after));
}

function exemptsAllOf(wide: Exemption, { paths, authors, update }: Exemption): boolean {
  const globs = new Set(wide.paths);
  return (
    (!wide.paths ||
      (!!paths &&
        widenedGlobs(wide.paths, paths).every((glob) => !globs.has(`!${glob}`) && coversGlob(globs, glob)))) &&
    (!wide.authors || (!!authors && notIn(authors, wide.authors).length === 0)) &&
    (!wide.update || update === "patch" || update === wide.update)
  );
}

function loosenedCheck(before: CheckDefinition, after: CheckDefinition): string[] {
  const [oldCi, newCi] = [before.ci, after.ci].map((ci) => (ci === undefined ? undefined : ciSpec(ci)));
  const settings: [string, string | undefined, string | undefined][] = [
    ["ci", oldCi?.name, newCi?.name],
    ["ci.workflow", newCi && oldCi?.workflow, newCi?.workflow],
    ["ci.app", newCi && oldCi?.app, newCi?.app],
    ["run", before.run, after.run],
    ["each", before.each, after.each],
    ["parse", before.parse, after.parse],
    ["manual", before.manual, after.manual],
  ];
  const phrases = settings.flatMap(([key, old, now]) => {
    if (old === undefined || old === now) return [];
    return now === undefined
      ? [`drops ${quote(`${key}: ${old}`, 80)}`]
      : [`has ${quote(`${key}: ${now}`, 80)} in place of ${quote(old, 80)}`];
  });
  if (oldCi && !oldCi.allow_skipped && newCi?.allow_skipped) phrases.push("accepts a skipped result");
  if (before.run !== undefined && before.each === undefined && after.each !== undefined)
    phrases.push(`runs only for ${quote(after.each)}`);
  const [oldTime = 0, newTime = 0] = [before, after].map(({ timeout = "30m" }) => parseDuration(timeout));
  if (after.run !== undefined && newTime > oldTime) phrases.push(`may take ${quote(after.timeout ?? "30m")}`);
  if (before.changed !== undefined) {
    const wider = widenedGlobs([before.changed].flat(), [after.changed ?? []].flat());
    if (after.changed === undefined) phrases.push("drops `changed`");
    else if (wider.length > 0) phrases.push(`is also met by ${quoteSome(wider)}`);
  }
  return phrases;
}

const isExclusion = (glob: string): boolean => glob.startsWith("!");

/** What a list of globs now takes in: its new globs, and the exclusions that it lost. */
function widenedGlobs(before: readonly string[] = [], after: readonly string[] = []): string[] {
  const lost = after.length === 0 ? [] : notIn(before, after).filter(isExclusion);
  return [...notIn(after, before).filter((glob) => !isExclusion(glob)), ...lost.map((glob) => glob.slice(1))];
}

function ignoring({ ignore = [] }: RegistryFile, exclusions = false): string[] {
  return ignore.flatMap(({ code, paths = ["**"] }) =>
    paths
      .filter((glob) => isExclusion(glob) === exclusions)
      .map(
        (glob) => `${quote(code)} is ignored ${glob === "**" ? "everywhere" : `in ${quote(glob.replace(/^!/, ""))}`}`,
      ),
  );
}

function lostExclusions(before: RegistryFile, after: RegistryFile): string[] {
  const codes = new Set(after.ignore?.map(({ code }) => code));
  const ignore = before.ignore?.filter(({ code }) => codes.has(code));
  return notIn(ignoring({ ...before, ignore }, true), ignoring(after, true));
}

function sorted(value: object): unknown[] {
  return Object.entries(value).toSorted(([a], [b]) => byText(a, b));
}

/** The dotted keys of `before` whose values `after` lacks or changes. */
function altered(before: object, after: object): string[] {
  return Object.entries(before).flatMap(([key, old]: [string, unknown]) => {
    const now = (after as Record<string, unknown>)[key];
    if (isRecord(old) && isRecord(now)) return altered(old, now).map((inner) => `${key}.${inner}`);
    return JSON.stringify(old) === JSON.stringify(now) ? [] : [key];
  });
}
