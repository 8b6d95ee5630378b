import { extraRoutes } from "../extra/index.ts";
import { accessRoutes } from "./access.ts";
import { checkRoutes } from "./checks.ts";
import { gitRoutes } from "./git.ts";
import { pullRoutes } from "./pulls.ts";
import type { Routes } from "./route.ts";
import { workflowRoutes } from "./workflows.ts";

export const routes: Routes = {
  ...accessRoutes,
  ...checkRoutes,
  ...gitRoutes,
  ...pullRoutes,
  ...workflowRoutes,
  ...extraRoutes,
};

const mayHoldSlashes = /^(path|branch|basehead|ref|tree_sha)$/;

// Longest first, so that `branches/{branch}` does not swallow `branches/{branch}/protection`.
const patterns = Object.keys(routes)
  .sort((a, b) => b.length - a.length)
  .map((route) => {
    const source = route.replace(
      /\{(\w+)\}/g,
      (_, name) => `(?<${name}>${mayHoldSlashes.test(name) ? ".*" : "[^/]+"})`,
    );
    return { route, pattern: new RegExp(`^${source}$`) };
  });

export function matchRoute(method: string, path: string) {
  for (const { route, pattern } of patterns) {
    const match = pattern.exec(`${method} ${path}`);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    return { route, handler: routes[route]!, params: Object.fromEntries(params) as Record<string, string> };
  }
  return null;
}
