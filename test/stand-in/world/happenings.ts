import type { CheckRun, RunState, Status, WorkflowRun } from "./checks.ts";
import type { Comment, Pull, QueueEntry, Review } from "./pull.ts";

/** Something that GitHub has a webhook for. Whether it starts a workflow is for ../actions/ to say. */
export type Happening =
  | { name: "pull_request"; action: string; pull: Pull; by: string; details?: object }
  | { name: "pull_request_review"; action: "submitted" | "edited" | "dismissed"; review: Review; by: string }
  | { name: "issue_comment"; action: "created" | "edited" | "deleted"; comment: Comment; by: string }
  | { name: "push"; branch: string; before: string | undefined; by: string }
  | { name: "status"; status: Status }
  | { name: "check_run"; run: CheckRun; action: "created" | "completed" }
  | { name: "workflow_run"; run: WorkflowRun; action: "requested" | "in_progress" | "completed"; state: RunState }
  | { name: "merge_group"; entry: QueueEntry }
  | { name: "deployment_status"; pull: Pull; state: string };
