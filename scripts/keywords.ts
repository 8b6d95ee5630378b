// Finds the plain text that every match of an expression must hold, so that no shipped pattern lists its keywords.

/** What is known of a piece of an expression. Both sets are in lower case. */
interface Piece {
  /** Every text that it can match, where those are few. */
  exact?: string[];
  /** Every match holds one of these. */
  needs?: string[];
  /** It can run on into the next line, where no keyword is looked for. */
  breaks?: boolean;
}

const MOST_TEXTS = 80;
/** A keyword this long is rare enough that a longer one is not worth more keywords. */
const LONG_ENOUGH = 16;
const EMPTY: Piece = { exact: [""] };

function worth(texts: readonly string[] = [""]): number {
  return Math.min(LONG_ENOUGH, ...texts.map(({ length }) => length)) - Math.log2(texts.length) / 2;
}

function sequence(pieces: readonly Piece[]): Piece {
  let [run, best, whole]: [string[], string[] | undefined, boolean] = [[""], undefined, true];
  for (const { exact, needs, breaks } of pieces) {
    if (exact && run.length * exact.length <= MOST_TEXTS) run = run.flatMap((start) => exact.map((end) => start + end));
    else [run, whole] = [exact ?? [""], false];
    for (const texts of [run, needs]) if (worth(texts) > worth(best)) best = texts;
    if (breaks && worth(best) >= 2) return { needs: best, breaks };
  }
  return { exact: whole ? run : undefined, needs: best, breaks: pieces.some(({ breaks }) => breaks) };
}

function choice(pieces: readonly Piece[]): Piece {
  const all = (field: "exact" | "needs"): string[] | undefined =>
    pieces.every((piece) => piece[field]) ? [...new Set(pieces.flatMap((piece) => piece[field] ?? []))] : undefined;
  return { exact: all("exact"), needs: all("needs"), breaks: pieces.some(({ breaks }) => breaks) };
}

const TOKEN = /\((?:\?(?:<?[=!]|:|<[\w$]+>))?|\[(?:\\.|[^\]\\])*\]|\\.|(?:[?*+]|\{\d+,?\d*\})\??|[^]/g;

/** In a command, a space stands for any punctuation of an argument list, line ends included. */
export function keywordsOf(source: string, isCommand: boolean): string[] | undefined {
  const tokens: string[] = source.match(TOKEN) ?? [];
  const atom = (token: string): Piece => {
    if (token.startsWith("(")) {
      const inner = alternatives();
      return /[=!]$/.test(token) ? EMPTY : inner;
    }
    if (/^(?:[$^]|\\b)$/.test(token)) return EMPTY;
    if (/^\\[sn]$|^\[\^\]$/.test(token) || (isCommand && token === " ")) return { breaks: true };
    if (/^\.$|^\\\w$|^\[(?:\^|.*(?:\\\w|\w-\w))/.test(token) || (isCommand && /^\[.* /.test(token))) return {};
    const characters = (token.startsWith("[") ? token.slice(1, -1) : token).replace(/\\(.)/g, "$1");
    return { exact: [...new Set(characters.toLowerCase())] };
  };
  const alternatives = (): Piece => {
    const options: Piece[][] = [[]];
    for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
      const pieces = options.at(-1) ?? [];
      if (token === "|") options.push([]);
      else if (!/^(?:[?*+]|\{\d)/.test(token)) pieces.push(atom(token));
      else {
        const { exact, needs, breaks } = pieces.pop() ?? {};
        if (token.startsWith("?")) pieces.push({ exact: exact && ["", ...exact], breaks });
        else pieces.push({ needs: /^(?:\*|\{0)/.test(token) ? undefined : (needs ?? exact), breaks });
      }
    }
    return choice(options.map(sequence));
  };
  const { needs } = alternatives();
  if (!needs?.every(({ length }) => length >= 2)) return undefined;
  return needs.filter((text) => !needs.some((other) => other !== text && text.includes(other)));
}
