import { execFile } from "node:child_process";
import { gunzipSync } from "node:zlib";
import type { Reply, Request } from "../http.ts";
import { gitEnv } from "./disk.ts";

/** Answers to `fetch` commands. They name objects only by id, so the same command always gets the same pack. */
const packs = new Map<string, Reply>();

/** Serves a fetch as GitHub does: any commit by its id, with filters. `path` is what follows the repository's name. */
export function serveGit(dir: string, path: string, request: Request, input: Buffer) {
  const command = request.headers["content-encoding"] === "gzip" ? gunzipSync(input) : input;
  const key = command.includes("command=fetch") ? dir + command.toString() : null;
  if (key && packs.has(key)) return packs.get(key)!;
  const env = {
    ...gitEnv(),
    GIT_PROJECT_ROOT: dir,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: String(request.headers["git-protocol"] ?? ""),
    PATH_INFO: `/.git/${path}`,
    QUERY_STRING: request.query.toString(),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"],
  };
  const settings = ["allowFilter=true", "allowAnySHA1InWant=true"];
  const args = [...settings.flatMap((setting) => ["-c", `uploadpack.${setting}`]), "http-backend"];
  return new Promise<Reply>((resolve) => {
    // When git refuses, its reason is in the output, and that is what the client must see.
    const child = execFile("git", args, { env, encoding: "buffer", maxBuffer: 2 ** 30 }, (error, output) => {
      const end = output.indexOf("\r\n\r\n");
      const lines = output.toString("latin1", 0, end).split("\r\n");
      const { status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.toLowerCase().split(": ")));
      const reply = { status: parseInt(status), headers, body: output.subarray(end + 4) };
      if (key && !error) packs.set(key, reply);
      resolve(reply);
    });
    child.stdin!.on("error", () => {}).end(command);
  });
}
