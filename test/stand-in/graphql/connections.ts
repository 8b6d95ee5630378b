import { Kind, valueFromASTUntyped, type DocumentNode, type FieldNode, type SelectionSetNode } from "graphql";
import { FieldError } from "./node.ts";

export const pagingArguments = ["first", "last", "after", "before"];

interface Paging {
  first?: number | null;
  last?: number | null;
  after?: string | null;
  before?: string | null;
}

const cursorOf = (index: number) => Buffer.from(`cursor:${index}`).toString("base64");

function indexOf(cursor: string) {
  const index = /^cursor:(\d+)$/.exec(Buffer.from(cursor, "base64").toString())?.[1];
  if (!index) throw new FieldError("INVALID_CURSOR_ARGUMENTS", `\`${cursor}\` does not appear to be a valid cursor.`);
  return Number(index);
}

/** One page of a list. `pageSize` may be below what was asked for, to make a short list need several pages. */
export function connection(name: string, items: unknown[] & { totalCount?: number }, paging: Paging, pageSize: number) {
  const { first, last, after, before } = paging;
  const asked = first ?? last;
  if (first != null && last != null) {
    throw new FieldError(
      "INVALID_PAGINATION",
      `Passing both \`first\` and \`last\` to paginate the \`${name}\` connection is not supported.`,
    );
  }
  if (asked != null && asked > 100) {
    const limit = `\`${first == null ? "last" : "first"}\` limit of 100 records`;
    throw new FieldError(
      "EXCESSIVE_PAGINATION",
      `Requesting ${asked} records on the \`${name}\` connection exceeds the ${limit}.`,
    );
  }
  let [start, end] = [after ? indexOf(after) + 1 : 0, before ? indexOf(before) : items.length];
  if (first != null) end = Math.min(end, start + Math.min(first, pageSize));
  if (last != null) start = Math.max(start, end - Math.min(last, pageSize));
  const nodes = () => {
    if (asked != null) return items.slice(start, end);
    const message = `You must provide a \`first\` or \`last\` value to properly paginate the \`${name}\` connection.`;
    throw new FieldError("MISSING_PAGINATION_BOUNDARIES", message);
  };
  return {
    nodes,
    edges: () => nodes().map((node, index) => ({ node, cursor: cursorOf(start + index) })),
    totalCount: items.totalCount ?? items.length,
    filteredCount: items.length,
    pageCount: Math.max(0, end - start),
    pageInfo: {
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: start < end ? cursorOf(start) : null,
      endCursor: start < end ? cursorOf(end - 1) : null,
    },
  };
}

/** GitHub's own sum, made before it runs a query: every connection is taken to be full. */
export function costOf(document: DocumentNode, selections: SelectionSetNode, variables: Record<string, unknown>) {
  let [requests, nodes] = [0, 0];
  const sizeOf = (field: FieldNode) => {
    const bound = field.arguments?.find(({ name }) => name.value === "first" || name.value === "last");
    return bound ? Number(valueFromASTUntyped(bound.value, variables) ?? 0) : 0;
  };
  const walk = (set: SelectionSetNode | undefined, parents: number) => {
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FRAGMENT_SPREAD) {
        const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
        walk(fragments.find(({ name }) => name.value === selection.name.value)?.selectionSet, parents);
        continue;
      }
      const size = selection.kind === Kind.FIELD ? sizeOf(selection) : 0;
      if (size) [requests, nodes] = [requests + parents, nodes + parents * size];
      walk(selection.selectionSet, parents * (size || 1));
    }
  };
  walk(selections, 1);
  return { points: Math.max(1, Math.round(requests / 100)), nodes };
}
