// The one reader of shell scripts: which commands run, where, and what becomes of their status. It expands nothing,
// and reads what it can of a script that no shell would accept.
import { posix } from "node:path";
import { shellTokens, type ShellToken } from "./shell-tokens.ts";
import { ASSIGNMENT, unwrap } from "./shell-wrappers.ts";

/** The end of a line counts as `;`. */
export type Joiner = "|" | "&&" | "||" | ";" | "&";

/** `condition` is the test of an `if` or a loop, or follows `!`. `branch` is what an `if` or a `case` chooses. */
export type Construct = "subshell" | "group" | "substitution" | "condition" | "branch" | "loop" | "function";

export interface ShellCommand {
  /** Unquoted, from the program on. Empty where the command only assigns. */
  words: string[];
  /** What runs it, outermost first, such as `sudo` and `uv run`. */
  wrappers: string[];
  /** Its own assignments, over what the script has exported. */
  env: Record<string, string>;
  /** From the folder in which the script starts, which is `.`. A variable stays as written, and begins the path. */
  folder: string;
  /** As written, with its assignments, wrappers and redirections. */
  text: string;
  /** Counted from 1. */
  line: number;
  /** Whether a word holds a variable, a substitution or an expression of GitHub's. */
  expands: boolean;
  redirections: { operator: string; target: string }[];
  /** Outermost first. */
  within: Construct[];
  /** What joins it to the next command. */
  joiner: Joiner;
  /** The command that reads its output, or that of a construct around it. */
  pipedTo?: ShellCommand;
  /** What `||` runs when it fails, or when a construct around it does. */
  fallback?: ShellCommand[];
  /** Whether `&` leaves it running, or a construct around it. */
  background: boolean;
}

/** Every command of a script, in the order in which they start. */
export function shellCommands(script: string): ShellCommand[] {
  const reader = new ScriptReader(script);
  reader.readRange(0, script.length, []);
  return reader.commands;
}

interface Surroundings {
  folder: string;
  /** Where `cd -` leads. */
  lastFolder: string;
  pushed: readonly string[];
  exported: Readonly<Record<string, string>>;
}

const DEEPEST = 24;
const MOST_EXPORTED = 100;
const LONGEST_FOLDER = 1000;
const CLOSERS = new Set([")", "}", "then", "elif", "else", "fi", "do", "done", "esac", ";;", ";&", ";;&"]);
const JOINERS: Record<string, Joiner> = { "|": "|", "|&": "|", "&&": "&&", "||": "||", "&": "&" };

class ScriptReader {
  readonly commands: ShellCommand[] = [];
  private tokens: ShellToken[] = [];
  private at = 0;
  private around: Surroundings = { folder: ".", lastFolder: ".", pushed: [], exported: {} };
  private counted = { offset: 0, line: 1 };

  constructor(private readonly script: string) {}

  readRange(start: number, end: number, within: Construct[]): void {
    const { tokens, at } = this;
    this.tokens = shellTokens(this.script, start, end);
    // A closer that nothing opened is passed over.
    for (this.at = 0; this.at < this.tokens.length; this.at++) this.list(within);
    [this.tokens, this.at] = [tokens, at];
  }

  /** The next token as written, so that a quoted keyword or operator is none. */
  private peek(ahead = 0): string | undefined {
    const token = this.tokens[this.at + ahead];
    return token && this.script.slice(token.start, token.end);
  }

  private take(...texts: string[]): boolean {
    const found = texts.includes(this.peek() ?? "");
    if (found) this.at++;
    return found;
  }

  private skipPast(...texts: string[]): void {
    while (this.at < this.tokens.length && !this.take(...texts)) this.at++;
  }

  private apart(read: () => void): void {
    const { around } = this;
    read();
    this.around = around;
  }

  /** Commands up to the word that closes the construct. */
  private list(within: Construct[]): void {
    let chain: { commands: ShellCommand[]; joiner: Joiner }[] = [];
    for (;;) {
      while (this.take("\n", ";"));
      if (CLOSERS.has(this.peek() ?? ")")) return;
      const first = this.commands.length;
      this.stage(this.take("!") ? [...within, "condition"] : within);
      const joiner = this.tokens[this.at]?.kind === "operator" ? JOINERS[this.peek() ?? ""] : undefined;
      if (joiner) this.at++;
      chain.push({ commands: this.commands.slice(first), joiner: joiner ?? ";" });
      if (joiner !== undefined && joiner !== "&") continue;
      link(chain);
      chain = [];
    }
  }

  private stage(within: Construct[]): void {
    const inside = (construct: Construct): void => this.list([...within, construct]);
    if (within.length > DEEPEST) this.at++;
    else if (this.peek() === "(" && this.peek(1) === "(" && this.isArithmetic()) this.skipArithmetic();
    else if (this.take("(")) {
      this.apart(() => inside("subshell"));
      this.take(")");
    } else if (this.take("{")) {
      inside("group");
      this.take("}");
    } else if (this.take("if")) {
      do {
        inside("condition");
        if (this.take("then")) inside("branch");
      } while (this.take("elif"));
      if (this.take("else")) inside("branch");
      this.take("fi");
    } else if (["while", "until", "for", "select"].includes(this.peek() ?? "")) {
      if (this.take("while", "until")) inside("condition");
      else while (![undefined, "do", "{"].includes(this.peek())) this.substitutions(this.tokens[this.at++], within);
      if (this.take("do")) inside("loop");
      this.take("done");
    } else if (this.take("case")) {
      do {
        while (this.take("\n"));
        if (this.peek() === "esac") break;
        this.skipPast(")");
        this.apart(() => inside("branch"));
      } while (this.take(";;", ";&", ";;&"));
      this.take("esac");
    } else if (this.take("function") || (this.peek(1) === "(" && this.peek(2) === ")")) {
      this.at++;
      while (this.take("(") ? this.take(")") : this.take("\n"));
      this.apart(() => this.stage([...within, "function"]));
    } else return this.simple(within);
    while (this.tokens[this.at]?.kind === "redirection") this.at += 2;
  }

