import type { Read } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";

/** The errors that a failed check run was annotated with. */
export async function readFailure(github: GitHub, id: number): Promise<Read> {
  const { data } = await github.octokit.rest.checks.listAnnotations({ ...github.where, check_run_id: id });
  const errors = data.filter((each) => each.annotation_level === "failure").map(({ message }) => message);
  return { state: "text", text: JSON.stringify({ errors }) };
}
