// How GitHub Actions names the checks of one job. Little of this is documented, so what is unsure becomes `*`.
import { isDeepStrictEqual } from "node:util";
import { isRecord, unique } from "../base/collections.ts";
import { nameMatcher } from "../base/globs.ts";

type Values = Record<string, unknown>;

export interface MatrixRow {
  /** What the default name lists. */
  shown: Values;
  /** Those, and what `include` adds to the row. */
  values: Values;
}

const MOST_ROWS = 4096;
const LONGEST_NAME = 100;
const EXPRESSION = /\$\{\{([^]{0,2000}?)\}\}/g;

/** The rows of a `strategy.matrix`, or null when only a run can tell. */
export function matrixRows(matrix: unknown): MatrixRow[] | null {
  if (!isRecord(matrix)) return null;
  const { include = [], exclude = [], ...axes } = matrix;
  if (!isList(include) || !isList(exclude) || JSON.stringify(exclude).includes("${{")) return null;

  let product: Values[] = Object.keys(axes).length > 0 ? [{}] : [];
  for (const [key, options] of Object.entries(axes)) {
    if (!Array.isArray(options) || product.length * options.length > MOST_ROWS) return null;
    product = product.flatMap((row) => options.map((option: unknown) => ({ ...row, [key]: option })));
  }
  if (product.length * (include.length + exclude.length) > MOST_ROWS * 16) return null;
  const rows = product
    .filter((row) => !exclude.some((unwanted) => holds(row, unwanted)))
    .map((row) => ({ shown: row, values: { ...row } }));
  const added = include.filter((entry) => {
    const onAxes = Object.fromEntries(Object.entries(entry).filter(([key]) => Object.hasOwn(axes, key)));
    const extended = rows.filter(({ shown }) => holds(shown, onAxes));
    for (const row of extended) Object.assign(row.values, entry, row.shown);
    return extended.length === 0;
  });
  const all = [...rows, ...added.map((entry) => ({ shown: entry, values: entry }))];
  return all.length > 0 && all.length <= MOST_ROWS ? all : null;
}

/** The names of a job's checks, before any reusable workflow's part. `rows` is undefined when it has no matrix. */
export function ownNames(name: string, rows: MatrixRow[] | null | undefined): string[] {
  if (rows === undefined) return [tidy(fill(name))];
  if (/\$\{\{[^}]{0,2000}\bmatrix\b/.test(name))
    return unique((rows ?? [undefined]).map((row) => tidy(fill(name, row?.values))));
  if (name.includes("${{")) return [tidy(`${fill(name)}*`)];
  if (rows === null) return [tidy(`${name} (*)`)];
  return unique(
    rows.map(({ shown }) => {
      const listed = leaves(shown).join(", ");
      return tidy(listed ? `${name} (${fill(listed)})` : name);
    }),
  );
}

/** Whether some name fits both, where `*` in either is anything. */
export function namesOverlap(a: string, b: string): boolean {
  if (!a.includes("*")) return nameMatcher(b)(a);
  if (!b.includes("*")) return nameMatcher(a)(b);
  const [startA, startB] = [a.slice(0, a.indexOf("*")), b.slice(0, b.indexOf("*"))];
  const [endA, endB] = [a.slice(a.lastIndexOf("*") + 1), b.slice(b.lastIndexOf("*") + 1)];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

/** A result's name with `*` for what GitHub cut off, and for the expressions that it leaves in a job that never started. */
export function patternOfResult(name: string): string {
  const isCut = name.endsWith("...") && Buffer.byteLength(name) >= LONGEST_NAME - 3;
  const pattern = isCut ? `${name.slice(0, -3)}*` : name.replace(EXPRESSION, "*");
  return /\p{L}/u.test(pattern) ? pattern : name;
}

/** A job that never started keeps the expressions in its name, and a name that is one expression may lose its braces. */
export function isUnexpanded(name: string): boolean {
  return /\$\{\{|^matrix\./.test(name);
}

/** A matrix or a called workflow that never started reports once, under the job's bare name. */
export function isBareNameOf(bare: string, name: string): boolean {
  if (bare.includes("${{"))
    return [patternOfResult(bare), `${patternOfResult(bare)} / *`].some((each) => namesOverlap(each, name));
  return name.startsWith(`${bare} (`) || name.startsWith(`${bare} / `);
}

function fill(name: string, values?: Values): string {
  return name.replace(EXPRESSION, (_whole, expression: string) => {
    const [, path] = /^\s*matrix\.([\w.-]+)\s*$/.exec(expression) ?? [];
    if (path === undefined || !values) return "*";
    const value = path.split(".").reduce<unknown>(property, values);
    return typeof value === "object" && value !== null ? "*" : fill(leaves(value).join(""));
  });
}

/** Expressions ignore the letter case of keys. */
function property(owner: unknown, key: string): unknown {
  if (typeof owner === "string" && owner.includes("${{")) return "*";
  if (!isRecord(owner)) return undefined;
  return Object.entries(owner).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

function tidy(name: string): string {
  const trimmed = name.trim();
  return (trimmed.length > LONGEST_NAME ? `${trimmed.slice(0, LONGEST_NAME - 3)}*` : trimmed).replace(/\*+/g, "*");
}

function leaves(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(leaves);
  const scalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return scalar && value !== "" ? [String(value)] : [];
}

function holds(whole: unknown, part: unknown): boolean {
  if (isRecord(whole) && isRecord(part)) return Object.entries(part).every(([key, value]) => holds(whole[key], value));
  return isDeepStrictEqual(leaves(whole), leaves(part));
}

function isList(value: unknown): value is Values[] {
  return Array.isArray(value) && value.every(isRecord);
}
