import { once } from "node:events";
import { createServer } from "node:http";
import { connect, type AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { GitHub } from "../../src/github/client.ts";
import { listOpen } from "../../src/github/read/open-pulls.ts";
import { events, faults, runAction } from "../stand-in/index.ts";
import { approved, code, gate, manyFiles, test, verdictOf } from "./support.ts";

const always = { inputs: { comment: "always" } };

test("each kind of passing fault is retried", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  const struck = [
    github.disturb("graphql Details", faults.status(502)),
    github.disturb("graphql Details", faults.graphqlError("Timed out", ["repository", "registry"])),
    github.disturb("graphql Details", faults.secondaryRateLimit(1, 200)),
    github.disturb("/compare/", faults.truncate),
    github.disturb("/compare/", faults.primaryRateLimit(1)),
    github.disturb("graphql Objects", faults.reset),
    github.disturb("/permission", faults.secondaryRateLimit(1, 429)),
    github.disturb("POST /repos/{owner}/{repo}/statuses", faults.drop),
  ];
  expect(await gate(pull)).toMatchObject({ code: 0, outputs: { verdict: "promoted" } });
  expect(struck.map(({ hits }) => hits)).toEqual(struck.map(() => 1));
});

test("a fetch with git that is cut off is retried", async ({ open, expect }) => {
  const github = await open();
  const fault = github.disturb(/^git$/, faults.reset, { skip: 1, times: 2 });
  expect([await verdictOf(approved(github, { files: manyFiles(301) })), fault.hits]).toEqual(["promoted", 2]);
});

test("a request that hangs is given up and sent again", async ({ open, expect }) => {
  const github = await open();
  github.openPull({ files: code });
  const { owner, name: repo, apiUrl, serverUrl } = github;
  const client = new GitHub({ owner, repo, apiUrl, serverUrl, token: github.workflowToken(), fetch, timeoutMs: 4000 });
  const hang = github.disturb("graphql", faults.hang);
  expect([(await listOpen(client)).open, hang.hits]).toMatchObject([[{ number: 1 }], 1]);
});

test("a comment whose answer is lost is not posted twice, and a double left by a race is removed", async ({
  open,
  expect,
}) => {
  const github = await open();
  const pull = approved(github);
  const lost = github.disturb(/^POST .*comments$/, faults.afterEffect(faults.reset));
  await gate(pull, always);
  expect([lost.hits, pull.botComments.length]).toEqual([1, 1]);

  const [first] = pull.botComments;
  pull.comment("github-actions[bot]", first!.body);
  await gate(pull, always);
  expect(pull.botComments.map(({ id }) => id)).toEqual([first!.id]);
});

test("a run that fails replaces an earlier green with `error`, after four tries", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  await gate(pull, always);
  const outage = github.disturb("/compare/", faults.status(503), { times: Infinity });
  const run = await gate(pull);
  expect([run.code, run.outputs.verdict, outage.hits]).toEqual([1, "error", 4]);
  expect(pull.gateStatus).toMatchObject({ state: "error", description: expect.stringMatching(/^error/) });
  expect(pull.botComments.map(({ body }) => body)).toEqual([expect.stringContaining("could not decide")]);
  expect(github.checkRunsOn(pull.head, "Promotion checklist").at(-1)?.outcome).toBe("failure");
  expect(run.log).not.toMatch(/\n\s+at /);
});

test("with GraphQL down, an earlier green is still found and replaced", async ({ open, expect }) => {
  const github = await open();
  github.commit({}, { branch: "release" });
  const [fork, own] = [approved(github, { author: "visitor", fork: true, base: "release" }), approved(github)];
  await runAction(github, events.schedule());
  github.disturb("graphql", faults.graphqlError(), { times: Infinity });
  await Promise.all([gate(fork), runAction(github, events.issueComment(own.comment("bob", "/promote")))]);
  expect(github.statuses.map(({ state }) => state)).toEqual(["success", "success", "error", "error"]);
  expect([fork.gateStatus?.state, own.gateStatus?.state]).toEqual(["error", "error"]);
});

test("a rate limit that lasts is not waited for", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  const limit = github.disturb("/compare/", faults.primaryRateLimit(1790), { times: Infinity });
  expect((await gate(pull)).log).toContain("rate limit was reached. Run the gate again in 30 min");
  expect([limit.hits, pull.gateStatus?.state]).toEqual([1, "error"]);
});

for (const scope of ["actions", "checks", "contents", "pull-requests", "statuses"]) {
  test(`a token without \`${scope}\` is told to add it`, async ({ open, expect }) => {
    const github = await open();
    const run = await gate(approved(github), { token: github.workflowToken({ [scope]: "none" }) });
    expect(run.code).toBe(1);
    expect(run.log).toMatch(new RegExp(`::error::.*\`${scope}: (read|write)\``));
  });
}

test("the same words from another account do not stand in for the gate's status", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github);
  const token = github.appToken("gatekeeper");
  await gate(pull, { token });
  pull.reviews[0]!.dismiss();
  await gate(pull);
  await gate(pull, { token });
  expect(github.statuses.map(({ creator, state }) => `${creator.login} ${state}`)).toEqual([
    "gatekeeper[bot] success",
    "github-actions[bot] pending",
    "gatekeeper[bot] pending",
  ]);
});

test("requests go through the proxy that the environment names", async ({ open, expect, onTestFinished }) => {
  const github = await open();
  const port = Number(new URL(github.serverUrl).port);
  let tunnels = 0;
  const proxy = createServer().on("connect", (_, client) => {
    tunnels++;
    const upstream = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());

  // The runner's rules exempt 127.0.0.1 from proxies, so the stand-in goes by its other spelling.
  const env = {
    GITHUB_API_URL: `http://[::ffff:127.0.0.1]:${port}`,
    http_proxy: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
  };
  expect(await verdictOf(approved(github), { env })).toBe("promoted");
  expect(tunnels).toBeGreaterThan(0);
});

test("a request reuses the connection of one that has ended", async ({ open, expect }) => {
  const github = await open();
  expect(await verdictOf(approved(github))).toBe("promoted");
  expect(github.requests.length).toBeGreaterThan(6);
  // No more than three requests are under way at once.
  expect(github.connections).toBeLessThanOrEqual(3);
});

test("answers are asked for compressed, and one that is cut or garbled is read again", async ({ open, expect }) => {
  const github = await open();
  const pull = approved(github, { files: manyFiles(250) });
  const damages = [(bytes) => bytes.subarray(0, bytes.length >> 1), (bytes) => bytes.fill(255, 12, 200)];
  github.intercept(async ({ headers }, next) => {
    const reply = await next();
    if (!headers["accept-encoding"]?.includes("gzip")) return reply;
    const whole = gzipSync(JSON.stringify(reply.body));
    const body = damages.shift()?.(whole) ?? whole;
    return { ...reply, headers: { ...reply.headers, "content-encoding": "gzip" }, body };
  });
  expect([await verdictOf(pull), damages]).toEqual(["promoted", []]);
});
