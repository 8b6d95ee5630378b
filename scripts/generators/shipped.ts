// Embeds the shipped data, so that the bundle reads and parses no file of its own at start-up.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Modules } from "../generate.ts";

const root = new URL("../../", import.meta.url);
const read = (path: string): string => readFileSync(new URL(path, root), "utf8");

export function generate(): Modules {
  const { version } = JSON.parse(read("package.json")) as { version: string };
  const templates = readdirSync(new URL("registry/templates/", root))
    .sort()
    .map((name) => [name, read(`registry/templates/${name}`)]);
  return {
    "shipped.ts": [
      'import type { KnownAgents, RegistryFile } from "./registry.ts";',
      `export const gateVersion: string = ${JSON.stringify(version)};`,
      `export const defaultRegistryFile: RegistryFile = ${JSON.stringify(parse(read("registry/default.yml")))};`,
      `export const knownAgents: Required<KnownAgents> = ${JSON.stringify(parse(read("registry/agents.yml")))};`,
      `export const knownBots: Record<"names" | "apps" | "workflows", string[]> = ${JSON.stringify(parse(read("registry/not-ci.yml")))};`,
    ].join("\n"),
    "templates.ts": `export const templates = ${JSON.stringify(Object.fromEntries(templates))};`,
  };
}
