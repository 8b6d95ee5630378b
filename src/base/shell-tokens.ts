// Cuts a script into words and operators. Comments, continuations and the bodies of heredocs are left out.

export interface ShellToken {
  kind: "word" | "operator" | "redirection";
  /** A word without its quotes. Expansions stay as written. */
  value: string;
  start: number;
  end: number;
  /** Whether it holds a variable, a substitution or an expression of GitHub's. */
  expands: boolean;
  /** The start and end of each script that it runs by `$(…)`, `<(…)` or backticks. */
  inner: [number, number][];
}

/** A backtick continues a line in PowerShell, which CI scripts are often written for. */
const BLANKS = /(?:[ \t\r\uFEFF]+|\\\r?\n|(?<= )`\r?\n|#[^\n]*)*/y;
const REDIRECTION = /(?:\d{0,2}|&)(?:<<<|<<-?|>>|[<>]&|>\||<>|[<>](?!\())/y;
const OPERATOR = /&&|\|\||\|&|;;&?|;&|[;&|()\n]/y;
const ORDINARY = /[^\s;&|()<>'"\\$`]+/y;
const ORDINARY_IN_QUOTES = /[^"\\$`]+/y;

export function shellTokens(script: string, start: number, end: number): ShellToken[] {
  const source = script.slice(0, end);
  const tokens: ShellToken[] = [];
  let heredocs: string[] = [];
  let at = start;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0] ?? "";
    at += text.length;
    return text;
  };
  const endOf = (closer: string, from: number): number => {
    const found = source.indexOf(closer, from);
    return found < 0 ? end : found + closer.length;
  };

  const expansion = (word: ShellToken): void => {
    const from = at;
    if (source.startsWith("${{", at)) at = endOf("}}", at);
    else if (source[at] === "`") word.inner.push([from + 1, (at = endOf("`", at + 1)) - 1]);
    else if (source[at + 1] === "(" || source[at + 1] === "{") {
      at = endOfBracket(source, at + 1);
      if (source[from + 1] === "(" && source[from + 2] !== "(") word.inner.push([from + 2, at - 1]);
    } else at++;
    word.value += source.slice(from, at);
    word.expands = true;
  };

  const readWord = (word: ShellToken): void => {
    let inQuotes = false;
    for (;;) {
      word.value += take(inQuotes ? ORDINARY_IN_QUOTES : ORDINARY);
      const [char, next = ""] = [source[at], source[at + 1]];
      if (char === '"') {
        inQuotes = !inQuotes;
        at++;
      } else if (char === "'") word.value += source.slice(at + 1, (at = endOf("'", at + 1)) - 1);
      else if (char === "\\") {
        if (take(/\\\r?\n/y)) continue;
        // Before a letter it is more likely part of a Windows path or a pattern than an escape.
        word.value += (inQuotes ? /["\\$`]/ : /[^\w.]/).test(next) ? next : char + next;
        at = Math.min(end, at + 2);
      } else if (char === "$" || char === "`" || ((char === "<" || char === ">") && next === "(")) expansion(word);
      else if (char === "(" && word.value.endsWith("="))
        word.value += source.slice(at, (at = endOfBracket(source, at)));
      else return;
    }
  };

  for (take(BLANKS); at < end; take(BLANKS)) {
    const token: ShellToken = { kind: "word", value: "", start: at, end, expands: false, inner: [] };
    if ((token.value = take(REDIRECTION))) token.kind = "redirection";
    else if ((token.value = take(OPERATOR))) token.kind = "operator";
    else readWord(token);
    if (at === token.start) {
      at++;
      continue;
    }
    token.end = at;
    const previous = tokens.at(-1);
    if (previous?.kind === "redirection" && /(?<!<)<<-?$/.test(previous.value) && /^[A-Za-z_]/.test(token.value))
      heredocs.push(token.value);
    tokens.push(token);
    if (token.kind !== "operator" || token.value !== "\n") continue;
    for (const delimiter of heredocs) while (at < end && source.slice(at, (at = endOf("\n", at))).trim() !== delimiter);
    heredocs = [];
  }
  return tokens;
}

const CLOSERS: Record<string, string> = { "(": ")", "{": "}" };

/** Just past the bracket that closes the one at `start`. */
function endOfBracket(source: string, start: number): number {
  const awaited: string[] = [];
  for (let at = start; at < source.length; at++) {
    const [char, closer] = [source.charAt(at), awaited.at(-1)];
    if (char === closer) awaited.pop();
    else if (closer === "'") continue;
    else if (char === "\\") at++;
    else if (closer === '"') {
      if (char === "$" && source[at + 1] === "(") awaited.push(CLOSERS[source.charAt(++at)] ?? "");
    } else if (char === '"' || char === "'") awaited.push(char);
    else if (char === source[start] || char === "(") awaited.push(CLOSERS[char] ?? "");
    if (awaited.length === 0) return at + 1;
  }
  return source.length;
}
