import { quote } from "../../base/text.ts";
import type { RemoteFile } from "../../policy/extends.ts";
import { ABSENT, readOfBytes, TOO_LARGE } from "../../snapshot/reads.ts";
import type { Read } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { incomplete, isFault } from "../errors.ts";
import { blobId } from "./objects.ts";

export async function readSharedPolicy({ octokit }: GitHub, file: RemoteFile): Promise<Read> {
  try {
    const { data } = await octokit.rest.repos.getContent({ ...file });
    if (Array.isArray(data) || data.type !== "file") return ABSENT;
    if (data.encoding !== "base64") return TOO_LARGE;
    const bytes = Buffer.from(data.content, "base64");
    if (blobId(bytes, data.sha) !== data.sha) throw incomplete("the shared registry");
    return readOfBytes(bytes);
  } catch (error) {
    if (!isFault(error, "missing", "denied")) throw error;
    // GitHub answers alike for a file that is not there and a repository that the token cannot see.
    const reason = `it is not there, or the token cannot see it. For a private repository, pass as \`github-token\` an App's token with Contents: read on ${quote(`${file.owner}/${file.repo}`)}`;
    return { state: "unreadable", cause: "content", reason };
  }
}
