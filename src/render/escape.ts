import { shorten, visible } from "../base/text.ts";

/** A message as its quoted values and the text between them. A stray backtick is text, and so parts no word. */
export function piecesOf(message: string): { text: string; isValue: boolean }[] {
  return visible(message)
    .split(/`([^`]+)`/)
    .map((text, index) => ({ text: text.replaceAll("`", "ˋ"), isValue: index % 2 === 1 }))
    .filter(({ text }) => text !== "");
}

/** Words that GitHub turns into mentions, references, links or emoji after parsing, where a backslash is no help. */
const LIVE_WORD = /[@#]\w|@-|:\/\/|www\.|GH-\d|:[\w+-]+:|\b[0-9a-f]{7,}\b/i;

/** A message as inline Markdown in which all text stays text. Safe in a table cell, given `inTable`. */
export function escapeMessage(message: string, inTable = false): string {
  const spans = piecesOf(message).flatMap(({ text, isValue }) =>
    isValue
      ? [{ text, isCode: true }]
      : text
          .split(/( +)/)
          .filter(Boolean)
          .map((word) => ({ text: word, isCode: LIVE_WORD.test(word) })),
  );
  let markdown = "";
  let code = "";
  const closeCode = (): void => {
    // A backslash before the escape of a pipe would undo it, in some parsers.
    if (code) markdown += `\`${inTable ? code.replaceAll("\\|", "\\ |").replaceAll("|", "\\|") : code}\``;
    code = "";
  };
  for (const { text, isCode } of spans) {
    if (isCode) code += text;
    else {
      closeCode();
      markdown += text.replace(/[\\*_[\]<>&|~$]/g, "\\$&");
    }
  }
  closeCode();
  return markdown.trimStart().replace(/^(\d*)([-+=#.)])/, "$1\\$2");
}

/** Lines that keep their text, but for what a terminal or a reader would not see. */
export function verbatimLines(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split("\t").map(visible).join("\t"));
}

/** A fence that nothing in the text can close. */
export function fenceFor(text: string): string {
  return "`".repeat((text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2) + 1);
}

export function fencedLines(text: string): string[] {
  const fence = fenceFor(text);
  return [fence, ...verbatimLines(text), fence];
}

/** Cuts a long message in two: at the end of a sentence where there is one, and never inside a value. */
export function cutMessage(text: string, room: number): [head: string, tail: string] {
  if (text.length <= room * 1.2) return [text, ""];
  const outside = text.slice(0, room).replace(/`[^`]*(?:`|$)/g, (value) => "_".repeat(value.length));
  const [sentence, word] = [
    Math.max(outside.lastIndexOf(". "), outside.lastIndexOf("; ")) + 1,
    outside.lastIndexOf(" "),
  ];
  const end = sentence > room / 3 ? sentence : word > 0 ? word : shorten(text, room).length - 1;
  return [`${text.slice(0, end)} …`, `… ${text.slice(end).trimStart()}`];
}
