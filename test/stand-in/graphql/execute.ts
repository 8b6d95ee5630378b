import { executeSync, getNamedType, getOperationAST, GraphQLError, parse, specifiedRules, validate } from "graphql";
import type { DocumentNode, GraphQLFieldResolver } from "graphql";
import { extraFields } from "../extra/index.ts";
import { remember } from "../git/objects.ts";
import { Refusal, type Reply, type Request } from "../http.ts";
import type { World } from "../world/world.ts";
import { connection, costOf, pagingArguments } from "./connections.ts";
import { FieldError, type Context, type Node } from "./node.ts";
import { backLinks, root } from "./root.ts";
import { githubSchema, lacking, recentFields } from "./schema.ts";

const fieldResolver: GraphQLFieldResolver<Node, Context> = (source, args, context, info) => {
  const { fieldName, parentType } = info;
  const unmodelled = (what = "") => new Error(`The stand-in does not model ${parentType.name}.${fieldName}${what}.`);
  const extra = extraFields[parentType.name]?.[fieldName] ?? backLinks[parentType.name]?.[fieldName];
  const field = extra ? (given: object) => extra(source, given, context) : source[fieldName];
  if (field === undefined) throw unmodelled();

  // An argument that no resolver looked at is a filter that was not applied.
  const unread = new Set(info.fieldNodes[0]!.arguments?.map(({ name }) => name.value));
  const watched = new Proxy(args, { get: (_, name: string) => (unread.delete(name), args[name]) });
  const value = typeof field === "function" ? field(watched, context) : field;
  const isConnection = getNamedType(info.returnType).name.endsWith("Connection");
  if (isConnection) for (const name of pagingArguments) unread.delete(name);
  if (unread.size) throw unmodelled(`(${[...unread].join(", ")})`);
  if (!isConnection) return value;
  return connection(fieldName, value, args, context.world.limits.pageSize);
};

const checked = new Map<string, DocumentNode | readonly GraphQLError[]>();

function check(query: string, missing: string[]) {
  return remember(checked, `${missing.join()}${query}`, () => {
    try {
      const document = parse(query);
      const errors = validate(githubSchema(), document, [...specifiedRules, lacking(missing)]);
      return errors.length ? errors : document;
    } catch (error) {
      if (error instanceof GraphQLError) return [error];
      throw error;
    }
  });
}

function errorEntry(error: GraphQLError) {
  const cause = error.originalError;
  const type = cause instanceof FieldError ? cause.type : cause instanceof Refusal ? "FORBIDDEN" : undefined;
  // Any other failure inside a field is the stand-in's, and must not pass for an answer of GitHub's.
  if (error.path && !type) throw cause ?? error;
  return { type, ...error.toJSON() };
}

export function serveGraphql(world: World, { token, body }: Request): Reply {
  if (!token) throw new Refusal(401, "This endpoint requires you to be authenticated.");
  const { query = "", variables: variableValues, operationName } = body ?? {};
  const document = check(query, [...world.missingFields, ...(world.enterprise ? recentFields : [])]);
  if (!("kind" in document)) return { status: 200, body: { errors: document.map((error) => error.toJSON()) } };

  const operation = getOperationAST(document, operationName);
  const cost = operation ? costOf(document, operation.selectionSet, variableValues ?? {}) : { points: 1, nodes: 0 };
  if (cost.nodes > world.limits.graphqlNodes) {
    const message = `This query requests up to ${cost.nodes} possible nodes which exceeds the maximum limit of ${world.limits.graphqlNodes}.`;
    return { status: 200, body: { errors: [{ type: "MAX_NODE_LIMIT_EXCEEDED", message }] } };
  }
  const contextValue: Context = { world, token, cost };
  const schema = githubSchema();
  const result = executeSync({
    schema,
    document,
    rootValue: root,
    contextValue,
    variableValues,
    operationName,
    fieldResolver,
  });
  return { status: 200, body: { data: result.data, errors: result.errors?.map(errorEntry) } };
}
