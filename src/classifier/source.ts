import { lastIndexWhere } from "../base/collections.ts";
import type { FileKind } from "./file-kinds.ts";
import { findHeredocs } from "./heredocs.ts";
import { plistAround, settingsAround, settingsOf, valuesBelow, yamlAround, type Setting } from "./structure.ts";
import { findSpans, type Span } from "./tokens.ts";

/** One line of one side of a change. */
export interface Row {
  text: string;
  line: number;
  /** Added, on the new side. Removed, on the old. */
  changed: boolean;
}

/** A place that a pattern matched. */
export interface Site {
  source: SourceText;
  row: number;
  column: number;
}

/** The string around a site, by where it opens. */
export interface Literal {
  row: number;
  column: number;
  heredoc: boolean;
}

/** No judgement looks further than this many rows, which keeps time linear. */
const REACH = 400;
const MOST_USES = 40;

/** A preprocessor's lines stand at the margin, whichever block they are in. */
const DIRECTIVE = /^#(?:if|el|endif|region|endregion|pragma)/;
/** So does a label of Go or C. */
const LABEL = /^\w+:\s*$/;
/** The end of a signature whose parameter or result is written out as an object. */
const SIGNATURE_END = /^\s*\}[)>][^(]*\{\s*$/;

export function indentOf(line: string): number {
  return line.search(/\S/);
}

function blank(text: string): string {
  if (!text.includes("\n")) return " ".repeat(text.length);
  return text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
}

/** A file, or as much of it as is known, with its comments and strings told from its code. */
export class SourceText {
  /** Each row without comments or blanks at its end. Columns are kept. */
  readonly text: string[];
  /** Each row without comments, and with nothing between the quotes of its strings. */
  readonly code: string[];
  private readonly starts: number[] = [];
  private readonly strings: Span[] = [];
  private readonly heredocOpeners = new Map<number, number>();
  private readonly whole: string;
  private readonly tested = new Map<RegExp, RegExpExecArray | null>();
  private readonly usesByName = new Map<string, number[]>();
  private settings?: Setting[];

  constructor(
    readonly path: string,
    readonly kind: FileKind,
    readonly rows: readonly Row[],
  ) {
    const lines = rows.map(({ text }) => text);
    for (const { opener, closer } of findHeredocs(lines, kind.language)) {
      for (let row = opener + 1; row < closer; row++) this.heredocOpeners.set(row, opener);
      if (kind.language !== "powershell") continue;
      // A here-string's quotes are no longer Prism's concern.
      for (const row of [opener, closer]) lines[row] = (lines[row] ?? "").replace(/@["']\s*$|(?<=^\s*)["']@/, "@@");
    }
    let offset = 0;
    for (const line of lines) {
      this.starts.push(offset);
      offset += line.length + 1;
    }

    const outer = lines.map((line, row) => (this.heredocOpeners.has(row) ? blank(line) : line)).join("\n");
    let [text, code, position] = ["", "", 0];
    for (const span of findSpans(outer, kind.language)) {
      const [between, token] = [outer.slice(position, span.start), outer.slice(span.start, span.end)];
      const isComment = span.role === "comment" || (kind.language === "python" && isDocstring(outer, span));
      if (!isComment) this.strings.push(span);
      text += between + (isComment ? blank(token) : token);
      code += between + (isComment || token.length < 2 ? blank(token) : `"${blank(token.slice(1, -1))}"`);
      position = span.end;
    }
    this.code = (code + outer.slice(position)).split("\n").map((line) => line.trimEnd());
    const padded = (text + outer.slice(position)).split("\n").map((line, row) => {
      const restored = this.heredocOpeners.has(row) ? (lines[row] ?? "") : line;
      // What a long string holds is nearly always a script or configuration, with comments of its own.
      return /^\s*(?:#|\/\/)/.test(restored) && !this.code[row]?.trim() ? blank(restored) : restored;
    });
    this.whole = padded.join("\n");
    this.text = padded.map((line) => line.trimEnd());
  }

  line(row: number): string {
    return this.text[row] ?? "";
  }

  /** The rows from `first` to `last`, both included. */
  between(first: number, last: number): string {
    return this.text.slice(Math.max(0, first), last + 1).join("\n");
  }

  /** The first match in the whole file. */
  find(expression: RegExp): RegExpExecArray | null {
    if (!this.tested.has(expression)) this.tested.set(expression, expression.exec(this.whole));
    return this.tested.get(expression) ?? null;
  }

  rowAt(offset: number): number {
    return lastIndexWhere(this.starts, (start) => start <= offset);
  }

  literalAt(row: number, column: number): Literal | undefined {
    const opener = this.heredocOpeners.get(row);
    if (opener !== undefined) return { row: opener, column: this.line(opener).length, heredoc: true };
    const offset = (this.starts[row] ?? 0) + column;
    const span = this.strings[lastIndexWhere(this.strings, ({ start }) => start < offset)];
    if (!span || span.end <= offset) return undefined;
    const first = this.rowAt(span.start);
    return { row: first, column: span.start - (this.starts[first] ?? 0), heredoc: false };
  }

  /** The dotted keys that lead to a place in YAML, JSON or TOML. */
  keysAt(row: number, column: number): string {
    const around = this.kind.language === "yaml" ? yamlAround(this.text, row, column) : this.settingsAt(row, column);
    return around.flatMap(({ key }) => key ?? []).join(".");
  }

  /** The value at dotted keys, from the innermost mapping around a place that has them. */
  settingAt(row: number, column: number, keys: string): string | undefined {
    const around = this.settingsAt(row, column);
    // TOML's `[a.b]` lies within `[a]`, though the parser lists them side by side.
    const [root, table] = this.kind.language === "toml" ? around : [];
    const outer = root?.children.filter(({ key }) => table?.key?.startsWith(`${key}.`)) ?? [];
    // A list's other items are other things.
    const mappings = around.toSpliced(1, 0, ...outer).filter(({ children }) => children[0]?.key !== undefined);
    return mappings.map((mapping) => valuesBelow(mapping, keys.split("."))[0]).findLast((value) => value !== undefined);
  }

  plistAt(row: number, column: number): Setting | undefined {
    return plistAround(this.whole, (this.starts[row] ?? 0) + column);
  }

  private settingsAt(row: number, column: number): Setting[] {
    this.settings ??= settingsOf(this.whole, this.kind.language);
    return settingsAround(this.settings, (this.starts[row] ?? 0) + column);
  }

  /** The rows in which a name appears. */
  uses(name: string): number[] {
    let rows = this.usesByName.get(name);
    if (rows) return rows;
    this.usesByName.set(name, (rows = []));
    const { whole } = this;
    let at = /^\w+$/.test(name) ? whole.indexOf(name) : -1;
    for (; at >= 0 && rows.length < MOST_USES; at = whole.indexOf(name, at + name.length)) {
      if (/\w/.test(whole.charAt(at - 1) + whole.charAt(at + name.length))) continue;
      const row = this.rowAt(at);
      if (rows.at(-1) !== row) rows.push(row);
    }
    return rows;
  }

  /** The rows that open the blocks around a row, innermost first. Indentation shows them in every language. */
  ancestors(row: number): number[] {
    const view = this.viewAt(row);
    const found: number[] = [];
    let depth = indentOf(view[row] ?? "");
    for (let above = row - 1; above >= Math.max(0, row - REACH) && depth > 0; above--) {
      const line = view[above] ?? "";
      const indent = indentOf(line);
      // A brace or the end of a parameter list on a line of its own belongs to the header above it.
      if (indent < 0 || indent >= depth || /^\s*(?:\{\s*$|\)|"|where\b)/.test(line) || this.isNoBound(line)) continue;
      found.push(above);
      depth = indent;
    }
    return found;
  }

  /** The last row of the block or statement that a row opens. */
  blockEnd(row: number): number {
    const view = this.viewAt(row);
    const depth = indentOf(view[row] ?? "");
    let last = row;
    for (let below = row + 1; below < Math.min(view.length, row + REACH); below++) {
      const line = view[below] ?? "";
      const indent = indentOf(line);
      if (indent < 0 || line[indent] === '"' || (indent <= depth && this.isNoBound(line))) continue;
      if (indent <= depth && !/^\s*(?:\{\s*$|do\s*$|\).*[{:]\s*$|(?:\).*)?where$)/.test(line)) break;
      last = below;
    }
    return last;
  }

  block(row: number): string {
    return this.between(row, this.blockEnd(row));
  }

  /** A line that neither opens nor ends a block, however little it is indented. */
  private isNoBound(line: string): boolean {
    const { language } = this.kind;
    if (language === "javascript") return SIGNATURE_END.test(line);
    return DIRECTIVE.test(line) || ((language === "go" || language === "c") && LABEL.test(line));
  }

  /** Long strings have indentation of their own, which matters only from inside one. */
  private viewAt(row: number): string[] {
    return /[^\s"]/.test(this.code[row] ?? "") ? this.code : this.text;
  }
}

/** A triple-quoted string that is a statement of its own. */
function isDocstring(text: string, { start }: Span): boolean {
  if (!/^r?(?:"""|''')/.test(text.slice(start, start + 4))) return false;
  const before = text.slice(Math.max(0, start - 80), start);
  return /(?:^|\n)[ \t]*$/.test(before) && !/[(,[=+\\]$/.test(before.trimEnd());
}
