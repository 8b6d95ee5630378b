import { workflowsAt, type Workflow } from "../actions/workflow.ts";
import { nodeId } from "../graphql/node.ts";
import type { World } from "../world/world.ts";
import { paged, reading, type Routes } from "./route.ts";
import { repoApi } from "./shapes.ts";

function workflowShape(world: World, { name, path }: Workflow) {
  const id = world.workflowId(path);
  return {
    id,
    node_id: nodeId("W", id),
    name,
    path,
    state: world.disabledWorkflows.has(path) ? "disabled_manually" : "active",
    created_at: world.clock.now,
    updated_at: world.clock.now,
    url: `${repoApi(world)}/actions/workflows/${id}`,
    html_url: `${world.url}/blob/${world.defaultBranch}/${encodeURI(path)}`,
    badge_url: `${world.url}/actions/workflows/${id}/badge.svg`,
  };
}

export const workflowRoutes: Routes = {
  "GET /repos/{owner}/{repo}/actions/workflows": reading("actions", (call) => {
    const { world } = call;
    const files = workflowsAt(world.objects, world.branches.get(world.defaultBranch)!);
    return paged(call, files, (page) => ({
      total_count: files.length,
      workflows: page.map((file) => workflowShape(world, file)),
    }));
  }),
};
