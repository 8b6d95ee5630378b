import { readOfNames } from "../../snapshot/reads.ts";
import type { Read } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { allItems } from "./paging.ts";

export async function readDisabled(github: GitHub): Promise<Read> {
  const workflows = await allItems("workflows", async (paging) => {
    const { data } = await github.octokit.rest.actions.listRepoWorkflows({ ...github.where, ...paging });
    return { total: data.total_count, items: data.workflows };
  });
  return readOfNames(workflows.filter(({ state }) => state.startsWith("disabled")).map(({ path }) => path));
}
