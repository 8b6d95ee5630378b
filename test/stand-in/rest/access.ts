import { found, Refusal } from "../http.ts";
import { canPush } from "../world/accounts.ts";
import { rateOf } from "../world/budget.ts";
import { notAccessible } from "../world/tokens.ts";
import type { Protection, World } from "../world/world.ts";
import { list, ok, reading, type Call, type Routes } from "./route.ts";
import { commitShape, repoShape, userShape } from "./shapes.ts";

function permission({ world, params, token }: Call) {
  if (!token) throw new Refusal(401, "Requires authentication");
  if (!token.app && !canPush(token.account))
    throw new Refusal(403, "Must have push access to view collaborator permission.");
  const account = found(world.accounts.find(params.username!), `${params.username} is not a user`);
  const role = account.role ?? (world.private || account.type === "Bot" ? "" : "read");
  const coarse = { admin: "admin", maintain: "write", write: "write", triage: "read", read: "read", "": "none" }[role];
  return ok({ permission: coarse, role_name: role, user: { ...userShape(world, account), role_name: role } });
}

const teamOf = ({ world, params }: Call) =>
  found(params.org?.toLowerCase() === world.owner ? world.accounts.teams.get(params.team_slug!.toLowerCase()) : null);

const requiredChecks = (world: World, { checks = [] }: Protection) =>
  checks.map((check) =>
    typeof check === "string"
      ? { context: check, app_id: null }
      : { context: check.context, app_id: world.accounts.app(check.app).id },
  );

function statusChecks(world: World, protection: Protection = {}) {
  const checks = requiredChecks(world, protection);
  return {
    enforcement_level: checks.length ? "non_admins" : "off",
    contexts: checks.map((check) => check.context),
    checks,
  };
}

function rules(world: World, ruleset: Protection = {}) {
  const checks = requiredChecks(world, ruleset).map(({ context, app_id }) => ({
    context,
    integration_id: app_id ?? undefined,
  }));
  const parameters = {
    required_status_checks: checks.length > 0 && {
      strict_required_status_checks_policy: false,
      required_status_checks: checks,
    },
    pull_request: ruleset.approvals !== undefined && {
      required_approving_review_count: ruleset.approvals,
      dismiss_stale_reviews_on_push: ruleset.dismissStale ?? false,
      require_code_owner_review: false,
      require_last_push_approval: false,
      required_review_thread_resolution: false,
    },
    merge_queue: ruleset.mergeQueue && {
      grouping_strategy: "ALLGREEN",
      merge_method: "MERGE",
      check_response_timeout_minutes: 60,
      max_entries_to_build: 5,
      max_entries_to_merge: 5,
      min_entries_to_merge: 1,
      min_entries_to_merge_wait_minutes: 5,
    },
  };
  const source = { ruleset_source_type: "Repository", ruleset_source: world.fullName, ruleset_id: 1 };
  return Object.entries(parameters).flatMap(([type, given]) => (given ? { type, parameters: given, ...source } : []));
}

export const accessRoutes: Routes = {
  "GET /rate_limit": ({ world: { budget, enterprise } }) => {
    if (enterprise) throw new Refusal(404, "Rate limiting is not enabled.");
    const core = rateOf(budget, "core");
    const search = { ...core, limit: 30, remaining: 30, used: 0 };
    return ok({ resources: { core, graphql: rateOf(budget, "graphql"), search }, rate: core });
  },
  "GET /user": ({ world, token }) => {
    if (!token) throw new Refusal(401, "Requires authentication");
    if (token.app) throw notAccessible(token);
    return ok({
      ...userShape(world, token.account),
      name: null,
      company: null,
      blog: null,
      location: null,
      email: null,
      hireable: null,
      bio: null,
      public_repos: 0,
      public_gists: 0,
      followers: 0,
      following: 0,
      created_at: world.clock.now,
      updated_at: world.clock.now,
    });
  },
  "GET /repos/{owner}/{repo}": ({ world }) => ok({ ...repoShape(world), network_count: 0, subscribers_count: 0 }),
  "GET /repos/{owner}/{repo}/collaborators/{username}/permission": permission,
  "GET /orgs/{org}/teams/{team_slug}/members": reading("members", (call) =>
    list(call, teamOf(call), (login) => userShape(call.world, call.world.accounts.get(login))),
  ),
  "GET /orgs/{org}/teams/{team_slug}/memberships/{username}": reading("members", (call) => {
    found(teamOf(call).find((login) => login.toLowerCase() === call.params.username!.toLowerCase()));
    return ok({ url: call.world.apiUrl + call.path, role: "member", state: "active" });
  }),
  "GET /repos/{owner}/{repo}/rules/branches/{branch}": (call) =>
    list(call, rules(call.world, call.world.rulesets.get(call.params.branch!)), (rule) => rule),
  "GET /repos/{owner}/{repo}/branches/{branch}/protection": reading("administration", ({ world, params, path }) => {
    const protection = found(world.protections.get(params.branch!), "Branch not protected");
    const { approvals, dismissStale = false } = protection;
    return ok({
      url: world.apiUrl + path,
      required_status_checks: protection.checks && { strict: false, ...statusChecks(world, protection) },
      required_pull_request_reviews:
        approvals === undefined
          ? undefined
          : {
              required_approving_review_count: approvals,
              dismiss_stale_reviews: dismissStale,
              require_code_owner_reviews: false,
            },
    });
  }),
  "GET /repos/{owner}/{repo}/branches/{branch}": reading("contents", ({ world, params, path }) => {
    const [name, self] = [params.branch!, world.apiUrl + path];
    const protection = world.protections.get(name);
    return ok({
      name,
      commit: commitShape(world, found(world.branches.get(name), "Branch not found")),
      protected: protection !== undefined || world.rulesets.has(name),
      protection: { enabled: protection !== undefined, required_status_checks: statusChecks(world, protection) },
      protection_url: `${self}/protection`,
      _links: { self, html: `${world.url}/tree/${encodeURIComponent(name)}` },
    });
  }),
};
