import { parseDocument } from "yaml";
import { nodeId } from "../graphql/node.ts";
import type { World } from "../world/world.ts";
import { paged, reading, type Routes } from "./route.ts";
import { repoApi } from "./shapes.ts";

function workflowShape(world: World, file: { name: string; oid: string }) {
  const path = `.github/workflows/${file.name}`;
  const id = world.workflowId(path);
  const name = parseDocument(world.objects.read(file.oid)!.bytes.toString()).get("name");
  return {
    id,
    node_id: nodeId("W", id),
    name: typeof name === "string" ? name : path,
    path,
    state: world.disabledWorkflows.has(path) ? "disabled_manually" : "active",
    created_at: world.clock.now,
    updated_at: world.clock.now,
    url: `${repoApi(world)}/actions/workflows/${id}`,
    html_url: `${world.url}/blob/${world.defaultBranch}/${encodeURI(path)}`,
    badge_url: `${world.url}/actions/workflows/${encodeURIComponent(file.name)}/badge.svg`,
  };
}

export const workflowRoutes: Routes = {
  "GET /repos/{owner}/{repo}/actions/workflows": reading("actions", (call) => {
    const { world } = call;
    const folder = world.objects.entry(world.branches.get(world.defaultBranch)!, ".github/workflows");
    const entries = folder?.type === "tree" ? world.objects.tree(folder.oid) : [];
    const files = entries.filter(({ type, name }) => type === "blob" && /\.ya?ml$/.test(name));
    return paged(call, files, (page) => ({
      total_count: files.length,
      workflows: page.map((file) => workflowShape(world, file)),
    }));
  }),
};
