import { runAction } from "./action/run.ts";

process.exitCode = (await runAction()) ? 0 : 1;
