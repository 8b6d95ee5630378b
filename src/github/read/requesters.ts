import { knownAgents } from "../../generated/shipped.ts";
import { isRecord, unique } from "../../base/collections.ts";
import { byText, sameLogin } from "../../base/text.ts";
import type { GitHub } from "../client.ts";
import type { Details } from "./details.ts";
import { PAGE_SIZE } from "./paging.ts";
import { actorOf } from "./people.ts";

/** The agents that GitHub itself starts at a person's request, and that open the PR in their own name. */
const HOSTED_AGENT = /^(?:copilot|copilot-swe-agent|anthropic-code-agent|openai-code-agent)\[bot\]$/i;
const ASSIGNED_AT_ONCE_MS = 60_000;
const MOST_PAGES = 10;

export function isHostedAgent({ author }: Details): boolean {
  return HOSTED_AGENT.test(actorOf(author)?.login ?? "");
}

export function isKnownAgent({ author }: Details): boolean {
  return knownAgents.authors.some((login) => sameLogin(login, actorOf(author)?.login));
}

/** Who first set the agent to work. Only the REST timeline has this event. */
export async function readStarter(github: GitHub, number: number): Promise<string | undefined> {
  for (let page = 1; page <= MOST_PAGES; page++) {
    const parameters = { ...github.where, issue_number: number, page, per_page: PAGE_SIZE };
    const events: unknown[] = (await github.octokit.rest.issues.listEventsForTimeline(parameters)).data;
    const [first] = events
      .filter(isRecord)
      .filter(({ event }) => event === "copilot_work_started")
      .sort((a, b) => byText(String(a.created_at), String(b.created_at)) || Number(a.id) - Number(b.id));
    if (first) return isRecord(first.actor) && typeof first.actor.login === "string" ? first.actor.login : undefined;
    if (events.length < PAGE_SIZE) break;
  }
  return undefined;
}

/**
 * The event is undocumented and its list states no total, so assignments back it up: an agent's new PR is assigned first to
 * whoever asked for it, and nobody can take that event back. For other agents than GitHub's, that is the only record.
 */
export function requestersOf(details: Details, starter: string | undefined): string[] {
  const { timelineItems, createdAt } = details;
  const assigned = timelineItems.flatMap((event) =>
    event.__typename === "AssignedEvent" && event.assignee?.__typename === "User"
      ? [{ login: event.assignee.login, delay: Date.parse(event.createdAt) - Date.parse(createdAt) }]
      : [],
  );
  const atOnce = assigned
    .filter(({ delay }) => delay <= ASSIGNED_AT_ONCE_MS)
    .slice(0, 1)
    .map(({ login }) => login);
  const known = starter === undefined ? atOnce : [starter, ...atOnce];
  return unique(known.length > 0 || !isHostedAgent(details) ? known : assigned.map(({ login }) => login)).sort(byText);
}
