import fc from "fast-check";
import { events, faults, runAction, type GitHub, type Interceptor, type Pull } from "../stand-in/index.ts";
import { approved, code, needsTest, receipt, successes, test } from "./support.ts";

const SEED = Number(process.env.REVIEW_GATE_SEED ?? 20270102);
const RUNS_EACH = Number(process.env.REVIEW_GATE_RUNS ?? 5);

/** Each is one fact away from green. `from` is the request and the list that bring that fact. */
const scenarios: Record<
  string,
  { from: [string, string]; registry?: string | null; arrange: (github: GitHub) => Pull }
> = {
  "the last file needs a check that has not run": {
    from: ["/compare/", "files"],
    arrange(github) {
      const pull = github.openPull({ files: { "a.txt": "a\n", "docs/b.txt": "b\n", ...code } });
      pull.review("bob");
      return pull;
    },
  },
  "the last review asks for changes": {
    from: ["Details", "reviews"],
    arrange(github) {
      const pull = approved(github);
      pull.review("carol");
      pull.review("carol", "CHANGES_REQUESTED");
      return pull;
    },
  },
  "the newest run failed": {
    from: ["Details", "checkSuites"],
    registry: null,
    arrange(github) {
      const pull = approved(github);
      pull.ci({ lint: "success", test: "failure" });
      return pull;
    },
  },
  "a status from other CI failed": {
    from: ["Details", "contexts"],
    registry: null,
    arrange(github) {
      const pull = approved(github);
      github.status(pull.head, "deploy", "failure");
      return pull;
    },
  },
  "the change was replaced after its approval": {
    from: ["Details", "timelineItems"],
    arrange(github) {
      const pull = approved(github);
      pull.forcePush({ ...code, "src/b.ts": "export {};\n" }, { moveReviews: true });
      pull.ci({ test: "success" });
      return pull;
    },
  },
  "a sibling is not approved": {
    from: ["Details", "pullRequests"],
    arrange(github) {
      const pull = approved(github);
      github.openPull({ head: pull.head });
      return pull;
    },
  },
  "the approver asked Copilot for it": {
    from: ["/timeline", ""],
    arrange: (github) => approved(github, { author: "Copilot", requester: "bob" }),
  },
  "a label that was taken off demands a receipt": {
    from: ["Details", "timelineItems"],
    registry: `${needsTest}  - { paths: ['**'], when: agent, evidence: [receipt] }\n`,
    arrange(github) {
      const pull = approved(github, { labels: ["codex"] });
      pull.unlabel("codex");
      return pull;
    },
  },
  "a commit's trailer demands a receipt": {
    from: ["/compare/", "commits"],
    registry: `${needsTest}  - { paths: ['**'], when: agent, evidence: [receipt] }\n`,
    arrange: (github) => approved(github, { message: "Add a\n\nAssisted-by: an agent" }),
  },
  "the receipt says that the work failed": {
    from: ["/compare/", "files"],
    arrange: (github) =>
      approved(github, { files: { ...code, ".review-gate/a/receipt.json": receipt({ lifecycle_state: "failed" }) } }),
  },
  "the evidence in the description changed after the approval": {
    from: ["Details", "userContentEdits"],
    arrange(github) {
      const body = (subject: string) => `\`\`\`receipt\n${receipt({ subject })}\n\`\`\`\n`;
      return approved(github, { body: body("One") }).edit(body("Two"));
    },
  },
};

/** Applies `change` to every list in an answer whose path holds `pick`. */
function onLists(change: (list: unknown[]) => unknown[], pick: string): Interceptor {
  const walk = (value: any, path: string): any => {
    if (Array.isArray(value)) return (path.includes(pick) ? change(value) : value).map((item) => walk(item, path));
    if (value === null || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, walk(inner, `${path}.${key}`)]));
  };
  return faults.rewrite((body) => walk(body, ""));
}

const disturbances: Record<string, (pick: string) => Interceptor> = {
  "drop the connection": () => faults.drop,
  "drop the answer to a request that took effect": () => faults.afterEffect(faults.reset),
  "cut the body": () => faults.truncate,
  "empty the body": () => faults.rewrite(() => ({})),
  "fail with 500": () => faults.status(500),
  "fail with 404": () => faults.status(404, "Not Found"),
  "fail with 403": () => faults.status(403, "Resource not accessible by integration"),
  "fail under 200": () => faults.graphqlError(),
  "answer late": () => faults.delay(60),
  "drop the last item of lists": (pick) => onLists((list) => list.slice(0, -1), pick),
  "drop the first item of lists": (pick) => onLists((list) => list.slice(1), pick),
  "repeat an item in place of the last": (pick) => onLists((list) => [...list.slice(0, 1), ...list.slice(0, -1)], pick),
  "reverse lists": (pick) => onLists((list) => list.toReversed(), pick),
};

const plans = fc.array(
  fc.record({
    how: fc.constantFrom(...Object.keys(disturbances)),
    request: fc.nat(1000),
    everyList: fc.boolean(),
    times: fc.constantFrom(1, 2, Infinity),
  }),
  { minLength: 1, maxLength: 3 },
);

for (const [index, [name, { from, registry, arrange }]] of Object.entries(scenarios).entries()) {
  test(`no disturbed answer turns the gate green when ${name}`, async ({ open, expect }) => {
    const github = await open(registry);
    const event = events.wake(arrange(github));
    const calm = await runAction(github, event);
    expect(calm.outputs.verdict).toMatch(/blocked|waiting|ready/);
    const routes = [...new Set(calm.reads.map(({ route }) => route))];

    const property = fc.asyncProperty(plans, async (plan) => {
      const byRoute = new Map(plan.map((step) => [routes[step.request % routes.length]!, step]));
      const active = [...byRoute].map(([route, { how, everyList, times }]) =>
        github.disturb(route, disturbances[how]!(everyList || !route.includes(from[0]) ? "" : from[1]), { times }),
      );
      const { outputs, log } = await runAction(github, event);
      for (const { stop } of active) stop();
      expect(active.some(({ hits }) => hits > 0)).toBe(true);
      expect(successes(github)).toEqual([]);
      expect(outputs.verdict).not.toBe("promoted");
      expect(log).not.toMatch(/\n\s+at /);
    });
    const request = routes.findIndex((route) => route.includes(from[0]));
    const aimed = [{ how: "drop the last item of lists", request, everyList: false, times: Infinity }];
    await fc.assert(property, { seed: SEED + index, numRuns: RUNS_EACH, examples: [[aimed]], endOnFailure: true });
  });
}
