import { isBinary, type Commit, type Signature, type TreeEntry } from "../git/objects.ts";
import { webFlow } from "../world/accounts.ts";
import type { World } from "../world/world.ts";
import { checkFields } from "./checks.ts";
import { actorNode, FieldError, needing, nodeId, type Node } from "./node.ts";

function entryNode(world: World, entry: TreeEntry, path: string): Node {
  const { name, type, oid } = entry;
  return {
    __typename: "TreeEntry",
    name,
    path,
    type,
    oid,
    mode: parseInt(entry.mode, 8),
    size: () => (type === "blob" ? world.objects.read(oid)!.bytes.length : 0),
    object: () => (type === "commit" ? null : objectNode(world, oid, path)),
  };
}

function commitFields(world: World, commit: Commit): Partial<Node> {
  const { oid, message } = commit;
  const signature = (who: Signature) => {
    const account = world.accounts.byAddress(who.email);
    return { ...who, user: account?.type === "User" ? actorNode(world, account) : null };
  };
  const [headline, ...rest] = message.split("\n");
  return {
    message,
    messageHeadline: headline,
    messageBody: rest.join("\n").trim(),
    url: `${world.url}/commit/${oid}`,
    author: signature(commit.author),
    committer: signature(commit.committer),
    authoredDate: commit.author.date,
    committedDate: commit.committer.date,
    parents: () => commit.parents.map((parent) => objectNode(world, parent)),
    tree: needing("contents", () => objectNode(world, commit.tree)),
    file: needing("contents", ({ path }) => {
      const entry = world.objects.entry(oid, path);
      if (!entry) throw new FieldError("NOT_FOUND", `Could not resolve file for path '${path}'.`);
      return entryNode(world, entry, path);
    }),
    signature: world.verifiedCommits.has(oid)
      ? { __typename: "GpgSignature", isValid: true, wasSignedByGitHub: commit.committer.email === webFlow.email }
      : null,
    ...checkFields(world, oid),
  };
}

/** `path` is where a tree was found, which its entries' paths begin with. */
export function objectNode(world: World, id: string | null | undefined, path = ""): Node | null {
  const object = id ? world.objects.read(id) : null;
  if (!object) return null;
  const { oid, type, bytes } = object;
  const common = { model: object, id: nodeId("O", oid), oid, abbreviatedOid: oid.slice(0, 7) };
  if (type === "commit") return { ...common, ...commitFields(world, world.objects.commit(oid)!), __typename: "Commit" };
  if (type === "tree") {
    const entries = () =>
      world.objects.tree(oid).map((entry) => entryNode(world, entry, path ? `${path}/${entry.name}` : entry.name));
    return { __typename: "Tree", ...common, entries };
  }
  const binary = isBinary(bytes);
  return {
    __typename: "Blob",
    ...common,
    byteSize: bytes.length,
    isBinary: binary,
    isTruncated: !binary && bytes.length > world.limits.blobTextBytes,
    text: () => (binary ? null : bytes.toString("utf8", 0, world.limits.blobTextBytes)),
  };
}

/** `REV` or `REV:PATH`. What does not resolve is null, with no error. */
export function expressionNode(world: World, expression: string) {
  const [, revision = "", path] = /^([^:]*)(?::(.*))?$/s.exec(expression)!;
  const root = world.resolve(revision);
  if (!root || path === undefined) return objectNode(world, root);
  const entry = world.objects.entry(root, path);
  return entry?.type === "commit" ? null : objectNode(world, entry?.oid, path.replace(/\/$/, ""));
}

export function refNode(world: World, name: string): Node | null {
  const tip = world.branches.get(name);
  if (!tip) return null;
  const target = needing("contents", () => objectNode(world, tip));
  return { __typename: "Ref", id: nodeId("REF", name), name, prefix: "refs/heads/", target };
}
