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

/** The text with blanks for what is inside brackets. */
export function topLevel(bare: string): string {
  let depth = 0;
  return bare.replace(/[^]/g, (char) => {
    if (")]}".includes(char)) depth--;
    const kept = depth > 0 ? "_" : char;
    if ("([{".includes(char)) depth++;
    return kept;
  });
}

export function split(text: Masked, separator: RegExp): Masked[] {
  let start = 0;
  const parts = [...topLevel(text.bare).matchAll(separator)].map(({ 0: found, index }) =>
    slice(text, start, (start = index + found.length) - found.length),
  );
  return [...parts, slice(text, start)];
}
