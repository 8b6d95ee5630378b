import { parseDocument } from "yaml";
import { remember, type Objects } from "../git/objects.ts";
import type { Permissions } from "../world/tokens.ts";

export type Concurrency = string | { group: string; "cancel-in-progress"?: string | boolean; queue?: string };

export interface JobDefinition {
  name?: string;
  if?: string | boolean;
  needs?: string | string[];
  concurrency?: Concurrency;
  permissions?: Permissions;
  "continue-on-error"?: string | boolean;
  strategy?: { matrix?: Record<string, (string | number)[]> };
  steps?: { uses?: string; with?: Record<string, string> }[];
}

export interface Workflow {
  path: string;
  name: string;
  /** Each event's filters. */
  on: Record<string, Record<string, any>>;
  concurrency?: Concurrency;
  permissions?: Permissions;
  jobs: Record<string, JobDefinition>;
}

const parsed = new Map<string, Workflow>();

function parse(path: string, text: string): Workflow {
  const document = parseDocument(text);
  const { name = path, on = [], jobs = {}, ...rest } = (document.errors.length === 0 && document.toJS()) || {};
  const events = typeof on === "string" || Array.isArray(on) ? [on].flat().map((event) => [event]) : Object.entries(on);
  return {
    ...rest,
    path,
    name,
    jobs,
    on: Object.fromEntries(events.map(([event, filters]) => [event, filters ?? {}])),
  };
}

/** The workflows in a commit or tree. One that is not YAML has no triggers. */
export function workflowsAt(objects: Objects, root: string) {
  const folder = objects.entry(root, ".github/workflows");
  return (folder?.type === "tree" ? objects.tree(folder.oid) : [])
    .filter(({ type, name }) => type === "blob" && /\.ya?ml$/.test(name))
    .map(({ name, oid }) =>
      remember(parsed, oid + name, () => parse(`.github/workflows/${name}`, objects.read(oid)!.bytes.toString())),
    );
}
