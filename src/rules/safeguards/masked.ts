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
  let [depth, at, kept] = [0, 0, ""];
  for (const { 0: bracket, index } of bare.matchAll(/[()[\]{}]/g)) {
    const opens = "([{".includes(bracket);
    depth += opens ? 1 : -1;
    if (opens && depth === 1) [kept, at] = [kept + bare.slice(at, index + 1), index + 1];
    else if (!opens && depth === 0) [kept, at] = [kept + "_".repeat(index - at), index];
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
