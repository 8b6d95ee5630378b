// Which lines of a description speak for it, and which only show something.

const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const QUOTING_TAG = /<(\/?)(?:details|blockquote)[\s>]/gi;

/** The same lines, with those of fenced code empty. */
export function withoutFences(lines: readonly string[]): string[] {
  let open: string | undefined;
  return lines.map((line) => {
    const [, fence, rest] = FENCE.exec(line) ?? [];
    if (open === undefined) return (open = fence) === undefined ? line : "";
    if (fence?.startsWith(open) && !rest?.trim()) open = undefined;
    return "";
  });
}

export function withoutInlineCode(line: string): string {
  return line.replace(/`[^`]*`/g, "");
}

/** Leaves out code, quotations, a template's commented instructions, and the folds in which release notes are quoted. */
export function unquotedLines(text: string): string[] {
  let depth = 0;
  let inComment = false;
  return withoutFences(text.split("\n").map((line) => line.trim())).filter((line) => {
    if (!line || (line.startsWith(">") && !inComment)) return false;
    const markup = withoutInlineCode(line);
    const wasHidden = depth > 0 || inComment;
    const [opened, closed] = [markup.lastIndexOf("<!--"), markup.lastIndexOf("-->")];
    if (opened !== closed) inComment = opened > closed;
    else if (!inComment)
      for (const [, slash] of markup.matchAll(QUOTING_TAG)) depth = Math.max(0, depth + (slash ? -1 : 1));
    return !wasHidden && depth === 0;
  });
}
