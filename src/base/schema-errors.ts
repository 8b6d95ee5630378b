import type { ErrorObject } from "ajv";
import { closest, distance } from "fastest-levenshtein";
import { isRecord } from "./collections.ts";
import { quote, quoteSome } from "./text.ts";

export interface Validator<T> {
  (value: unknown): value is T;
  errors?: ErrorObject[] | null;
}

/** The keys and indexes that lead to a value in a document. */
export type Pointer = readonly (string | number)[];

export interface Fault {
  at: Pointer;
  message: string;
  fix: string;
}

/** The option that `given` is likely a slip for. */
export function nearest(given: string, options: readonly string[]): string | undefined {
  if (options.length === 0) return undefined;
  const typed = given.slice(0, 100).toLowerCase();
  const option = closest(typed, options);
  return distance(typed, option) <= Math.max(2, option.length / 3) ? option : undefined;
}

/** "Did you mean `x`?" when one option is near, else the options. */
export function suggest(given: string, options: readonly string[]): string {
  if (options.length === 0) return "Remove it.";
  const meant = nearest(given, options);
  return meant === undefined ? `Use one of ${quoteSome(options, 20)}.` : `Did you mean ${quote(meant)}?`;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys to values",
  null: "null",
};

function show(value: unknown): string {
  if (value === null || value === undefined) return "empty";
  return quote(typeof value === "string" && value.trim() ? value : JSON.stringify(value), 80);
}

/** What a string would be without its quotes, which a message that only shows the value would hide. */
function unquotedType(value: unknown): "number" | "boolean" | undefined {
  if (typeof value !== "string") return undefined;
  return /^-?\d+(?:\.\d+)?$/.test(value) ? "number" : /^(?:true|false)$/.test(value) ? "boolean" : undefined;
}

function keysOf(schema: unknown): string[] {
  return isRecord(schema) && isRecord(schema.properties) ? Object.keys(schema.properties) : [];
}

/** Says each of a validator's errors in words: the place, the value and the fix. */
export function explainErrors(errors: readonly ErrorObject[]): Fault[] {
  return errors.filter((error) => !["if", "propertyNames"].includes(error.keyword)).map(explain);
}

function explain(error: ErrorObject): Fault {
  const at = error.instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const place = at.length > 0 ? quote(at.join(".").replace(/\.(\d+)(?=\.|$)/g, "[$1]")) : "The document";
  const inside = at.length > 0 ? ` in ${place}` : "";
  const params = error.params as Record<string, unknown>;
  const schema = (error.parentSchema ?? {}) as { properties?: Record<string, unknown>; examples?: string[] };
  const is = `${place} is ${show(error.data)}`;
  const allowed: unknown[] = [
    params.type ?? [],
    [params.allowedValues ?? params.allowedValue ?? []].flat().map((value) => typeof value),
  ].flat();
  const meant = unquotedType(error.data);
  if (
    meant &&
    !allowed.includes("string") &&
    allowed.some((type) => type === meant || (type === "integer" && meant === "number"))
  ) {
    const message = `${place} is the string ${quote(JSON.stringify(error.data), 80)}, but must be ${TYPE_NAMES[meant]}.`;
    return { at, message, fix: "Remove the quotes." };
  }

  switch (error.keyword) {
    case "additionalProperties": {
      const key = String(params.additionalProperty);
      const known = Object.keys(schema.properties ?? {}).filter((name) => name !== "$schema");
      const home = known.find((name) => keysOf(schema.properties?.[name]).includes(key));
      const fix = home === undefined ? suggest(key, known) : `It belongs under ${quote(home)}.`;
      return { at: [...at, key], message: `Unknown key ${quote(key)}${inside}.`, fix };
    }
    case "required": {
      const key = String(params.missingProperty);
      const wanted = schema.properties?.[key];
      const example = isRecord(wanted) && "const" in wanted ? `${key}: ${JSON.stringify(wanted.const)}` : key;
      return { at, message: `${quote(key)} is missing${inside}.`, fix: `Add ${quote(example)}.` };
    }
    case "type": {
      const types = [params.type].flat().map(String);
      const wanted = types.map((type) => TYPE_NAMES[type]).join(" or ");
      const scalar = error.data !== null && typeof error.data !== "object";
      let fix = `Make it ${wanted}.`;
      if (scalar && types.includes("string")) fix = "Put it in quotes.";
      else if (scalar && types.includes("array")) fix = `Write it as ${quote(JSON.stringify([error.data]), 90)}.`;
      return { at, message: `${is}, but must be ${wanted}.`, fix };
    }
    case "enum":
      return {
        at,
        message: `${is}, which is not allowed.`,
        fix: suggest(String(error.data), (params.allowedValues as unknown[]).map(String)),
      };
    case "const":
      return {
        at,
        message: `${is}, but this release reads only ${show(params.allowedValue)}.`,
        fix: `Set it to ${show(params.allowedValue)}.`,
      };
    case "pattern": {
      const example = schema.examples?.[0];
      if (example === undefined && params.pattern === "\\S")
        return { at, message: `${place} is blank.`, fix: "Fill it in." };
      const fix = example ? `Write it like ${quote(example)}.` : `Make it match ${quote(String(params.pattern))}.`;
      return error.propertyName === undefined
        ? { at, message: `${is}, which has the wrong form.`, fix }
        : {
            at: [...at, error.propertyName],
            message: `The name ${quote(error.propertyName)}${inside} has the wrong form.`,
            fix,
          };
    }
    case "minItems":
    case "minProperties":
      return { at, message: `${is}, which has too few entries.`, fix: `Give at least ${String(params.limit)}.` };
    case "minimum":
    case "maximum":
      return {
        at,
        message: `${is}, which is out of range.`,
        fix: `Make it ${String(params.comparison)} ${String(params.limit)}.`,
      };
    default:
      return {
        at,
        message: `${is}, which breaks the schema's ${quote(error.keyword)} rule.`,
        fix: "Compare it with the schema in schemas/.",
      };
  }
}
