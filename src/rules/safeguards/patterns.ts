/** Puts off building something until a change needs it. */
export function lazy<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

export function anyPattern(patterns: readonly string[], flags = ""): () => RegExp {
  return lazy(() => new RegExp(patterns.join("|"), flags));
}

/** One expression from several forms, each on a line of its own. They share the flags of the first. */
export function anyOf(...forms: RegExp[]): RegExp {
  return new RegExp(forms.map(({ source }) => source).join("|"), forms[0]?.flags);
}

/** The words in names such as `test:unit`, `spotlessCheck` and `assert_not_nil`, in lower case. */
export function wordsIn(text: string): string[] {
  return (text.match(/[eE]2[eE]|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

export function hasAny(words: readonly string[], list: readonly string[]): boolean {
  return words.some((word) => list.includes(word));
}
