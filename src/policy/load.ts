import { memoize } from "../base/collections.ts";
import type { Parsed } from "../base/document.ts";
import { quote } from "../base/text.ts";
import { finding, problemFindings, unreadableFinding, type Finding, type FindingCode } from "../findings/finding.ts";
import type { Report } from "../generated/report.ts";
import { defaultRegistryFile } from "../generated/shipped.ts";
import { isRegular, namesOf } from "../snapshot/diff.ts";
import type { Reader } from "../snapshot/reads.ts";
import type { Read, Side, Snapshot } from "../snapshot/types.ts";
import { DEFAULT_REGISTRY_PATH, parseRegistry, registryNames, twoRegistries, type RegistryFile } from "./parse.ts";

export interface LoadedRegistry {
  /** Absent when there is none to judge by. The findings say why. */
  registry?: RegistryFile;
  path: string;
  source: Report["registry"]["source"];
  /** The PR does nothing but mend a broken registry. */
  repair: boolean;
  findings: Finding[];
}

type Loading = Pick<LoadedRegistry, "registry" | "path" | "findings">;

const parsedTexts = memoize((_snapshot: Snapshot) => new Map<string, Parsed<RegistryFile>>());

/** The registry on one side, given what is there under each of its names. Undefined where there is none. */
function loadAmong(
  snapshot: Snapshot,
  code: FindingCode,
  files: { path: string; content: Read }[],
): Loading | undefined {
  const present = files.filter(({ content }) => content.state !== "absent");
  const [first] = present;
  if (!first) return undefined;
  const { path, content } = present.find((each) => each.content.state !== "text") ?? first;
  if (content.state !== "text") return { path, findings: [unreadableFinding(code, path, content)] };
  if (present.length > 1) {
    const message = twoRegistries(present.map((each) => each.path));
    return {
      path,
      findings: [finding(code, message, { path, fix: "Delete one of them, in a PR that does nothing else." })],
    };
  }
  const parsed = parsedTexts(snapshot).get(content.text) ?? parseRegistry(content.text, path);
  parsedTexts(snapshot).set(content.text, parsed);
  return parsed.ok
    ? { path, registry: parsed.value, findings: [] }
    : { path, findings: problemFindings(code, path, parsed.problems) };
}

/** The registry that judges this change, and what is wrong with the base's or with the one the PR brings. */
export function loadRegistry(snapshot: Snapshot, read: Reader): LoadedRegistry {
  const { registryPath: path, registryOverride, files, defaultBranch } = snapshot;
  const names = registryNames(path);
  const on = (side: Side): { path: string; content: Read }[] =>
    names.map((name) => ({
      path: name,
      content: name === path ? read.file(side, name) : read.optional({ kind: "file", side, path: name }),
    }));
  const edits = files.filter((file) => namesOf(file).some((name) => names.includes(name)));
  const brought = edits.filter((file) => file.after && names.includes(file.path));
  const own =
    registryOverride === undefined
      ? on("base")
      : [{ path, content: { state: "text", text: registryOverride } as const }];

  // What the base will hold once the PR is merged.
  const afterwards = (): typeof own => [
    ...brought.map((file) => ({ path: file.path, content: read.file("head", file.path) })),
    ...(registryOverride === undefined ? own : []).filter((each) => !edits.flatMap(namesOf).includes(each.path)),
  ];
  const link = brought.find(({ after }) => !isRegular(after));
  const proposed = link || edits.length === 0 ? undefined : loadAmong(snapshot, "registry/invalid", afterwards());
  const findings = link
    ? [
        finding("registry/invalid", "The registry is not a regular file.", {
          path: link.path,
          fix: "Replace the link with the file itself.",
        }),
      ]
    : (proposed?.findings ?? []);

  const base = loadAmong(snapshot, "registry/base-invalid", own);
  const found = base ?? (defaultBranch && loadAmong(snapshot, "registry/base-invalid", on("default")));
  const source = registryOverride !== undefined ? "override" : base || !found ? "base" : "default-branch";
  const standard = { registry: defaultRegistryFile, path, source: "default" } as const;
  // Whoever names a registry has one, so its absence is a mistake and no reason to drop every rule.
  if (!found && path !== DEFAULT_REGISTRY_PATH && brought.length === 0) {
    const fix = "Correct the Action's `registry` input.";
    return {
      path,
      source,
      repair: false,
      findings: [finding("registry/base-invalid", `The base has no file ${quote(path)}.`, { fix })],
    };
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

  const mendable = source === "base" && found.findings.every(({ code }) => code === "registry/base-invalid");
  if (mendable && proposed?.registry && edits.length === files.length) {
    const message = "The base's registry is broken and this PR mends it, so the default registry judges it.";
    return { ...standard, repair: true, findings: [finding("registry/repair", message, { path: proposed.path })] };
  }
  return { ...found, source, repair: false, findings: [...found.findings, ...findings] };
}
