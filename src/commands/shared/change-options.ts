import { Option } from "commander";
import type { LocalChange } from "../../git/source.ts";
import { readText } from "../../workspace/files.ts";
import { progress } from "./command.ts";

export interface ChangeOptions {
  base?: string;
  registry?: string;
  body?: string;
}

export const baseOption = (): Option =>
  new Option("--base <ref>", "what the change is for (default: the remote's default branch)");
export const registryOption = (): Option =>
  new Option("--registry <file>", "judge by this registry in place of the base's");
export const bodyOption = (): Option =>
  new Option("--body <file>", "the PR's description, where the evidence is kept there");

export function localChange({ base, registry, body }: ChangeOptions): LocalChange {
  return {
    base,
    warn: progress,
    registryOverride: registry === undefined ? undefined : readText(registry),
    body: body === undefined ? undefined : readText(body),
  };
}
