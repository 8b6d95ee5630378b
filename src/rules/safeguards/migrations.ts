import { groupBy, memoize, unique } from "../../base/collections.ts";
import { quoteSome } from "../../base/text.ts";
import { fileKindOf, isTestPath } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { migrationData } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { hunksOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import type { Versions } from "../versions.ts";
import { anyPattern, lazy } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import { bestSource, languageOfPath, MOST_WHOLE_FILES, ownFiles, unmatched, type SourceLine } from "./source-lines.ts";
import { clauses, notIn } from "./wording.ts";

const MIGRATION =
  /migrat|(?:^|\/)(?:alembic\w*|drizzle|flyway|liquibase|changelogs?|evolutions|upgrades?)\/|(?:^|\/)(?:V\d[\d._]*__|\d{3,}[_-])[^/]*\.sql$/i;
const WAY_DOWN = /(?:^|[/._-])(?:down|downgrades?|rollbacks?|undo|revert)(?:\.\w+$|\/)|(?:^|\/)U\d[\d._]*__[^/]*$/i;
/** Elsewhere, tables and rows come and go in a program's ordinary work. Columns do not. */
const ALTERS_COLUMN = /\bdrop column\b/i;
const SCRATCH = /^_|(?:^|_)te?mp(?:_|$)/i;
const MAY_LOSE_DATA = /drop|remove|delete|destroy|truncate|\.del\(/i;

const NAME = String.raw`(?:\\?["'\x60[]|:)?[\w$%{][\w$%{}]{0,100}(?:\\?["'\x60\]])?`;
/** A bare reserved word is no name: it goes on with a sentence about dropping. */
const QUALIFIED = String.raw`(?!(?:if|in|on|to|for|and|or) )${NAME}(?:(?:\.|::)${NAME}){0,2}`;
const PIECES: Record<string, string> = {
  ARGS: String.raw`(?:\s*\(\s*|[ \t]+)`,
  ENDS: String.raw`(?=\s*(?:[;,"'\x60)]|$|(?:(?:as\s+)?\w+\s+)?(?:where|using|cascade|restart|returning)\b))`,
  NAME: QUALIFIED,
  TABLES: String.raw`(?<table>${QUALIFIED}(?:\s*,\s*(?=[\w"])${QUALIFIED}(?=\s*(?:[,;]|cascade))){0,50})`,
  TABLE: `(?<table>${QUALIFIED})`,
  COLUMN: `(?<column>${QUALIFIED})`,
  TO: `(?<to>${QUALIFIED})`,
};
const ACTS = ["dropsTable", "dropsColumn", "deletesRows", "createsTable", "addsColumn", "renames", "fills"] as const;
type Act = (typeof ACTS)[number];
const LOSSES: Partial<Record<Act, (several: boolean) => string>> = {
  dropsTable: (several) => `drops the table${several ? "s" : ""}`,
  dropsColumn: (several) => `drops the column${several ? "s" : ""}`,
  deletesRows: () => "deletes rows from",
};

const patterns = lazy(() =>
  ACTS.flatMap((act) =>
    migrationData[act].map((source) => ({
      act,
      pattern: new RegExp(
        source.replace(/ARGS|ENDS|NAME|TABLES?|COLUMN|TO/g, (piece) => PIECES[piece] ?? ""),
        "gim",
      ),
    })),
  ),
);
const DOWN_BLOCK = anyPattern(migrationData.downBlocks, "i");
const [DOWN_MARK, UP_MARK] = [anyPattern(migrationData.downMarks, "i"), anyPattern(migrationData.upMarks, "i")];

interface Operation {
  act: Act;
  table: string;
  column: string;
  /** The new name in a rename. */
  to: string;
  /** It does nothing where the table is not there. */
  isGuarded: boolean;
  path: string;
  line: number;
  isChanged: boolean;
}

export function migrationFindings(change: Change): Signal[] {
  const files = ownFiles(change).filter(isMigration);
  const losing = files.filter((file) =>
    hunksOf(file).some((hunk) => hunk.some(({ kind, text }) => kind === "added" && MAY_LOSE_DATA.test(text))),
  );
  if (losing.length === 0) return [];
  const whole = new Set(losing.slice(0, MOST_WHOLE_FILES));
  const sides = files.map((file) => operationsOf(file)(bestSource(change, file, whole.has(file))));
  const changed = (side: "before" | "after"): Operation[] =>
    sides.flatMap((each) => each[side]).filter(({ isChanged }) => isChanged);
  // What is only moved, as when migrations are squashed, has already run.
  const fresh = unmatched(changed("after"), changed("before"), ({ act, table, column }) => `${act} ${table} ${column}`);
  const isLost = lossTest(
    fresh,
    sides.flatMap(({ after }) => after),
  );
  return [...groupBy(fresh.filter(isLost), ({ path }) => path)].map(([path, losses]) => {
    const phrases = [...groupBy(losses, ({ act }) => act)].map(([act, group]) => {
      const names = unique(group.map(({ table, column }) => [table, column].filter(Boolean).join(".")));
      return `${LOSSES[act]?.(names.length > 1)} ${quoteSome(names, 5)}`;
    });
    const message = `D${clauses(phrases).slice(1)}.`;
    const names = losses.map(({ table, column }) => column || table);
    return { ...finding("safeguard/destructive-migration", message, { path, line: losses[0]?.line }), names };
  });
}

/** Most migrations are new files, which are whole from the first round on. */
const operationsOf = memoize(({ path }: ChangedFile) =>
  memoize(({ before, after }: Versions<SourceLine[]>) => ({
    before: operationsIn(before, path),
    after: operationsIn(after, path),
  })),
);

const isMigration = memoize(({ path, patch }: ChangedFile): boolean => {
  if (!patch || WAY_DOWN.test(path) || /\.(?:[jt]sx|vue|svelte)$/.test(path)) return false;
  if (MIGRATION.test(path)) return languageOfPath(path) !== undefined && !isTestPath(path);
  return ALTERS_COLUMN.test(patch) && fileKindOf(path) !== undefined;
});

/** Whether an operation loses data that was there before the PR. */
function lossTest(fresh: readonly Operation[], all: readonly Operation[]): (operation: Operation) => boolean {
  const key = (...parts: string[]): string => parts.join(" ").toLowerCase();
  const byKey = (operations: readonly Operation[], keyOf: (each: Operation) => string): Map<string, Operation[]> =>
    groupBy(operations, keyOf);
  const made = byKey(fresh, ({ act, table, column }) => key(act, table, column));
  const inFile = byKey(all, ({ path, act, table }) => key(path, act, table));
  const renamedTo = byKey(all, ({ path, to }) => key(path, to));
  return (operation) => {
    const { act, path, line, table, column, isGuarded } = operation;
    if (!LOSSES[act] || (act !== "dropsColumn" && !MIGRATION.test(path))) return false;
    const isEarlier = (other: Operation): boolean => (other.path === path ? other.line < line : other.path < path);
    const madeHere = [made.get(key("createsTable", table, "")), made.get(key("addsColumn", table, column))];
    if (madeHere.some((makers) => makers?.slice(0, 1).some(isEarlier))) return false;
    // In a rebuild, a copy takes the old name, or the old one is renamed out of the way and then dropped.
    if (act !== "deletesRows" && renamedTo.has(key(path, column || table))) return false;
    if (act !== "dropsTable") return true;
    const isRemade = inFile.get(key(path, "createsTable", table))?.some((other) => other.line >= line);
    if (isRemade && SCRATCH.test(table)) return false;
    return !(isRemade && (isGuarded || inFile.has(key(path, "fills", table))));
  };
}

function plainName(written = ""): string {
  return (
    written
      .replace(/["'`[\]\\]|\$?\{\w*\}(?=\w)/g, "")
      .replace(/\{\}?$|::Table$/, "")
      .split(/\.|:/)
      .at(-1) ?? ""
  );
}

function operationsIn(lines: readonly SourceLine[], path: string): Operation[] {
  if (lines.every(({ kind }) => kind === "context")) return [];
  const text = withRebuildLosses(wayUp(lines), lines).join("\n");
  const found = patterns()
    .flatMap(({ act, pattern }) => [...text.matchAll(pattern)].map((match) => ({ act, match })))
    .sort((a, b) => a.match.index - b.match.index);
  const contexts = [
    ...text.matchAll(
      new RegExp(
        String.raw`\b(?:alter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?|(?:(?:batch_)?alter_table|alterTable|change_table|table)${PIECES.ARGS}(?=["':]))(${QUALIFIED})`,
        "gi",
      ),
    ),
  ];
  let [offset, index, context, last] = [0, 0, 0, { act: "", end: 0 }];
  return found.flatMap(({ act, match }) => {
    // Of two patterns for one call, the first is the more exact.
    if (act === last.act && match.index < last.end) return [];
    last = { act, end: match.index + match[0].length };
    for (; offset < match.index; offset++) if (text[offset] === "\n") index++;
    while ((contexts[context + 1]?.index ?? Infinity) <= match.index) context++;
    const around = (contexts[context]?.index ?? Infinity) <= match.index ? contexts[context]?.[1] : undefined;
    const { table = around ?? "", column, to } = match.groups ?? {};
    const own = lines.slice(index, index + match[0].split("\n").length);
    return table.split(",").map((each) => ({
      act,
      table: plainName(each.trim()),
      column: plainName(column),
      to: plainName(to),
      isGuarded: /if_?\s*exists/i.test(match[0]),
      path,
      line: own[0]?.line ?? 1,
      isChanged: own.some(({ kind }) => kind !== "context"),
    }));
  });
}

const CREATES = /\bcreate table ["`]?(?:temporary_)?(\w+)["`]? ?\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/gi;

/** SQLite loses a column by rebuilding its table without it. Only the way down, which builds the old table, shows that. */
function withRebuildLosses(up: string[], lines: readonly SourceLine[]): string[] {
  const tablesIn = (texts: string[]): [string, string[]][] =>
    [...texts.join(" ").replace(/\s+/g, " ").matchAll(CREATES)].map(([, table = "", body = ""]) => [
      table,
      [...body.matchAll(/(?:^|,) ?"(\w+)" [a-z]/gi)].map(([, column = ""]) => column),
    ]);
  if (!up.some((line) => line.includes("temporary_"))) return up;
  const now = new Map(tablesIn(up));
  const old = new Map(tablesIn(lines.map(({ code }, at) => (up[at] === "" ? code : ""))));
  const losses = [...now].flatMap(([table, columns]) =>
    // With as many new ones, they may have been renamed.
    (old.get(table)?.length ?? 0) > columns.length
      ? notIn(old.get(table), columns).map((column) => ` ALTER TABLE ${table} DROP COLUMN ${column};`)
      : [],
  );
  const first = up.findIndex((line) => /\bdrop table\b/i.test(line));
  return up.map((line, at) => (at === first ? line + losses.join("") : line));
}

/** The lines, with blanks for what does not run on the way up: comments, the way down, and the bodies of triggers. */
function wayUp(lines: readonly SourceLine[]): string[] {
  // Django names the function that undoes another by its place alone.
  const reversals = new Set(
    [
      ...lines
        .map(({ text }) => text)
        .join("\n")
        .matchAll(/RunPython\(\s*(?:code\s*=\s*)?[\w.]+,\s*(?:reverse_code\s*=\s*)?(\w+)/g),
    ].map(([, name]) => name),
  );
  let [isDown, inRoutine, inDocstring] = [false, false, false];
  let blockIndent: number | undefined;
  let inComment = false;
  return lines.map(({ text, code }, index) => {
    // SQL's block comments, which may also stand inside a program's strings.
    const isComment = inComment || /^\s*\/\*(?!.*\*\/\s*\S)/.test(code);
    inComment = isComment && !text.includes("*/");
    // Where Prisma rebuilds a table, only its warning tells that a column is lost.
    const [, column, table] = /about to drop the column `(\w+)` on the `(\w+)` table/.exec(text) ?? [];
    if (isComment) return column === undefined ? "" : `ALTER TABLE ${table} DROP COLUMN ${column};`;
    if (DOWN_MARK().test(text)) isDown = true;
    else if (UP_MARK().test(text)) isDown = false;
    const indent = code.search(/\S/);
    if (indent < 0) return "";
    if (blockIndent !== undefined && indent <= blockIndent && !/^\s*(?:\{|\) ?(?:->|:|=>|\{))/.test(code))
      blockIndent = undefined;
    // PocketBase and the like pass the two ways as a pair of functions.
    const isSecondFunction = /^\}, (?:\(\w*\) =>|func\()/.test(code);
    if (DOWN_BLOCK().test(code) || isSecondFunction || reversals.has(/^def (\w+)/.exec(code)?.[1]))
      blockIndent ??= indent;
    const opensDocstring =
      /^\s*"""/.test(code) && (index === 0 || /^\s*def .*:$|^#/.test(lines[index - 1]?.text ?? ""));
    const isProse =
      inDocstring ||
      opensDocstring ||
      /^\s*(?:--|(?:print|echo|puts|say|raise|console\.\w+|log(?:ger)?\.\w+)\b)/.test(code);
    if (inDocstring || opensDocstring) inDocstring = code.split('"""').length % 2 === 0 ? !inDocstring : inDocstring;
    const isRoutine = inRoutine || /\bcreate\s+(?:or\s+replace\s+)?(?:trigger|function|procedure)\b/i.test(code);
    inRoutine =
      isRoutine && !/\bend\s*(?:;|["'`]|$)|\$\w*\$\s*(?:;|language)|\bexecute\s+(?:function|procedure)\b/i.test(code);
    return isDown || blockIndent !== undefined || isProse || isRoutine ? "" : code;
  });
}
