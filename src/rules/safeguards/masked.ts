// Code whose strings are known, so that it can be cut at its own brackets and operators.

/** Text with its strings, and the same with quotes in their place. */
export interface Masked {
  code: string;
  bare: string;
}

export const slice = ({ code, bare }: Masked, start: number, end?: number): Masked => ({
  code: code.slice(start, end),
  bare: bare.slice(start, end),
});

const BRACKET = /[()[\]{}]/g;

/** The text with blanks for what is inside brackets. */
export function topLevel(bare: string): string {
  let depth = 0;
  let at = 0;
  let kept = "";
  // Every assertion passes through here several times, so nothing is allocated for a bracket.
  for (BRACKET.lastIndex = 0; BRACKET.test(bare);) {
    const index = BRACKET.lastIndex - 1;
    const opens = "([{".includes(bare.charAt(index));
    depth += opens ? 1 : -1;
    if (depth !== Number(opens)) continue;
    kept += opens ? bare.slice(at, index + 1) : "_".repeat(index - at);
    at = index + Number(opens);
  }
  return kept + (depth > 0 ? "_".repeat(bare.length - at) : bare.slice(at));
}

export function split(text: Masked, separator: RegExp): Masked[] {
  let start = 0;
  const parts = [...topLevel(text.bare).matchAll(separator)].map(({ 0: found, index }) =>
    slice(text, start, (start = index + found.length) - found.length),
  );
  return [...parts, slice(text, start)];
}
