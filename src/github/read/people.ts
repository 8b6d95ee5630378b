import { ABSENT, PRESENT } from "../../snapshot/reads.ts";
import type { Actor, Read } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { GitHubError, isFault } from "../errors.ts";

export const WHO = "{ __typename login }";

export interface Who {
  __typename: string;
  login: string;
}

export function actorOf(who: Who | null | undefined): Actor | null {
  if (!who) return null;
  const { __typename: type, login } = who;
  // GraphQL leaves off the suffix that REST and the registry use.
  return { login: type === "Bot" && !login.endsWith("[bot]") ? `${login}[bot]` : login, isPerson: type === "User" };
}

function unreadable(reason: string): Read {
  return { state: "unreadable", cause: "source", reason };
}

export function unreadableFrom(error: unknown): Read {
  if (error instanceof GitHubError) return unreadable(error.message.replaceAll("`", "").replace(/\.$/, ""));
  throw error;
}

export async function readPermission(github: GitHub, username: string): Promise<Read> {
  try {
    const { data } = await github.octokit.rest.repos.getCollaboratorPermissionLevel({ ...github.where, username });
    return ["admin", "write", "read", "none"].includes(data.permission)
      ? { state: "text", text: data.permission }
      : unreadable("GitHub named no permission");
  } catch (error) {
    // Any other 404 may hide a writer who has asked for changes.
    const unknownUser = isFault(error, "missing") && /is not a (?:user|collaborator)/.test(error.message);
    return unknownUser ? { state: "text", text: "none" } : unreadableFrom(error);
  }
}

export async function readMembership(github: GitHub, team: string, username: string): Promise<Read> {
  const [org = "", slug = ""] = team.replace(/^@/, "").split("/");
  const { teams } = github.octokit.rest;
  try {
    try {
      const { data } = await teams.getMembershipForUserInOrg({ org, team_slug: slug, username });
      return data.state === "active" ? PRESENT : ABSENT;
    } catch (error) {
      if (!isFault(error, "missing")) throw error;
      // Someone outside the team and a team that the token cannot see both give 404.
      await teams.listMembersInOrg({ org, team_slug: slug, per_page: 1 });
      return ABSENT;
    }
  } catch (error) {
    if (!isFault(error, "missing", "denied")) return unreadableFrom(error);
    return unreadable("it takes an App token with Members: read");
  }
}
