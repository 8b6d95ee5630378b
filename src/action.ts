import { runAction } from "./github/action/run.ts";

process.exitCode = (await runAction()) ? 0 : 1;
