declare module "minipass-fetch" {
  import type { Agent } from "node:http";

  /** Its response has all of a Response that Octokit uses, with a Node stream for a body. */
  export default function fetch(url: string, init: RequestInit & { agent?: (url: URL) => Agent }): Promise<Response>;
}
