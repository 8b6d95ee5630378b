import MarkdownIt, { type Token } from "markdown-it";
import { limits } from "../base/limits.ts";
import { normalize } from "../base/text.ts";

/** One line of a Markdown document, as its reader sees it. */
export interface MarkdownLine {
  /** From 1. */
  number: number;
  /** Without its block markers, and without comments. A table row has a tab after each cell. */
  text: string;
  kind: "heading" | "paragraph" | "item" | "continuation" | "code" | "row";
  /** A heading's level, or how deep a list item is. */
  depth: number;
}

export interface Fence {
  info: string;
  text: string;
  /** The opening line, and the line after the closing one. */
  start: number;
  end: number;
}

export interface Markdown {
  lines: MarkdownLine[];
  fences: Fence[];
  /** The comments that begin a line. */
  comments: { number: number; text: string }[];
}

/** Pasted text has a no-break space here, which shows as the same thing. */
const MARKER_SPACE = /^( {0,8}(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/gm;

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Reads block structure only. Inline markup is left as written, which keeps the time linear. */
export function parseMarkdown(source: string): Markdown {
  parser ??= new MarkdownIt({ html: true, maxNesting: limits.nesting }).disable("reference");
  const tokens: Token[] = [];
  parser.block.parse(withoutFrontMatter(normalize(source).replace(MARKER_SPACE, "$1 ")), parser, {}, tokens);

  const markdown: Markdown = { lines: [], fences: [], comments: [] };
  let listDepth = 0;
  let row: MarkdownLine | undefined;
  const add = (content: string, first: number, kindOf: (index: number) => MarkdownLine["kind"]): void =>
    content.split("\n").forEach((text, index) => {
      if (text.trim()) markdown.lines.push({ number: first + index, text, kind: kindOf(index), depth: listDepth });
    });

  tokens.forEach((token, position) => {
    const [start, end] = (token.map ?? [0, 0]).map((line) => line + 1) as [number, number];
    const opener = tokens[position - 1];
    if (token.type.startsWith("list_item_")) listDepth += token.nesting;
    else if (token.type === "tr_open") markdown.lines.push((row = { number: start, text: "", kind: "row", depth: 0 }));
    else if (token.type === "code_block") add(token.content, start, () => "code");
    else if (token.type === "fence") {
      markdown.fences.push({ info: token.info.trim().toLowerCase(), text: token.content, start, end });
      add(token.content, start + 1, () => "code");
    } else if (token.type === "html_block") {
      const [, comment] = /^ *<!--([^\n]*?)-->/.exec(token.content) ?? [];
      if (comment !== undefined) markdown.comments.push({ number: start, text: comment.trim() });
      withoutComments(token.content, true)
        .split("\n")
        .forEach((text, index) => markdown.lines.push(...htmlLine(text, start + index)));
    } else if (token.type === "inline") {
      const content = withoutComments(token.content, false);
      if (opener?.type === "heading_open")
        markdown.lines.push({ number: start, text: content, kind: "heading", depth: Number(opener.tag.slice(1)) });
      else if (row && (opener?.type === "td_open" || opener?.type === "th_open")) row.text += `${content}\t`;
      else add(content, start, (index) => (listDepth === 0 ? "paragraph" : index === 0 ? "item" : "continuation"));
    }
  });
  return markdown;
}

const FOLD_DEPTH = 6;

function htmlLine(html: string, number: number): MarkdownLine[] {
  const text = html
    .replace(/<\/?code>/gi, "`")
    .replace(/<\/?[a-z][^<>]*>/gi, "")
    .trim();
  if (!text) return [];
  const [heading, level] = /<h([1-6])\b|<summary\b/i.exec(html) ?? [];
  if (heading) return [{ number, text, kind: "heading", depth: Number(level ?? FOLD_DEPTH) }];
  return [{ number, text, kind: /<li\b/i.test(html) ? "item" : "paragraph", depth: 0 }];
}

/** Keeps every line where it was. A comment that opens a block hides the rest of it, closed or not. */
function withoutComments(text: string, isBlock: boolean): string {
  let kept = "";
  let position = 0;
  for (let open = text.indexOf("<!--"); open >= 0; open = text.indexOf("<!--", position)) {
    const close = text.indexOf("-->", open + 2);
    if (close < 0 && !isBlock) break;
    const end = close < 0 ? text.length : close + 3;
    kept += text.slice(position, open) + text.slice(open, end).replace(/[^\n]+/g, "");
    position = end;
  }
  return kept + text.slice(position);
}

function withoutFrontMatter(text: string): string {
  const end = /^---\n[\w-]+:/.test(text) ? text.indexOf("\n---\n") : -1;
  return end < 0 ? text : text.slice(0, end + 4).replace(/[^\n]+/g, "") + text.slice(end + 4);
}
