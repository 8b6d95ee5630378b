import { finding, problemFindings, unreadableFinding, type Finding } from "../findings/finding.ts";
import type { Report } from "../generated/report.ts";
import { defaultRegistryFile } from "../generated/shipped.ts";
import { memoize } from "../base/collections.ts";
import type { Parsed } from "../base/document.ts";
import { quote } from "../base/text.ts";
import { isRegular } from "../snapshot/diff.ts";
import type { Reader } from "../snapshot/reads.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { DEFAULT_REGISTRY_PATH, parseRegistry, type RegistryFile } from "./parse.ts";

export interface LoadedRegistry {
  /** Absent when there is none to judge by. The findings say why. */
  registry?: RegistryFile;
  source: Report["registry"]["source"];
  /** The PR does nothing but mend a broken registry. */
  repair: boolean;
  findings: Finding[];
}

const parsedTexts = memoize((_snapshot: Snapshot) => new Map<string, Parsed<RegistryFile>>());

/** The registry that judges this change, and what is wrong with the base's or with the one the PR brings. */
export function loadRegistry(snapshot: Snapshot, read: Reader): LoadedRegistry {
  const { registryPath: path, registryOverride, files } = snapshot;
  const parse = (text: string): Parsed<RegistryFile> => {
    const cache = parsedTexts(snapshot);
    const parsed = cache.get(text) ?? parseRegistry(text, path);
    cache.set(text, parsed);
    return parsed;
  };

  const edit = files.find((file) => file.path === path && file.after !== null);
  const editFindings = (): Finding[] => {
    if (!edit) return [];
    if (!isRegular(edit.after))
      return [
        finding("registry/invalid", "The registry is not a regular file.", {
          path,
          fix: "Replace the link with the file itself.",
        }),
      ];
    const head = read.file("head", path);
    if (head.state !== "text") return [unreadableFinding("registry/invalid", path, head)];
    const parsed = parse(head.text);
    return parsed.ok ? [] : problemFindings("registry/invalid", path, parsed.problems);
  };
  const findings = editFindings();

  const source = registryOverride === undefined ? "base" : "override";
  const base =
    registryOverride === undefined ? read.file("base", path) : ({ state: "text", text: registryOverride } as const);
  // Whoever names a registry has one, so its absence is a mistake and no reason to drop every rule.
  if (base.state === "absent" && path !== DEFAULT_REGISTRY_PATH && !edit) {
    const fix = "Correct the Action's `registry` input.";
    return {
      source,
      repair: false,
      findings: [finding("registry/base-invalid", `The base has no file ${quote(path)}.`, { fix })],
    };
  }
  if (base.state === "absent") return { registry: defaultRegistryFile, source: "default", repair: false, findings };
  const parsed = base.state === "text" ? parse(base.text) : undefined;
  if (parsed?.ok) return { registry: parsed.value, source, repair: false, findings };

  const broken =
    base.state === "text"
      ? problemFindings("registry/base-invalid", path, parsed?.problems ?? [])
      : [unreadableFinding("registry/base-invalid", path, base)];
  const mendable = source === "base" && broken.every(({ code }) => code === "registry/base-invalid");
  if (mendable && files.length === 1 && edit?.status === "modified" && findings.length === 0) {
    const repair = finding(
      "registry/repair",
      "The base's registry is broken and this PR mends it, so the default registry judges it.",
      { path },
    );
    return { registry: defaultRegistryFile, source: "default", repair: true, findings: [repair] };
  }
  return { source, repair: false, findings: [...broken, ...findings] };
}
