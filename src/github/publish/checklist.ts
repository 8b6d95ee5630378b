import { normalize } from "../../base/text.ts";

/** Under GitHub's 65,535 bytes, with room for the marker and a note. */
export const CHECKLIST_BYTES = 64_000;

/** A checklist that was cut links to the run that wrote it, which alone is no reason to write it again. */
export function essenceOf(markdown: string): string {
  return normalize(markdown)
    .replace(/\/actions\/runs\/\d+(?![\d/])/g, "")
    .trim();
}
