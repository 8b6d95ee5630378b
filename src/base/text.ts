/** An error that the user can mend. Entry points print its message and no stack. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One line, with control and direction characters spelled out, so that it cannot forge or hide output. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A value inside a message. Renderers show what stands between backticks as code, so the value holds none. */
export function quote(value: string, length = 200): string {
  return `\`${visible(shorten(value, length)).replaceAll("`", "ˋ") || " "}\``;
}

/** "`a`, `b`, `c` and 4 more". */
export function quoteSome(values: readonly string[], shown = 3, total = values.length): string {
  const listed = values.slice(0, shown).map((value) => quote(value));
  return listed.join(", ") + (total > listed.length ? ` and ${total - listed.length} more` : "");
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Text without a byte-order mark and with LF line ends. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** Orders by code unit, which is the same under every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Logins ignore letter case, and people write them with an @. */
export function sameLogin(a: string, b: string | null | undefined): boolean {
  return a.replace(/^@/, "").toLowerCase() === b?.replace(/^@/, "").toLowerCase();
}