  /** `((n++))`, and not a subshell that opens with another. */
  private isArithmetic(): boolean {
    const rest = this.tokens.slice(this.at, this.at + 30).map(({ value }) => value);
    return rest[rest.indexOf(")") + 1] === ")";
  }

  private skipArithmetic(): void {
    this.skipPast(")");
    this.at++;
  }

  private substitutions(token: ShellToken | undefined, within: Construct[]): void {
    for (const [start, end] of token?.inner ?? [])
      this.apart(() => this.readRange(start, end, [...within, "substitution"]));
  }

  private simple(within: Construct[]): void {
    const own: ShellToken[] = [];
    // Between `[[` and `]]`, operators belong to the test.
    let inTest = this.peek() === "[[";
    for (let token = this.tokens[this.at]; token; token = this.tokens[++this.at]) {
      if (token.kind === "operator" && (!inTest || token.value === "\n")) break;
      own.push(inTest ? { ...token, kind: "word" } : token);
      inTest &&= token.value !== "]]";
    }
    const [first] = own;
    if (!first) return;
    const line = this.lineAt(first.start);
    for (const token of own) this.substitutions(token, within);
    const all = own
      .filter(({ kind }, index) => kind === "word" && own[index - 1]?.kind !== "redirection")
      .map(({ value }) => value);
    const { start, wrappers, env, folders } = unwrap(all);
    const words = all.slice(start);
    this.commands.push({
      words,
      wrappers,
      env: { ...this.around.exported, ...env },
      folder: folders.reduce(enter, this.around.folder),
      text: this.script.slice(first.start, own.at(-1)?.end),
      line,
      expands: own.some(({ expands }) => expands),
      redirections: own.flatMap(({ kind, value }, index) =>
        kind === "redirection" ? [{ operator: value, target: own[index + 1]?.value ?? "" }] : [],
      ),
      within,
      joiner: ";",
      background: false,
    });
    this.around = afterBuiltin(words, this.around);
  }

  /** Commands are met in the order of the text, so counting goes on from the last. */
  private lineAt(offset: number): number {
    const { counted } = this;
    for (; counted.offset < offset; counted.offset++) if (this.script[counted.offset] === "\n") counted.line++;
    return counted.line;
  }
}

/** Tells the commands of `a | b && c || d &` about each other. What a construct says of its own commands stands. */
function link(chain: { commands: ShellCommand[]; joiner: Joiner }[]): void {
  const background = chain.at(-1)?.joiner === "&";
  let [next, fallback]: (ShellCommand[] | undefined)[] = [];
  for (const { commands, joiner } of chain.toReversed()) {
    if (joiner === "||") fallback = next;
    const last = commands.at(-1);
    if (last && joiner !== ";") last.joiner = joiner;
    const reader = joiner === "|" ? next?.find(({ within }) => within.at(-1) !== "substitution") : undefined;
    for (const command of commands) {
      if (reader) command.pipedTo ??= reader;
      if (fallback) command.fallback ??= fallback;
      command.background ||= background;
    }
    next = commands;
  }
}

function enter(folder: string, target: string): string {
  const path = target.replaceAll("\\", "/").slice(0, LONGEST_FOLDER);
  // Normalising would let `..` cancel a variable.
  if (/^[$~`]/.test(path)) return path.replace(/\/$/, "");
  if (/^[$~`]/.test(folder) && !path.startsWith("/")) return `${folder}/${path}`.slice(0, LONGEST_FOLDER);
  return posix
    .join(path.startsWith("/") ? "/" : folder, path)
    .replace(/(?<=.)\/$/, "")
    .slice(0, LONGEST_FOLDER);
}

function afterBuiltin([program, ...args]: string[], around: Surroundings): Surroundings {
  const { folder, lastFolder, pushed } = around;
  if (program === "export" && Object.keys(around.exported).length < MOST_EXPORTED) {
    const pairs = args.slice(0, MOST_EXPORTED).flatMap((word) => {
      const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
      return name === undefined ? [] : [[name, value] as const];
    });
    return { ...around, exported: { ...around.exported, ...Object.fromEntries(pairs) } };
  }
  if (program === "popd")
    return { ...around, folder: pushed[0] ?? folder, lastFolder: folder, pushed: pushed.slice(1) };
  if (program !== "cd" && program !== "pushd") return around;
  const target = args.find((word) => !/^-./.test(word)) ?? "~";
  return {
    ...around,
    folder: target === "-" ? lastFolder : enter(folder, target),
    lastFolder: folder,
    pushed: program === "pushd" ? [folder, ...pushed.slice(0, DEEPEST)] : pushed,
  };
}
