export const at = (minute: number) => `2027-01-02T09:0${minute}:00Z`;
let nextId = 0;
export const run = (id: number, state: string, more = {}) => ({
  id,
  suiteId: id,
  workflow: ".github/workflows/ci.yml",
  event: "pull_request",
  attempt: 1,
  attemptStartedAt: at(0),
  state,
  url: null,
  ...more,
});
export const job = (suiteId: number, name: string, state: string, more = {}) => ({
  id: ++nextId,
  suiteId,
  name,
  state,
  kind: "check_run" as const,
  app: "github-actions",
  startedAt: at(1),
  url: null,
  ...more,
});
export const status = (name: string, state: string) => ({
  ...job(0, name, state),
  kind: "status" as const,
  app: "buildkite",
  suiteId: null,
});
