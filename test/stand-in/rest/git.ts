import { posix } from "node:path";
import type { Comparison } from "../git/comparisons.ts";
import type { TreeEntry } from "../git/objects.ts";
import { nodeId } from "../graphql/node.ts";
import { found, Refusal, type Reply } from "../http.ts";
import type { World } from "../world/world.ts";
import { accepts, commitOf, ok, paged, reading, type Call, type Routes } from "./route.ts";
import { commitShape, fileShape, repoApi } from "./shapes.ts";

const raw = (bytes: Buffer): Reply => ({
  status: 200,
  headers: { "content-type": "application/vnd.github.raw" },
  body: bytes,
});
const base64 = (bytes: Buffer) => bytes.toString("base64").replace(/.{1,60}/g, "$&\n");

export function diffReply({ limits }: World, comparison: Comparison): Reply {
  const [files, diff] = [comparison.files, comparison.diff()];
  const exceeded =
    (files.length > limits.diffFiles && `files (${limits.diffFiles})`) ||
    (diff.split("\n").length > limits.diffLines && `lines (${limits.diffLines})`);
  if (exceeded) {
    const errors = [{ resource: "PullRequest", field: "diff", code: "too_large" }];
    throw new Refusal(406, `Sorry, the diff exceeded the maximum number of ${exceeded}.`, errors);
  }
  return { status: 200, headers: { "content-type": "application/vnd.github.diff; charset=utf-8" }, body: diff };
}

function compare(call: Call) {
  const { world, query } = call;
  const [from = "", to = ""] = call.params.basehead!.split("...");
  const [{ oid: base }, { oid: head }] = [commitOf(call, from), commitOf(call, to)];
  const comparison = found(world.comparisons.of(base, head), `No common ancestor between ${from} and ${to}.`);
  if (accepts(call, "diff")) return diffReply(world, comparison);
  const { commits, behind, mergeBase, files } = comparison;
  const page = `${world.url}/compare/${base}...${head}`;
  const shown = Number(query.get("page")) > 1 ? undefined : files.slice(0, world.limits.compareFiles);
  const shape = (listed: string[]) => ({
    url: world.apiUrl + call.path,
    html_url: page,
    permalink_url: page,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    ahead_by: commits.length,
    behind_by: behind,
    total_commits: commits.length,
    status: commits.length ? (behind ? "diverged" : "ahead") : behind ? "behind" : "identical",
    base_commit: commitShape(world, base),
    merge_base_commit: commitShape(world, mergeBase),
    commits: listed.map((sha) => commitShape(world, sha)),
    files: shown?.map((file) => fileShape(world, head, file)),
  });
  if (query.has("page") || query.has("per_page")) return paged(call, commits, shape);
  return ok(shape(commits.slice(-world.limits.commits)));
}

function contents(call: Call) {
  const { world } = call;
  const { oid: commit } = commitOf(call, call.query.get("ref") || "HEAD");
  const read = ({ type, oid }: TreeEntry) => (type === "blob" ? world.objects.read(oid)!.bytes : Buffer.of());
  const describe = (entry: TreeEntry, path: string) => {
    const url = `${repoApi(world)}/contents/${encodeURIComponent(path)}?ref=${commit}`;
    return {
      type:
        entry.mode === "120000"
          ? "symlink"
          : {
              blob: "file",
              tree: "dir",
              commit: "submodule",
            }[entry.type],
      name: entry.name,
      path,
      sha: entry.oid,
      size: read(entry).length,
      url,
      git_url: null,
      html_url: null,
      download_url: null,
      _links: {
        self: url,
        git: null,
        html: null,
      },
    };
  };
  const path = call.params.path!;
  let entry = found(world.objects.entry(commit, path));
  if (entry.mode === "120000") {
    const target = read(entry).toString();
    const linked = world.objects.entry(commit, posix.join(posix.dirname(path), target));
    if (!linked?.mode.startsWith("100")) return ok({ ...describe(entry, path), target });
    entry = linked;
  }
  if (entry.type === "commit") return ok({ ...describe(entry, path), submodule_git_url: world.serverUrl });
  if (entry.type === "tree") {
    const children = world.objects.tree(entry.oid).slice(0, world.limits.folderEntries);
    return ok(children.map((child) => describe(child, posix.join(path, child.name))));
  }
  const bytes = read(entry);
  if (accepts(call, "raw")) return raw(bytes);
  const inline = bytes.length <= world.limits.inlineContentBytes;
  return ok({
    ...describe(entry, path),
    encoding: inline ? "base64" : "none",
    content: inline ? base64(bytes) : "",
  });
}

function tree({ world, params, query }: Call) {
  const [revision = "", ...path] = params.tree_sha!.split(":");
  const root = found(world.objects.entry(world.resolve(revision) ?? "", path.join(":")));
  if (root.type !== "tree") throw new Refusal(422, "Invalid object requested. SHA must identify a commit or a tree.");
  const listing = (oid: string, prefix: string): object[] =>
    world.objects.tree(oid).flatMap(({ name, mode, type, oid: sha }) => [
      {
        path: prefix + name,
        mode,
        type,
        sha,
        size: type === "blob" ? world.objects.read(sha)!.bytes.length : undefined,
        url: type === "commit" ? undefined : `${repoApi(world)}/git/${type}s/${sha}`,
      },
      ...(type === "tree" && query.has("recursive") ? listing(sha, `${prefix}${name}/`) : []),
    ]);
  const entries = listing(root.oid, "");
  const { treeEntries } = world.limits;
  const url = `${repoApi(world)}/git/trees/${root.oid}`;
  return ok({ sha: root.oid, url, tree: entries.slice(0, treeEntries), truncated: entries.length > treeEntries });
}

export const gitRoutes: Routes = {
  "GET /repos/{owner}/{repo}/compare/{basehead}": reading("contents", compare),
  "GET /repos/{owner}/{repo}/contents/{path}": reading("contents", contents),
  "GET /repos/{owner}/{repo}/git/trees/{tree_sha}": reading("contents", tree),
  "GET /repos/{owner}/{repo}/git/blobs/{file_sha}": reading("contents", (call) => {
    const object = call.world.objects.read(call.params.file_sha!);
    const { oid: sha, bytes } = found(object?.type === "blob" ? object : null);
    if (accepts(call, "raw")) return raw(bytes);
    const url = call.world.apiUrl + call.path;
    return ok({ sha, url, node_id: nodeId("O", sha), size: bytes.length, encoding: "base64", content: base64(bytes) });
  }),
};
