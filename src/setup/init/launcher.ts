// How an agent in a fresh sandbox gets the CLI: from the Action's own repository and commit, by git alone.
import { WORKFLOW_FOLDER } from "../../actions/workflows.ts";
import { templates } from "../../generated/templates.ts";
import { LAUNCHER } from "../../policy/places.ts";

export const COPILOT_SETUP = `${WORKFLOW_FOLDER}/copilot-setup-steps.yml`;
export const FETCH_COMMAND = `sh ${LAUNCHER} --version`;

/** `owner/name`, the folder in it, and a commit. */
export const PINNED_ACTION = /^([\w.-]+\/[\w.-]+)((?:\/[\w.-]+)*)@([0-9a-f]{40})$/i;

/** The launcher for that Action. In one that exists, only the address changes. */
export function launcherFor(action: string, existing: string | null): string {
  const [, repository, folder = "", commit = ""] = PINNED_ACTION.exec(action) ?? [];
  return (existing ?? templates["launcher.sh"])
    .replace(/^repository=\S*/m, `repository=${repository}`)
    .replace(/^commit=\S*/m, `commit=${commit.toLowerCase()}`)
    .replace(/^entry=\S*/m, `entry=${`${folder}/dist/cli.js`.slice(1)}`);
}
