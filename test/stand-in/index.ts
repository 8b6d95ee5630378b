export { Actions, type ActionsOptions, type Step } from "./actions/actions.ts";
export { events, type ActionEvent } from "./events.ts";
export { faults } from "./faults.ts";
export type { Changes } from "./git/write.ts";
export type { Interceptor, Reply, Request } from "./http.ts";
export { cliEnv, prepareJob, readOutputs, runAction } from "./runner.ts";
export { startGitHub, type GitHub, type GitHubOptions } from "./server.ts";
export type { Pull } from "./world/pull.ts";
