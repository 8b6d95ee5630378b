import { Ajv, type ErrorObject } from "ajv";
import { remember } from "./git/objects.ts";
import type { Exchange } from "./traffic.ts";

/** Where GitHub is known to do what its description does not say. */
const exceptions = {
  copilot: "`copilot_work_started` timeline events are reported by users, and absent from the description.",
  refusal:
    "Any route can answer 401, 403, 404 or 422, listed or not. Such answers are held to the common error schemas.",
};

const composed = (schema: any) => Boolean(schema.allOf ?? schema.oneOf ?? schema.anyOf);

/**
 * Turns an OpenAPI 3.0 schema into JSON Schema. It also closes objects, since a field that GitHub does not send would
 * let the gate rely on it. Parts of an `allOf` stay open, because each lists only some of the fields.
 */
function tighten(schema: any, closed = true): any {
  if (typeof schema !== "object") return schema;
  if (schema.$ref) return { $ref: `${closed ? "closed" : "open"}${schema.$ref}` };
  const {
    nullable,
    discriminator: _,
    properties,
    items,
    allOf,
    oneOf,
    anyOf,
    additionalProperties,
    ...result
  } = schema;
  if (properties) {
    result.properties = Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, tighten(value)]));
    if (closed && !composed(schema) && Object.keys(properties).length) result.additionalProperties = false;
  }
  if (additionalProperties !== undefined) result.additionalProperties = tighten(additionalProperties);
  if (items) result.items = tighten(items);
  if (allOf) result.allOf = allOf.map((part: unknown) => tighten(part, false));
  // The description's `oneOf` alternatives overlap.
  if (oneOf ?? anyOf) result.anyOf = (oneOf ?? anyOf).map((part: unknown) => tighten(part, closed && !properties));
  return nullable ? { if: { type: "null" }, else: result } : result;
}

const explain = ({ instancePath, message, params }: ErrorObject) =>
  `${instancePath.replace(/\/\d+/g, "/*")} ${message} ${params.additionalProperty ?? ""}`.trim();

/** GitHub's OpenAPI description, as a judge of recorded exchanges. */
export class Description {
  /** The exceptions that were needed, and how often. */
  readonly excused = new Map<string, number>();
  #schemas = new Map<object, object>();
  #ajv = new Ajv({
    strict: false,
    allErrors: true,
    inlineRefs: false,
    validateSchema: false,
    formats: {
      uri: (text) => URL.canParse(text),
      "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
      email: /@/,
      "uri-template": true,
      int64: true,
    },
  });

  constructor(readonly document: any) {
    for (const id of ["closed", "open"]) {
      const schemas = Object.entries(document.components.schemas).map(([name, schema]) => [
        name,
        tighten(schema, id === "closed"),
      ]);
      this.#ajv.addSchema({ components: { schemas: Object.fromEntries(schemas) } }, id);
    }
  }

  #resolve(item: any) {
    return (
      item?.$ref
        ?.split("/")
        .slice(1)
        .reduce((parent: any, key: string) => parent[key], this.document) ?? item
    );
  }

  #excuse(exception: string) {
    this.excused.set(exception, (this.excused.get(exception) ?? 0) + 1);
  }

  #check(what: string, schema: object, value: unknown) {
    const validate = this.#ajv.compile(remember(this.#schemas, schema, () => tighten(schema)));
    return validate(value) ? [] : [`${what} ${[...new Set(validate.errors!.map(explain))].slice(0, 6).join("; ")}`];
  }

  problems(exchange: Exchange): string[] {
    const [method = "", path = ""] = exchange.route.split(" ");
    const operation = this.document.paths[path]?.[method.toLowerCase()];
    if (!operation) return ["GitHub has no such route."];
    return [...this.#requestProblems(operation, exchange), ...this.#responseProblems(operation, exchange)];
  }

  #requestProblems(operation: any, { params, query, request }: Exchange) {
    const parameters: any[] = (operation.parameters ?? []).map((parameter: unknown) => this.#resolve(parameter));
    const problems = Object.entries({ ...params, ...query }).flatMap(([name, text]) => {
      const schema = parameters.find((parameter) => parameter.name === name)?.schema;
      if (!schema) return [`there is no parameter ${name}.`];
      const value =
        schema.type === "integer"
          ? Number(text)
          : schema.type === "boolean" && /^(true|false)$/.test(text)
            ? text === "true"
            : text;
      return this.#check(`parameter ${name}`, schema, value);
    });
    const body = operation.requestBody?.content["application/json"].schema;
    if (body) return [...problems, ...this.#check("request", body, request)];
    return request === undefined ? problems : [...problems, "it takes no body."];
  }

  #responseProblems(operation: any, { route, status, response }: Exchange) {
    let documented = operation.responses[status];
    if (!documented && [401, 403, 404, 422].includes(status)) {
      this.#excuse(exceptions.refusal);
      documented = this.document.components.responses[status === 422 ? "validation_failed" : "forbidden"];
    }
    if (!documented) return [`status ${status} is not documented.`];
    if (route.endsWith("/timeline") && Array.isArray(response)) {
      const known = response.filter((item) => item.event !== "copilot_work_started");
      if (known.length < response.length) this.#excuse(exceptions.copilot);
      response = known;
    }
    const schema = this.#resolve(documented).content?.["application/json"]?.schema;
    return schema && response !== undefined ? this.#check(`response ${status}`, schema, response) : [];
  }
}
