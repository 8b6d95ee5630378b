import { memoize, memoizeRecent } from "../base/collections.ts";
import type { Parsed } from "../base/document.ts";
import { quote } from "../base/text.ts";
import { finding, problemFindings, unreadableFinding, type Finding, type FindingCode } from "../findings/finding.ts";
import type { Report } from "../generated/report.ts";
import { defaultRegistryFile } from "../generated/shipped.ts";
import { isRegular, namesOf } from "../snapshot/diff.ts";
import { ABSENT, type Reader } from "../snapshot/reads.ts";
import type { Read, Side, Snapshot } from "../snapshot/types.ts";
import { localSharedFile } from "./extends.ts";
import { parseRegistry, type RegistryFile } from "./parse.ts";
import { DEFAULT_REGISTRY_PATH, registryNames, twoRegistries } from "./registry-names.ts";
import { resolveRegistry } from "./resolve.ts";

export interface LoadedRegistry {
  /** Absent when there is none to judge by. The findings say why. */
  registry?: RegistryFile;
  path: string;
  source: Report["registry"]["source"];
  /** The PR does nothing but mend a broken registry. */
  repair: boolean;
  findings: Finding[];
}

export interface RegistryVersion extends Pick<LoadedRegistry, "registry" | "path" | "findings"> {
  /** The files of this repository that it was read from. */
  files: string[];
  /** The registry itself, where only the file that it extends is at fault. */
  sound?: RegistryFile;
}

/** Rules run once a round, and what they work out from a registry is kept for as long as it is the same object. */
const ownOf = memoizeRecent(8, (text: string, path: string) => parseRegistry(text, path));
const wholeOf = memoize((own: Parsed<RegistryFile>) => memoize((shared: Read) => resolveRegistry(own, shared)));

/** The registry among the files that `fileAt` gives, with what it extends. Undefined where there is none. */
function versionAmong(
  snapshot: Snapshot,
  read: Reader,
  code: FindingCode,
  fileAt: (path: string) => Read,
): RegistryVersion | undefined {
  const names = registryNames(snapshot.registryPath);
  const present = names
    .map((path) => ({ path, content: fileAt(path) }))
    .filter(({ content }) => content.state !== "absent");
  const [first] = present;
  if (!first) return undefined;
  const { path, content } = present.find((each) => each.content.state !== "text") ?? first;
  if (content.state !== "text") return { path, files: names, findings: [unreadableFinding(code, path, content)] };
  if (present.length > 1) {
    const fix = "Delete one of them, in a PR that does nothing else.";
    return { path, files: names, findings: [finding(code, twoRegistries(names), { path, fix })] };
  }

  const own = ownOf(content.text, path);
  const [source, local] = own.ok ? [own.value.extends, localSharedFile(own.value)] : [];
  const shared =
    source === undefined ? undefined : local === undefined ? read.get({ kind: "shared", source }) : fileAt(local);
  const parsed = shared ? wholeOf(own)(shared) : own;
  const files = local === undefined ? names : [...names, local];
  if (parsed.ok) return { path, files, registry: parsed.value, findings: [] };
  const isOutOfReach = shared?.state === "unreadable" && shared.cause === "source";
  const findings = problemFindings(isOutOfReach ? "input/unreadable" : code, path, parsed.problems);
  return { path, files, findings, sound: own.ok ? own.value : undefined };
}

/** The registry as it is on one side, or as it would be there with the PR's changes on top. */
export function registryOn(
  snapshot: Snapshot,
  read: Reader,
  side: Side,
  { changed = false } = {},
): RegistryVersion | undefined {
  const { registryPath, registryOverride, files } = snapshot;
  const names = registryNames(registryPath);
  const isOverridden = side === "base" && registryOverride !== undefined;
  return versionAmong(snapshot, read, changed ? "registry/invalid" : "registry/base-invalid", (path) => {
    const edits = changed ? files.filter((file) => namesOf(file).includes(path)) : [];
    const entry = edits.find((file) => file.path === path)?.after;
    if (entry && !isRegular(entry))
      return { state: "unreadable", cause: "content", reason: "it is not a regular file" };
    if (edits.length > 0) return entry ? read.file("head", path) : ABSENT;
    if (isOverridden && names.includes(path))
      return path === registryPath && !changed ? { state: "text", text: registryOverride } : ABSENT;
    return path === names[1] ? read.optional({ kind: "file", side, path }) : read.file(side, path);
  });
}

/** A broken shared file must not free the registry from the people who guard it. */
function withApproversOf({ approvals = 1, code_owners, approvals_by_pushers, rules = [] }: RegistryFile): RegistryFile {
  return {
    ...defaultRegistryFile,
    approvals: Math.max(approvals, 1),
    code_owners,
    approvals_by_pushers,
    rules: rules.map((rule) => ({ ...rule, require: undefined, evidence: undefined, risk: undefined })),
  };
}

/** The registry that judges this change, and what is wrong with the base's or with the one the PR brings. */
export function loadRegistry(snapshot: Snapshot, read: Reader): LoadedRegistry {
  const { registryPath: path, registryOverride, files, defaultBranch } = snapshot;
  const base = registryOn(snapshot, read, "base");
  const own = base?.files ?? registryNames(path);
  const edits = files.filter((file) => namesOf(file).some((name) => own.includes(name)));
  const proposed = edits.length > 0 ? registryOn(snapshot, read, "base", { changed: true }) : undefined;
  const findings = proposed?.findings ?? [];

  const found = base ?? (defaultBranch && registryOn(snapshot, read, "default"));
  const source = registryOverride !== undefined ? "override" : base || !found ? "base" : "default-branch";
  const standard = { registry: defaultRegistryFile, path, source: "default" } as const;
  // Whoever names a registry has one, so its absence is a mistake and no reason to drop every rule.
  if (!found && path !== DEFAULT_REGISTRY_PATH && !proposed) {
    const missing = finding("registry/base-invalid", `The base has no file ${quote(path)}.`, {
      fix: "Correct the Action's `registry` input.",
    });
    return { path, source, repair: false, findings: [missing] };
  }
  if (!found) return { ...standard, repair: false, findings };
  if (found.registry) {
    const message = `${quote(snapshot.base.ref)} has no registry, so that of ${quote(defaultBranch?.ref ?? "")} judges this change.`;
    return {
      ...found,
      source,
      repair: false,
      findings: base ? findings : [finding("registry/borrowed", message), ...findings],
    };
  }

  // A fault of GitHub's must not hand the PR to the default registry, so what is merely out of reach cannot be mended.
  const isBroken = source === "base" && found.findings.every(({ code }) => code === "registry/base-invalid");
  const isAlone = files.flatMap(namesOf).every((name) => own.includes(name) || proposed?.files.includes(name));
  if (isBroken && proposed?.registry && isAlone) {
    const kept = found.sound ? ", with the approvals and blocks that the base's own file asks for" : "";
    const message = `The base's registry is broken and this PR mends it, so the default registry judges it${kept}.`;
    return {
      ...standard,
      ...(found.sound && { registry: withApproversOf(found.sound) }),
      repair: true,
      findings: [finding("registry/repair", message, { path: proposed.path })],
    };
  }
  return { ...found, source, repair: false, findings: [...found.findings, ...findings] };
}
