// What `init` writes is as Prettier leaves it by default. A repository's own settings may want anything else.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isMap, isScalar, parseDocument, visit, type Document } from "yaml";
import type { Project } from "../project.ts";

export const PRETTIER_IGNORE = ".prettierignore";

const LOCK_FILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];
const CONFIG = /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+)$/;

export interface PrettierUse {
  hasSettings: boolean;
  wrapsProse: boolean;
}

/** Undefined where the repository does not use Prettier. */
export function prettierUse({ repository, files, read, workflows }: Project): PrettierUse | undefined {
  const manifest = read("package.json") ?? "";
  const configs = files.filter((path) => CONFIG.test(path)).map((path) => read(path) ?? "");
  // A preset may bring it. A lock file can be past the limit on what `read` takes.
  const locks = LOCK_FILES.map((path) => join(repository.root, path))
    .filter((path) => existsSync(path))
    .map((path) => readFileSync(path, "latin1"));
  const mentions = [manifest, read(".pre-commit-config.yaml"), ...workflows.map(({ path }) => read(path)), ...locks];
  if (configs.length === 0 && !files.includes(PRETTIER_IGNORE) && !mentions.some((text) => text?.includes("prettier")))
    return undefined;
  // As a dependency it has a version. As settings it is a mapping, or the name of a shared one.
  const inManifest = /"prettier"\s*:\s*(?:\{|"[@.][^"]*"|"[^"]*config[^"]*")/.test(manifest);
  return {
    hasSettings: configs.length > 0 || inManifest || files.includes(".editorconfig"),
    wrapsProse: [manifest, ...configs].some((text) => /proseWrap\W+(?:always|never)/.test(text)),
  };
}

export function withIgnored(existing: string | null, paths: readonly string[]): string {
  const text = existing ?? "";
  const present = new Set(text.split(/\r?\n/).map((line) => line.trim().replace(/^\/|\/$/g, "")));
  const missing = paths.filter((path) => !present.has(path.replace(/\/$/, "")));
  if (missing.length === 0) return text;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const gap = text === "" ? "" : text.endsWith("\n") ? end : end + end;
  return text + gap + ["# Written by Review Gate and by agents", ...missing.map((path) => `/${path}`), ""].join(end);
}

export function unformatted(markdown: string): string {
  return `<!-- prettier-ignore-start -->\n\n${markdown}\n<!-- prettier-ignore-end -->\n`;
}

/** With its key and indentation, a list of this length fits Prettier's 80 columns. */
const LONGEST_INLINE = 50;

/** Block style, which no line width changes, for all but short lists of scalars. */
export function plainYaml(document: Document): string {
  visit(document, {
    Collection(_key, node) {
      const isShortList =
        !isMap(node) && node.items.every(isScalar) && JSON.stringify(node).length + node.items.length <= LONGEST_INLINE;
      node.flow = isShortList || node.items.length === 0;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, nullStr: "" });
}

export function inPlainYaml(text: string): string {
  return plainYaml(parseDocument(text)).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
}
