import { existsSync } from "node:fs";
import { join } from "node:path";
import { problemFindings } from "../findings/finding.ts";
import { defaultRegistryFile } from "../generated/shipped.ts";
import { parseRegistry, type RegistryFile } from "../policy/parse.ts";
import { registryNameAmong } from "../policy/registry-names.ts";
import { readTextIfAny } from "./files.ts";
import { wholeRegistry } from "./whole-registry.ts";
import { refusal } from "./work.ts";

/** The registry in the working tree, for commands that judge no change. */
export async function workingRegistry(root: string): Promise<RegistryFile> {
  const path = registryNameAmong((name) => existsSync(join(root, name)));
  const text = readTextIfAny(join(root, path));
  if (text === null) return defaultRegistryFile;
  const parsed = await wholeRegistry(root, parseRegistry(text, path));
  if (parsed.ok) return parsed.value;
  throw refusal("The registry cannot be used.", problemFindings("registry/invalid", path, parsed.problems));
}
