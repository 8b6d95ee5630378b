import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildClientSchema, GraphQLError, GraphQLInt, GraphQLScalarType, Kind, type GraphQLSchema } from "graphql";
import type { ASTNode, ValidationRule } from "graphql";

let schema: GraphQLSchema | undefined;

/** GitHub's published schema, built once a process. The package's own entry point would build it twice over. */
export function githubSchema() {
  if (schema) return schema;
  const folders = createRequire(import.meta.url).resolve.paths("@octokit/graphql-schema")!;
  const path = folders.map((folder) => join(folder, "@octokit/graphql-schema/schema.json")).find(existsSync)!;
  schema = buildClientSchema(JSON.parse(readFileSync(path, "utf8")), { assumeValid: true });

  const objectId = schema.getType("GitObjectID") as GraphQLScalarType;
  objectId.parseValue = (value) => {
    if (typeof value === "string" && /^[0-9a-f]{40}$/.test(value)) return value;
    throw new GraphQLError(`Could not coerce value ${JSON.stringify(value)} to GitObjectID`);
  };
  objectId.parseLiteral = (literal) => objectId.parseValue("value" in literal ? literal.value : null);

  // GitHub sends ids past 32 bits in fields typed Int, which graphql-js would refuse to do.
  const wideInt = new GraphQLScalarType({ name: "Int" });
  for (const type of Object.values(schema.getTypeMap())) {
    const field = "getFields" in type ? type.getFields().databaseId : undefined;
    if (field?.type === GraphQLInt) field.type = wideInt;
  }
  return schema;
}

/** Of the fields that the stand-in models, those that schema 15.26 lacks. Enterprise Server's lags like that. */
export const recentFields = ["PullRequest.stack", "WorkflowRun.runAttempt", "StatusContext.updatedAt"];

/** Refuses these fields as GitHub refuses one that its schema lacks. */
export const lacking =
  (fields: string[]): ValidationRule =>
  (context) => ({
    Field(node, _key, _parent, _path, ancestors) {
      const [typeName, fieldName] = [context.getParentType()?.name, node.name.value];
      if (!fields.includes(`${typeName}.${fieldName}`)) return;
      const path = [...ancestors, node].flatMap((step) => ("kind" in step ? stepName(step) : []));
      const extensions = { code: "undefinedField", typeName, fieldName };
      const message = `Field '${fieldName}' doesn't exist on type '${typeName}'`;
      context.reportError(new GraphQLError(message, { nodes: node, path, extensions }));
    },
  });

function stepName(node: ASTNode) {
  if (node.kind === Kind.FIELD) return (node.alias ?? node.name).value;
  if (node.kind === Kind.FRAGMENT_DEFINITION) return `fragment ${node.name.value}`;
  if (node.kind === Kind.INLINE_FRAGMENT) return `... on ${node.typeCondition?.name.value}`;
  return node.kind === Kind.OPERATION_DEFINITION ? `${node.operation} ${node.name?.value ?? ""}`.trim() : [];
}
