import { quote } from "../base/text.ts";
import type { Checklist } from "../gate/verdict.ts";
import { sha256 } from "../snapshot/digest.ts";
import { escapeMessage } from "./escape.ts";

// What the sections of the Markdown are built from. Each string of a list is a block that is kept or cut whole.

export function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", `### ${title}`, "", ...lines];
}

export function fold(summary: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", `<details><summary>${summary}</summary>`, "", ...lines, "", "</details>"];
}

export function linked(label: string, url: string | undefined): string {
  return url === undefined ? label : `[${label}](${url})`;
}

/** A result's address is its reporter's to choose, so only one into this repository becomes a link. */
export function ownUrl({ pull_request: pull }: Checklist, url: string | null | undefined): string | undefined {
  const isOurs =
    pull && url?.startsWith(`${pull.repository_url}/`) && /^[\w:/.?=&-]+$/.test(url) && !url.includes("..");
  return (isOurs && url) || undefined;
}

export function diffUrl({ pull_request: pull }: Checklist, path: string): string | undefined {
  return pull ? `${pull.url}/files#diff-${sha256(path).slice("sha256:".length)}` : undefined;
}

export function fileUrl(report: Checklist, path: string, line?: number, onBase = false): string | undefined {
  const { pull_request: pull, change } = report;
  // An assessment names any path that it likes, and a browser would follow `..` out of the repository.
  if (!pull || path.split("/").includes("..")) return undefined;
  const encoded = path
    .split("/")
    .map((part) =>
      encodeURIComponent(Buffer.from(part).toString()).replace(
        /[()]/g,
        (mark) => `%${mark.charCodeAt(0).toString(16)}`,
      ),
    )
    .join("/");
  const anchor = line === undefined ? "" : `?plain=1#L${line}`;
  return `${pull.repository_url}/blob/${onBase ? change.base_sha : change.head_sha}/${encoded}${anchor}`;
}

export function diffLink(report: Checklist, path: string): string {
  return linked(escapeMessage(quote(path)), diffUrl(report, path));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
