// Which events a happening becomes, and which workflows each one starts.
import { events, type ActionEvent } from "../events.ts";
import { mergedTree } from "../git/write.ts";
import type { Happening } from "../world/happenings.ts";
import type { Pull } from "../world/pull.ts";
import type { World } from "../world/world.ts";
import { passes, selects } from "./filters.ts";
import { workflowsAt, type Workflow } from "./workflow.ts";

/** An event, fixed at the moment when it happened. */
export interface Delivery {
  event: ActionEvent;
  action?: string;
  /** The commit that the event tells of. */
  about: string;
  /** The commit or tree whose workflow files apply. */
  files: string;
  /** Where the run's check suite goes. */
  head: { sha: string; branch: string; fork?: string | null };
  /** What `branches` and `paths` are held against. */
  branch?: string;
  paths?: () => string[];
  /** The name of the workflow whose run this tells of. */
  source?: string;
  /** How many `workflow_run` events led here. */
  depth?: number;
  /** Whose fork's code the run would execute. */
  outsider?: string | null;
}

const skipsCi = (world: World, sha: string) =>
  /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|\n\nskip-checks: ?true$/.test(
    world.objects.commit(sha)!.message,
  );

const headOf = ({ head, branch, fork }: Pull) => ({ sha: head, branch, fork });

const pathsSince = (world: World, from: string | undefined, to: string) => () =>
  world.objects.changes(from, to).map(({ path }) => path);

/** Nothing, if the PR has a conflict. */
function onMergeCommit(pull: Pull, event: () => ActionEvent, more: Partial<Delivery>): Delivery[] {
  const files = mergedTree(pull.world.objects, pull.baseTip, pull.head);
  return files ? [{ event: event(), about: pull.head, files, head: headOf(pull), outsider: pull.fork, ...more }] : [];
}

export function deliveriesOf(world: World, happening: Happening): Delivery[] {
  const tip = world.branches.get(world.defaultBranch)!;
  const onDefault = { files: tip, head: { sha: tip, branch: world.defaultBranch } };
  switch (happening.name) {
    case "pull_request": {
      const { pull, action, by: actor, details } = happening;
      const paths = pathsSince(world, pull.comparison().mergeBase, pull.head);
      const filters = { action, branch: pull.base, paths };
      const detailed = (event: ActionEvent) => ({ ...event, actor, payload: { ...event.payload, ...details } });
      const target = detailed(events.pullRequestTarget(pull, action));
      return [
        ...(skipsCi(world, pull.head)
          ? []
          : onMergeCommit(pull, () => detailed(events.pullRequest(pull, action)), filters)),
        { event: target, about: pull.head, files: tip, head: headOf(pull), ...filters },
      ];
    }
    case "pull_request_review": {
      const { review, action, by: actor } = happening;
      return onMergeCommit(review.pull, () => ({ ...events.pullRequestReview(review, action), actor }), { action });
    }
    case "issue_comment": {
      const { comment, action, by: actor } = happening;
      return [
        { event: { ...events.issueComment(comment, action), actor }, action, about: comment.pull.head, ...onDefault },
      ];
    }
    case "push": {
      const { branch, before, by: actor } = happening;
      const sha = world.branches.get(branch)!;
      const paths = pathsSince(world, before ?? world.objects.mergeBase(tip, sha), sha);
      const event = { ...events.push(world, branch, before), actor };
      return skipsCi(world, sha) ? [] : [{ event, about: sha, files: sha, head: { sha, branch }, branch, paths }];
    }
    case "status":
      return [{ event: events.status(world, happening.status), about: happening.status.sha, ...onDefault }];
    case "check_run": {
      const { run, action } = happening;
      if (run.suite.app.slug === "github-actions") return [];
      return [{ event: events.checkRun(run, action), action, about: run.suite.sha, ...onDefault }];
    }
    case "workflow_run": {
      const { run, action, state } = happening;
      if (run.depth >= 3) return [];
      const filters = { action, branch: run.suite.branch ?? "", source: run.name, depth: run.depth + 1 };
      return [{ event: events.workflowRun(run, action, state), about: run.sha, ...onDefault, ...filters }];
    }
    case "merge_group": {
      const { sha, branch, pull } = happening.entry;
      const [event, action] = [events.mergeGroup(happening.entry), "checks_requested"];
      return [{ event, action, about: sha, files: sha, head: { sha, branch }, branch: pull.base }];
    }
    case "deployment_status": {
      const { pull, state } = happening;
      return [{ event: events.deploymentStatus(pull, state), about: pull.head, files: pull.head, head: headOf(pull) }];
    }
  }
}

const pullTypes = ["opened", "synchronize", "reopened"];

function listens({ name, on }: Workflow, delivery: Delivery, hearsItself: boolean) {
  const { event, action, branch, paths, source } = delivery;
  const trigger = on[event.name];
  if (!trigger) return false;
  const types = trigger.types ?? (/^pull_request(_target)?$/.test(event.name) ? pullTypes : action);
  if (action && ![types].flat().includes(action)) return false;
  if (source !== undefined && !(selects(trigger.workflows ?? [], source) && (hearsItself || source !== name)))
    return false;
  const has = (filter: string) => filter in trigger || `${filter}-ignore` in trigger;
  if (event.name === "push" && has("tags") && !has("branches")) return false;
  return (
    (branch === undefined || passes(trigger, "branches", () => [branch])) && (!paths || passes(trigger, "paths", paths))
  );
}

export const workflowsFor = (world: World, delivery: Delivery, hearsItself: boolean) =>
  workflowsAt(world.objects, delivery.files).filter(
    (workflow) => !world.disabledWorkflows.has(workflow.path) && listens(workflow, delivery, hearsItself),
  );
